//! Tells which of a pass's remarks are about one loop. A remark has only a line to go by.

use base::Origin;
use codegen::listing::words;

use super::{Story, sole};
use crate::history::Remark;
use crate::listing::origin_at;

impl Story<'_> {
    /// The number that follows `prefix` in a pass's remarks on this loop, if they agree on one.
    pub(super) fn number_remarked(&self, version: usize, prefix: &str) -> Option<u64> {
        let number =
            |remark: &Remark| words(remark.words.split_once(prefix)?.1).next()?.parse().ok();
        sole(self.remarks(version).into_iter().filter_map(number))
    }

    /// A remark has the line of the instruction that it blames, or else of the jump into its loop.
    /// If several loops have that line, the next remark decides, since those on one loop come together.
    pub(super) fn remarks(&self, version: usize) -> Vec<&Remark> {
        let mut own = Vec::new();
        let mut following = None;
        for remark in self.inquiry.function.history.versions[version].remarks.iter().rev() {
            let (entered, holding) = self.loops_at(version - 1, remark);
            let candidates = || entered.iter().chain(&holding).copied();
            let source = if remark.is_about_whole_loop() && !entered.is_empty() {
                sole(entered.iter().copied())
            } else {
                sole(candidates()).or(following.filter(|&next| candidates().any(|it| it == next)))
            };
            if source == Some(self.source) {
                own.insert(0, remark);
            }
            following = source;
        }
        own
    }

    /// The sources of the loops that are entered from a remark's line, and of those that
    /// hold it.
    fn loops_at(&self, version: usize, remark: &Remark) -> (Vec<Origin>, Vec<Origin>) {
        let code = self.code(version);
        let origin = origin_at(self.inquiry.all.reader, remark.line);
        let is_for_innermost = self.inquiry.function.pass(version + 1) == "LoopVectorizePass";
        let (mut entered, mut holding) = (Vec::new(), Vec::new());
        for (found, &source) in code.loops.iter().zip(&self.sources[version]) {
            let is_innermost = code.loops_inside(found).next().is_none();
            let Some(source) = source.filter(|_| is_innermost || !is_for_innermost) else {
                continue;
            };
            if code.start_of(found).is_some_and(|start| start.origin == origin) {
                entered.push(source);
            }
            if is_innermost && code.instructions_in(found).any(|it| it.origin == origin) {
                holding.push(source);
            }
        }
        (entered, holding)
    }
}
