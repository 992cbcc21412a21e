//! `cutaway view` and `cutaway export`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ColorChoice};
use native::Compiler;
use session::Failure;
use show::View;
use tui::{Event, Format, Start, Theme, Viewer};

use super::arguments::{Syntax, one_of, stage_name};
use super::commands::error;
use super::flags::Flags;
use super::job::Job;
use crate::api::Tool;

#[derive(Args)]
pub struct Viewing {
    /// The file at the root of the program, and the line to select
    #[arg(value_name = "FILE[:LINE]")]
    place: String,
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
    pub fn job(&self, tool: Option<&Tool>) -> Job {
        let mut job = Job::new(&self.flags, self.file_and_line().0, tool);
        job.config.watched_input = self.stdin.clone();
        job
    }

    fn file_and_line(&self) -> (&str, Option<u32>) {
        // A file may have a colon in its name.
        if !Path::new(&self.place).exists()
            && let Some((file, line)) = self.place.rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            return (file, Some(line));
        }
        (&self.place, None)
    }

    fn syntax(&self) -> show::Syntax {
        self.syntax.map(Into::into).unwrap_or_default()
    }

    fn open(&self, compiler: &Compiler, usual: Theme) -> Result<Viewer, Failure> {
        let line = self.file_and_line().1;
        let syntax = self.syntax();
        let start = Start { line, syntax, stage: self.stage, theme: self.theme.unwrap_or(usual) };
        Viewer::open(compiler.config().clone(), start)
    }

    pub fn run(&self, compiler: &Compiler) -> Result<(), Failure> {
        let is_plain = match self.flags.color {
            ColorChoice::Auto => std::env::var_os("NO_COLOR").is_some_and(|it| !it.is_empty()),
            chosen => chosen == ColorChoice::Never,
        };
        let viewer = self.open(compiler, if is_plain { Theme::Plain } else { Theme::Dark })?;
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
        let (file, _) = self.file_and_line();
        let refusal = base::Diagnostic::new(base::Level::Error, why);
        refusal.help(format!("`cutaway show {stage} {file}` prints a stage")).into()
    }
}

impl Export {
    /// A program with errors is exported too, with its errors.
    pub fn run(&self, compiler: &Compiler) -> Result<(), Failure> {
        let (path, format) = &self.output;
        let contents = match *format {
            None => tui::web_page(compiler, self.view.stage, self.view.syntax())?,
            Some(format) => {
                compiler.session().source()?;
                let mut viewer = self.view.open(compiler, Theme::Dark)?;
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
