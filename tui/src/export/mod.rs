//! Takes the viewer out of the terminal: one screen as a picture, or every stage as a web page.

mod svg;
mod web;

use std::fs::File;
use std::io::{ErrorKind, Write};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::Viewer;
pub use web::{web_fragment, web_page};

/// A way to write down one screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Markdown,
    Svg,
}

impl Format {
    pub const ALL: [Format; 3] = [Format::Text, Format::Markdown, Format::Svg];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Text => "txt",
            Format::Markdown => "md",
            Format::Svg => "svg",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Format::Text => "text",
            Format::Markdown => "Markdown",
            Format::Svg => "SVG",
        }
    }
}

impl Viewer {
    /// The screen as it is now.
    pub fn export(&mut self, format: Format) -> String {
        let mut screen = Buffer::empty(Rect::from((Position::ORIGIN, self.look.size)));
        self.render(screen.area, &mut screen);
        match format {
            Format::Text => text(&screen),
            Format::Markdown => fenced(&text(&screen)),
            Format::Svg => svg::picture(&screen),
        }
    }

    /// Writes the screen to the working directory, over no other file. Says how that went.
    pub(crate) fn export_to_new_file(&mut self, format: Format) -> String {
        let contents = self.export(format);
        let stem = format!("{}-{}", self.backstage.config().stem(), self.place.stage.name());
        let mut number = 1;
        loop {
            let name = format!("{stem}-{number}.{}", format.extension());
            match File::create_new(&name).and_then(|mut file| file.write_all(contents.as_bytes())) {
                Ok(()) => return format!("Wrote `{name}`."),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(cause) => return format!("Cannot write `{name}`: {cause}"),
            }
        }
    }
}

/// The cells of a row, each with its column. A wide character covers the cell after it.
fn cells(screen: &Buffer, row: u16) -> impl Iterator<Item = (u16, &Cell)> {
    let cell = move |column: u16| Some((column, screen.cell((column, row))?));
    std::iter::successors(cell(0), move |(column, before)| {
        cell(column + before.symbol().width().max(1) as u16)
    })
}

fn text(screen: &Buffer) -> String {
    let row = |row| cells(screen, row).map(|(_, cell)| cell.symbol()).collect::<String>();
    (0..screen.area.height).map(|number| format!("{}\n", row(number).trim_end())).collect()
}

/// The fence is longer than any run of backquotes inside it.
fn fenced(text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}{fence}\n")
}
