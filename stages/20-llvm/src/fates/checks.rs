//! Whether each bounds check, overflow check and check of a divisor stays, or which pass removed it.
//!
//! A check is there for as long as its panic can be reached. That is a call with the check's origin.
//! Once a pass has merged it with another, it is known by the constant that says where it is.

use base::{DefId, IndexMap, IndexSet, Origin};
use codegen::listing::words;
use hir::{HirLookups, HirQueries};
use mir::{BasicBlock, BinOp};
use query::InputQueries;
use types::{Whereabouts, short_path, written_text};

use super::flow::{Code, Instruction};
use super::written::CheckKind;
use super::{Fate, Inquiry, Watched, listed};

#[derive(Clone, Copy)]
struct Check<'a> {
    origin: Origin,
    kind: CheckKind,
    /// The function or closure that it is written in.
    body: DefId,
    /// The constant that its panic is given.
    location: Option<&'a str>,
    /// No other check has that. `a[i]` and `a[i][j]` start at one place, and so share theirs.
    has_own_location: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Presence {
    Gone,
    /// There is a panic that is either its own or another's.
    Perhaps,
    There,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Ending {
    TurnedOff,
    /// With the version of this function that is the first without it, and words for who did it.
    Removed(Option<usize>, String),
    /// With words for which of its copies do, unless all do.
    Stays(Place, Option<String>),
    Merged,
}

/// Where a check that stays is made.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    /// It was never in a loop, or its panic is shared and we cannot tell whose branch is whose.
    Unremarkable,
    OutsideItsLoop,
    InALoop,
    OnlyInThePlainLoop,
}

pub(super) fn fates(inquiry: &Inquiry) -> Vec<Fate> {
    // Those of one line that end alike are told together.
    let mut groups: IndexMap<_, Vec<Origin>> = IndexMap::default();
    for check in checks(inquiry) {
        if let Some(ending) = ending(inquiry, check) {
            let line = Whereabouts::of(inquiry.cx(), check.origin);
            groups.entry((line, check.kind, ending)).or_default().push(check.origin);
        }
    }
    let tell = |((line, kind, ending), origins): (_, Vec<Origin>)| {
        tell(&subject(inquiry, kind, &origins, &line), &origins, ending)
    };
    groups.into_iter().map(tell).collect()
}

fn checks<'a>(inquiry: &'a Inquiry) -> Vec<Check<'a>> {
    let cx = inquiry.cx();
    let location_of = |origin| inquiry.all.locations.get(origin).map(String::as_str);
    let mut checks = Vec::new();
    for &body in &inquiry.bodies {
        let Some(written) = inquiry.all.written.bodies.get(&body) else { continue };
        // Where such a function is inlined, its checks take the origin of the call.
        let tracks_caller = cx.owned_item(body).is_some_and(|item| item.attributes.track_caller);
        if tracks_caller && body != inquiry.function.def {
            continue;
        }
        for &(ref origin, kind) in &written.checks {
            let location = location_of(origin);
            let mut others = written.checks.iter().filter(|(other, _)| other != origin);
            let has_own_location = others.all(|(other, _)| location_of(other) != location);
            checks.push(Check { origin: *origin, kind, body, location, has_own_location });
        }
    }
    checks
        .sort_by_key(|check| cx.span_of(check.origin.into()).map(|it| it.source_call_site().start));
    checks
}

/// `None` if we cannot be sure.
fn ending(inquiry: &Inquiry, check: Check) -> Option<Ending> {
    let function = inquiry.function;
    if check.kind == CheckKind::Overflow && !inquiry.cx().options().overflow_checks {
        return Some(Ending::TurnedOff);
    }
    let presences = presences(function, check);
    match presences.last()? {
        Presence::There => {
            Some(Ending::Stays(place(function, check), among_copies(inquiry, check)))
        }
        Presence::Perhaps => check.location.and(Some(Ending::Merged)),
        Presence::Gone => match removing_version(&presences) {
            Some(version) => {
                Some(Ending::Removed(Some(version), format!("by {}", function.pass(version))))
            }
            None => Some(Ending::Removed(None, earlier_remover(inquiry, check))),
        },
    }
}

/// For a check that is in no version of this function.
fn earlier_remover(inquiry: &Inquiry, check: Check) -> String {
    let is_own = check.body == inquiry.function.def;
    let remover =
        |other: &Watched| Some(other.pass(removing_version(&presences(other, check))?).to_owned());
    let removers: IndexSet<Option<String>> =
        inquiry.instances_of(check.body).map(remover).collect();
    if !is_own && let [Some(pass)] = &Vec::from_iter(removers)[..] {
        return format!("by {pass}, before it is inlined here");
    }

    let in_mir = |def| (inquiry.all.mir_removals)(def, check.origin);
    match in_mir(inquiry.function.def).or_else(|| in_mir(check.body)) {
        Some(pass) => format!("by the MIR pass {pass}, before LLVM starts"),
        None if is_own => "before LLVM starts".to_owned(),
        None => {
            format!("by the time that `{}` is inlined here", short_path(inquiry.cx(), check.body))
        }
    }
}

