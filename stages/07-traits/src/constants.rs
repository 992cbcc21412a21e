//! The type of a constant that is a generic argument.
//!
//! ```text
//! struct Row<const N: usize>                   asks     const N: usize
//! fn width<const W: u8>(row: Row<W>)           assumes  const W: u8, so there is no `Row<W>`
//! ```
//!
//! A value carries its type. A parameter is only a number and a name, and its type is among the
//! assumptions, as the bounds of a type parameter are.

use types::*;

use crate::builtin_impls::holds_if;
use crate::{Failure, InferCx};

impl InferCx<'_> {
    pub(crate) fn prove_type_of_constant(
        &self,
        constant: Const,
        wanted: Ty,
    ) -> Result<(), Failure> {
        if self.shallow_const(constant).has_infer() {
            return Err(Failure::Ambiguous);
        }
        let Some(found) = self.type_of_constant(constant) else { return Ok(()) };
        holds_if(found == wanted || found.has_error() || wanted.has_error())
    }

    /// `None` if it is wrong or not known yet.
    pub(crate) fn type_of_constant(&self, constant: Const) -> Option<Ty> {
        let constant = self.shallow_const(constant);
        match constant.kind() {
            ConstKind::Value(ty, _) => Some(ty),
            ConstKind::Unevaluated(def) => Some(self.cx.type_of(def)),
            ConstKind::Param(_) => self.env.assumptions.iter().find_map(|assumed| {
                let PredicateKind::ConstHasType(param, ty) = assumed.0 else { return None };
                (param == constant).then_some(ty)
            }),
            ConstKind::Infer(_) | ConstKind::Error => None,
        }
    }
}
