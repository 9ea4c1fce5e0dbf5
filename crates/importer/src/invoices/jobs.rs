//! Handles QuickBooks' sub-customers. `Builder:Lot 4` is a job, and the builder owes for it.

use std::collections::HashMap;

use settlemate_domain::contact::name_key;

/// A name's customer, and its job if it has one.
pub fn split(name: &str) -> (&str, Option<&str>) {
    match name.split_once(':') {
        Some((customer, job)) if !customer.trim().is_empty() => (customer.trim(), Some(job.trim())),
        _ => (name, None),
    }
}

/// One e-mail address for each customer who has jobs, so that a job's own address does not make a second customer.
#[derive(Default)]
pub struct JobEmails(HashMap<String, Emails>);

#[derive(Default)]
struct Emails {
    has_jobs: bool,
    own: Option<String>,
    of_jobs: Option<String>,
    jobs_differ: bool,
}

impl JobEmails {
    pub fn add(&mut self, name: &str, email: Option<String>) {
        let (customer, job) = split(name);
        let emails = self.0.entry(name_key(customer)).or_default();
        emails.has_jobs |= job.is_some();
        match (job, email) {
            (None, email) => emails.own = emails.own.take().or(email),
            (Some(_), None) => {}
            (Some(_), Some(email)) => {
                emails.jobs_differ |= !emails.of_jobs.get_or_insert_with(|| email.clone()).eq_ignore_ascii_case(&email);
            }
        }
    }

    /// The customer's own address, or else the one that all of their jobs share, since one job's contact should not
    /// hear of the others. A customer without jobs keeps `on_row`.
    pub fn of(&self, customer: &str, on_row: Option<String>) -> Option<String> {
        match self.0.get(&name_key(customer)).filter(|emails| emails.has_jobs) {
            Some(emails) => emails.own.clone().or_else(|| emails.of_jobs.clone().filter(|_| !emails.jobs_differ)),
            None => on_row,
        }
    }
}
