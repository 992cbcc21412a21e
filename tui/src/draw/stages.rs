//! The top row: the stages, in the groups that the book has them in.
//!
//! ```text
//!  says │ means! │ What it does: [mir] borrows drops interpret passes │ run │ machine
//! ```
//!
//! The group that the reader is in is open, and each other is one word. `!` marks a stage that
//! found an error, or the closed group that has it.

use ratatui::text::Span;
use show::{Part, View};

use super::Target;
use super::bars::{Bar, Item, around, fits, item};
use super::lines::Brush;
use crate::Viewer;
use crate::theme::Role;

/// How much the row says.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Detail {
    /// Every group is open.
    EveryStage,
    /// The open group has its whole title.
    Title,
    Words,
}

/// In as much detail as there is room for.
pub(super) fn bar(viewer: &Viewer, brush: Brush, width: u16) -> Bar {
    let in_detail = |detail| items(viewer, brush, detail);
    let mut roomy = [Detail::EveryStage, Detail::Title].into_iter().map(in_detail);
    let items = roomy.find(|items| fits(items, width)).unwrap_or_else(|| in_detail(Detail::Words));

    let is_chosen = |target| matches!(target, Some(Target::View(it)) if it == viewer.place.stage);
    let chosen = items.iter().position(|&(_, target)| is_chosen(target));
    around(items, chosen.unwrap_or(0), brush, width)
}

fn items(viewer: &Viewer, brush: Brush, detail: Detail) -> Bar {
    let mut items = Bar::new();
    for part in Part::ALL {
        if !items.is_empty() {
            items.push((brush.paint(Role::Border, "│"), None));
        }
        if detail == Detail::EveryStage || part == Part::of(viewer.place.stage) {
            let name = if detail == Detail::Title { part.title() } else { part.word() };
            items.push((Span::raw(format!("{name}:")), None));
            items.extend(part.views().map(|stage| tab(viewer, brush, stage)));
        } else {
            items.push(closed(viewer, brush, part));
        }
    }
    items
}

fn tab(viewer: &Viewer, brush: Brush, stage: View) -> Item {
    let is_chosen = stage == viewer.place.stage;
    let name = stage.name();
    let span = if !viewer.outline.has_error_in(stage) {
        item(name, is_chosen, brush)
    } else if is_chosen {
        brush.paint(Role::Chosen, format!("[{name}]!"))
    } else {
        brush.paint(Role::Error, format!("{name}!"))
    };
    (span, Some(Target::View(stage)))
}

/// A click on it goes to the first of its stages that found an error, or else to the first of all.
fn closed(viewer: &Viewer, brush: Brush, part: Part) -> Item {
    match part.views().find(|&stage| viewer.outline.has_error_in(stage)) {
        Some(faulty) => {
            (brush.paint(Role::Error, format!("{}!", part.word())), Some(Target::View(faulty)))
        }
        None => (item(part.word(), false, brush), part.views().next().map(Target::View)),
    }
}
