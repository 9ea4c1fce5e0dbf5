//! A progress bar for long work. It is drawn only on a terminal, and is gone once dropped.

use indicatif::{ProgressBar, ProgressStyle};

/// Work on fewer bytes than this gets no bar: it would be over before one could be read.
const LONG_BYTES: u64 = 32 << 20;

pub struct Progress {
    pub bar: ProgressBar,
}

impl Progress {
    /// Starts a bar labelled `doing`. `bytes` may be an estimate.
    pub fn start(doing: &'static str, bytes: u64) -> Self {
        let bar = if bytes < LONG_BYTES { ProgressBar::hidden() } else { ProgressBar::new(bytes) };
        if let Ok(style) = ProgressStyle::with_template("{msg} {bar:40} {percent:>3}% {decimal_bytes}") {
            bar.set_style(style);
        }
        Self { bar: bar.with_message(doing) }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
