//! The strips that are one row high: the timeline of steps, the keys and the status.

use std::time::UNIX_EPOCH;

use base::listing::{Step, Switch};
use base::{Class, counted};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::Target;
use super::lines::Brush;
use crate::Viewer;
use crate::keys::{BINDINGS, Binding};
use crate::text::visible;
use crate::theme::Role;
use crate::viewer::Popup;

const COMMENT: Role = Role::Text(Class::Comment);

/// A piece of text, and what a click on it means.
pub(super) type Item = (Span<'static>, Option<Target>);
pub(super) type Bar = Vec<Item>;

/// The steps that can be stopped at, and then a count of the others.
pub(super) fn timeline(viewer: &Viewer, brush: Brush, width: u16) -> Bar {
    if viewer.step().is_none() {
        return Bar::new();
    }
    let stops: Vec<usize> = viewer.stops().map(|(index, _)| index).collect();
    let (shown, idle): (Vec<_>, Vec<_>) =
        viewer.timeline().partition(|(index, _)| stops.binary_search(index).is_ok());

    let mut items = Bar::new();
    for &(index, step) in &shown {
        let text = format!("{} {}", dot(step), visible(&step.name, 0));
        items.push((
            item(&text, viewer.place.step == Some(index), brush),
            Some(Target::Step(index)),
        ));
    }
    if !idle.is_empty() {
        items.push((brush.paint(COMMENT, format!("○ {} idle", idle.len())), None));
    }

    let chosen = shown.iter().position(|&(index, _)| viewer.place.step == Some(index));
    around(items, chosen.unwrap_or(0), brush, width)
}

/// A full dot is a step that changed something.
fn dot(step: &Step) -> char {
    if step.switch == Switch::Off {
        '×'
    } else if step.is_idle {
        '○'
    } else {
        '●'
    }
}

/// The chosen item is in brackets, for a screen that has no colour.
pub(super) fn item(text: &str, is_chosen: bool, brush: Brush) -> Span<'static> {
    if is_chosen {
        brush.paint(Role::Chosen, format!("[{text}]"))
    } else {
        brush.paint(COMMENT, text)
    }
}

/// As many items as fit on both sides of the chosen one, with an arrow where some are left out.
pub(super) fn around(items: Bar, chosen: usize, brush: Brush, width: u16) -> Bar {
    let mut start = chosen;
    let mut end = items.len().min(chosen + 1);
    for _ in 0..items.len() {
        if end < items.len() && fits(&items[start..end + 1], width) {
            end += 1;
        }
        if start > 0 && fits(&items[start - 1..end], width) {
            start -= 1;
        }
    }

    let arrow = |is_cut, arrow| (brush.paint(Role::Accent, if is_cut { arrow } else { " " }), None);
    let mut bar = vec![arrow(start > 0, "‹")];
    for item in &items[start..end] {
        bar.extend([item.clone(), (Span::raw(" "), None)]);
    }
    bar.push(arrow(end < items.len(), "›"));
    bar
}

/// Each item has a space after it, and each end a cell for its arrow.
pub(super) fn fits(items: &[Item], width: u16) -> bool {
    items.iter().map(|(span, _)| span.width() + 1).sum::<usize>() + 2 <= usize::from(width)
}

/// Some keys, and a word for what they do.
struct Hint {
    keys: String,
    word: &'static str,
}

impl Hint {
    fn new(keys: impl Into<String>, word: &'static str) -> Hint {
        Hint { keys: keys.into(), word }
    }

    fn of(binding: &Binding) -> Hint {
        let keys = binding.names().take(2).filter(|name| !name.starts_with("Ctrl"));
        Hint { keys: keys.collect(), word: binding.hint }
    }

    /// With a space before, between and after.
    fn width(&self) -> usize {
        self.keys.width() + self.word.len() + 3
    }
}

/// The keys that fit, ending with the two that must be found: help and quit.
pub(super) fn hints(viewer: &Viewer, brush: Brush, width: usize) -> Line<'static> {
    let mut hints: Vec<Hint> = match &viewer.popup {
        Some(Popup::Search(_)) => {
            let typed = format!("/{}▏", visible(&viewer.search, 0));
            vec![Hint::new(typed, ""), Hint::new("Enter", "keep"), Hint::new("Esc", "cancel")]
        }
        Some(_) => vec![Hint::new("Esc", "close")],
        None => {
            let is_of_use = |binding: &&Binding| viewer.is_watching() || !binding.is_for_runs();
            let hinted = BINDINGS.iter().filter(|binding| !binding.hint.is_empty());
            hinted.filter(is_of_use).map(Hint::of).collect()
        }
    };
    while hints.len() > 3 && width < hints.iter().map(Hint::width).sum::<usize>() {
        hints.remove(hints.len() - 3);
    }

    let mut line = Line::default();
    for Hint { keys, word } in hints {
        line.push_span(brush.paint(Role::Accent, format!(" {keys}")));
        line.push_span(brush.paint(COMMENT, format!(" {word} ")));
    }
    line
}

/// What is true of the whole compilation: whether it is at work, has errors, or is optimised.
pub(super) fn status(viewer: &Viewer, brush: Brush) -> Line<'static> {
    const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];
    let mut spans = Vec::new();
    if let Some(work) = viewer.backstage.work() {
        let tick = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() / 120;
        spans.push(brush.paint(Role::Accent, format!("{} {work} ", SPINNER[tick as usize % 4])));
    }
    spans.extend(problems(viewer, brush));
    if viewer.backstage.config().opt_level > 0 {
        spans.extend([brush.paint(Role::Chosen, " -O "), Span::raw(" ")]);
    }
    Line::from(spans).right_aligned()
}

/// How many errors and warnings there are, and the key that goes to them.
fn problems(viewer: &Viewer, brush: Brush) -> Vec<Span<'static>> {
    let errors = viewer.outline.errors().count();
    let warnings = viewer.outline.problems.len() - errors;
    let mut counts = Vec::new();
    for (count, noun) in [(errors, "error"), (warnings, "warning")] {
        if count > 0 {
            counts.push(counted(count, noun));
        }
    }
    if counts.is_empty() {
        return Vec::new();
    }

    let role = if errors > 0 { Role::Error } else { COMMENT };
    let mut spans = vec![brush.paint(role, format!("! {} ", counts.join(", ")))];
    if viewer.popup.is_none() {
        spans.extend([brush.paint(Role::Accent, " x"), brush.paint(COMMENT, " next ")]);
    }
    spans
}
