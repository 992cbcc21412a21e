//! The one way in which lifetimes decide between impls.
//!
//! ```text
//! impl Name for fn(&'static u8)             a placeholder would have to outlive 'static
//! impl Name for for<'a> fn(&'a u8)          so only this impl is for `for<'a> fn(&'a u8)`
//! ```
//!
//! A placeholder *leaks* if it must outlive another placeholder, or a lifetime from outside its
//! `for<..>`. That is wrong whatever those lifetimes turn out to be, so it can be told at once,
//! and even with them erased.

use types::*;

use super::Rule;
use super::graph::reached_from;
use crate::InferCx;

impl InferCx<'_> {
    /// Whether `attempt` succeeds, and lets no placeholder leak. Nothing is changed.
    pub fn passes_leak_check(&mut self, attempt: impl FnOnce(&mut Self) -> bool) -> bool {
        self.tracking_bound_regions(|this| {
            this.probe(|this| {
                let older = this.regions.notes.len();
                attempt(this) && !this.leaks_since(older)
            })
        })
    }

    /// Whether a value has a `for<..>` in it, or a placeholder for one.
    pub(crate) fn is_higher_ranked(&self, value: impl Foldable) -> bool {
        let has_placeholder = || value.free_regions().iter().any(|&it| self.is_placeholder(it));
        value.has_bound_regions() || (self.regions.universe > 0 && has_placeholder())
    }

    /// Whether the notes from this one on make a placeholder outlive too much.
    fn leaks_since(&mut self, first_note: usize) -> bool {
        let mut edges = Vec::new();
        for &note in &self.regions.notes[first_note..] {
            if let ((GenericArg::Lifetime(longer), shorter), Rule::Relation | Rule::Header) = note {
                edges.push((self.shallow_region(longer), self.shallow_region(shorter)));
            }
        }

        let mut placeholders =
            edges.iter().map(|edge| edge.0).filter(|&it| self.is_placeholder(it));
        let leaks = placeholders.any(|placeholder| {
            let mut outlived = reached_from(placeholder, edges.iter().copied()).into_iter().skip(1);
            outlived.any(|shorter| self.is_beyond(placeholder, shorter))
        });
        self.has_seen_leak |= leaks;
        leaks
    }

    /// Whether it is too much to ask that `placeholder` outlive another lifetime, `shorter`.
    pub(super) fn is_beyond(&self, placeholder: Region, shorter: Region) -> bool {
        self.is_placeholder(shorter) || self.is_older(shorter, placeholder)
    }
}
