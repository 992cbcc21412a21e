//! One screen as an SVG picture.
//!
//! The reader's font is unknown. So each character is put in its own column, and the lines of the
//! frames are drawn as paths, since a font's would leave gaps.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::cells;
use crate::text::escaped;
use crate::theme::{css, hexadecimal};

/// The size of a cell, and the space around the screen, in pixels.
const WIDTH: u32 = 9;
const HEIGHT: u32 = 20;
const MARGIN: u32 = 12;
const FONTS: &str = "ui-monospace,SFMono-Regular,Menlo,Consolas,DejaVu Sans Mono,monospace";

/// A cell of the screen, and its column.
type Placed<'a> = (u16, &'a Cell);

pub(super) fn picture(screen: &Buffer) -> String {
    let width = x(screen.area.width) + MARGIN;
    let height = y(screen.area.height) + MARGIN;
    let page = screen.content.last().and_then(|cell| hexadecimal(cell.bg));
    let page = page.as_deref().unwrap_or("#ffffff");
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\" font-family=\"{FONTS}\" font-size=\"15\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{page}\"/>\n"
    );

    for row in 0..screen.area.height {
        let cells: Vec<Placed> = cells(screen, row).collect();
        for run in cells.chunk_by(|(_, a), (_, b)| paper(a) == paper(b)) {
            svg.extend(background(run, row, page));
        }
        for run in cells.chunk_by(|(_, a), (_, b)| a.style() == b.style()) {
            svg += &strokes(run, row);
            svg += &letters(run, row);
        }
    }
    svg + "</svg>\n"
}

fn x(column: u16) -> u32 {
    MARGIN + WIDTH * u32::from(column)
}

fn y(row: u16) -> u32 {
    MARGIN + HEIGHT * u32::from(row)
}

/// With no colours to swap, reversed text is on grey.
fn paper(cell: &Cell) -> Option<String> {
    let is_reversed = cell.modifier.contains(Modifier::REVERSED);
    hexadecimal(if is_reversed { Color::Indexed(250) } else { cell.bg })
}

/// A rectangle behind cells of one colour, unless that is the colour of the page.
fn background(run: &[Placed], row: u16, page: &str) -> Option<String> {
    let (column, first) = run[0];
    let color = paper(first).filter(|color| color != page)?;
    let columns: usize = run.iter().map(|(_, cell)| cell.symbol().width()).sum();
    let (x, y) = (x(column), y(row));
    let width = columns as u32 * WIDTH;
    Some(format!(
        "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{HEIGHT}\" fill=\"{color}\"/>\n"
    ))
}

/// The text in cells of one style, with a position for each character.
fn letters(run: &[Placed], row: u16) -> String {
    let mut text = String::new();
    let mut positions = Vec::new();
    for &(column, cell) in run {
        if cell.symbol() == " " || stroke(cell.symbol()).is_some() {
            continue;
        }
        for character in cell.symbol().chars() {
            text.push(character);
            positions.push(x(column).to_string());
        }
    }
    if text.is_empty() {
        return text;
    }

    let positions = positions.join(" ");
    let baseline = y(row) + HEIGHT * 3 / 4;
    let style = css(run[0].1.style(), "fill");
    format!(
        "<text x=\"{positions}\" y=\"{baseline}\" style=\"{style}\">{}</text>\n",
        escaped(&text)
    )
}

/// The pieces of frames in cells of one style. A level line is one stroke, however long it is.
fn strokes(run: &[Placed], row: u16) -> String {
    let is_level = |cell: &Cell| matches!(cell.symbol(), "─" | "━");
    let mut paths = String::new();
    for joined in run.chunk_by(|(_, a), (_, b)| is_level(a) && is_level(b)) {
        let (column, first) = joined[0];
        if let Some(stroke) = stroke(first.symbol()) {
            paths += &format!("M{} {}{stroke}{}", x(column), y(row), "h9".repeat(joined.len() - 1));
        }
    }
    if paths.is_empty() {
        return paths;
    }

    let color = hexadecimal(run[0].1.fg).unwrap_or_else(|| "#000000".to_owned());
    format!("<path d=\"{paths}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"1.5\"/>\n")
}

/// The path of a piece of a frame, from the top left corner of its cell.
fn stroke(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "─" | "━" => "m0 10h9",
        "│" | "┃" => "m4.5 0v20",
        "╭" | "┏" => "m4.5 20v-5q0-5 4.5-5",
        "╮" | "┓" => "m4.5 20v-5q0-5-4.5-5",
        "╰" | "┗" => "m4.5 0v5q0 5 4.5 5",
        "╯" | "┛" => "m4.5 0v5q0 5-4.5 5",
        "├" => "m4.5 0v20m0-10h4.5",
        "┼" => "m4.5 0v20m-4.5-10h9",
        "┬" => "m0 10h9m-4.5 0v10",
        "┴" => "m0 10h9m-4.5 0v-10",
        "▌" => "m2 0v20m1.5 0v-20",
        _ => return None,
    })
}
