//! What the runs did.

use std::collections::BTreeMap;
use std::fmt;

#[derive(Default)]
pub struct Counts(BTreeMap<&'static str, BTreeMap<&'static str, u64>>);

impl Counts {
    pub fn add(&mut self, group: &'static str, kind: &'static str, count: u64) {
        *self.0.entry(group).or_default().entry(kind).or_default() += count;
    }

    pub fn include(&mut self, other: Self) {
        for (group, kinds) in other.0 {
            kinds.into_iter().for_each(|(kind, count)| self.add(group, kind, count));
        }
    }

    pub fn of(&self, group: &str) -> u64 {
        self.0.get(group).map_or(0, |kinds| kinds.values().sum())
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (group, kinds) in &self.0 {
            writeln!(formatter, "{group}: {}", kinds.values().sum::<u64>())?;
            kinds.iter().try_for_each(|(kind, count)| writeln!(formatter, "{count:>10}  {kind}"))?;
        }
        Ok(())
    }
}
