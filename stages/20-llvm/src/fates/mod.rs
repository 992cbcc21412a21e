//! What the optimiser did to each loop, check and call that the programmer wrote.
//!
//! ```text
//! for i in 0..a.len() {      the `for` on line 3 is vectorised, 4 elements at a time
//!     sum += a[i];           the bounds check of `a[i]` on line 4 is removed by IndVarSimplifyPass
//! ```
//!
//! LLVM will not say that it has removed a check, since it does not know what one is. And what it
//! does remark may be undone by a later pass. So a fate is read from the code itself: `written` lists
//! what to look for, and it is looked for in each version of the function. Remarks only supply
//! numbers and causes.
//!
//! For this the unit is compiled with no positions for the library. LLVM then gives the code that it
//! inlines from there the position of the call, so all that it says is about the user's own lines.

mod calls;
mod checks;
mod flow;
mod loops;
mod written;

use std::panic::Location;

use base::{DefId, Diagnostic, HashMap, IndexSet, Origin, Outcome, Reason, Symbol};
use codegen::builder::Data;
use codegen::listing::{Reader, Wanted};
use hir::HirQueries;
use mir::Body;
use mir::unit::CodegenUnit;
use query::Cx;
use types::PointerTarget;

use crate::errors;
use crate::history::{History, Version};
use crate::listing::numbered;
use crate::passes::{MOST_WATCHED, watch};
use flow::Code;
use written::Written;

/// Names the MIR pass that removed, from the body of a function, the check with some origin.
pub type MirRemovals<'a> = &'a dyn Fn(DefId, Origin) -> Option<String>;

/// One sentence about a function.
pub(crate) struct Fate {
    pub(crate) reason: Reason,
    /// The version in which it came about. `None` if it is about how things are left at the end.
    pub(crate) version: Option<usize>,
    /// The block at the head of the loop that it is about, if there still is one.
    pub(crate) header: Option<String>,
}

/// A function of this crate, and its way through the passes.
pub(crate) struct Watched<'a> {
    pub(crate) symbol: &'static str,
    pub(crate) def: DefId,
    pub(crate) body: &'a Body,
    pub(crate) history: History,
    /// Each version, parsed.
    code: Vec<Code>,
}

/// One optimisation of a unit, with its wanted functions watched.
pub(crate) struct Observation<'a> {
    pub(crate) reader: &'a Reader<'a>,
    pub(crate) functions: Vec<Watched<'a>>,
    written: Written,
    /// The name of the constant that tells a panic at each origin where it is.
    locations: HashMap<Origin, String>,
    mir_removals: MirRemovals<'a>,
}

/// The unit to watch: only the code of this crate's own bodies has positions.
pub(crate) fn with_own_positions(cx: &Cx, unit: &CodegenUnit) -> CodegenUnit {
    let mut own = unit.clone();
    own.positions.retain(|origin, position| {
        // LLVM prints the file's name unquoted, so it had better be plain.
        position.file = Symbol::new("source");
        cx.is_local(origin.node.owner) && cx.hir_body(origin.node.owner).is_some()
    });
    numbered(&own)
}

impl<'a> Observation<'a> {
    /// `reader` is for a unit [`with_own_positions`].
    pub(crate) fn of(
        reader: &'a Reader<'a>,
        wanted: Wanted,
        mir_removals: MirRemovals<'a>,
    ) -> Result<Observation<'a>, Box<Diagnostic>> {
        let Reader { cx, unit, .. } = *reader;
        let mut functions = wanted_functions(cx, unit, wanted);
        let mut locations = HashMap::default();

