//! Visits the instances that the program names, but that need no machine code.
//!
//! ```text
//! fn first<const N: usize>(row: [u8; N]) -> u8 { const { assert!(N > 0) }; row[0] }
//!
//! if false { first([]); }         an error, although the optimiser has removed the call
//! ```
//!
//! The walk starts from what the passes removed from the collected bodies. It evaluates every
//! constant that it meets, and makes nothing. So a program compiles at every level or at none.

use base::{HashSet, Origin, with_stack};
use mir::unit::{MonoItem, MonoQueries};
use mir::{Mention, MirQueries};
use query::Cx;
use types::{Instance, TypeLookups};

use crate::collect::Collector;
use crate::items::is_compiled_here;
use crate::needs::items_behind;

impl Collector<'_> {
    pub(crate) fn visit_removed_mentions(&mut self) {
        let mut seen = HashSet::default();
        let collected: Vec<MonoItem> = self.found.items.keys().copied().collect();
        for item in collected {
            let MonoItem::Function(instance) = item else { continue };
            self.path.push(item);
            for &(mention, origin) in &self.cx.codegen_mir(instance).mentioned {
                self.visit_mention(mention, origin, &mut seen);
            }
            self.path.pop();
        }
    }

    fn visit_mention(&mut self, mention: Mention, origin: Origin, seen: &mut HashSet<Mention>) {
        if !seen.insert(mention) {
            return;
        }
        for item in items_behind(self.cx, mention, origin) {
            let MonoItem::Function(instance) = item else { continue };
            let is_new = is_compiled_here(self.cx, item) && !self.found.items.contains_key(&item);
            if !is_new || !self.is_within_limits(item, origin) {
                continue;
            }
            self.path.push(item);
            for (inner, origin) in all_mentions(self.cx, instance) {
                with_stack(|| self.visit_mention(inner, origin, seen));
            }
            self.path.pop();
        }
    }
}

/// What an instance mentioned before the passes. Only the list is instantiated, and not the body.
fn all_mentions(cx: &Cx, instance: Instance) -> Vec<(Mention, Origin)> {
    match instance {
        Instance::Item(def, args) => {
            let body = cx.optimized_mir(def);
            let generic = body.mentions().into_iter().chain(body.mentioned.iter().copied());
            generic.map(|(mention, origin)| (cx.monomorphize(args, mention), origin)).collect()
        }
        Instance::Shim(shim) => cx.shim_mir(shim).mentions().into_iter().collect(),
        Instance::Intrinsic(..) | Instance::Virtual(..) => Vec::new(),
    }
}
