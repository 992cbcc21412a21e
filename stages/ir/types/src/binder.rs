//! Lifetimes that a `for<..>` binds.
//!
//! ```text
//! for<'x, 'y> fn(&'y u8, &'x u8)        for fn(&'0 u8, &'1 u8)
//! for<'a, 'b> fn(&'a u8, &'b u8)        for fn(&'0 u8, &'1 u8)        the same type
//! for<'a> fn(&'a u8, &'a u8)            for fn(&'0 u8, &'0 u8)        another type
//! ```
//!
//! Their names mean nothing, so they are numbered in the order in which they appear. Unlike other
//! lifetimes they are never erased: they are part of what a type *is*, to an impl and to `TypeId`.

use base::Few;

use crate::*;

impl<T: Foldable> Binder<T> {
    /// Removes the binder, replacing each lifetime that it binds by `choose(index)`.
    pub fn instantiate(self, mut choose: impl FnMut(u32) -> Region) -> T {
        self.0.map_free_regions(|region, binders| match region {
            Region::Bound { depth, index } if depth == binders => choose(index).shifted_in(binders),
            Region::Bound { depth, index } => Region::Bound { depth: depth - 1, index },
            _ => region,
        })
    }

    /// The value, with the lifetimes that this binder binds erased.
    pub fn erased(self) -> T {
        self.instantiate(|_| Region::Erased)
    }

    /// The same, with its lifetimes numbered in the order in which they first appear.
    pub fn canonical(self) -> Binder<T> {
        if !self.has_bound_regions() {
            return self;
        }
        let mut seen: Few<u32> = Few::new();
        self.renumbered(|index| {
            if !seen.contains(&index) {
                seen.push(index);
            }
            seen.iter().position(|&it| it == index).expect("it has just been added") as u32
        })
    }

    /// A number above that of every lifetime which it binds.
    pub fn unused_index(self) -> u32 {
        let mut unused = 0;
        self.renumbered(|index| {
            unused = unused.max(index + 1);
            index
        });
        unused
    }

    fn renumbered(self, mut renumber: impl FnMut(u32) -> u32) -> Binder<T> {
        Binder(self.0.map_free_regions(|region, binders| match region {
            Region::Bound { depth, index } if depth == binders => {
                Region::Bound { depth, index: renumber(index) }
            }
            _ => region,
        }))
    }
}

impl Region {
    /// The lifetime as it is written outside `binders` binders. `None` if one of them binds it.
    pub fn shifted_out(self, binders: u32) -> Option<Region> {
        let Region::Bound { depth, index } = self else { return Some(self) };
        Some(Region::Bound { depth: depth.checked_sub(binders)?, index })
    }
}

impl Predicate {
    /// Substitutes arguments that have a `for<..>` of their own. The result has one binder for both.
    ///
    /// ```text
    /// for<'b> Self: Super<'x, 'b>   with   for<'a> [T, 'a]   gives   for<'a, 'b> T: Super<'a, 'b>
    /// ```
    pub fn substitute_bound(self, args: Binder<GenericArgs>) -> Predicate {
        let first_unused = args.unused_index();
        let apart = self.renumbered(|index| index + first_unused);
        Binder(apart.0.substitute(args.0))
    }
}
