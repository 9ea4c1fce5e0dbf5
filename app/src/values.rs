//! Named pieces of text: what a form holds, or what a URL asks for.

use leptos_router::location::Url;
use serde::{Deserialize, Serialize};

/// Name and value pairs, in order. A name repeats for a group of tick boxes. `Debug` leaves out the values, which may
/// be secret.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Values(pub Vec<(String, String)>);

impl Values {
    pub fn of(pairs: &[(&str, &str)]) -> Self {
        Self(pairs.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect())
    }

    /// Reads a query string or a posted form.
    #[cfg(feature = "ssr")]
    pub fn parse(encoded: &[u8]) -> Self {
        Self(url::form_urlencoded::parse(encoded).into_owned().collect())
    }

    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(found, _)| found == name).map(|(_, value)| value.as_str())
    }

    /// The first value of `name`, or `""` if there is none.
    pub fn get(&self, name: &str) -> &str {
        self.all(name).next().unwrap_or_default()
    }

    pub fn pairs(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }

    pub fn without(&self, names: &[&str]) -> Self {
        Self(self.0.iter().filter(|(name, _)| !names.contains(&name.as_str())).cloned().collect())
    }

    /// A copy in which `value` is the only value of `name`.
    pub fn with(&self, name: &str, value: &str) -> Self {
        let mut values = self.without(&[name]);
        values.0.push((name.to_owned(), value.to_owned()));
        values
    }

    /// `path`, with the values that are not blank as its query.
    pub fn link(&self, path: &str) -> String {
        let mut link = path.to_owned();
        for (index, (name, value)) in self.0.iter().filter(|(_, value)| !value.is_empty()).enumerate() {
            link += &format!("{}{}={}", if index == 0 { '?' } else { '&' }, Url::escape(name), Url::escape(value));
        }
        link
    }
}

impl std::fmt::Debug for Values {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}
