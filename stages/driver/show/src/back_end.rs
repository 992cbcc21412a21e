//! The views that must run a back end or the linker before they have anything to show.

use std::cell::RefCell;

use base::listing::{Line, Step};
use base::{Arch, DefId, Diagnostic, HashMap, HashSet, Level, Listing, Origin, Printer};
use mir::unit::{CodegenUnit, MonoItem, MonoQueries};
use mir::{Body, LinkJob, MirQueries, Syntax};
use query::{Cx, InputQueries};
use serde_json::{Value, json};
use session::{Fallible, Session};
use syntax::Handle;
use types::Instance;

use crate::page::{Format, Page};
use crate::selection::Chosen;
use crate::{Wanted, alone};

query::queries! {
    pub trait ShowQueries;

    /// Whoever has a back end and a linker provides this.
    fn back_end_views() -> Handle<dyn BackEndViews>;
}

/// Names the MIR pass that removed, from the body of a function, the check with some origin.
pub type MirRemovals<'a> = &'a dyn Fn(DefId, Origin) -> Option<String>;

/// A form that the code of a function takes in a back end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    LlvmIr,
    Clif,
    /// Cranelift's instructions, before their registers are allocated and after.
    Allocation,
    Assembly(Syntax),
}

impl Code {
    pub(crate) fn comment_sign(self, arch: Arch) -> &'static str {
        match self {
            Code::LlvmIr | Code::Clif | Code::Allocation => ";",
            Code::Assembly(_) => arch.comment_sign(),
        }
    }
}

/// What only a back end or a linker can tell.
pub trait BackEndViews {
    /// The code of the `wanted` functions of a unit with line tables. With
    /// `explain`, the assembly has reasons that say what the optimiser did.
    fn listing(
        &self,
        cx: &Cx,
        unit: &CodegenUnit,
        of: Code,
        wanted: Wanted,
        explain: Option<MirRemovals>,
    ) -> Fallible<Listing>;

    /// All the code of a unit as plain text, since a back end's data is its own.
    fn text(&self, cx: &Cx, unit: &CodegenUnit, of: Code) -> Fallible<String>;

    /// What each of its passes did, for each instance of the `wanted` functions.
    fn pass_steps(
        &self,
        cx: &Cx,
        unit: &CodegenUnit,
        wanted: Wanted,
        mir_removals: MirRemovals,
    ) -> Fallible<Vec<(DefId, Vec<Step>)>>;

    /// The functions of a unit that it leaves no code for, since it has inlined every call.
    fn vanished_functions(&self, cx: &Cx, unit: &CodegenUnit) -> Fallible<Vec<Instance>>;

    /// What the linker would be told, and that as a command line.
    fn link_command(&self, session: &Session) -> Fallible<(LinkJob, Listing)>;

    /// Links the program, and lists what is in the result.
    fn link_contents(&self, session: &Session) -> Fallible<Listing>;
}

pub(crate) fn mono(session: &Session, wanted: Wanted, page: &mut Page) -> Fallible<()> {
    let cx = session.cx();
    let vanished = vanished_everywhere(session)?;
    page.whole(&cx.mono_items(), || mono::mono_listing(cx, wanted, &vanished));
    Ok(())
}

/// Several units may each have a copy of a function. It has vanished only if none is left.
fn vanished_everywhere(session: &Session) -> Fallible<HashSet<MonoItem>> {
    let cx = session.cx();
    let mut vanished = HashSet::default();
    let mut kept = HashSet::default();
    for unit in session.units(false)? {
        let gone = cx.back_end_views().vanished_functions(cx, &unit)?;
        for (&instance, function) in &unit.functions {
            if gone.contains(&instance) {
                vanished.insert(MonoItem::Function(instance));
            } else if function.definition.is_some() {
                kept.insert(MonoItem::Function(instance));
            }
        }
    }
    Ok(&vanished - &kept)
}

pub(crate) fn code(
    session: &Session,
    code: Code,
    explains: bool,
    chosen: &Chosen,
    page: &mut Page,
) -> Fallible<()> {
    let cx = session.cx();
    let wanted = &|def| chosen.contains(def);
    let mir_removals = mir_removals(cx);
    let explain = explains.then_some::<MirRemovals>(&mir_removals);
    let views = cx.back_end_views();
    // A listing is linked to the source by the unit's line tables.
    for unit in session.units(page.format == Format::Listing)? {
        match page.format {
            Format::Listing => {
                page.listing.append(views.listing(cx, &unit, code, wanted, explain)?)
            }
            Format::Json => page.data[&unit.name] = json!(views.text(cx, &unit, code)?),
        }
    }

    for &function in chosen.0.iter().flatten() {
        let is_missing = &|def| !has_heading_of(cx, &page.listing, def);
        let own_code = alone::listing(session, function, is_missing, code, explain)?;
        page.listing.append(own_code);
    }
    Ok(())
}

