//! The lifetimes in the type behind an `impl Trait`.
//!
//! ```text
//! fn chars<'a>(s: &'a str) -> impl Iterator { s.chars() }        Chars<'1>, where 'a: '1
//! ```
//!
//! The caller cannot name `'1`. So each such lifetime must turn out to be `'static`, or one of
//! those that the opaque type captures. We choose the shortest that fits.

use base::{DefId, HirId, Origin};
use types::*;

use super::{Category, Cause, Constraints};

impl Constraints<'_> {
    /// From here on, the function's own opaque types are normalized to the types behind them.
    pub(super) fn open_opaque_types(&mut self, function: DefId) {
        for (&opaque, &hidden) in &self.cx.typeck(function).hidden_types {
            let hidden = self.renumber(hidden);
            self.infer.hidden_types.insert(opaque, hidden);
        }
    }

    /// Call it once the rest of the body's constraints are known.
    pub(super) fn close_opaque_types(&mut self, returned_at: Origin) {
        self.infer.opens_opaque_types = true;
        let hidden_types = self.infer.hidden_types.clone();
        let cause = |opaque| Cause {
            origin: HirId::of_owner(opaque).into(),
            category: Category::Annotation,
        };
        for (&opaque, &hidden) in &hidden_types {
            self.cause = Cause { origin: returned_at, category: Category::Internal };
            self.require_well_formed(hidden);
            self.cause = cause(opaque);
            self.prove(self.cx.item_bounds(opaque));
        }
        for (opaque, hidden) in hidden_types {
            self.cause = cause(opaque);
            let mut choices = self.cx.type_of(opaque).free_regions();
            choices.push(Region::Static);
            hidden.free_regions().into_iter().for_each(|it| self.choose(opaque, it, &choices));
        }
    }

    pub(super) fn choose(&mut self, opaque: DefId, region: Region, choices: &[Region]) {
        let sources = self.longer_than(region);
        let (longer, shorter) = (self.free_in(&sources), self.free_in(&self.shorter_than(region)));
        let outlives = |a, b| self.free.outlives(a, b);
        let fits = |&choice: &Region| {
            longer.iter().all(|&it| outlives(it, choice))
                && shorter.iter().all(|&it| outlives(choice, it))
        };
        let fitting: Vec<Region> = choices.iter().copied().filter(fits).collect();
        let shortest = fitting.iter().find(|&&it| fitting.iter().all(|&other| outlives(other, it)));
        if let Some(&choice) = shortest.or(fitting.last()) {
            self.add(region, choice);
        } else if let Some(&source) = longer.iter().find(|&it| !choices.contains(it)).or(longer.first())
            // If a bound is what cannot be met, that is the better error.
            && longer.iter().all(|&a| shorter.iter().all(|&b| outlives(a, b)))
        {
            self.uncaptured.push((opaque, source, sources.blame(source).unwrap_or(self.cause)));
        }
    }
}
