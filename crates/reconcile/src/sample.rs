//! A small batch that shows every status.

use crate::Source;

#[derive(Clone, Copy)]
pub struct File {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

pub const FILES: [File; 3] = [
    File { name: "invoices.json", bytes: include_bytes!("../samples/invoices.json") },
    File { name: "payments.json", bytes: include_bytes!("../samples/payments.json") },
    File { name: "service_calls.json", bytes: include_bytes!("../samples/service_calls.json") },
];

impl File {
    pub fn source(self) -> Source<'static> {
        Source::new(self.name, self.bytes)
    }
}