fn removing_version(presences: &[Presence]) -> Option<usize> {
    let version = presences.iter().rposition(|&presence| presence != Presence::Gone)? + 1;
    (version < presences.len()).then_some(version)
}

/// In each version.
fn presences(function: &Watched, check: Check) -> Vec<Presence> {
    let mut presences = Vec::new();
    // The check of another function may yet arrive, if that is inlined.
    let mut may_be_there = check.body != function.def;
    let mut has_been_there = false;
    for code in &function.code {
        let mut presence = signs(code, check).map(|(_, sign)| sign).max().unwrap_or(Presence::Gone);
        if presence == Presence::Perhaps && !may_be_there {
            presence = Presence::Gone;
        }
        has_been_there |= presence != Presence::Gone;
        if has_been_there {
            may_be_there = presence != Presence::Gone;
        }
        presences.push(presence);
    }
    presences
}

/// The blocks that show some sign of a check.
fn signs(code: &Code, check: Check) -> impl Iterator<Item = (BasicBlock, Presence)> {
    code.blocks.iter_enumerated().filter_map(move |(block, data)| {
        let sign_in = |instruction| sign(instruction, check, code, block);
        let best = data.instructions.iter().map(sign_in).max()?;
        (best != Presence::Gone).then_some((block, best))
    })
}

fn sign(instruction: &Instruction, check: Check, code: &Code, block: BasicBlock) -> Presence {
    if is_the_other_panic(instruction, check.kind) {
        return Presence::Gone;
    }
    let is_call = instruction.function_called().is_some();
    if is_call && let Some(origin) = instruction.origin {
        return if origin == check.origin { Presence::There } else { Presence::Gone };
    }
    match check.location {
        Some(name) if !instruction.mentions(name) => Presence::Gone,
        Some(_) if check.has_own_location => Presence::There,
        Some(_) => Presence::Perhaps,
        None if is_call && code.leads_to_panic(block) => Presence::Perhaps,
        None => Presence::Gone,
    }
}

/// The two checks of a division have one origin. Their panics differ in the length of the message.
fn is_the_other_panic(instruction: &Instruction, kind: CheckKind) -> bool {
    use mir::Check::{DivisionByZero, Overflow, RemainderByZero};
    let others = match kind {
        CheckKind::Divisor => [Overflow(BinOp::Div), Overflow(BinOp::Rem)],
        CheckKind::Quotient => [DivisionByZero, RemainderByZero],
        CheckKind::Bounds | CheckKind::Overflow => return false,
    };
    let has_length = |length| words(&instruction.text).any(|word| word.parse() == Ok(length));
    instruction.function_called().is_some_and(|callee| callee.contains("9panicking"))
        && others.iter().any(|other| has_length(other.message().len()))
}

/// A function that is inlined in several places may keep its check in only some of them.
fn among_copies(inquiry: &Inquiry, check: Check) -> Option<String> {
    let outermost = |instruction: &Instruction| {
        let (&call, inner) = instruction.places.split_last()?;
        let is_its = |&origin: &Origin| inquiry.all.written.body_with(origin) == Some(check.body);
        inner.iter().any(is_its).then_some(call)
    };
    let function = inquiry.function;
    let instructions = function.code.iter().flat_map(Code::instructions);
    let calls: IndexSet<Origin> = instructions.filter_map(outermost).collect();
    if check.body == function.def || calls.len() < 2 {
        return None;
    }

    // A panic that two copies share has the position of neither.
    let code = function.last_code();
    let mut keepers = IndexSet::default();
    for (block, _) in signs(code, check) {
        let instructions = code.blocks[block].instructions.iter();
        let panics = instructions.filter(|it| sign(it, check, code, block) != Presence::Gone);
        keepers.extend(panics.map(outermost));
    }
    let count = calls.len();
    if keepers.contains(&None) {
        return Some(format!(" in at least one of its {count} inlined copies"));
    }
    let line_of = |&call: &Origin| Whereabouts::of(inquiry.cx(), call).to_string();
    let lines: IndexSet<String> = keepers.iter().flatten().map(line_of).collect();
    let kept = keepers.len();
    (kept < count).then(|| format!(" in {kept} of its {count} inlined copies ({})", listed(lines)))
}

