//! `cutaway view` and `cutaway export`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use base::Symbol;
use clap::builder::PossibleValue;
use clap::{Args, ColorChoice};
use native::Compiler;
use session::Failure;
use show::View;
use tui::{Event, Format, Start, Theme, Viewer};

use super::arguments::{Syntax, one_of, stage_name};
use super::commands::error;
use super::flags::Flags;
use super::job::{Job, Needs};
use super::package::{PackageFlags, Request};

#[derive(Args)]
pub struct Viewing {
    /// A program's root file or any file of a cargo package, and the line to select
    /// [default: the package that you are in]
    #[arg(value_name = "FILE[:LINE]")]
    place: Option<String>,
    /// The stage to open at [default: the first, or the one that found the first error]
    #[arg(long, value_parser = one_of(&View::ALL, stage_name), hide_possible_values = true)]
    stage: Option<View>,
    /// For `interpret` and `memory`: the program's standard input
    #[arg(long, value_name = "FILE")]
    stdin: Option<String>,
    /// The colours [default: dark, or plain if NO_COLOR is set]
    #[arg(long, value_parser = one_of(&Theme::ALL, |theme| PossibleValue::new(theme.name())))]
    theme: Option<Theme>,
    /// For `asm`: how instructions are written [default: att]
    #[arg(long)]
    syntax: Option<Syntax>,
    #[command(flatten)]
    package: PackageFlags,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args)]
pub struct Export {
    /// A page of every stage (.html), or one screen of the viewer (.svg, .md or .txt)
    #[arg(short, value_name = "OUT", value_parser = output)]
    output: (PathBuf, Option<Format>),
    /// For a screen: the keys to press first, with spaces between them
    #[arg(long, value_delimiter = ' ', value_parser = key, allow_hyphen_values = true)]
    keys: Vec<Event>,
    /// For a screen: its columns and rows
    #[arg(long, value_name = "WxH", default_value = "100x30", value_parser = size)]
    size: Event,
    #[command(flatten)]
    pub view: Viewing,
}

impl Viewing {
    pub fn request(&self) -> Request<'_> {
        Request { file: self.file_and_line().0, package: &self.package, flags: &self.flags }
    }

    /// Nothing is built for a viewer that is about to be refused.
    pub fn needs() -> Needs {
        if io::stdout().is_terminal() { Needs::SomethingToSee } else { Needs::Nothing }
    }

    fn file_and_line(&self) -> (Option<&str>, Option<u32>) {
        // A file may have a colon in its name.
        if let Some(place) = &self.place
            && !Path::new(place).exists()
            && let Some((file, line)) = place.rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            return (Some(file), Some(line));
        }
        (self.place.as_deref(), None)
    }

    fn start(&self, file: Option<Symbol>, usual: Theme) -> Start {
        Start {
            file,
            line: self.file_and_line().1,
            stage: self.stage,
            theme: self.theme.unwrap_or(usual),
            syntax: self.syntax.map(Into::into).unwrap_or_default(),
        }
    }

    /// Gives the exit status.
    pub fn execute(&self, job: Job) -> u8 {
        let file = job.file;
        job.reading(self.stdin.as_deref()).run(|compiler, _| self.run(compiler, file))
    }

    fn run(&self, compiler: &Compiler, file: Option<Symbol>) -> Result<(), Failure> {
        let is_plain = match self.flags.color {
            ColorChoice::Auto => std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty()),
            chosen => chosen == ColorChoice::Never,
        };
        let start = self.start(file, if is_plain { Theme::Plain } else { Theme::Dark });
        let viewer = Viewer::open(compiler.config().clone(), start)?;
        if !io::stdout().is_terminal() {
            return Err(self.refusal("the viewer needs a terminal"));
        }
        if std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
            return Err(self.refusal("the viewer cannot draw on a terminal whose `TERM` is `dumb`"));
        }
        tui::run(viewer).map_err(|cause| error(format!("cannot use the terminal: {cause}")))
    }

    fn refusal(&self, why: &str) -> Failure {
        let stage = self.stage.unwrap_or(View::ALL[0]).name();
        let file = self.file_and_line().0.map(|file| format!(" {file}")).unwrap_or_default();
        let refusal = base::Diagnostic::new(base::Level::Error, why);
        refusal.help(format!("`cutaway show {stage}{file}` prints a stage")).into()
    }
}

impl Export {
    /// Gives the exit status.
    pub fn execute(&self, job: Job) -> u8 {
        let start = self.view.start(job.file, Theme::Dark);
        job.reading(self.view.stdin.as_deref()).run(|compiler, _| self.run(compiler, start))
    }

    /// A program with errors is exported too, with its errors.
    fn run(&self, compiler: &Compiler, start: Start) -> Result<(), Failure> {
        let (path, format) = &self.output;
        let contents = match *format {
            None => tui::web_page(compiler, start)?,
            Some(format) => {
                compiler.session().source()?;
                let mut viewer = Viewer::open(compiler.config().clone(), start)?;
                for event in [&self.size].into_iter().chain(&self.keys) {
                    viewer.perform(event.clone());
                }
                viewer.export(format)
            }
        };
        compiler.write(path, contents.as_bytes())
    }
}

/// The format is `None` for a web page.
fn output(text: &str) -> Result<(PathBuf, Option<Format>), &'static str> {
    let extension = Path::new(text).extension().unwrap_or_default();
    match Format::ALL.into_iter().find(|format| extension == format.extension()) {
        None if extension != "html" => Err("the name must end in .html, .svg, .md or .txt"),
        format => Ok((text.into(), format)),
    }
}

fn key(name: &str) -> Result<Event, &'static str> {
    tui::key_named(name).map(Event::Key).ok_or("expected one character, or a name such as `Enter`")
}

fn size(text: &str) -> Result<Event, &'static str> {
    let length = |text: &str| text.parse().ok().filter(|length| (1..=1000).contains(length));
    let size = text.split_once('x').and_then(|(width, height)| length(width).zip(length(height)));
    size.map(|(width, height)| Event::Resize(width, height))
        .ok_or("expected two numbers from 1 to 1000, such as `100x30`")
}
