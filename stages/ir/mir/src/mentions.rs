//! The code and the constants that a body names, whether or not they will ever run.
//!
//! ```text
//! if false { halve::<0>() }          mentions `halve::<0>`, even once the call is gone
//! ```
//!
//! An instance can be wrong by itself, as when a `const` block inside it fails. Whether a program
//! compiles must not depend on what the optimiser removes, so a body remembers what it has lost.

use base::{IndexMap, Origin};
use serde::{Deserialize, Serialize};
use types::{ConstId, Foldable, Folder, PointerCoercion, Ty, TyKind};

use crate::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mention {
    /// A function that is called, or a function or a closure that is made into a pointer.
    Function(Ty),
    /// The drop glue of a type.
    Drop(Ty),
    /// The vtable, if there is one, that takes the first pointer type to the second.
    Unsize(Ty, Ty),
    /// A constant, which may point to functions.
    Const(ConstId),
}

impl Foldable for Mention {
    fn fold(self, folder: &mut impl Folder) -> Mention {
        match self {
            Mention::Function(ty) => Mention::Function(ty.fold(folder)),
            Mention::Drop(ty) => Mention::Drop(ty.fold(folder)),
            Mention::Unsize(from, to) => Mention::Unsize(from.fold(folder), to.fold(folder)),
            Mention::Const(id) => Mention::Const(ConstId { args: id.args.fold(folder), ..id }),
        }
    }
}

impl Body {
    /// All that the blocks mention, each with the first place that does.
    pub fn mentions(&self) -> IndexMap<Mention, Origin> {
        let mut found = IndexMap::default();
        for block in &self.blocks {
            for statement in &block.statements {
                if let Some(mention) = self.mention_in_statement(statement) {
                    found.entry(mention).or_insert(statement.origin);
                }
            }
            if let Some(mention) = self.mention_in_terminator(&block.terminator.kind) {
                found.entry(mention).or_insert(block.terminator.origin);
            }
        }

        self.visit_operands(|operand| {
            if let Operand::Constant(constant) = operand
                && let ConstantKind::Unevaluated(id) = constant.kind
                && id.promoted.is_none()
            {
                found.entry(Mention::Const(id)).or_insert(self.origin);
            }
        });
        found
    }

    fn mention_in_statement(&self, statement: &Statement) -> Option<Mention> {
        let (_, &Rvalue::Cast(CastKind::Coercion(coercion), operand, to)) =
            statement.as_assignment()?
        else {
            return None;
        };
        let from = operand.ty(&self.locals);
        match coercion {
            PointerCoercion::ReifyFnPointer | PointerCoercion::ClosureFnPointer => {
                Some(Mention::Function(from))
            }
            PointerCoercion::Unsize => Some(Mention::Unsize(from, to)),
            PointerCoercion::UnsafeFnPointer | PointerCoercion::MutToConstPointer => None,
        }
    }

    fn mention_in_terminator(&self, kind: &TerminatorKind) -> Option<Mention> {
        if let TerminatorKind::Drop { place, .. } = kind {
            return Some(Mention::Drop(place.ty(&self.locals)));
        }
        let TerminatorKind::Call { callee, .. } = kind else { return None };
        let callee = callee.ty(&self.locals);
        matches!(callee.kind(), TyKind::FnDef(..)).then_some(Mention::Function(callee))
    }
}
