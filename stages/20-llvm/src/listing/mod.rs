//! `show llvm` and `show asm`: LLVM's own text, linked back to the source.
//!
//! LLVM keeps a line number on each instruction through all of its passes. A line is too coarse
//! for us, so we compile a copy of the unit in which each *origin* has a line number of its own.
//! Reading the numbers back from the text then says exactly where an instruction came from. They
//! mean nothing to the reader, so the listing leaves them out.

mod assembly;
mod ir;
mod pass_summaries;
mod steps;

use base::{Anchor, Class, Diagnostic, HashMap, HashSet, LineColumn, Listing, Origin, Reason};
use codegen::listing::{Reader, Wanted};
use mir::unit::{CodegenUnit, Function};
use mir::{Artifact, BackendQueries, Syntax};
use query::Cx;
use types::Instance;

use crate::fates::{Fate, MirRemovals, Observation, with_own_positions};
pub use steps::pass_steps;

/// The IR of the `wanted` definitions in a unit with line tables. With `-O`, it is the IR after
/// LLVM's passes.
pub fn ir_listing(cx: &Cx, unit: &CodegenUnit, wanted: Wanted) -> Result<Listing, Box<Diagnostic>> {
    let artifact = if unit.opt_level > 0 { Artifact::Ir } else { Artifact::UnoptimizedIr };
    let reader = reader(cx, unit, wanted);
    let mut listing = ir::listing(&reader, &numbered_text(cx, unit, artifact)?);

    for function in unit.functions.values().filter(|it| it.is_naked && it.definition.is_some()) {
        listing.append(reader.function(function.symbol.as_str(), ";", |out| {
            out.comment("; there is no IR: its instructions go to the assembler as text").newline();
        }));
    }
    Ok(listing)
}

/// The assembly of the `wanted` definitions in a unit with line tables. With `explain`, it also says
/// what the optimiser did, which takes a second compilation.
pub fn assembly_listing(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
    syntax: Syntax,
    explain: Option<MirRemovals>,
) -> Result<Listing, Box<Diagnostic>> {
    let text = numbered_text(cx, unit, Artifact::AnnotatedAssembly(syntax))?;
    let fates = match explain {
        Some(mir_removals) if unit.opt_level > 0 => fates_in(cx, unit, wanted, mir_removals)?,
        Some(_) | None => HashMap::default(),
    };
    Ok(assembly::listing(&reader(cx, unit, wanted), &text, fates))
}

/// Those of each function that is left at the end, by its symbol.
fn fates_in(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
    mir_removals: MirRemovals,
) -> Result<HashMap<&'static str, Vec<Fate>>, Box<Diagnostic>> {
    let unit = with_own_positions(cx, unit);
    let reader = reader(cx, &unit, wanted);
    let observation = Observation::of(&reader, wanted, mir_removals)?;
    let left = observation.functions.iter().filter(|function| function.history.survives);
    Ok(left.map(|function| (function.symbol, observation.fates(function))).collect())
}

/// The functions of a unit that LLVM leaves no code for, since it has inlined every call.
pub fn vanished_functions(cx: &Cx, unit: &CodegenUnit) -> Result<Vec<Instance>, Box<Diagnostic>> {
    let is_compiled = |function: &Function| function.definition.is_some() && !function.is_naked;
    let defined = || unit.functions.iter().filter(|(_, function)| is_compiled(function));
    if unit.opt_level == 0 && defined().all(|(_, it)| it.inline != Some(hir::Inline::Always)) {
        return Ok(Vec::new());
    }
    let text = String::from_utf8_lossy(&cx.backend().0(unit, Artifact::Ir)?).into_owned();
    let headers = text.lines().filter(|line| line.starts_with("define "));
    let kept: HashSet<&str> = headers.map(ir::symbol_in).collect();
    let vanished = defined().filter(|(_, function)| !kept.contains(function.symbol.as_str()));
    Ok(vanished.map(|(&instance, _)| instance).collect())
}

fn numbered_text(
    cx: &Cx,
    unit: &CodegenUnit,
    artifact: Artifact,
) -> Result<String, Box<Diagnostic>> {
    Ok(String::from_utf8_lossy(&cx.backend().0(&numbered(unit), artifact)?).into_owned())
}

pub(crate) fn numbered(unit: &CodegenUnit) -> CodegenUnit {
    let mut numbered = unit.clone();
    for (line, position) in (1..).zip(numbered.positions.values_mut()) {
        position.at = LineColumn { line, column: 0 };
    }
    numbered
}

/// With `-O`, LLVM decides anew which locals need memory.
fn reader<'a>(cx: &'a Cx, unit: &'a CodegenUnit, wanted: Wanted<'a>) -> Reader<'a> {
    Reader::new(cx, unit, wanted, unit.opt_level == 0)
}

/// What a line number of a [`numbered`] unit stands for.
pub(crate) fn origin_at(reader: &Reader, line: usize) -> Option<Origin> {
    Some(*reader.unit.positions.get_index(line.checked_sub(1)?)?.0)
}

/// `lines` are that of some code itself, and then those of the calls that it was inlined by.
fn origin_among(reader: &Reader, lines: impl Iterator<Item = usize>) -> Option<Origin> {
    reader.own_origin(&lines.filter_map(|line| origin_at(reader, line)).collect::<Vec<_>>())
}

/// Those in a position such as `iter.rs:25 @[ main.rs:7 ]`, the innermost first. A file's name may
/// hold anything, but a number ends it.
pub(crate) fn line_numbers(position: &str) -> impl Iterator<Item = usize> {
    let places = position.trim_end_matches([' ', ']']).split(" @[ ");
    places.filter_map(|place| place.rsplit(':').next()?.parse().ok())
}

/// Puts a reason on the first instruction that is on show and came from its node, or else on the heading.
/// In a diff, a line that has changed comes before those that have not.
fn attach(listing: &mut Listing, reason: Reason) {
    let node = |anchor| if let Anchor::Origin(origin) = anchor { Some(origin.node) } else { None };
    let own = listing.lines.iter().enumerate().filter(|(_, line)| {
        let is_label = line.segments.first().is_some_and(|first| first.class == Class::Label);
        line.noise.is_none()
            && !is_label
            && line.anchors().any(|anchor| node(anchor) == node(reason.anchor))
    });
    let best = own.min_by_key(|(_, line)| line.change.is_none()).map_or(0, |(number, _)| number);
    if let Some(line) = listing.lines.get_mut(best) {
        line.reasons.push(reason);
    }
}