        for group in functions.chunks_mut(MOST_WATCHED) {
            let symbols: Vec<&str> = group.iter().map(|function| function.symbol).collect();
            let histories =
                crate::with_module(codegen::lower, unit, |machine, llvm, constants| {
                    for (&origin, &memory) in &unit.locations {
                        let symbol = constants.get(&PointerTarget::Memory(memory));
                        if let Some(name) = symbol.copied().and_then(Data::anonymous_name) {
                            locations.insert(origin, format!("@{name}"));
                        }
                    }
                    watch(machine, llvm, &symbols)
                })?;
            let histories = histories.map_err(|cause| errors::no_room_for_dumps(&cause))?;

            for (function, history) in group.iter_mut().zip(histories) {
                let parse = |version: &Version| Code::parse(reader, &version.text);
                function.code = history.versions.iter().map(parse).collect();
                function.history = history;
            }
        }
        Ok(Observation {
            reader,
            functions,
            written: Written::in_unit(cx, unit),
            locations,
            mir_removals,
        })
    }

    /// The loops first, then the checks, and then the calls.
    pub(crate) fn fates(&self, function: &Watched) -> Vec<Fate> {
        let inquiry = Inquiry { all: self, function, bodies: self.bodies_in(function) };
        let mut fates = loops::fates(&inquiry);
        fates.extend(checks::fates(&inquiry));
        fates.extend(calls::fates(&inquiry));
        // A function that has been deleted was never finished.
        fates.retain(|fate| function.history.survives || fate.version.is_some());
        fates
    }

    /// The function itself, and each of this crate's that was at some time inlined in it.
    fn bodies_in(&self, function: &Watched) -> IndexSet<DefId> {
        let instructions = function.code.iter().flat_map(Code::instructions);
        let origins = instructions.flat_map(|instruction| &instruction.places);
        let inlined = origins.filter_map(|&origin| self.written.body_with(origin));
        [function.def].into_iter().chain(inlined).collect()
    }
}

fn wanted_functions<'a>(cx: &Cx, unit: &'a CodegenUnit, wanted: Wanted) -> Vec<Watched<'a>> {
    let mut watched = Vec::new();
    for (instance, function) in &unit.functions {
        if let Some((_, body)) = &function.definition
            && !function.is_naked
            && let Some(def) = instance.def()
            && cx.is_local(def)
            && wanted(def)
        {
            let symbol = function.symbol.as_str();
            watched.push(Watched {
                symbol,
                def,
                body,
                history: History::default(),
                code: Vec::new(),
            });
        }
    }
    watched
}

/// What is known while one function is explained.
struct Inquiry<'a> {
    all: &'a Observation<'a>,
    function: &'a Watched<'a>,
    bodies: IndexSet<DefId>,
}

impl Inquiry<'_> {
    fn cx(&self) -> &Cx {
        self.all.reader.cx
    }

    /// The histories of another function: one for each of its instances that was watched.
    fn instances_of(&self, def: DefId) -> impl Iterator<Item = &Watched<'_>> {
        self.all.functions.iter().filter(move |function| function.def == def)
    }
}

impl Watched<'_> {
    fn pass(&self, version: usize) -> &str {
        &self.history.versions[version].pass
    }

    /// The versions that a pass made, by number.
    fn versions_by(&self, pass: &'static str) -> impl Iterator<Item = usize> {
        (1..self.code.len()).filter(move |&version| self.pass(version) == pass)
    }

    fn last_code(&self) -> &Code {
        self.code.last().expect("the input is a version")
    }
}

impl Fate {
    /// In place of all others, for a debug build. Its loops and checks would fare worse than they
    /// do with `-O`, so to tell of them would mislead.
    pub(crate) fn only_a_rehearsal(function: &Watched) -> Fate {
        let sentence = "this IR is a debug build's, which gives LLVM less to inline; \
                        turn on -O to learn what becomes of each loop, check and call";
        Fate::declined(function.body.origin, Some(0), sentence.to_owned())
    }

    #[track_caller]
    fn applied(at: Origin, version: Option<usize>, sentence: String) -> Fate {
        Fate::new(at, Outcome::Applied, version, sentence)
    }

    #[track_caller]
    fn declined(at: Origin, version: Option<usize>, sentence: String) -> Fate {
        Fate::new(at, Outcome::Declined, version, sentence)
    }

    #[track_caller]
    fn new(at: Origin, outcome: Outcome, version: Option<usize>, sentence: String) -> Fate {
        let reason = Reason::new(at.into(), outcome, sentence.into(), Location::caller());
        Fate { reason, version, header: None }
    }
}

/// `a`, `a and b`, `a, b and c`. A long list ends with a count.
fn listed(items: impl IntoIterator<Item = String>) -> String {
    const LONGEST: usize = 6;
    let mut items: Vec<String> = items.into_iter().collect();
    if items.len() > LONGEST {
        let rest = items.split_off(LONGEST - 1);
        items.push(format!("{} more", rest.len()));
    }
    base::in_a_row(&items, "and")
}
