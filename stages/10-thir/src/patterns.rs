//! Rewrites patterns so that each does one thing.
//!
//! ```text
//! Some(x)   against &Option<u8>     =>    &Some(ref x)
//! ORIGIN    a constant              =>    Point { x: 0, y: 0 }
//! b"hi"                             =>    &[104, 105]
//! ```

use base::{DefId, Diagnostic, HirId};
use hir::{HirLookups, LangItem, PatKind as Hir, UnOp};
use types::thir::*;
use types::*;

use crate::errors;
use crate::expressions::{Lowering, literal};

impl Lowering<'_> {
    pub fn pattern(&mut self, pat: &hir::Pat) -> Pat {
        let id = pat.id;
        let ty = self.results.type_of(id);
        let mut lowered = Pat { id, ty, kind: base::with_stack(|| self.pattern_kind(pat, ty)) };
        // Each reference that the pattern looks through gets its `&`, from the innermost out.
        for &ty in self.results.pattern_derefs.get(id).into_iter().flatten().rev() {
            lowered = Pat { id, ty, kind: PatKind::Deref(Box::new(lowered)) };
        }
        lowered
    }

    fn patterns(&mut self, pats: &[hir::Pat]) -> Vec<Pat> {
        pats.iter().map(|pat| self.pattern(pat)).collect()
    }

    fn pattern_kind(&mut self, pat: &hir::Pat, ty: Ty) -> PatKind {
        match &pat.kind {
            Hir::Wild | Hir::Error => PatKind::Wild,
            &Hir::Binding { name, variable, ref subpattern, .. } => {
                let mode = *self.results.binding_modes.get(pat.id).expect("it was checked");
                let ty = *self.results.variables.get(variable).expect("it was bound");
                let inner = subpattern.as_deref().map(|inner| Box::new(self.pattern(inner)));
                PatKind::Binding(Binding { variable, name, mode, ty }, inner)
            }
            Hir::Value(value) => self.value_pattern(value, ty),
            Hir::Range { start, end, inclusive } => {
                self.range(pat.id, ty, start.as_deref(), end.as_deref(), *inclusive)
            }
            Hir::Tuple { elements, rest } | Hir::TupleStruct { elements, rest, .. } => {
                self.positional_fields(pat.id, ty, elements, *rest)
            }
            Hir::Struct { fields, .. } => {
                let variant = self.enum_variant_at(pat.id, ty);
                let fields =
                    fields.iter().map(|field| (self.field_at(field.id), self.pattern(&field.pat)));
                PatKind::Fields { variant, fields: fields.collect() }
            }
            Hir::Slice { before, rest, after } => PatKind::Slice {
                before: self.patterns(before),
                rest: rest.as_deref().map(|rest| Box::new(self.pattern(rest))),
                after: self.patterns(after),
            },
            Hir::Ref(_, inner) => PatKind::Deref(Box::new(self.pattern(inner))),
            Hir::Or(alternatives) => {
                // Name resolution has reported `Ok(_) | Err(n)`, which no code could match.
                self.has_errors |= !bind_the_same_variables(alternatives);
                PatKind::Or(self.patterns(alternatives))
            }
        }
    }

    /// In `(first, .., last)`, which field `last` is depends on how many there are.
    fn positional_fields(
        &mut self,
        id: HirId,
        ty: Ty,
        elements: &[hir::Pat],
        rest: Option<usize>,
    ) -> PatKind {
        let variant = self.enum_variant_at(id, ty);
        let arity = self.cx.field_types(self.env, ty, variant.unwrap_or(0) as usize).len();
        let position = |written| hir::tuple_position(written, rest, elements.len(), arity) as u32;
        let fields = (0..elements.len()).map(position).zip(self.patterns(elements)).collect();
        PatKind::Fields { variant, fields }
    }

    fn is_enum(&self, ty: Ty) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.adt_def(def).is_enum())
    }

    fn enum_variant_at(&self, node: HirId, ty: Ty) -> Option<u32> {
        self.is_enum(ty).then(|| self.variant_at(node, ty))
    }

    /// A literal, or the path of a constant or of a unit variant.
    fn value_pattern(&mut self, value: &hir::Expr, ty: Ty) -> PatKind {
        let Some(kind) = self.as_value(value, ty) else {
            return self.refuse(errors::not_a_pattern(value.id));
        };
        match kind {
            ExprKind::Scalar(bits) => self.take_apart(value.id, &ValueTree::Leaf(bits), ty).kind,
            ExprKind::Bytes(memory) => {
                let fields =
                    memory.bytes.iter().map(|&byte| ValueTree::Leaf(byte.into())).collect();
                self.take_apart(value.id, &ValueTree::Branch { variant: 0, fields }, ty).kind
            }
            ExprKind::Adt { variant, .. } => {
                PatKind::Fields { variant: self.is_enum(ty).then_some(variant), fields: Vec::new() }
            }
            ExprKind::Const(id) if !id.args.has_params() => self.constant_pattern(value.id, id, ty),
            // What is left is `T::LIMIT`, or a `const` parameter.
            _ => self.refuse(errors::generic_pattern(value.id)),
        }
    }

    fn as_value(&mut self, value: &hir::Expr, ty: Ty) -> Option<ExprKind> {
        match &value.kind {
            hir::ExprKind::Literal(written) => Some(literal(written, ty, false)),
            hir::ExprKind::Unary(UnOp::Neg, operand)
                if let hir::ExprKind::Literal(written) = &operand.kind =>
            {
                Some(literal(written, ty, true))
            }
            hir::ExprKind::Path(path) => Some(self.path(value.id, path, ty)),
            _ => None,
        }
    }

    fn constant_pattern(&mut self, at: HirId, constant: ConstId, ty: Ty) -> PatKind {
        if !self.can_be_compared(ty) {
            return self.refuse(errors::constant_without_eq(at, ty));
        }
        let Some(tree) = self.cx.eval_to_tree(constant) else {
            // The interpreter has said why.
            self.has_errors = true;
            return PatKind::Wild;
        };
        self.take_apart(at, &tree, ty).kind
    }

    /// The pattern that matches exactly the constant `tree`. A tree has no level for a reference.
    fn take_apart(&mut self, id: HirId, tree: &ValueTree, ty: Ty) -> Pat {
        if let TyKind::Ref(_, _, pointee) = ty.kind() {
            return Pat {
                id,
                ty,
                kind: PatKind::Deref(Box::new(self.take_apart(id, tree, pointee))),
            };
        }
        let kind = match *tree {
            ValueTree::Leaf(bits) if ty.float_value(bits).is_some_and(f64::is_nan) => {
                self.refuse(errors::nan_pattern(id))
            }
            ValueTree::Leaf(bits) => PatKind::Scalar(bits),
            ValueTree::Branch { variant, ref fields } => {
                self.take_branch_apart(id, variant, fields, ty)
            }
        };
        Pat { id, ty, kind }
    }

    fn take_branch_apart(
        &mut self,
        id: HirId,
        variant: u32,
        parts: &[ValueTree],
        ty: Ty,
    ) -> PatKind {
        if ty.kind() == TyKind::Str {
            let byte =
                |leaf: &ValueTree| if let ValueTree::Leaf(byte) = *leaf { byte as u8 } else { 0 };
            return PatKind::Text(Allocation::of_bytes(
                &parts.iter().map(byte).collect::<Vec<_>>(),
            ));
        }
        if let Some(element) = ty.element() {
            let before = parts.iter().map(|part| self.take_apart(id, part, element)).collect();
            return PatKind::Slice { before, rest: None, after: Vec::new() };
        }
        if let TyKind::Adt(def, _) = ty.kind()
            && !self.compares_by_fields(def)
        {
            return self.refuse(errors::constant_with_own_eq(id, ty));
        }

        let types = self.cx.field_types(self.env, ty, variant as usize);
        let fields = parts.iter().zip(types).map(|(part, ty)| self.take_apart(id, part, ty));
        let fields = (0..).zip(fields).collect();
        PatKind::Fields { variant: self.is_enum(ty).then_some(variant), fields }
    }

    /// Even a `None` needs its whole type to have `==`.
    fn can_be_compared(&self, ty: Ty) -> bool {
        let has_parts = matches!(
            ty.kind(),
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Ref(..)
        );
        let partial_eq = TraitRef::new(self.cx.lang_item(LangItem::PartialEq), [ty, ty]);
        !has_parts || ty.has_params() || self.cx.holds(self.env, partial_eq.into())
    }

    /// Whether `==` means what a pattern does. The library's own impls are trusted to, but for
    /// those that compare two types, as `Cow`'s does.
    fn compares_by_fields(&self, adt: DefId) -> bool {
        let impls = self.cx.impls_of(Some(self.cx.lang_item(LangItem::PartialEq)));
        let is_structural = |&block: &DefId| {
            let with_itself = |header: TraitRef| header.args[0] == header.args[1];
            self.cx.item(block).attributes.derived
                || (block.krate() == DefId::library()
                    && self.cx.impl_trait_ref(block).is_some_and(with_itself))
        };
        impls.with_head(Some(TypeHead::Def(adt))).iter().any(is_structural)
    }

    fn range(
        &mut self,
        id: HirId,
        ty: Ty,
        start: Option<&hir::Expr>,
        end: Option<&hir::Expr>,
        inclusive: bool,
    ) -> PatKind {
        let start = start.and_then(|start| self.bound(start, ty));
        let end = end.and_then(|end| self.bound(end, ty));

        // With no start it starts at the least value, whose sort key is 0.
        let low = start.map_or(0, |start| ty.sort_key(start));
        if let Some(high) = end.map(|end| ty.sort_key(end))
            && (low > high || (low == high && !inclusive))
        {
            self.cx.emit(errors::empty_range(id, inclusive));
        }
        PatKind::Range { start, end, inclusive }
    }

    /// `None` after an error.
    fn bound(&mut self, bound: &hir::Expr, ty: Ty) -> Option<u128> {
        if let PatKind::Scalar(bits) = self.value_pattern(bound, ty) { Some(bits) } else { None }
    }

    /// Reports an error, and gives a pattern that will cause no other.
    fn refuse(&mut self, error: Diagnostic) -> PatKind {
        self.cx.emit(error);
        PatKind::Wild
    }
}

fn bind_the_same_variables(alternatives: &[hir::Pat]) -> bool {
    let variables_of = |alternative: &hir::Pat| {
        let mut variables = base::HashSet::default();
        alternative.walk(&mut |part| {
            if let hir::PatKind::Binding { variable, .. } = part.kind {
                variables.insert(variable);
            }
        });
        variables
    };
    alternatives.windows(2).all(|pair| variables_of(&pair[0]) == variables_of(&pair[1]))
}
