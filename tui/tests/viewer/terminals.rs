//! Any size of screen, any text, and any keys.

use std::fs;

use crossterm::event::{MouseButton, MouseEventKind};
use ratatui::style::Color;

use crate::{Reader, SIGN, repository};

#[test]
fn control_characters_are_shown_and_never_sent() {
    let mut reader = Reader::of("fn main() {\n    \"\x1b[2J\u{9b}\"; // \x07\u{202e}\n}\n", 2);
    reader.sees(&["\"\\u{1b}[2J\\u{9b}\";", "\\u{7}\\u{202e}"]);
    for _ in show::View::ALL {
        let screen = reader.press("→").screen().replace('\n', "");
        assert!(!screen.contains(|it: char| it.is_control() || it == '\u{202e}'), "{screen}");
    }
}

#[test]
fn tabs_and_wide_characters_line_up() {
    let mut reader = Reader::of("fn main() {\n\tlet 漢\t= 1;\n\tlet abc\t= 2;\n}\n", 1);
    let (column, row) = reader.find("= 2");
    assert_eq!(reader.draw().buffer()[(column, row - 1)].symbol(), "=");
}

#[test]
fn the_plain_theme_has_no_colour_and_still_shows_the_selection() {
    let mut reader = Reader::of(SIGN, 3);
    let has_colour = |reader: &mut Reader| {
        let screen = reader.draw();
        screen
            .buffer()
            .content
            .iter()
            .any(|cell| (cell.fg, cell.bg) != (Color::Reset, Color::Reset))
    };
    assert!(has_colour(&mut reader) && !has_colour(reader.press("T T T")));
    assert!(reader.sees(&["[tokens]"]).marks("integer  42"));
}

#[test]
fn random_keys_clicks_and_sizes_never_panic() {
    // Not `e`, which writes files.
    let keys = "← → → → ↑ ↓ ↓ ↓ s s [ ] ] p w W o ! x X H L L + - Tab PgUp PgDn Home End Enter Backspace \
                f / n N . Space d g t O r z T Esc Esc ? a m y é";
    let keys: Vec<&str> = keys.split(' ').collect();
    let buttons = [MouseEventKind::Down(MouseButton::Left), MouseEventKind::ScrollDown];
    let examples =
        fs::read_dir(repository().join("examples")).unwrap().map(|it| it.unwrap().path());
    let examples = examples.filter(|path| path.extension().is_some_and(|it| it == "rs"));
    let broken = Reader::of("fn main() { let é = (1 +; \"漢", 1);
    for mut reader in examples.map(|file| Reader::of_file(file, 1)).chain([broken]) {
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..600 {
            let largest = if random.bool() { 6 } else { 130 };
            let (column, row) = (random.u16(1..largest), random.u16(1..largest / 2));
            match random.u8(..12) {
                0 => reader.resize(column, row),
                1 => reader.mouse(random.choice(buttons).unwrap(), (column, row)),
                _ => reader.press(random.choice(&keys).unwrap()),
            };
            reader.draw();
        }
        reader.resize(1, 1).draw();
        reader.resize(100, 30).press("Esc").sees(&["q quit"]).misses("internal compiler error");
    }
}
