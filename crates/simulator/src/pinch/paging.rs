//! The query of a list route, and its pages.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::error::ApiError;

const DEFAULT_SIZE: usize = 50;
const LARGEST_SIZE: usize = 500;

/// All text, because Pinch reads `?page=&pageSize=` as absent.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListQuery {
    page: Option<String>,
    page_size: Option<String>,
    start_date: Option<String>,
    end_date: Option<String>,
    event_type: Option<String>,
    filter: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Page<T> {
    page: usize,
    page_size: usize,
    pub total_pages: usize,
    pub total_items: usize,
    pub data: Vec<T>,
}

impl ListQuery {
    /// Only the items on the page are given to `view`.
    pub fn page<I: IntoIterator, T>(&self, items: I, view: impl FnMut(I::Item) -> T) -> Page<T> {
        let number = |text: &Option<String>| text.as_ref()?.parse::<usize>().ok().filter(|&number| number > 0);
        let page = number(&self.page).unwrap_or(1);
        let page_size = number(&self.page_size).unwrap_or(DEFAULT_SIZE).min(LARGEST_SIZE);
        let items: Vec<_> = items.into_iter().collect();
        let total_items = items.len();
        let data = items.into_iter().skip((page - 1).saturating_mul(page_size)).take(page_size).map(view).collect();
        Page { page, page_size, total_pages: total_items.div_ceil(page_size), total_items, data }
    }

    pub fn days(&self) -> Result<(Option<Date>, Option<Date>), ApiError> {
        let day = |property, text| {
            non_empty(text).map(str::parse).transpose().map_err(|_| ApiError::new(property, "The date is not valid."))
        };
        Ok((day("startDate", &self.start_date)?, day("endDate", &self.end_date)?))
    }

    pub fn event_type(&self) -> Option<&str> {
        non_empty(&self.event_type)
    }

    pub fn filter(&self) -> Option<&str> {
        non_empty(&self.filter)
    }
}

fn non_empty(text: &Option<String>) -> Option<&str> {
    text.as_deref().filter(|text| !text.is_empty())
}
