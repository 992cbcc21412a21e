//! Which calls are inlined, and why the others are not.
//!
//! Only the calls that the programmer wrote are told of, by the names that they wrote. One `sum`
//! brings in a dozen of the library's private functions, and those go without saying.

use base::{DefId, IndexMap, IndexSet, Origin};
use hir::{HirLookups, Inline};
use types::{Whereabouts, written_text};

use super::flow::Instruction;
use super::{Fate, Inquiry, Watched, listed};
use crate::listing::origin_at;

enum Ending {
    /// In this version. The MIR inliner's work is there from the first.
    Inlined(usize),
    /// With the cause, if it is known.
    Stays(Option<String>),
}

/// Calls that are on one line, and end alike.
#[derive(Default)]
struct Group {
    origins: Vec<Origin>,
    names: IndexSet<String>,
    version: usize,
}

pub(super) fn fates(inquiry: &Inquiry) -> Vec<Fate> {
    let mut inlined: IndexMap<Whereabouts, Group> = IndexMap::default();
    let mut kept: IndexMap<(Whereabouts, Option<String>), Group> = IndexMap::default();
    for (origin, name, ending) in endings(inquiry) {
        let line = line_of(inquiry, origin);
        match ending {
            Ending::Inlined(version) => inlined.entry(line).or_default().add(origin, name, version),
            Ending::Stays(cause) => kept.entry((line, cause)).or_default().add(origin, name, 0),
        }
    }

    let mut fates = Vec::new();
    for (line, group) in inlined {
        let mut sentence = format!("{} inlined {line}", group.subject());
        if group.origins.iter().any(|&origin| has_inner_call(inquiry, origin)) {
            sentence += ", but some of the calls made inside are not";
        }
        fates.push(Fate::applied(group.origins[0], Some(group.version), sentence));
        fates.extend(group.origins.iter().filter_map(|&call| check_left_inside(inquiry, call)));
    }
    for ((line, cause), group) in kept {
        let for_each = if group.names.len() > 1 { "in each case " } else { "" };
        let cause = cause.map(|cause| format!(": {for_each}{cause}")).unwrap_or_default();
        let sentence = format!("{} not inlined {line}{cause}", group.subject());
        let version = inquiry.function.versions_by("InlinerPass").last();
        let version = version.filter(|_| inquiry.function.history.survives);
        fates.push(Fate::declined(group.origins[0], version, sentence));
    }
    fates
}

impl Group {
    fn add(&mut self, origin: Origin, name: String, version: usize) {
        self.origins.push(origin);
        self.names.insert(name);
        self.version = self.version.max(version);
    }

    fn subject(&self) -> String {
        let names = listed(self.names.iter().cloned());
        match (self.names.len(), self.origins.len()) {
            (1, 1) => format!("{names} is"),
            (1, count) => format!("{count} calls of {names} are"),
            _ => format!("{names} are"),
        }
    }
}

/// What a `for` or a `?` calls is told with the rest of its line.
fn line_of(inquiry: &Inquiry, origin: Origin) -> Whereabouts {
    match Whereabouts::of(inquiry.cx(), origin) {
        Whereabouts::Sugar(_, line) => Whereabouts::Line(line),
        other => other,
    }
}

/// For the calls of the function, for its closures that have been inlined in it, and for theirs.
fn endings(inquiry: &Inquiry) -> Vec<(Origin, String, Ending)> {
    let cx = inquiry.cx();
    let function = inquiry.function;
    let mut endings = Vec::new();
    for &body in &inquiry.bodies {
        let is_own_closure =
            body != function.def && body.is_within(function.def) && cx.owner_of(body) != body;
        let Some(written) = inquiry.all.written.bodies.get(&body) else { continue };
        if body != function.def && !is_own_closure {
            continue;
        }

        for (&origin, name) in &written.calls {
            if let Some(ending) = ending(inquiry, body, origin) {
                endings.push((origin, name.clone(), ending));
            }
        }
        if is_own_closure && let Some(text) = written_text(cx, written.origin.node) {
            endings.push((
                written.origin,
                format!("`{text}`"),
                Ending::Inlined(arrival(inquiry, body)),
            ));
        }
    }
    endings
}

/// The first version that has code of another body.
fn arrival(inquiry: &Inquiry, body: DefId) -> usize {
    let is_its = |&origin: &Origin| inquiry.all.written.body_with(origin) == Some(body);
    let mut versions = inquiry.function.code.iter();
    let found =
        versions.position(|code| code.instructions().any(|it| it.places.iter().any(is_its)));
    found.unwrap_or(0)
}

