//! Whether a loop does several turns at once, and if not, what stood in the way.
//!
//! The vectoriser works only on a loop with no other inside. It calls the loop that it makes
//! `vector.body`, and counts the elements that are done in `%index`.

use super::obstacles::{CALLS, CARRIES, NO_VECTOR_FORM, obstacle};
use super::{Story, sole};
use crate::fates::Fate;
use crate::fates::flow::{Code, Instruction, Loop};
use codegen::listing::words;

impl Story<'_> {
    pub(super) fn vectorized(&self) -> Option<Fate> {
        let version = self.vectorizing_version().filter(|_| self.ends_with_vectors())?;
        let mut sentence = format!("{} is vectorised", self.subject);

        let (made, given) = self.made_and_given(version);
        if made < given {
            sentence += &format!(" (in {made} of the {given} loops that come of it)");
        }
        if let Some(width) = self.number_remarked(version, "vectorization width: ") {
            sentence += &format!(", {width} elements at a time");
            if let Some(stride) = self.stride().filter(|&stride| stride > width) {
                sentence += &format!(", and unrolled so that one turn does {stride}");
            }
        }
        let last = self.sources.len() - 1;
        if self.copies(last).all(|it| !self.code(last).is_from_vectorizer(it)) {
            sentence += "; the vector code is written out, and is no loop";
        }
        Some(Fate::applied(self.source, Some(version), sentence))
    }

    /// How many of its copies the vectoriser succeeded with, and how many there were.
    fn made_and_given(&self, version: usize) -> (usize, usize) {
        let made = self.copies(version).filter(|it| is_main_vector_loop(self.code(version), it));
        (made.count(), self.copies(version - 1).count())
    }

    pub(super) fn is_always_vectorized(&self) -> bool {
        let version = self.vectorizing_version().filter(|_| self.ends_with_vectors());
        version.map(|it| self.made_and_given(it)).is_some_and(|(made, given)| made == given)
    }

    pub(super) fn not_vectorized(&self) -> Fate {
        let version = self.inquiry.function.versions_by("LoopVectorizePass").last();
        let mut sentence = format!("{} is not vectorised", self.subject);
        if let Some(cause) = self.why_not_vectorized(version) {
            // One call of the library may bring loops that have nothing in common.
            let count = self.copies(self.given_to_vectorizer()).count();
            if count > 1 && !self.inquiry.all.written.is_loop(self.source) {
                sentence +=
                    &format!(": it makes {count} loops, and of one the cause is that {cause}");
            } else {
                sentence += &format!(": {cause}");
            }
        } else {
            sentence += ": LLVM gives no cause";
        }

        let last = self.sources.len() - 1;
        let code = self.code(last);
        let innermost = self.copies(last).filter(|it| code.loops_inside(it).next().is_none());
        if innermost.flat_map(|it| code.instructions_in(it)).any(Instruction::has_vectors) {
            sentence += ". The vectors in it each hold values of a single turn";
        }
        if self.inquiry.all.written.name_of_call(self.source).is_some() {
            sentence += ". This is cutaway's library, and rustc's may differ";
        }
        Fate::declined(self.source, version, sentence)
    }

    fn why_not_vectorized(&self, version: Option<usize>) -> Option<String> {
        if self.inquiry.all.reader.unit.opt_level < 2 {
            return Some("that takes `-C opt-level=2` or more".to_owned());
        }
        let given = self.given_to_vectorizer();
        if self.has_inner_loops(given) {
            return Some("it still had a loop inside when the vectoriser ran".to_owned());
        }

        // After the first obstacle LLVM looks on, but much of what it finds is that one again.
        let mut cause = self.remarks(version?).iter().find_map(|remark| obstacle(&remark.words))?;
        let code = self.code(given);
        // Even a plain sum is too much for it, in a loop that has a second way out.
        if cause == CARRIES && self.copies(given).all(|it| code.ways_out(it).count() > 1) {
            cause =
                "it carries a value from turn to turn, and has more than one way out".to_owned();
        }
        if cause == CALLS {
            cause = self.what_it_calls(given).to_owned();
        }
        let can_panic = |it: &Loop| code.ways_out(it).any(|block| code.leads_to_panic(block));
        if self.copies(given).all(can_panic) {
            cause += ". A turn may end in a panic";
        }
        Some(cause)
    }

    /// To LLVM some of its own operations are calls, though the reader will find none in the code.
    fn what_it_calls(&self, version: usize) -> &'static str {
        let code = self.code(version);
        let instructions = || self.copies(version).flat_map(|it| code.instructions_in(it));
        if instructions().any(|it| it.function_called().is_some()) {
            CALLS
        } else if instructions().any(|it| it.text.contains(".with.overflow.")) {
            "it watches for overflow, which LLVM does not do in vectors"
        } else {
            NO_VECTOR_FORM
        }
    }

    /// Whether it has had a loop inside, from before the vectoriser ran to the end.
    pub(super) fn is_outer(&self) -> bool {
        let last = self.sources.len() - 1;
        self.has_inner_loops(self.given_to_vectorizer()) && self.has_inner_loops(last)
    }

    fn has_inner_loops(&self, version: usize) -> bool {
        let has_one = |it: &Loop| self.code(version).loops_inside(it).next().is_some();
        self.copies(version).next().is_some() && self.copies(version).all(has_one)
    }

    /// If the vectoriser passed over the function, the last version stands in.
    fn given_to_vectorizer(&self) -> usize {
        let version = self.inquiry.function.versions_by("LoopVectorizePass").last();
        version.map_or(self.sources.len() - 1, |version| version - 1)
    }

    pub(super) fn vectorizing_version(&self) -> Option<usize> {
        let mut versions = self.inquiry.function.versions_by("LoopVectorizePass");
        versions.find(|&version| {
            self.copies(version).any(|it| is_main_vector_loop(self.code(version), it))
        })
    }

    pub(super) fn ends_with_vectors(&self) -> bool {
        let mut instructions = self.inquiry.function.last_code().instructions();
        instructions.any(|it| it.has_vectors() && self.nesting.is_inside(it, self.source))
    }

    /// How many turns of the old loop are done by one of the vectoriser's: what it adds to `%index`.
    pub(super) fn stride(&self) -> Option<u64> {
        let last = self.sources.len() - 1;
        let code = self.code(last);
        let stride_of = |of: &Loop| {
            let steps = code.instructions_in(of).filter(|it| it.text.starts_with("%index.next"));
            steps.filter_map(|step| words(&step.text).last()?.parse().ok()).max()
        };
        let made = self.copies(last).filter(|it| code.name_of(it).starts_with("vector.body"));
        sole(made.filter_map(stride_of))
    }
}

/// The vectoriser also makes loops without vectors, and narrower ones for what is left over.
pub(super) fn is_main_vector_loop(code: &Code, of: &Loop) -> bool {
    code.name_of(of).starts_with("vector.body")
        && code.instructions_in(of).any(Instruction::has_vectors)
}
