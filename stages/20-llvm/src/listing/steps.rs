//! `show llvm-passes`: a diff for each of LLVM's passes that changed a function.

use base::listing::{Change, Step, Switch};
use base::{DefId, Diagnostic, Journal, Level, Listing, Origin, Reason};
use mir::unit::CodegenUnit;
use query::Cx;

use super::{Reader, Wanted, ir, numbered};
use crate::passes::{History, MOST_WATCHED, watch};

const INLINER: &str = "InlinerPass";

/// The steps of each `wanted` function of this crate, in a unit with line tables. A debug build
/// runs none of them, so it is shown what `-O` would do to the same IR.
pub fn pass_steps(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
) -> Result<Vec<(DefId, Vec<Step>)>, Box<Diagnostic>> {
    let (opt_level, switch) = match unit.opt_level {
        0 => (3, Switch::OnlyOptimized),
        level => (level, Switch::Fixed),
    };
    let unit = CodegenUnit { opt_level, ..numbered(unit) };
    let reader = Reader::new(cx, &unit, wanted);
    let watched = unit.functions.iter().filter_map(|(instance, function)| {
        let def = instance.def().filter(|&def| cx.is_local(def) && wanted(def))?;
        Some((function.symbol.as_str(), def, function.definition.as_ref()?.1.origin))
    });
    let mut found = Vec::new();
    for group in watched.collect::<Vec<_>>().chunks(MOST_WATCHED) {
        let symbols: Vec<&str> = group.iter().map(|&(symbol, ..)| symbol).collect();
        let histories = crate::with_module(&unit, |machine, llvm| watch(machine, llvm, &symbols))?;
        let histories = histories.map_err(|cause| {
            let message = format!("cannot keep LLVM's output in a temporary directory: {cause}");
            Box::new(Diagnostic::new(Level::Error, message))
        })?;
        for (&(symbol, def, origin), history) in group.iter().zip(histories) {
            let steps = steps(&reader, symbol, origin, &history).into_iter();
            found.push((def, steps.map(|step| Step { switch, ..step }).collect()));
        }
    }
    Ok(found)
}

fn steps(reader: &Reader, symbol: &str, origin: Origin, history: &History) -> Vec<Step> {
    let mut versions =
        history.versions.iter().map(|(pass, text)| (pass, ir::bare(reader, symbol, text)));
    let Some((_, mut before)) = versions.next() else { return Vec::new() };
    let (mut steps, mut remarks) = (Vec::new(), remarks(reader, origin, history));
    for (pass, after) in versions {
        let mut step = Step::new(pass, origin, Listing::diff(&before.lines, &after.lines));
        let has_remarks = pass == INLINER && !remarks.is_empty();
        if has_remarks {
            step.listing.lines[0].reasons = std::mem::take(&mut remarks);
        }
        if has_remarks || !step.is_idle {
            steps.push(step);
        }
        before = after;
    }
    if !history.survives {
        let (journal, mut gone) = (Journal::recording(), before.marked(Change::Removed));
        journal
            .applied(origin, || "no call of it is left, and no other unit can use it".to_owned());
        gone.attach(journal.take());
        steps.push(Step::new("removal", origin, gone));
    }
    steps
}

/// LLVM's own words, with the Rust name in the place of each symbol.
fn remarks(reader: &Reader, function: Origin, history: &History) -> Vec<Reason> {
    let journal = Journal::recording();
    for (line, words) in &history.remarks {
        let call = reader.origin(*line).filter(|call| reader.cx.is_local(call.node.owner));
        let words = words.split(" at callsite").next().unwrap_or(words);
        let name = |piece| reader.functions.get(piece).map_or(piece, |(_, it)| it.name.as_str());
        let sentence = || words.split('\'').map(name).collect::<Vec<_>>().join("`");
        match words.contains(" not ") {
            true => journal.declined(call.unwrap_or(function), sentence),
            false => journal.applied(call.unwrap_or(function), sentence),
        }
    }
    let mut reasons = journal.take();
    reasons.dedup();
    reasons
}
