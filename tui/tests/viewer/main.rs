//! The viewer as a reader meets it: keys go in, and screens come out of ratatui's `TestBackend`.

mod exports;
mod live;
mod moving;
mod opening;
mod questions;
mod reasons;
mod running;
mod screens;
mod terminals;

use std::fs;
use std::path::{Path, PathBuf};

use crossterm::event::{KeyModifiers, MouseEvent, MouseEventKind};
use cutaway_tui::{Event, Format, Start, Viewer, key_named, key_table};
use native::Config;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use tempfile::TempDir;

const SIGN: &str = "\
fn is_answer(a: i32) -> bool {
    let b = match a {
        42 => true,
        _ => false,
    };
    b
}

fn main() {
    let sum = 40 + 2;
    is_answer(sum);
}
";

struct Reader {
    viewer: Viewer,
    size: (u16, u16),
    file: PathBuf,
    _directory: Option<TempDir>,
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}

impl Reader {
    /// As `cutaway view FILE:LINE` on a screen of 100 by 30.
    fn of_file(file: PathBuf, line: u32) -> Reader {
        Reader::open(file, Start { line: Some(line), ..Start::default() })
    }

    fn open(file: PathBuf, start: Start) -> Reader {
        let viewer = Viewer::open(Config::new(file.to_string_lossy()), start).expect("it opens");
        let mut reader = Reader { viewer, size: (0, 0), file, _directory: None };
        reader.resize(100, 30);
        reader
    }

    fn of(source: &str, line: u32) -> Reader {
        Reader::starting(source, Start { line: Some(line), ..Start::default() })
    }

    fn starting(source: &str, start: Start) -> Reader {
        let directory = tempfile::tempdir().expect("a temporary directory");
        let file = directory.path().join("sign.rs");
        fs::write(&file, source).expect("it is writable");
        Reader { _directory: Some(directory), ..Reader::open(file, start) }
    }

    /// At the first line of code in an example that has `text`.
    fn of_example(name: &str, text: &str) -> Reader {
        let file = repository().join("examples").join(name);
        let source = fs::read_to_string(&file).expect("the example exists");
        let line = source.lines().position(|line| line.contains(text) && !line.starts_with("//"));
        Reader::of_file(file, line.expect("the example has that line") as u32 + 1)
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.size = (width, height);
        self.viewer.perform(Event::Resize(width, height));
        self
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split(' ') {
            self.viewer.perform(Event::Key(key_named(name).expect("a key has that name")));
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        let modifiers = KeyModifiers::NONE;
        self.viewer.perform(Event::Mouse(MouseEvent { kind, column, row, modifiers }));
        self
    }

    fn draw(&mut self) -> TestBackend {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| frame.render_widget(&mut self.viewer, frame.area())).unwrap();
        terminal.backend().clone()
    }

    fn screen(&mut self) -> String {
        self.viewer.export(Format::Text)
    }

    /// The column and row at which `text` first appears.
    #[track_caller]
    fn find(&mut self, text: &str) -> (u16, u16) {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u16, row)));
        found.unwrap_or_else(|| panic!("`{text}` is not on the screen:\n{screen}"))
    }

    #[track_caller]
    fn sees(&mut self, texts: &[&str]) -> &mut Self {
        for text in texts {
            self.find(text);
        }
        self
    }

    #[track_caller]
    fn misses(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "`{text}` is on the screen:\n{screen}");
        self
    }

    /// Whether the row of a pane that has `text` is marked as coming from the selection.
    #[track_caller]
    fn marks(&mut self, text: &str) -> bool {
        let ((column, row), screen) = (self.find(text), self.screen());
        let before: String =
            screen.lines().nth(row.into()).unwrap().chars().take(column.into()).collect();
        before.rsplit(['│', '┃']).next().unwrap().starts_with(['▌', '▸'])
    }
}

#[test]
fn the_stages_are_grouped_as_the_book_is() {
    let summary = fs::read_to_string(repository().join("book/src/SUMMARY.md")).unwrap();
    let titles: Vec<&str> = summary.lines().filter_map(|line| line.strip_prefix("# ")).collect();
    // The first heading is that of the page itself.
    assert_eq!(titles[1..], show::Part::ALL.map(show::Part::title));
}

#[test]
fn the_manual_lists_exactly_the_keys_that_there_are() {
    let manual = fs::read_to_string(repository().join("docs/viewer.md")).unwrap();
    let table = key_table();
    assert!(manual.contains(&format!("\n\n{table}\n")), "docs/viewer.md should have:\n\n{table}");
}
