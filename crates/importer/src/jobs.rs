//! QuickBooks' sub-customers. `Builder:Lot 4` is a job, and the builder owes for it.

use std::collections::HashMap;

use settlemate_domain::contact::name_key;

/// A name's customer, and its job if it has one.
pub fn split(name: &str) -> (&str, Option<&str>) {
    match name.split_once(':') {
        Some((customer, job)) if !customer.trim().is_empty() => (customer.trim(), Some(job.trim())),
        _ => (name, None),
    }
}

/// The one e-mail address of each customer who has jobs. Different addresses would make namesakes of them.
#[derive(Default)]
pub struct Addresses(HashMap<String, Family>);

#[derive(Default)]
struct Family {
    has_jobs: bool,
    own: Option<String>,
    of_jobs: Option<String>,
    jobs_differ: bool,
}

impl Addresses {
    pub fn add(&mut self, name: &str, email: Option<String>) {
        let (customer, job) = split(name);
        let family = self.0.entry(name_key(customer)).or_default();
        family.has_jobs |= job.is_some();
        match (job, email) {
            (None, email) => family.own = family.own.take().or(email),
            (Some(_), None) => {}
            (Some(_), Some(email)) => {
                family.jobs_differ |= !family.of_jobs.get_or_insert_with(|| email.clone()).eq_ignore_ascii_case(&email);
            }
        }
    }

    /// The customer's own, or else the one that all of their jobs have: one job's contact should not hear of the others.
    /// A customer without jobs keeps their row's.
    pub fn of(&self, customer: &str, on_row: Option<String>) -> Option<String> {
        match self.0.get(&name_key(customer)).filter(|family| family.has_jobs) {
            Some(family) => family.own.clone().or_else(|| family.of_jobs.clone().filter(|_| !family.jobs_differ)),
            None => on_row,
        }
    }
}
