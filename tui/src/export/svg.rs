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

pub(super) fn picture(screen: &Buffer) -> String {
    let (width, height) = (x(screen.area.width) + MARGIN, y(screen.area.height) + MARGIN);
    let page = screen.content.last().and_then(|cell| hexadecimal(cell.bg));
    let page = page.as_deref().unwrap_or("#ffffff");
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {height}\" \
         width=\"{width}\" height=\"{height}\" font-family=\"{FONTS}\" font-size=\"15\">\n\
         <rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"{page}\"/>\n"
    );
    for row in 0..screen.area.height {
        let cells: Vec<(u16, &Cell)> = cells(screen, row).collect();
        for run in cells.chunk_by(|a, b| paper(a.1) == paper(b.1)) {
            let Some(color) = paper(run[0].1).filter(|color| color != page) else { continue };
            let columns: usize = run.iter().map(|(_, cell)| cell.symbol().width()).sum();
            let (x, y, width) = (x(run[0].0), y(row), columns as u32 * WIDTH);
            svg += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{HEIGHT}\" fill=\"{color}\"/>\n"
            );
        }
        for run in cells.chunk_by(|a, b| a.1.style() == b.1.style()) {
            svg += &(strokes(run, row) + &letters(run, row));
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
    hexadecimal(if cell.modifier.contains(Modifier::REVERSED) {
        Color::Indexed(250)
    } else {
        cell.bg
    })
}

fn letters(run: &[(u16, &Cell)], row: u16) -> String {
    let is_letter = |cell: &Cell| cell.symbol() != " " && stroke(cell.symbol()).is_none();
    let letters = || run.iter().filter(|(_, cell)| is_letter(cell));
    let text: String = letters().map(|(_, cell)| cell.symbol()).collect();
    let columns =
        letters().flat_map(|(at, cell)| cell.symbol().chars().map(|_| x(*at).to_string()));
    let (columns, y) = (columns.collect::<Vec<_>>().join(" "), y(row) + HEIGHT * 3 / 4);
    let style = css(run[0].1.style(), "fill");
    match text.is_empty() {
        true => String::new(),
        false => {
            format!("<text x=\"{columns}\" y=\"{y}\" style=\"{style}\">{}</text>\n", escaped(&text))
        }
    }
}

fn strokes(run: &[(u16, &Cell)], row: u16) -> String {
    let path = |same: &[(u16, &Cell)]| {
        let start = format!("M{} {}", x(same[0].0), y(row));
        let stroke = stroke(same[0].1.symbol())?;
        Some(format!("{start}{stroke}{}", "h9".repeat(same.len() - 1)))
    };
    let is_level = |cell: &Cell| matches!(cell.symbol(), "─" | "━");
    let paths: String =
        run.chunk_by(|a, b| is_level(a.1) && is_level(b.1)).filter_map(path).collect();
    let color = hexadecimal(run[0].1.fg).unwrap_or_else(|| "#000000".to_owned());
    match paths.is_empty() {
        true => paths,
        false => {
            format!("<path d=\"{paths}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"1.5\"/>\n")
        }
    }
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
