//! Walking over the places, operands, locals and types of a body.
//!
//! Most analyses do not care what a statement computes, only which places it touches and how. The
//! walks here tell them that, so that each is one `match` on an [`Access`].

use serde::{Deserialize, Serialize};
use types::{ConstId, Foldable, Folder, Mutability};

use crate::*;

/// What is done to a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Copy,
    Move,
    /// Its length or its discriminant is read.
    Inspect,
    Mention,
    Borrow(BorrowKind),
    RawBorrow(Mutability),
    Drop,
    Store,
    /// It is written, but only if the call returns.
    CallResult,
}

/// A statement, or with `index` equal to their number, a terminator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Location {
    pub block: BasicBlock,
    pub index: usize,
}

impl Access {
    pub fn is_borrow(self) -> bool {
        matches!(self, Access::Borrow(_) | Access::RawBorrow(_))
    }

    /// Whether the place is given a new value without the old one being read.
    pub fn is_write(self) -> bool {
        matches!(self, Access::Store | Access::CallResult)
    }
}

/// Writes each walk twice, for `&` and for `&mut`. Reads come before the write that follows them.
macro_rules! walks {
    ($operands:ident, $places:ident $(, $mut:tt)?) => {
        impl Operand {
            fn $places(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Place, Access)) {
                match self {
                    Operand::Copy(place) => visit(place, Access::Copy),
                    Operand::Move(place) => visit(place, Access::Move),
                    Operand::Constant(_) => {}
                }
            }
        }

        impl Statement {
            pub fn $operands(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Operand)) {
                let StatementKind::Assign(_, value) = &$($mut)? self.kind else { return };
                match value {
                    Rvalue::Use(only) | Rvalue::Repeat(only, _) => visit(only),
                    Rvalue::Cast(_, only, _) | Rvalue::Unary(_, only) => visit(only),
                    Rvalue::Binary(_, left, right) => {
                        visit(left);
                        visit(right);
                    }
                    Rvalue::Aggregate(_, fields) => {
                        for field in fields {
                            visit(field);
                        }
                    }
                    Rvalue::Ref(..) | Rvalue::RawPtr(..) => {}
                    Rvalue::Len(_) | Rvalue::Discriminant(_) => {}
                }
            }

            pub fn $places(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Place, Access)) {
                self.$operands(|operand| operand.$places(&mut visit));
                match &$($mut)? self.kind {
                    StatementKind::Assign(destination, value) => {
                        match value {
                            Rvalue::Ref(kind, place) => visit(place, Access::Borrow(*kind)),
                            Rvalue::RawPtr(kind, place) => visit(place, Access::RawBorrow(*kind)),
                            Rvalue::Len(place) => visit(place, Access::Inspect),
                            Rvalue::Discriminant(place) => visit(place, Access::Inspect),
                            Rvalue::Use(_) | Rvalue::Repeat(..) | Rvalue::Cast(..) => {}
                            Rvalue::Unary(..) | Rvalue::Binary(..) | Rvalue::Aggregate(..) => {}
                        }
                        visit(destination, Access::Store);
                    }
                    StatementKind::PlaceMention(place) => visit(place, Access::Mention),
                    StatementKind::AscribeUserType(place, _) => visit(place, Access::Mention),
                    StatementKind::StorageLive(_) | StatementKind::StorageDead(_) => {}
                    StatementKind::Nop => {}
                }
            }
        }

        impl Terminator {
            pub fn $operands(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Operand)) {
                match &$($mut)? self.kind {
                    TerminatorKind::SwitchInt { value, .. } => visit(value),
                    TerminatorKind::Call { callee, args, .. } => {
                        visit(callee);
                        for arg in args {
                            visit(arg);
                        }
                    }
                    TerminatorKind::Assert { condition, check, .. } => {
                        visit(condition);
                        if let Check::Bounds { index, len } = check {
                            visit(index);
                            visit(len);
                        }
                    }
                    TerminatorKind::Goto { .. } | TerminatorKind::Drop { .. } => {}
                    TerminatorKind::Return | TerminatorKind::UnwindResume => {}
                    TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {}
                    TerminatorKind::Unreachable => {}
                }
            }

            /// `Return` also reads the return place, which is not visited.
            pub fn $places(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Place, Access)) {
                self.$operands(|operand| operand.$places(&mut visit));
                match &$($mut)? self.kind {
                    TerminatorKind::Drop { place, .. } => visit(place, Access::Drop),
                    TerminatorKind::Call { destination: to, .. } => visit(to, Access::CallResult),
                    TerminatorKind::Goto { .. } | TerminatorKind::SwitchInt { .. } => {}
                    TerminatorKind::Return | TerminatorKind::UnwindResume => {}
                    TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {}
                    TerminatorKind::Assert { .. } | TerminatorKind::Unreachable => {}
                }
            }
        }

        impl BasicBlockData {
            pub fn $operands(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Operand)) {
                for statement in &$($mut)? self.statements {
                    statement.$operands(&mut visit);
                }
                self.terminator.$operands(visit);
            }

            pub fn $places(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Place, Access)) {
                for statement in &$($mut)? self.statements {
                    statement.$places(&mut visit);
                }
                self.terminator.$places(visit);
            }
        }

        impl Body {
            pub fn $operands(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Operand)) {
                for block in &$($mut)? self.blocks {
                    block.$operands(&mut visit);
                }
            }

            pub fn $places(&$($mut)? self, mut visit: impl FnMut(&$($mut)? Place, Access)) {
                for block in &$($mut)? self.blocks {
                    block.$places(&mut visit);
                }
            }
        }
    };
}

