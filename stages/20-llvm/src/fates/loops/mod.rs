//! Whether each loop is vectorised, unrolled, gone, or left as it was.
//!
//! One loop of the source may be several in the IR. Its function may be inlined twice, a pass may
//! copy it for each outcome of a test, and the vectoriser keeps the old loop beside the new.

mod nesting;
mod obstacles;
mod remarks;
mod unrolling;
mod vectorizing;

use base::{IndexSet, Origin, Part};
use hir::{Desugaring, HirQueries};
use types::{Whereabouts, written_text};

use super::flow::{Code, Instruction, Loop};
use super::{Fate, Inquiry};
use nesting::{Nesting, is_recursion};
use vectorizing::is_main_vector_loop;

/// Some text of an instruction that stands for a whole loop, and what that is.
const IDIOMS: [(&str, &str); 8] = [
    ("@llvm.memset.", "one `memset`"),
    ("@llvm.memcpy.", "one `memcpy`"),
    ("@llvm.memmove.", "one `memmove`"),
    ("@strlen(", "one `strlen`"),
    ("@llvm.ctpop.", "a count of the bits that are set"),
    ("@llvm.ctlz.", "a count of leading zeros"),
    ("@llvm.cttz.", "a count of trailing zeros"),
    ("@.crctable", "a table of checksums"),
];

pub(super) fn fates(inquiry: &Inquiry) -> Vec<Fate> {
    let nesting = Nesting::of(inquiry);
    let sources_in =
        |code: &Code| code.loops.iter().map(|it| nesting.source_of(code, it)).collect();
    let sources: Vec<Vec<Option<Origin>>> = inquiry.function.code.iter().map(sources_in).collect();

    let mut fates = Vec::new();
    for source in sources.iter().flatten().flatten().copied().collect::<IndexSet<Origin>>() {
        let subject = subject(inquiry, source);
        let story = Story { inquiry, nesting: &nesting, sources: &sources, source, subject };
        fates.extend(story.fates());
    }
    fates.extend(recursion(inquiry));
    fates
}

/// One loop of the source, in every version of a function.
struct Story<'a> {
    inquiry: &'a Inquiry<'a>,
    nesting: &'a Nesting,
    /// For each version, the source of each of its loops.
    sources: &'a [Vec<Option<Origin>>],
    source: Origin,
    subject: String,
}

