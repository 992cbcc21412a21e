//! The strips that are one row high: the stages, the timeline of steps, and the keys.

use base::counted;
use std::time::UNIX_EPOCH;

use base::Class;
use base::listing::Switch;
use ratatui::text::{Line, Span};
use show::View;
use unicode_width::UnicodeWidthStr;

use super::Target;
use super::lines::Brush;
use crate::Viewer;
use crate::keys::BINDINGS;
use crate::text::visible;
use crate::theme::Role;
use crate::viewer::Popup;

const COMMENT: Role = Role::Text(Class::Comment);

/// Pieces of text, each with what a click on it means.
pub(super) type Bar = Vec<(Span<'static>, Option<Target>)>;

pub(super) fn stages(viewer: &Viewer, brush: Brush, width: u16) -> Bar {
    let tab = |stage: View| match stage == viewer.place.stage {
        true => {
            (brush.paint(Role::Chosen, format!("[{}]", stage.name())), Some(Target::Stage(stage)))
        }
        false => (brush.paint(COMMENT, stage.name()), Some(Target::Stage(stage))),
    };
    let chosen = View::ALL.iter().position(|&stage| stage == viewer.place.stage);
    around(View::ALL.map(tab).to_vec(), chosen.unwrap_or(0), brush, width)
}

/// A full dot is a step that changed something.
pub(super) fn timeline(viewer: &Viewer, brush: Brush, width: u16) -> Bar {
    if viewer.step().is_none() {
        return Bar::new();
    }
    let stops: Vec<usize> = viewer.stops().map(|(index, _)| index).collect();
    let (shown, idle): (Vec<_>, Vec<_>) =
        viewer.timeline().partition(|(index, _)| stops.binary_search(index).is_ok());
    let dots = shown.iter().map(|&(index, step)| {
        let dot = match step.switch {
            Switch::Off => '×',
            _ if step.is_idle => '○',
            _ => '●',
        };
        let text = format!("{dot} {}", visible(&step.name, 0));
        let span = match viewer.place.step == Some(index) {
            true => brush.paint(Role::Chosen, format!("[{text}]")),
            false => brush.paint(COMMENT, text),
        };
        (span, Some(Target::Step(index)))
    });
    let idle =
        (!idle.is_empty()).then(|| (brush.paint(COMMENT, format!("○ {} idle", idle.len())), None));
    let chosen = shown.iter().position(|&(index, _)| viewer.place.step == Some(index));
    around(dots.chain(idle).collect(), chosen.unwrap_or(0), brush, width)
}

/// As many items as fit on both sides of the chosen one, with an arrow where some are left out.
fn around(items: Bar, chosen: usize, brush: Brush, width: u16) -> Bar {
    let fits = |items: &[(Span, _)]| {
        items.iter().map(|(span, _)| span.width() + 1).sum::<usize>() + 2 <= usize::from(width)
    };
    let (mut start, mut end) = (chosen, items.len().min(chosen + 1));
    for _ in &items {
        end += usize::from(end < items.len() && fits(&items[start..=end]));
        start -= usize::from(start > 0 && fits(&items[start - 1..end]));
    }
    let arrow = |is_cut, arrow| (brush.paint(Role::Accent, if is_cut { arrow } else { " " }), None);
    let spaced = items[start..end].iter().flat_map(|item| [item.clone(), (Span::raw(" "), None)]);
    [arrow(start > 0, "‹")]
        .into_iter()
        .chain(spaced)
        .chain([arrow(end < items.len(), "›")])
        .collect()
}

/// The keys that fit, ending with the two that must be found: help and quit.
pub(super) fn hints(viewer: &Viewer, brush: Brush, width: usize) -> Line<'static> {
    let mut hints: Vec<(String, &str)> = match &viewer.popup {
        Some(Popup::Search(_)) => {
            let typed = format!("/{}▏", visible(&viewer.search, 0));
            vec![(typed, ""), ("Enter".to_owned(), "keep"), ("Esc".to_owned(), "cancel")]
        }
        Some(_) => vec![("Esc".to_owned(), "close")],
        None => {
            let hinted = BINDINGS.iter().filter(|binding| !binding.hint.is_empty());
            let keys = |binding: &crate::keys::Binding| {
                binding.names().take(2).filter(|name| !name.starts_with("Ctrl")).collect()
            };
            hinted.map(|binding| (keys(binding), binding.hint)).collect()
        }
    };
    let needed = |hints: &[(String, &str)]| {
        hints.iter().map(|it| it.0.width() + it.1.len() + 3).sum::<usize>()
    };
    while hints.len() > 3 && width < needed(&hints) {
        hints.remove(hints.len() - 3);
    }
    let spans = hints.into_iter().flat_map(|(keys, word)| {
        [brush.paint(Role::Accent, format!(" {keys}")), brush.paint(COMMENT, format!(" {word} "))]
    });
    spans.collect()
}

/// What is true of the whole compilation: whether it is at work, has errors, or is optimised.
pub(super) fn status(viewer: &Viewer, brush: Brush) -> Line<'static> {
    const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];
    let (mut spans, outline) = (Vec::new(), &viewer.outline);
    if let Some(work) = viewer.backstage.work() {
        let tick = UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() / 120;
        spans.push(brush.paint(Role::Accent, format!("{} {work} ", SPINNER[tick as usize % 4])));
    }
    match (outline.errors, outline.warnings) {
        (0, 0) => {}
        (0, count) => spans.push(brush.paint(COMMENT, format!("! {} ", counted(count, "warning")))),
        (count, _) => {
            spans.push(brush.paint(Role::Error, format!("! {} ", counted(count, "error"))))
        }
    }
    if viewer.backstage.config().opt_level > 0 {
        spans.extend([brush.paint(Role::Chosen, " -O "), Span::raw(" ")]);
    }
    Line::from(spans).right_aligned()
}
