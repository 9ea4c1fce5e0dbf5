//! A small batch that shows every status.

use crate::Source;

#[derive(Clone, Copy)]
pub struct File {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

pub const INVOICES: File = File { name: "invoices.json", bytes: include_bytes!("../samples/invoices.json") };
pub const PAYMENTS: File = File { name: "payments.json", bytes: include_bytes!("../samples/payments.json") };
pub const SERVICE_CALLS: File =
    File { name: "service_calls.json", bytes: include_bytes!("../samples/service_calls.json") };
pub const FILES: [File; 3] = [INVOICES, PAYMENTS, SERVICE_CALLS];

impl File {
    pub fn source(self) -> Source<'static> {
        Source::new(self.name, self.bytes)
    }
}
