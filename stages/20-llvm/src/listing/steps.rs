//! `show llvm-passes`: a diff for each of LLVM's passes that changed a function.

use base::listing::{Change, Step, Switch};
use base::{DefId, Diagnostic, Listing, Origin, Reasons};
use codegen::listing::{Reader, Wanted};
use mir::unit::CodegenUnit;
use query::Cx;

use super::pass_summaries::summary;
use super::{attach, ir, reader};
use crate::fates::{Fate, MirRemovals, Observation, Watched, with_own_positions};

/// The steps of each `wanted` function of this crate, in a unit with line tables. A debug build
/// runs none of them, so it is shown what they would do to its IR.
pub fn pass_steps(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
    mir_removals: MirRemovals,
) -> Result<Vec<(DefId, Vec<Step>)>, Box<Diagnostic>> {
    let (opt_level, switch) = match unit.opt_level {
        0 => (3, Switch::OnlyOptimized),
        level => (level, Switch::Fixed),
    };
    let unit = CodegenUnit { opt_level, ..with_own_positions(cx, unit) };
    let reader = reader(cx, &unit, wanted);
    let observation = Observation::of(&reader, wanted, mir_removals)?;

    let mut found = Vec::new();
    for function in &observation.functions {
        let fates = if switch == Switch::Fixed {
            observation.fates(function)
        } else {
            vec![Fate::only_a_rehearsal(function)]
        };
        let steps = steps(&reader, function, fates).into_iter();
        found.push((function.def, steps.map(|step| Step { switch, ..step }).collect()));
    }
    Ok(found)
}

/// Compares each version of a function with the one before.
fn steps(reader: &Reader, function: &Watched, mut fates: Vec<Fate>) -> Vec<Step> {
    let Watched { symbol, body, history, .. } = function;
    let name = &reader.functions[symbol].1.name;
    let mut before = ir::bare(reader, symbol, &history.versions[0].text);

    let mut steps = Vec::new();
    for (number, version) in history.versions.iter().enumerate().skip(1) {
        let after = ir::bare(reader, symbol, &version.text);
        let mut step =
            Step::new(&version.pass, body.origin, Listing::diff(&before.lines, &after.lines));
        before = after;

        // A pass that changed nothing is shown if it has to say why. What happened before LLVM
        // started is told with the first step that there is.
        if step.is_idle && !fates.iter().any(|fate| fate.version == Some(number)) {
            continue;
        }
        introduce(&mut step, body.origin, name);
        for fate in fates.extract_if(.., |fate| fate.version.is_some_and(|it| it <= number)) {
            attach(&mut step.listing, fate.reason);
        }
        steps.push(step);
    }

    // What no pass did is told with the last.
    if let Some(last) = steps.iter_mut().rfind(|step| !step.is_idle) {
        for fate in fates {
            attach(&mut last.listing, fate.reason);
        }
    }
    if !history.survives {
        steps.push(removal(before, body.origin, name));
    }
    steps
}

/// Says what the pass of a step is for, and how much of that it found to do.
fn introduce(step: &mut Step, function: Origin, name: &str) {
    let journal = Reasons::recording();
    if !step.is_idle
        && let Some(sentence) = summary(&step.name)
    {
        let count =
            |change| step.listing.lines.iter().filter(|it| it.change == Some(change)).count();
        let (removed, added) = (count(Change::Removed), count(Change::Added));
        journal.applied(function, || {
            format!("{sentence}. Lines of `{name}`: {removed} taken out, {added} put in")
        });
    }
    step.listing.lines[0].reasons.extend(journal.take());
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
