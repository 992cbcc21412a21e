//! Printing: coloured on a terminal, plain in a pipe, and quiet when the reader has gone.

use std::io::{self, ErrorKind, IsTerminal, Write};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use base::listing::{Change, Line};
use base::{Class, Diagnostic, Listing, Outcome, Reason};
use clap::ColorChoice;
use native::{Callbacks, Compiler, Config};
use session::Failure;
use show::ErrorFormat;

use super::commands::error;
use super::flags::Flags;

#[derive(Clone, Copy)]
pub struct Terminal {
    error_format: ErrorFormat,
    colors_output: bool,
    colors_errors: bool,
    /// A build tool counts the errors itself.
    sums_up: bool,
}

impl Terminal {
    pub fn new(flags: &Flags) -> Terminal {
        Terminal::with(flags.error_format, flags.color)
    }

    /// For a subcommand that has no flags for this.
    pub fn usual() -> Terminal {
        Terminal::with(ErrorFormat::Human, ColorChoice::Auto)
    }

    fn with(error_format: ErrorFormat, color: ColorChoice) -> Terminal {
        let uses_color = |detected| match color {
            ColorChoice::Auto => detected != anstream::ColorChoice::Never,
            chosen => chosen == ColorChoice::Always,
        };
        Terminal {
            error_format,
            colors_output: uses_color(AutoStream::choice(&io::stdout())),
            colors_errors: error_format != ErrorFormat::Json
                && uses_color(AutoStream::choice(&io::stderr())),
            sums_up: true,
        }
    }

    /// `wishes` are the values of `--json`.
    pub fn for_build_tool(self, wishes: &[String]) -> Terminal {
        let wants = |wish| wishes.iter().any(|it| it == wish);
        Terminal {
            error_format: if wants("diagnostic-short") {
                ErrorFormat::ShortJson
            } else {
                ErrorFormat::Json
            },
            colors_errors: wants("diagnostic-rendered-ansi"),
            sums_up: false,
            ..self
        }
    }

    pub fn report(self, compiler: &Compiler, diagnostic: &Diagnostic) {
        let text =
            show::render(compiler.session(), diagnostic, self.error_format, self.colors_errors);
        to_stderr(&text);
    }

    /// The diagnostics of the work so far, and then why it failed, if it did.
    pub fn report_all(self, compiler: &Compiler, outcome: &Result<(), Failure>) {
        for diagnostic in compiler.diagnostics() {
            self.report(compiler, &diagnostic);
        }
        let Err(failure) = outcome else { return };
        // If the program has errors, the failure only counts them, and a build tool does that itself.
        let only_counts =
            || matches!(failure, Failure::Error(_)) && compiler.session().stop_on_errors().is_err();
        if self.sums_up || !only_counts() {
            self.report(compiler, failure.diagnostic());
        }
    }

    /// A failure that is about no place in a program.
    pub fn report_failure(self, failure: &Failure) {
        self.report(&Compiler::new(Config::new("")), failure.diagnostic());
    }

    /// Reports such a failure, and gives the exit status for it.
    pub fn give_up(self, failure: &Failure) -> u8 {
        self.report_failure(failure);
        failure.exit_status()
    }

    pub fn print(self, text: &str) -> Result<(), Failure> {
        to_stdout(text.as_bytes())
            .map_err(|cause| error(format!("cannot write the output: {cause}")))
    }

    pub fn print_listing(self, listing: &Listing, why: bool, all: bool) -> Result<(), Failure> {
        // If there is nothing but noise, the noise is what was asked for.
        let all = all || listing.lines.iter().all(|line| line.noise.is_some());
        let mut text = String::new();
        for line in listing.lines.iter().filter(|line| all || line.noise.is_none()) {
            if line.segments.is_empty() && (text.is_empty() || text.ends_with("\n\n")) {
                continue;
            }
            text += self.line(line).trim_end();
            text += "\n";
            if why {
                text.extend(line.reasons.iter().map(|reason| self.reason(line, reason)));
            }
        }
        self.print(&text)
    }

    fn line(self, line: &Line) -> String {
        let changed = line.change.map(|change| match change {
            Change::Added => AnsiColor::Green.on_default(),
            Change::Removed => AnsiColor::Red.on_default(),
        });
        let segments = line.segments.iter();
        let segments =
            segments.map(|it| self.paint(changed.unwrap_or(style_of(it.class)), &it.text));
        self.paint(changed.unwrap_or_default(), &line.margin()) + &segments.collect::<String>()
    }

    fn reason(self, line: &Line, reason: &Reason) -> String {
        let color = match reason.outcome {
            Outcome::Applied => AnsiColor::Green,
            Outcome::Declined => AnsiColor::Yellow,
        };
        let word = self.paint(color.on_default().bold(), reason.outcome.word());
        let (file, number) = &reason.decided_in;
        let place = self.paint(Style::new().dimmed(), &format!("({file}:{number})"));
        // A sentence may quote the program, whose control characters must not reach the terminal.
        let sentence = reason.sentence.replace(char::is_control, " ");
        let margin = match show::gutter_below(line) {
            Some(arrows) => self.paint(style_of(Class::Label), &arrows),
            None => "    ".repeat(line.depth as usize),
        };
        format!("{margin}  {word}: {sentence}  {place}\n")
    }

    fn paint(self, style: Style, text: &str) -> String {
        if self.colors_output { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }
}

impl Callbacks for Terminal {
    /// Only a person needs to be told why there is a wait.
    fn progress(&self, message: &str) {
        if io::stderr().is_terminal()
            && matches!(self.error_format, ErrorFormat::Human | ErrorFormat::Short)
        {
            to_stderr(&format!("{message}...\n"));
        }
    }
}

fn style_of(class: Class) -> Style {
    match class {
        Class::Plain | Class::Name => Style::new(),
        Class::Heading => Style::new().bold(),
        Class::Keyword => AnsiColor::Magenta.on_default(),
        Class::Type => AnsiColor::Cyan.on_default(),
        Class::Literal => AnsiColor::Yellow.on_default(),
        Class::Label => AnsiColor::Blue.on_default(),
        Class::Comment => Style::new().dimmed(),
    }
}

/// A closed pipe is no error: `cutaway show .. | head` has got what it wanted.
pub fn to_stdout(bytes: &[u8]) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

pub fn to_stderr(text: &str) {
    // If errors cannot be written, there is nowhere to say so.
    let _ = io::stderr().write_all(text.as_bytes());
}
