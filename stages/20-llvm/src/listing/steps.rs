//! `show llvm-passes`: a diff for each of LLVM's passes that changed a function.

use base::listing::{Change, Step, Switch};
use base::{DefId, Diagnostic, Listing, Origin, Reason, Reasons};
use mir::unit::CodegenUnit;
use query::Cx;

use super::{Reader, Wanted, ir, numbered};
use crate::errors;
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

    let mut found = Vec::new();
    for group in watched_functions(&reader).chunks(MOST_WATCHED) {
        let symbols: Vec<&str> = group.iter().map(|function| function.symbol).collect();
        let histories = crate::with_module(&unit, |machine, llvm| watch(machine, llvm, &symbols))?;
        let histories = histories.map_err(|cause| Box::new(errors::no_room_for_dumps(&cause)))?;
        for (function, history) in group.iter().zip(histories) {
            let steps = steps(&reader, function, &history).into_iter();
            found.push((function.def, steps.map(|step| Step { switch, ..step }).collect()));
        }
    }
    Ok(found)
}

struct Watched {
    symbol: &'static str,
    def: DefId,
    origin: Origin,
}

/// The wanted functions of this crate that the unit defines.
fn watched_functions(reader: &Reader) -> Vec<Watched> {
    let mut watched = Vec::new();
    for (instance, function) in &reader.unit.functions {
        if let Some((_, body)) = &function.definition
            && let Some(def) = instance.def()
            && reader.cx.is_local(def)
            && (reader.wanted)(def)
        {
            watched.push(Watched { symbol: function.symbol.as_str(), def, origin: body.origin });
        }
    }
    watched
}

/// Compares each version of a function with the one before.
fn steps(reader: &Reader, function: &Watched, history: &History) -> Vec<Step> {
    let Watched { symbol, origin, .. } = *function;
    let mut versions =
        history.versions.iter().map(|(pass, text)| (pass, ir::bare(reader, symbol, text)));
    let Some((_, mut before)) = versions.next() else { return Vec::new() };

    let mut steps = Vec::new();
    let mut remarks = remarks(reader, origin, history);
    for (pass, after) in versions {
        let mut step = Step::new(pass, origin, Listing::diff(&before.lines, &after.lines));
        // The inliner's first run is shown even if it changed nothing, for it says why.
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
        steps.push(removal(before, origin, &reader.functions[symbol].1.name));
    }
    steps
}

/// The last step of a function that LLVM has deleted.
fn removal(last_version: Listing, origin: Origin, name: &str) -> Step {
    let journal = Reasons::recording();
    journal
        .applied(origin, || format!("no call of `{name}` is left, and no other unit can use it"));
    let mut gone = last_version.marked(Change::Removed);
    gone.attach(journal.take());
    Step::new("removal", origin, gone)
}

/// LLVM's own words, with the Rust name in the place of each symbol.
fn remarks(reader: &Reader, function: Origin, history: &History) -> Vec<Reason> {
    let journal = Reasons::recording();
    for (line, words) in &history.remarks {
        let call = reader.origin(*line).filter(|call| reader.cx.is_local(call.node.owner));
        let words = words.split(" at callsite").next().unwrap_or(words);
        let name =
            |piece| reader.functions.get(piece).map_or(piece, |(_, named)| named.name.as_str());
        let sentence = || words.split('\'').map(name).collect::<Vec<_>>().join("`");
        if words.contains(" not ") {
            journal.declined(call.unwrap_or(function), sentence);
        } else {
            journal.applied(call.unwrap_or(function), sentence);
        }
    }
    let mut reasons = journal.take();
    reasons.dedup();
    reasons
}
