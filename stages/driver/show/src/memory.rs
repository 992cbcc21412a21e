//! `show memory`: chooses the one moment of a run that is drawn.

use base::{DefId, HirId, Listing, Printer};
use hir::{HirLookups, HirQueries};
use interpret::{Arrival, Motion, SourceLine};
use query::Cx;
use serde_json::json;
use session::{Fallible, Session};

use crate::page::{Format, Page};
use crate::{Player, Selection, View, errors};

/// How many of the machine's steps it may take to come to a line that was asked for. And how many
/// to come to the end, which every exported page does too.
const PATIENCE_FOR_A_LINE: u64 = 100_000_000;
const PATIENCE_FOR_THE_END: u64 = 5_000_000;
const PANICKED: u8 = 101;

pub(crate) fn write(session: &Session, selection: &Selection, page: &mut Page) -> Fallible<()> {
    let cx = session.cx();
    let mut player = Player::new(session, View::Memory)?;
    let mut listing = Listing::default();
    if let Some(line) = wanted_line(cx, selection)? {
        go_to_line(cx, &mut player, line, selection.visit.unwrap_or(1))?;
    } else if go_to_the_outcome(cx, &mut player)? == Arrival::NotYet {
        listing = far_from_the_end();
    }

    match page.format {
        Format::Listing => {
            listing.append(player.still(selection.unfolds)?.listing);
            page.listing = listing;
        }
        Format::Json => {
            let picture = player.picture(selection.unfolds)?;
            let step = player.index() + 1;
            page.data =
                json!({ "step": step, "is_refused": player.is_refused(), "picture": picture });
        }
    }
    Ok(())
}

fn wanted_line(cx: &Cx, selection: &Selection) -> Fallible<Option<SourceLine>> {
    if let Some(number) = selection.line {
        return Ok(Some(SourceLine { file: selection.file_or_root(cx), number }));
    }
    let function = selection.chosen(cx)?.0.and_then(|functions| functions.first().copied());
    Ok(function.and_then(|function| last_line(cx, function)))
}

/// At its closing brace a function has done its work, and still has its variables.
fn last_line(cx: &Cx, function: DefId) -> Option<SourceLine> {
    let end = cx.span_of(HirId::of_owner(function).into())?.source_call_site().last_byte();
    Some(SourceLine { file: end.file, number: cx.line_of(end) })
}

fn go_to_line(cx: &Cx, player: &mut Player, line: SourceLine, visit: u32) -> Fallible<()> {
    for visits_so_far in 0..visit {
        let motion = if visits_so_far == 0 { Motion::FirstTo(line) } else { Motion::OnTo(line) };
        if player.seek(player.index(), motion, PATIENCE_FOR_A_LINE)? != Arrival::Arrived {
            let line = line.in_words(cx);
            return Err(errors::line_not_run(line, visits_so_far, player.ending()).into());
        }
    }
    Ok(())
}

/// To where the program is stopped, or else to the panic that ends it, or else to the end of `main`.
fn go_to_the_outcome(cx: &Cx, player: &mut Player) -> Fallible<Arrival> {
    player.seek(0, Motion::End, PATIENCE_FOR_THE_END)?;
    let Some(ending) = player.ending() else { return Ok(Arrival::NotYet) };
    let end_of_main = cx.entry_point().and_then(|main| last_line(cx, main));

    let motion = match end_of_main {
        _ if ending.status == PANICKED => Motion::BackToPanic,
        Some(line) if ending.diagnostics.is_empty() && !player.is_refused() => Motion::BackTo(line),
        Some(_) | None => Motion::Stay,
    };
    player.seek(player.index(), motion, 0)
}

fn far_from_the_end() -> Listing {
    let mut out = Printer::default();
    out.plain("The program has run for long, and has not ended. `--line N` waits longer.")
        .newline();
    out.finish()
}
