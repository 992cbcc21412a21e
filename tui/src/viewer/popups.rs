//! What opens over the panes, and takes the keys while it is there.

use base::{Listing, Printer, Span, Symbol};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use native::Against;
use show::Part;

use super::Viewer;
use crate::Format;
use crate::backstage::Other;
use crate::keys::{Action, BINDINGS, Binding, stage_letters};
use crate::pane::Pane;
use crate::selection::Selection;

pub(crate) enum Popup {
    Stages(Pane),
    Formats(Pane),
    Functions(Picker),
    Comparisons(Pane),
    Naming(Naming),
    /// The row that the search started from.
    Search(usize),
    /// Something to scroll through: the help, or a file of the compiler.
    Reader(Pane),
    /// That file has been asked for, to be read at this line.
    Opening(Symbol, u32),
}

/// A list of the functions that match what has been typed.
pub(crate) struct Picker {
    typed: String,
    pub pane: Pane,
    /// Where the function on each row is.
    spans: Vec<Span>,
}

/// The name of the function or file to compare with, as it is typed.
pub(crate) struct Naming {
    kind: &'static str,
    named: fn(String) -> Against,
    typed: String,
    pub pane: Pane,
}

impl Popup {
    pub(super) fn naming(kind: &'static str, named: fn(String) -> Against, typed: String) -> Popup {
        let mut out = Printer::default();
        out.name(format_args!("{typed}▏"));
        let pane = Pane::of(format!("compare with the {kind}"), out.finish());
        Popup::Naming(Naming { kind, named, typed, pane })
    }

    pub(super) fn stages() -> Popup {
        let mut out = Printer::default();
        for (stage, letter) in stage_letters() {
            let part = Part::of(stage);
            let word = if part.views().next() == Some(stage) { part.word() } else { "" };
            out.comment(format_args!("{word:9}"));
            out.label(letter).heading(format_args!("  {:12}", stage.name()));
            out.comment(stage.summary()).newline();
        }
        Popup::Stages(Pane::of("jump to a stage", out.finish()))
    }

    pub(super) fn formats() -> Popup {
        let mut out = Printer::default();
        for format in Format::ALL {
            out.label(&format.extension()[..1]).plain("  ").plain(format.name()).newline();
        }
        Popup::Formats(Pane::of("export this screen", out.finish()))
    }

    /// In two columns, if there is room.
    pub(super) fn help(width: u16) -> Popup {
        let height = if width >= 100 { BINDINGS.len().div_ceil(2) } else { BINDINGS.len() };
        let mut out = Printer::default();
        for row in 0..height {
            for binding in BINDINGS.iter().skip(row).step_by(height) {
                let keys = Binding::names(binding).collect::<Vec<_>>().join(" ");
                out.label(format_args!("{keys:>9}")).plain(format_args!("  {:35}", binding.does));
            }
            out.newline();
        }
        Popup::Reader(Pane::of("keys", out.finish()))
    }

    pub(super) fn reader_at(file: Symbol, listing: &Listing, line: u32) -> Popup {
        let mut pane = Pane::of(format!("{file}:{line}"), listing.clone());
        let row = line.saturating_sub(1) as usize;
        pane.is_numbered = true;
        if let Some(selection) = pane.line(row).and_then(Selection::line) {
            pane.mark(selection);
        }
        pane.go_to(row);
        Popup::Reader(pane)
    }
}

impl Viewer {
    /// The popup has been taken away, and stays away unless this puts it back.
    pub(super) fn press_in_popup(&mut self, popup: Popup, key: KeyEvent, action: Option<Action>) {
        // Ctrl-C quits, whatever is open.
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            self.popup = Some(popup);
            if let Some(action) = action {
                self.act(action);
            }
            return;
        }

