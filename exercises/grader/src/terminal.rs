//! Colours, progress bars, and printing text that a student's code wrote.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTICE: Style = AnsiColor::Yellow.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// Prints a line. A reader who has gone, as after `| head`, is no error.
pub fn say(line: impl std::fmt::Display) {
    let _ = writeln!(anstream::stdout(), "{line}");
}

/// Tells of something that went wrong, and that the command goes on without.
pub fn warn(what: impl std::fmt::Display) {
    let _ =
        writeln!(anstream::stderr(), "{NOTICE}warning{NOTICE:#}: {}", harmless(&what.to_string()));
}

/// The text with nothing in it that a terminal would obey.
pub fn harmless(text: &str) -> String {
    text.replace('\t', "    ").replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// It is drawn only on a terminal.
pub fn progress_bar(what: &'static str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}");
    let style = style.expect("the template is valid").progress_chars("=> ");
    ProgressBar::new(length as u64).with_style(style).with_prefix(what)
}
