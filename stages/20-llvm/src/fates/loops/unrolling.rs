//! Whether a loop's body is repeated, so that it goes round less often or not at all.
//!
//! The unroller seldom says why it has left a loop alone. Then the loop's shape is all we can give.

use base::counted;

use super::obstacles::{UNCOUNTED, obstacle};
use super::{Story, size};
use crate::fates::Fate;
use crate::fates::flow::Loop;

impl Story<'_> {
    /// For a loop that is not vectorised.
    pub(super) fn unrolling(&self) -> Fate {
        let subject = &self.subject;
        let function = self.inquiry.function;
        if let Some(stride) = self.stride() {
            let version = function.versions_by("LoopVectorizePass").last();
            let sentence = format!("{subject} is unrolled, so that one turn does {stride}");
            return Fate::applied(self.source, version, sentence);
        }

        let version = function.versions_by("LoopUnrollPass").last();
        let Some(version) = version.filter(|&version| self.grown(version) > 0) else {
            let sentence = format!("{subject} is not unrolled{}", self.why_not_unrolled(version));
            return Fate::declined(self.source, None, sentence);
        };
        let mut sentence = format!("{subject} is unrolled");
        let (grown, given) = (self.grown(version), self.copies(version - 1).count());
        if grown < given {
            sentence += &format!(" (in {grown} of the {given} loops that come of it)");
        }
        if let Some(factor) = self.number_remarked(version, "unrolled loop by a factor of ") {
            sentence += &format!(", so that one turn does {factor}");
        }
        Fate::applied(self.source, Some(version), sentence)
    }

    pub(super) fn unrolled_completely(&self, version: usize) -> String {
        let subject = &self.subject;
        if self.vectorizing_version().is_some() && self.ends_with_vectors() {
            return format!(
                "{subject} is vectorised and then unrolled completely: no loop is left"
            );
        }
        let is_vector = |it: &Loop| self.code(version - 1).is_from_vectorizer(it);
        let turns = self.number_remarked(version, "completely unrolled loop with ");
        match turns.filter(|_| !self.copies(version - 1).any(is_vector)) {
            Some(turns) => format!(
                "{subject} is unrolled completely, as it has at most {}: no loop is left",
                counted(turns, "turn")
            ),
            None => format!("{subject} is unrolled completely: no loop is left"),
        }
    }

    fn why_not_unrolled(&self, version: Option<usize>) -> String {
        let has_remark = |version: Option<usize>, is_it: &dyn Fn(&str) -> bool| {
            version.is_some_and(|version| self.remarks(version).iter().any(|it| is_it(&it.words)))
        };
        let last = self.sources.len() - 1;
        let code = self.code(last);
        let calls = |it: &Loop| code.instructions_in(it).any(|it| it.function_called().is_some());
        if self.copies(last).all(calls)
            && has_remark(version, &|words| words.contains("against unrolling the loop because it"))
        {
            return ": it makes a call".to_owned();
        }

        // The unroller needs the same count as the vectoriser, though it does not say so.
        let vectorizing = self.inquiry.function.versions_by("LoopVectorizePass").last();
        if self.copies(last).all(|it| code.ways_out(it).count() == 1)
            && has_remark(vectorizing, &|words| obstacle(words).as_deref() == Some(UNCOUNTED))
        {
            return format!(": {UNCOUNTED}");
        }

        // All that is left is to give the facts that it goes by.
        let size = self.copies(last).map(|it| size(code, it)).min().unwrap_or(0);
        let exits = self.copies(last).map(|it| code.ways_out(it).count()).min().unwrap_or(0);
        if exits > 1 {
            return format!(
                ": it has {exits} ways out, and LLVM seldom unrolls a loop with several"
            );
        }
        format!(": LLVM gives no cause. It has {} of IR", counted(size, "instruction"))
    }

    /// How many of its copies the unroller has made longer.
    fn grown(&self, version: usize) -> usize {
        let (before, after) = (self.code(version - 1), self.code(version));
        let has_grown = |old: &&Loop| {
            let is_same = |new: &&Loop| after.name_of(new) == before.name_of(old);
            let has_no_inner = before.loops_inside(old).next().is_none();
            let new = after.loops.iter().find(is_same);
            has_no_inner && new.is_some_and(|new| size(after, new) > size(before, old))
        };
        self.copies(version - 1).filter(has_grown).count()
    }
}
