//! When one type can stand in for another that differs from it only in lifetimes.

use serde::{Deserialize, Serialize};

use crate::Mutability;

/// What `Outer<A>` standing in for `Outer<B>` requires of `A` and `B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Variance {
    /// `A` can stand in for `B`.
    Covariant,
    /// `B` can stand in for `A`: they are a function's input.
    Contravariant,
    /// They are the same.
    Invariant,
    /// Nothing: the parameter is not used.
    Bivariant,
}

use Variance::*;

impl Variance {
    /// The variance of a position that is `inner` within a position that is `self`.
    pub fn then(self, inner: Variance) -> Variance {
        match (self, inner) {
            (Invariant | Bivariant, _) => self,
            (Covariant, _) | (Contravariant, Invariant | Bivariant) => inner,
            (Contravariant, Covariant) => Contravariant,
            (Contravariant, Contravariant) => Covariant,
        }
    }

    /// The variance of what a pointer in this position points to.
    pub fn behind(self, pointer: Mutability) -> Variance {
        if pointer == Mutability::Mut { self.then(Invariant) } else { self }
    }

    /// The variance of a parameter that is used in both positions.
    pub fn and(self, other: Variance) -> Variance {
        match (self, other) {
            (Bivariant, only) | (only, Bivariant) => only,
            _ if self == other => self,
            _ => Invariant,
        }
    }
}