walks!(visit_operands, visit_places);
walks!(edit_operands, edit_places, mut);

impl Place {
    /// The locals that it uses as indices.
    pub fn indices(self) -> impl Iterator<Item = Local> {
        self.projection
            .iter()
            .filter_map(|step| if let Projection::Index(index) = step { Some(index) } else { None })
    }

    /// Its own local, and its indices.
    pub fn locals(self) -> impl Iterator<Item = Local> {
        [self.local].into_iter().chain(self.indices())
    }

    /// The place that the first `length` steps lead to.
    pub fn prefix(self, length: usize) -> Place {
        Place { projection: self.projection.iter().take(length).collect(), ..self }
    }

    /// Each step, with the place that it is taken from.
    pub fn steps(self) -> impl DoubleEndedIterator<Item = (Place, Projection)> {
        (0..self.projection.len()).map(move |at| (self.prefix(at), self.projection[at]))
    }

    /// The same path, starting from `base` in place of the local.
    pub fn rebased(self, base: Place) -> Place {
        if base.projection.is_empty() {
            return Place { local: base.local, ..self };
        }
        Place { projection: base.projection.iter().chain(self.projection).collect(), ..base }
    }

    pub fn map_locals(self, mut rename: impl FnMut(Local) -> Local) -> Place {
        let local = rename(self.local);
        if self.indices().next().is_none() {
            return Place { local, ..self };
        }
        let projection = self.projection.iter().map(|step| {
            let Projection::Index(index) = step else { return step };
            Projection::Index(rename(index))
        });
        Place { local, projection: projection.collect() }
    }
}

impl Statement {
    /// The local of a `StorageLive` or a `StorageDead`.
    pub fn marked_local(&self) -> Option<Local> {
        let (StatementKind::StorageLive(local) | StatementKind::StorageDead(local)) = self.kind
        else {
            return None;
        };
        Some(local)
    }
}

impl BasicBlockData {
    /// Renames every local, in storage markers too.
    pub fn map_locals(&mut self, mut rename: impl FnMut(Local) -> Local) {
        self.edit_places(|place, _| *place = place.map_locals(&mut rename));
        for statement in &mut self.statements {
            if let StatementKind::StorageLive(local) | StatementKind::StorageDead(local) =
                &mut statement.kind
            {
                *local = rename(*local);
            }
        }
    }
}

impl Body {
    /// Folds every type and constant in the body, but not those of its promoted constants.
    pub fn fold_types(&mut self, folder: &mut impl Folder) {
        for local in &mut self.locals {
            local.ty = local.ty.fold(folder);
        }
        for (mention, _) in &mut self.mentioned {
            *mention = mention.fold(folder);
        }
        self.edit_places(|place, _| place.projection = place.projection.fold(folder));
        self.edit_operands(|operand| {
            if let Operand::Constant(constant) = operand {
                *constant = constant.fold(folder);
            }
        });
        for statement in self.blocks.iter_mut().flat_map(|block| &mut block.statements) {
            if let StatementKind::Assign(_, value) = &mut statement.kind {
                value.fold_own_types(folder);
            }
        }
    }
}

impl Rvalue {
    /// Folds the types and constants that are in none of its places or operands.
    fn fold_own_types(&mut self, folder: &mut impl Folder) {
        match self {
            Rvalue::Repeat(_, length) => *length = length.fold(folder),
            Rvalue::Cast(_, _, ty) => *ty = ty.fold(folder),
            Rvalue::Aggregate(kind, _) => match kind {
                AggregateKind::Tuple => {}
                AggregateKind::Array(element) => *element = element.fold(folder),
                AggregateKind::Adt(_, args, _)
                | AggregateKind::Union(_, args, _)
                | AggregateKind::Closure(_, args)
                | AggregateKind::Coroutine(_, args) => *args = args.fold(folder),
            },
            Rvalue::Use(_) | Rvalue::Unary(..) | Rvalue::Binary(..) => {}
            Rvalue::Ref(..) | Rvalue::RawPtr(..) | Rvalue::Len(_) | Rvalue::Discriminant(_) => {}
        }
    }
}

impl Foldable for Projection {
    fn fold(self, folder: &mut impl Folder) -> Projection {
        match self {
            Projection::Field(index, ty) => Projection::Field(index, ty.fold(folder)),
            Projection::Deref
            | Projection::Index(_)
            | Projection::ConstantIndex { .. }
            | Projection::Subslice { .. }
            | Projection::Downcast(..) => self,
        }
    }
}

impl Foldable for Constant {
    fn fold(self, folder: &mut impl Folder) -> Constant {
        let kind = match self.kind {
            ConstantKind::Generic(constant) => ConstantKind::Generic(constant.fold(folder)),
            ConstantKind::Unevaluated(id) => {
                ConstantKind::Unevaluated(ConstId { args: id.args.fold(folder), ..id })
            }
            ConstantKind::Scalar(_)
            | ConstantKind::ZeroSized
            | ConstantKind::Bytes(_)
            | ConstantKind::Static(_)
            | ConstantKind::Evaluated(_) => self.kind,
        };
        Constant { ty: self.ty.fold(folder), kind }
    }
}
