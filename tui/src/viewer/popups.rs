//! What opens over the panes, and takes the keys while it is there.

use base::{Listing, Printer, Span, Symbol};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::Viewer;
use crate::Format;
use crate::keys::{Action, BINDINGS, Binding, stage_letters};
use crate::pane::Pane;
use crate::selection::Selection;

pub(crate) enum Popup {
    Stages(Pane),
    Formats(Pane),
    /// What has been typed, the functions that match it, and where each is.
    Functions(String, Pane, Vec<Span>),
    /// The row that the search started from.
    Search(usize),
    /// Something to scroll through: the help, or a file of the compiler.
    Reader(Pane),
    /// That file has been asked for, to be read at this line.
    Opening(Symbol, u32),
}

impl Popup {
    pub(super) fn stages() -> Popup {
        let mut out = Printer::default();
        for (stage, letter) in stage_letters() {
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
        if key.modifiers.contains(KeyModifiers::CONTROL) {
            self.popup = Some(popup);
            if let Some(action) = action {
                self.act(action);
            }
            return;
        }
        let is = |letter: char| key.code == KeyCode::Char(letter);
        match (popup, key.code) {
            (Popup::Search(_), KeyCode::Esc) => self.search.clear(),
            (_, KeyCode::Esc) | (Popup::Search(_), KeyCode::Enter) | (Popup::Opening(..), _) => {}
            (Popup::Stages(_), _) => {
                let chosen = stage_letters().into_iter().find(|&(_, letter)| is(letter));
                if let Some((stage, _)) = chosen {
                    self.go_to_stage(stage);
                }
            }
            (Popup::Formats(_), _) => {
                let chosen = Format::ALL.into_iter().find(|it| it.extension().starts_with(is));
                self.notice = chosen.map(|format| self.export_to_new_file(format));
            }
            (Popup::Functions(_, pane, spans), KeyCode::Enter) => {
                if let Some(&span) = spans.get(pane.cursor) {
                    self.jump_to(span);
                }
            }
            (Popup::Functions(typed, mut pane, spans), KeyCode::Up | KeyCode::Down) => {
                pane.move_by(if key.code == KeyCode::Up { -1 } else { 1 });
                self.popup = Some(Popup::Functions(typed, pane, spans));
            }
            (Popup::Functions(mut typed, ..), code) => {
                edit(&mut typed, code);
                self.popup = Some(self.function_picker(typed));
            }
            (Popup::Search(start), code) => {
                edit(&mut self.search, code);
                self.search_from(start, 1);
                self.popup = Some(Popup::Search(start));
            }
            (reader @ Popup::Reader(_), _) => {
                if let Some(action @ (Action::Line(_) | Action::Page(_) | Action::End(_))) = action
                {
                    self.popup = Some(reader);
                    self.act(action);
                }
            }
        }
    }

    pub(super) fn function_picker(&self, typed: String) -> Popup {
        let functions = self.outline.functions.iter();
        let mut found: Vec<_> =
            functions.filter_map(|it| Some((spread(it.name(), &typed)?, it))).collect();
        found.sort_by_key(|&(spread, _)| spread);
        let mut out = Printer::default();
        found.iter().for_each(|(_, function)| out.name(function.name()).newline());
        let mut pane = Pane::of(format!("function: {typed}▏"), out.finish());
        pane.placeholder = "No function has those letters.".to_owned();
        Popup::Functions(typed, pane, found.iter().map(|(_, function)| function.span).collect())
    }
}

fn edit(text: &mut String, key: KeyCode) {
    match key {
        KeyCode::Char(character) => text.push(character),
        KeyCode::Backspace => _ = text.pop(),
        _ => {}
    }
}

/// The length of the shortest part of `name` that has the letters of `typed` in order.
fn spread(name: &str, typed: &str) -> Option<usize> {
    let (name, typed) = (name.to_lowercase(), typed.to_lowercase());
    let from = |start: usize| {
        let mut rest = name[start..].chars();
        typed.chars().all(|letter| rest.any(|it| it == letter)).then_some(())?;
        Some(name.len() - start - rest.as_str().len())
    };
    name.char_indices().filter_map(|(start, _)| from(start)).min()
}