impl Story<'_> {
    fn fates(&self) -> Vec<Fate> {
        let last = self.sources.len() - 1;
        let code = self.code(last);
        let Some(main) =
            self.copies(last).max_by_key(|it| (is_main_vector_loop(code, it), size(code, it)))
        else {
            return Vec::from_iter(self.how_it_went());
        };

        let fates = match self.vectorized() {
            Some(fate) => vec![fate],
            None if self.is_outer() => vec![self.left_alone()],
            None => vec![self.not_vectorized(), self.unrolling()],
        };
        let header = Some(code.name_of(main).to_owned());
        let fates = fates.into_iter().map(|fate| Fate { header: header.clone(), ..fate });
        fates.chain(self.copies(last).filter_map(|it| self.remainder(it))).collect()
    }

    /// The unroller names the loop that it puts before or after the unrolled one. The vectoriser
    /// keeps the old loop for that.
    fn remainder(&self, copy: &Loop) -> Option<Fate> {
        let code = self.inquiry.function.last_code();
        let name = code.name_of(copy);
        let faster = if self.is_always_vectorized() && !is_main_vector_loop(code, copy) {
            "the widest vector code"
        } else if name.contains(".epil") && !name.contains(".epilog") || name.contains(".prol") {
            "the unrolled one"
        } else {
            return None;
        };
        let sentence = format!("a copy of {} does the turns that {faster} does not", self.subject);
        Some(Fate { header: Some(name.to_owned()), ..Fate::applied(self.source, None, sentence) })
    }

    /// For a loop that is no longer one.
    fn how_it_went(&self) -> Option<Fate> {
        let version = (0..self.sources.len()).rfind(|&it| self.copies(it).next().is_some())? + 1;
        let pass = self.inquiry.function.pass(version);
        let subject = &self.subject;

        let sentence = if matches!(pass, "LoopFullUnrollPass" | "LoopUnrollPass") {
            self.unrolled_completely(version)
        } else if self.code(version).loops.len() >= self.code(version - 1).loops.len() {
            // It is still there, but has been mixed with another until we cannot tell them apart.
            return None;
        } else if let Some(idiom) = self.idiom() {
            format!("{subject} is gone: LoopIdiomRecognizePass does its work with {idiom}")
        } else if pass == "IndVarSimplifyPass" {
            format!("{subject} is gone: {pass} has the same effect without going round it")
        } else if pass == "LoopDeletionPass" {
            format!("{subject} is gone: by the time of {pass}, nothing needs it to go round")
        } else {
            format!("{subject} is gone: after {pass}, nothing goes round it")
        };
        Some(Fate::applied(self.source, Some(version), sentence))
    }

    /// What a pass that knows its pattern has put in its place.
    fn idiom(&self) -> Option<&'static str> {
        let is_put_in = |sign: &str| {
            let is_it = |it: &&Instruction| it.text.contains(sign) && self.may_hold(it);
            let count = |version| self.code(version).instructions().filter(is_it).count();
            let mut versions = self.inquiry.function.versions_by("LoopIdiomRecognizePass");
            count(self.sources.len() - 1) > 0 && versions.any(|it| count(it) > count(it - 1))
        };
        IDIOMS.into_iter().find(|(sign, _)| is_put_in(sign)).map(|(_, idiom)| idiom)
    }

    fn may_hold(&self, instruction: &Instruction) -> bool {
        instruction.origin.is_none() || self.nesting.is_inside(instruction, self.source)
    }

    fn left_alone(&self) -> Fate {
        let subject = &self.subject;
        let sentence =
            format!("{subject} is neither vectorised nor unrolled: it has a loop inside");
        Fate::declined(self.source, None, sentence)
    }

    fn copies(&self, version: usize) -> impl Iterator<Item = &Loop> {
        let loops = self.code(version).loops.iter().zip(&self.sources[version]);
        loops.filter(|(_, source)| **source == Some(self.source)).map(|(found, _)| found)
    }

    fn code(&self, version: usize) -> &Code {
        &self.inquiry.function.code[version]
    }
}

fn size(code: &Code, of: &Loop) -> usize {
    code.instructions_in(of).filter(|it| it.does_work()).count()
}

/// The value of all the items, if there are some and they are the same.
fn sole<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.all(|item| item == first).then_some(first)
}

fn recursion(inquiry: &Inquiry) -> Option<Fate> {
    let function = inquiry.function;
    let count = |code: &Code| code.loops.iter().filter(|it| is_recursion(code, it)).count();
    let mut versions = function.versions_by("TailCallElimPass");
    let version = versions.find(|&it| count(&function.code[it]) > count(&function.code[it - 1]))?;

    let name = types::short_path(inquiry.cx(), function.def);
    let sentence = format!("a call that `{name}` makes of itself becomes a jump back to its start");
    Some(Fate::applied(function.body.origin, Some(version), sentence))
}

fn subject(inquiry: &Inquiry, source: Origin) -> String {
    let written = &inquiry.all.written;
    let whereabouts = Whereabouts::of(inquiry.cx(), source);
    if written.is_loop(source) {
        let (Whereabouts::Line(line) | Whereabouts::Sugar(_, line)) = whereabouts else {
            return format!("the loop {whereabouts}");
        };
        let node = inquiry.cx().source_map(source.node.owner).nodes[source.node.index as usize];
        let keyword = match node.sugar.or(node.desugaring) {
            Some(Desugaring::ForLoop) => "for",
            Some(Desugaring::WhileLoop) => "while",
            Some(_) | None => "loop",
        };
        return format!("the `{keyword}` on line {line}");
    }
    if source.part == Part::ClosingBrace {
        return format!("the loop that drops values {whereabouts}");
    }
    let text = || Some(format!("`{}`", written_text(inquiry.cx(), source.node)?));
    match written.name_of_call(source).cloned().or_else(text) {
        Some(holder) => format!("the loop in {holder} {whereabouts}"),
        None => format!("the loop {whereabouts}"),
    }
}