fn place(function: &Watched, check: Check) -> Place {
    let code = function.last_code();
    let is_merged = |it: &Instruction| it.origin.is_none() || it.function_called().is_none();
    let has_location = |it: &&Instruction| check.location.is_some_and(|name| it.mentions(name));
    // A vector loop that can stop early decides why it has stopped only afterwards.
    let decides_late = code.blocks.iter().any(|block| block.name.starts_with("vector.early.exit"));
    if decides_late || code.instructions().filter(has_location).any(is_merged) {
        return Place::Unremarkable;
    }

    let loops: Vec<_> =
        deciders(code, check).into_iter().filter_map(|it| code.innermost_loop_around(it)).collect();
    if loops.is_empty() {
        let was_in_loop = |code: &Code| {
            deciders(code, check).into_iter().any(|it| code.innermost_loop_around(it).is_some())
        };
        let was_moved = function.code.iter().any(was_in_loop);
        return if was_moved { Place::OutsideItsLoop } else { Place::Unremarkable };
    }

    let has_vector_twin = |plain| {
        code.loops.iter().any(|it| code.is_from_vectorizer(it) && code.are_twins(it, plain))
    };
    if loops.iter().all(|&it| !code.is_from_vectorizer(it) && has_vector_twin(it)) {
        return Place::OnlyInThePlainLoop;
    }
    Place::InALoop
}

/// The blocks that choose between a check's panic and going on.
fn deciders(code: &Code, check: Check) -> IndexSet<BasicBlock> {
    let mut seen: IndexSet<BasicBlock> = signs(code, check).map(|(block, _)| block).collect();
    let mut next = 0;
    while let Some(&block) = seen.get_index(next) {
        if code.leads_to_panic(block) {
            seen.extend(&code.predecessors[block]);
        }
        next += 1;
    }
    seen.retain(|&block| !code.leads_to_panic(block));
    seen
}

fn subject(inquiry: &Inquiry, kind: CheckKind, origins: &[Origin], line: &Whereabouts) -> String {
    let noun = match kind {
        CheckKind::Bounds => "bounds check",
        CheckKind::Overflow | CheckKind::Quotient => "overflow check",
        CheckKind::Divisor => "zero check",
    };
    let texts = listed(origins.iter().filter_map(|&origin| quoted(inquiry, kind, origin)));
    match origins.len() {
        1 => format!("the {noun} of {texts} {line}"),
        count => format!("the {count} {noun}s of {texts} {line}"),
    }
}

/// In `v[i] = v[i] + 1`, the text alone does not say which is meant.
fn quoted(inquiry: &Inquiry, kind: CheckKind, origin: Origin) -> Option<String> {
    let cx = inquiry.cx();
    let text = written_text(cx, origin.node)?;
    let line = Whereabouts::of(cx, origin);
    let body = inquiry
        .all
        .written
        .bodies
        .get(&inquiry.all.written.body_with(origin).unwrap_or(origin.node.owner));

    let checks = body.into_iter().flat_map(|body| &body.checks);
    let mut alike: Vec<Origin> = checks.filter(|it| it.1 == kind).map(|it| it.0).collect();
    alike.retain(|&other| {
        Whereabouts::of(cx, other) == line && written_text(cx, other.node).as_ref() == Some(&text)
    });
    alike.sort_by_key(|&other| cx.span_of(other.into()).map(|span| span.start));

    let position = alike.iter().position(|&other| other == origin).filter(|_| alike.len() > 1);
    match position.and_then(|position| ["first", "second", "third", "fourth"].get(position)) {
        Some(ordinal) => Some(format!("the {ordinal} `{text}`")),
        None => Some(format!("`{text}`")),
    }
}

fn tell(subject: &str, origins: &[Origin], ending: Ending) -> Fate {
    let at = origins[0];
    let (is, stays) = if origins.len() == 1 { ("is", "stays") } else { ("are", "stay") };
    match ending {
        Ending::TurnedOff => {
            let sentence = format!("{subject} {is} left out, as overflow checks are off");
            Fate::applied(at, Some(0), sentence)
        }
        Ending::Removed(version, by) => {
            Fate::applied(at, version.or(Some(0)), format!("{subject} {is} removed {by}"))
        }
        Ending::Stays(place, copies) => {
            let copies = copies.unwrap_or_default();
            let place = match place {
                Place::Unremarkable => "",
                Place::OutsideItsLoop => ", but no longer inside a loop",
                Place::InALoop => ", inside a loop",
                Place::OnlyInThePlainLoop => ", but not in the vectorised loop",
            };
            Fate::declined(at, None, format!("{subject} {stays}{copies}{place}"))
        }
        Ending::Merged => {
            let sentence = format!(
                "{subject} may stay: a panic is left, but several checks would report that place"
            );
            Fate::declined(at, None, sentence)
        }
    }
}