        match (popup, key.code) {
            (Popup::Search(start), code) => self.press_in_search(start, code),
            (_, KeyCode::Esc) | (Popup::Opening(..), _) => {}
            (Popup::Stages(_), code) => self.choose_stage(code),
            (Popup::Formats(_), code) => self.choose_format(code),
            (Popup::Functions(picker), code) => self.press_in_picker(picker, code),
            (Popup::Comparisons(_), code) => self.choose_comparison(code),
            (Popup::Naming(naming), code) => self.press_in_naming(naming, code),
            (Popup::Reader(pane), _) => self.press_in_reader(pane, action),
        }
    }

    fn press_in_search(&mut self, start: usize, key: KeyCode) {
        match key {
            KeyCode::Esc => self.search.clear(),
            KeyCode::Enter => {}
            _ => {
                edit(&mut self.search, key);
                self.search_from(start, 1);
                self.popup = Some(Popup::Search(start));
            }
        }
    }

    fn choose_stage(&mut self, key: KeyCode) {
        let chosen = stage_letters().into_iter().find(|&(_, letter)| key == KeyCode::Char(letter));
        if let Some((stage, _)) = chosen {
            self.go_to_stage(stage);
        }
    }

    fn choose_format(&mut self, key: KeyCode) {
        let is_pressed = |letter| key == KeyCode::Char(letter);
        let chosen = Format::ALL.into_iter().find(|it| it.extension().starts_with(is_pressed));
        self.notice = chosen.map(|format| self.export_to_new_file(format));
    }

    fn press_in_picker(&mut self, mut picker: Picker, key: KeyCode) {
        match key {
            KeyCode::Enter => {
                if let Some(&span) = picker.spans.get(picker.pane.cursor) {
                    self.jump_to(span);
                }
            }
            KeyCode::Up | KeyCode::Down => {
                picker.pane.move_by(if key == KeyCode::Up { -1 } else { 1 });
                self.popup = Some(Popup::Functions(picker));
            }
            _ => {
                edit(&mut picker.typed, key);
                self.popup = Some(self.function_picker(picker.typed));
            }
        }
    }

    fn press_in_naming(&mut self, Naming { kind, named, mut typed, .. }: Naming, key: KeyCode) {
        if key == KeyCode::Enter {
            self.compare_with(Other::Given(named(typed)));
        } else {
            edit(&mut typed, key);
            self.popup = Some(Popup::naming(kind, named, typed));
        }
    }

    /// A key that moves the cursor scrolls it, and any other closes it.
    fn press_in_reader(&mut self, pane: Pane, action: Option<Action>) {
        if let Some(action @ (Action::Line(_) | Action::Page(_) | Action::End(_))) = action {
            self.popup = Some(Popup::Reader(pane));
            self.act(action);
        }
    }

    /// The functions in whose names the letters are closest together come first.
    pub(super) fn function_picker(&self, typed: String) -> Popup {
        let functions = self.outline.functions.iter();
        let mut found: Vec<_> =
            functions.filter_map(|it| Some((spread(it.name(), &typed)?, it))).collect();
        found.sort_by_key(|&(spread, _)| spread);

        let mut out = Printer::default();
        let mut spans = Vec::new();
        for (_, function) in found {
            out.name(function.name()).newline();
            spans.push(function.span);
        }
        let mut pane = Pane::of(format!("function: {typed}▏"), out.finish());
        pane.placeholder = "No function has those letters.".to_owned();
        Popup::Functions(Picker { typed, pane, spans })
    }
}

fn edit(text: &mut String, key: KeyCode) {
    if let KeyCode::Char(character) = key {
        text.push(character);
    } else if key == KeyCode::Backspace {
        text.pop();
    }
}

/// The length of the shortest part of `name` that has the letters of `typed` in order.
fn spread(name: &str, typed: &str) -> Option<usize> {
    let name = name.to_lowercase();
    let typed = typed.to_lowercase();
    name.char_indices().filter_map(|(start, _)| length_to_spell(&typed, &name[start..])).min()
}

/// How many bytes of `text` must be read to meet each of `letters` in turn.
fn length_to_spell(letters: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for letter in letters.chars() {
        rest = rest.split_once(letter)?.1;
    }
    Some(text.len() - rest.len())
}