/// `None` for a call that has gone in some other way: it was dead, or was only an intrinsic.
fn ending(inquiry: &Inquiry, body: DefId, call: Origin) -> Option<Ending> {
    let function = inquiry.function;
    // A closure is optimised first by itself, and then again where it has been inlined.
    let mut homes = vec![function];
    if body != function.def {
        homes.extend(inquiry.instances_of(body));
    }
    let first_seen = if body == function.def { 0 } else { arrival(inquiry, body) };

    if homes.iter().any(|home| home.body.scopes.iter().any(|it| it.inlined_at == Some(call))) {
        return Some(Ending::Inlined(first_seen));
    }
    let callee = homes.iter().find_map(|home| {
        home.code[0]
            .instructions()
            .filter(|it| it.origin == Some(call))
            .find_map(Instruction::function_called)
    })?;

    let success = |home: &Watched| {
        remarks(inquiry, home, call, callee)
            .find(|(_, words)| !words.contains(" not "))
            .map(|it| it.0)
    };
    if let Some(version) = success(function) {
        return Some(Ending::Inlined(version));
    }
    if homes.iter().any(|home| success(home).is_some()) {
        return Some(Ending::Inlined(first_seen));
    }

    let left = calls_left(inquiry, call).next()?;
    Some(Ending::Stays(cause(inquiry, call, left.function_called()?)))
}

/// What the inliner said of the call at `origin`, and in which version. A call through a pointer
/// may have turned into a call of any function.
fn remarks<'a>(
    inquiry: &'a Inquiry,
    home: &'a Watched,
    origin: Origin,
    callee: &'a str,
) -> impl Iterator<Item = (usize, &'a str)> {
    let versions = home.history.versions.iter().enumerate();
    let all =
        versions.flat_map(|(number, it)| it.remarks.iter().map(move |remark| (number, remark)));
    all.filter_map(move |(number, remark)| {
        let name = remark.words.strip_prefix('\'')?.split('\'').next()?;
        let is_about_it = origin_at(inquiry.all.reader, remark.line) == Some(origin)
            && (callee.starts_with('%') || symbol(callee) == name);
        is_about_it.then_some((number, remark.words.as_str()))
    })
}

fn symbol(callee: &str) -> &str {
    callee.trim_matches(['@', '"'])
}

fn calls_left<'a>(inquiry: &'a Inquiry, origin: Origin) -> impl Iterator<Item = &'a Instruction> {
    let instructions = inquiry.function.last_code().instructions();
    instructions.filter(move |it| it.origin == Some(origin) && it.function_called().is_some())
}

/// Whether the code that an inlined call brought with it still calls something, other than to panic.
fn has_inner_call(inquiry: &Inquiry, origin: Origin) -> bool {
    let code = inquiry.function.last_code();
    let mut blocks =
        code.blocks.iter_enumerated().filter(|&(block, _)| !code.leads_to_panic(block));
    let is_inner = |it: &Instruction| it.places.contains(&origin) && it.function_called().is_some();
    inquiry.function.history.survives
        && blocks.any(|(_, data)| data.instructions.iter().any(is_inner))
}

/// The library's code has the position of the call, and so has a bounds check such as that of `swap`.
fn check_left_inside(inquiry: &Inquiry, call: Origin) -> Option<Fate> {
    let name = inquiry.all.written.name_of_call(call)?;
    let mut callees = calls_left(inquiry, call).filter_map(Instruction::function_called);
    callees.find(|callee| callee.contains("panic_bounds_check"))?;
    let sentence = format!("a bounds check inside {name} {} stays", line_of(inquiry, call));
    Some(Fate::declined(call, None, sentence))
}

fn cause(inquiry: &Inquiry, call: Origin, callee: &str) -> Option<String> {
    if callee.starts_with('%') {
        return Some("the call goes through a pointer, whose target LLVM does not know".to_owned());
    }
    let &(_, function) = inquiry.all.reader.functions.get(symbol(callee))?;
    if function.inline == Some(Inline::Never) {
        return Some("it is marked `#[inline(never)]`".to_owned());
    }
    if function.is_naked {
        return Some("it is naked, so LLVM has no body to copy".to_owned());
    }
    if function.definition.is_none() {
        return Some("the code is in another object file, where LLVM cannot see it".to_owned());
    }
    if symbol(callee) == inquiry.function.symbol {
        return Some("it would be copied into itself".to_owned());
    }

    let (_, words) = remarks(inquiry, inquiry.function, call, callee).last()?;
    let number = |name| words.split_once(name)?.1.split([',', ')']).next();
    if let Some((cost, threshold)) = number("(cost=").zip(number("threshold=")) {
        return Some(format!("LLVM puts its cost at {cost}, and it had to be under {threshold}"));
    }
    match words.rsplit_once("): ")?.1 {
        "recursive" | "recursive call" => Some("it calls itself".to_owned()),
        other => Some(format!("LLVM says \"{other}\"")),
    }
}
