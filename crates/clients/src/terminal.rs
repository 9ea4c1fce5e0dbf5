//! Prints text that a server or a model wrote.

use std::io::Write;

/// No escape sequence gets through. A closed pipe is ignored, so that the work in hand still tidies up.
pub fn print_line(line: &str) {
    let line = line.replace(|character: char| character.is_control() && character != '\n', " ");
    let _ = writeln!(std::io::stdout(), "{line}");
}