fn has_heading_of(cx: &Cx, listing: &Listing, function: DefId) -> bool {
    let start = cx.built_mir(function).origin.into();
    listing.lines.iter().any(|line| line.is_heading() && line.anchors().any(|it| it == start))
}

/// A back end sees only that a check is missing. The passes are run again to find which took it.
fn mir_removals(cx: &Cx) -> impl Fn(DefId, Origin) -> Option<String> {
    let traces = RefCell::new(HashMap::default());
    move |def, check| {
        let has_it = |body: &Body| {
            let mut terminators =
                body.reverse_postorder().into_iter().map(|block| &body.blocks[block].terminator);
            terminators.any(|it| it.origin == check && it.reports_location())
        };
        let mut traces = traces.borrow_mut();
        let trace = traces.entry(def).or_insert_with(|| optimize::trace(cx, def));
        let (_, remover) = trace.steps.iter().enumerate().rfind(|(index, step)| {
            step.after.as_ref().is_some_and(|after| !has_it(after))
                && has_it(trace.input_of(*index))
        })?;
        remover.enabled.then(|| remover.name.clone())
    }
}

/// The steps of every instance, one instance after another.
pub(crate) fn pass_steps(session: &Session, chosen: &Chosen) -> Fallible<Vec<Step>> {
    let cx = session.cx();
    let mut units = session.units(true)?;
    // The MIR inliner may have left no call of a function, and so nothing for LLVM to work on.
    for &function in chosen.0.iter().flatten() {
        let is_missing = &|def| {
            let mut instances = units.iter().flat_map(|unit| unit.functions.keys());
            !instances.any(|instance| instance.def() == Some(def))
        };
        let own_units = alone::units(session, function, is_missing)?;
        units.extend(own_units.into_iter().map(|(_, unit)| unit));
    }

    let wanted = &|def| chosen.contains(def);
    let mir_removals = mir_removals(cx);
    let mut all = Vec::new();
    for unit in units {
        for (def, steps) in cx.back_end_views().pass_steps(cx, &unit, wanted, &mir_removals)? {
            let subject = types::generic_path(cx, def);
            all.extend(steps.into_iter().map(|step| Step { subject: subject.clone(), ..step }));
        }
    }
    Ok(all)
}

pub(crate) fn passes(session: &Session, chosen: &Chosen, page: &mut Page) -> Fallible<()> {
    let steps = pass_steps(session, chosen)?;
    let data: Vec<Value> = steps.iter().map(step_as_json).collect();
    page.whole(&data, || {
        let mut listing = Listing::default();
        for mut step in steps {
            step.listing.lines = around_changes(step.listing.lines);
            listing.append(step.titled());
        }
        listing
    });
    Ok(())
}

fn step_as_json(step: &Step) -> Value {
    json!({ "function": step.subject, "pass": step.name, "diff": step.listing.to_string() })
}

/// Keeps the heading, and the lines that are near a change or have a reason.
fn around_changes(mut lines: Vec<Line>) -> Vec<Line> {
    const CONTEXT: usize = 2;
    let is_news = |line: &Line| line.change.is_some() && line.noise.is_none();
    // If only noise changed, the noise is the news.
    if !lines.iter().any(is_news) {
        for line in &mut lines {
            line.noise = None;
        }
    }

    let changed: Vec<bool> = lines.iter().map(is_news).collect();
    let is_near_change = |number: usize| {
        let end = changed.len().min(number + CONTEXT + 1);
        changed[number.saturating_sub(CONTEXT)..end].contains(&true)
    };
    let numbered = lines.into_iter().enumerate();
    let kept = numbered.filter(|(number, line)| {
        *number == 0 || is_near_change(*number) || !line.reasons.is_empty()
    });
    kept.map(|(_, line)| line).collect()
}

pub(crate) fn link(session: &Session, page: &mut Page) -> Fallible<()> {
    let cx = session.cx();
    if !cx.options().is_last_crate() {
        let mut out = Printer::default();
        out.comment("// a library is not linked: its objects are kept in its `.rlib`");
        page.whole(&(), || out.finish());
        return Ok(());
    }

    let (job, command) = cx.back_end_views().link_command(session)?;
    page.whole(&job, || command);
    if page.format == Format::Listing {
        match cx.back_end_views().link_contents(session) {
            Ok(contents) => page.listing.append(contents),
            // The command is of most interest when it fails, so it is shown all the same.
            Err(failure) => {
                cx.emit(Diagnostic { level: Level::Warning, ..failure.diagnostic().clone() });
            }
        }
    }
    Ok(())
}
