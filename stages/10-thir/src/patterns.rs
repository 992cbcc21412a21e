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

use crate::expressions::{Lowering, literal};

impl Lowering<'_> {
    pub fn pattern(&mut self, pat: &hir::Pat) -> Pat {
        let (id, ty) = (pat.id, self.results.type_of(pat.id));
        let inner = Pat { id, ty, kind: base::with_stack(|| self.pattern_kind(pat, ty)) };
        let references = self.results.pattern_derefs.get(id).into_iter().flatten();
        references.rfold(inner, |inner, &ty| Pat { id, ty, kind: PatKind::Deref(Box::new(inner)) })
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
                let start = start.as_deref().and_then(|start| self.bound(start, ty));
                let end = end.as_deref().and_then(|end| self.bound(end, ty));
                self.check_range(pat.id, ty, start, end, *inclusive);
                PatKind::Range { start, end, inclusive: *inclusive }
            }
            Hir::Tuple { elements, rest } | Hir::TupleStruct { elements, rest, .. } => {
                let variant = self.enum_variant_at(pat.id, ty);
                let arity = self.cx.field_types(self.env, ty, variant.unwrap_or(0) as usize).len();
                let position = |written| hir::tuple_position(written, *rest, elements.len(), arity);
                let positions = (0..elements.len()).map(|written| position(written) as u32);
                PatKind::Fields {
                    variant,
                    fields: positions.zip(self.patterns(elements)).collect(),
                }
            }
            Hir::Struct { fields, .. } => PatKind::Fields {
                variant: self.enum_variant_at(pat.id, ty),
                fields: fields
                    .iter()
                    .map(|f| (self.field_at(f.id), self.pattern(&f.pat)))
                    .collect(),
            },
            Hir::Slice { before, rest, after } => PatKind::Slice {
                before: self.patterns(before),
                rest: rest.as_deref().map(|rest| Box::new(self.pattern(rest))),
                after: self.patterns(after),
            },
            Hir::Ref(_, inner) => PatKind::Deref(Box::new(self.pattern(inner))),
            Hir::Or(alternatives) => PatKind::Or(self.patterns(alternatives)),
        }
    }

    fn is_enum(&self, ty: Ty) -> bool {
        matches!(ty.kind(), TyKind::Adt(def, _) if self.cx.adt_def(def).is_enum())
    }

    fn enum_variant_at(&self, node: HirId, ty: Ty) -> Option<u32> {
        self.is_enum(ty).then(|| self.variant_at(node, ty))
    }

    fn value_pattern(&mut self, value: &hir::Expr, ty: Ty) -> PatKind {
        let kind = match &value.kind {
            hir::ExprKind::Literal(written) => literal(written, ty, false),
            hir::ExprKind::Path(path) => self.path(value.id, path, ty),
            hir::ExprKind::Unary(UnOp::Neg, operand)
                if let hir::ExprKind::Literal(written) = &operand.kind =>
            {
                literal(written, ty, true)
            }
            _ => return self.refuse(Diagnostic::error(value.id, "this is not a pattern")),
        };
        let branch = |variant, fields| ValueTree::Branch { variant, fields };
        let tree = match kind {
            ExprKind::Scalar(bits) => ValueTree::Leaf(bits),
            ExprKind::Adt { variant, .. } => {
                let variant = self.is_enum(ty).then_some(variant);
                return PatKind::Fields { variant, fields: Vec::new() };
            }
            ExprKind::Bytes(memory) => {
                branch(0, memory.bytes.iter().map(|&byte| ValueTree::Leaf(byte.into())).collect())
            }
            ExprKind::Const(id) if !id.args.has_params() && !self.can_be_compared(ty) => {
                let message = format!("a constant `{ty}` is no pattern, since it has no `==`");
                return self.refuse(Diagnostic::error(value.id, message));
            }
            ExprKind::Const(id) if !id.args.has_params() => match self.cx.eval_to_tree(id) {
                Some(tree) => ValueTree::clone(&tree),
                None => {
                    self.has_errors = true;
                    return PatKind::Wild;
                }
            },
            _ => {
                let message = "a pattern cannot depend on a generic parameter";
                return self.refuse(Diagnostic::coded("E0158", value.id, message));
            }
        };
        self.take_apart(value.id, &tree, ty).kind
    }

    /// The pattern that matches exactly the constant `tree`.
    fn take_apart(&mut self, id: HirId, tree: &ValueTree, ty: Ty) -> Pat {
        let kind = match (tree, ty.kind()) {
            (_, TyKind::Ref(_, _, pointee)) => {
                PatKind::Deref(Box::new(self.take_apart(id, tree, pointee)))
            }
            (&ValueTree::Leaf(bits), _) if ty.float_value(bits).is_some_and(f64::is_nan) => {
                self.refuse(Diagnostic::error(id, "NaN equals nothing, so it cannot be a pattern"))
            }
            (&ValueTree::Leaf(bits), _) => PatKind::Scalar(bits),
            (ValueTree::Branch { fields, .. }, TyKind::Str) => {
                let byte =
                    |leaf: &ValueTree| if let ValueTree::Leaf(b) = *leaf { b as u8 } else { 0 };
                PatKind::Text(Allocation::of_bytes(&fields.iter().map(byte).collect::<Vec<_>>()))
            }
            (ValueTree::Branch { fields, .. }, _) if let Some(element) = ty.element() => {
                let before = fields.iter().map(|field| self.take_apart(id, field, element));
                PatKind::Slice { before: before.collect(), rest: None, after: Vec::new() }
            }
            (_, TyKind::Adt(def, _)) if !self.compares_by_fields(def) => {
                let message =
                    format!("a constant `{ty}` is a pattern only if it derives `PartialEq`");
                self.refuse(Diagnostic::error(id, message))
            }
            (&ValueTree::Branch { variant, ref fields }, _) => {
                let types = self.cx.field_types(self.env, ty, variant as usize);
                let parts =
                    fields.iter().zip(types).map(|(field, ty)| self.take_apart(id, field, ty));
                let fields = (0..).zip(parts).collect();
                PatKind::Fields { variant: self.is_enum(ty).then_some(variant), fields }
            }
        };
        Pat { id, ty, kind }
    }

    /// Even a `None` needs its whole type to have `==`.
    fn can_be_compared(&self, ty: Ty) -> bool {
        let partial_eq = TraitRef::new(self.cx.lang_item(LangItem::PartialEq), [ty, ty]);
        !matches!(
            ty.kind(),
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Array(..) | TyKind::Ref(..)
        ) || ty.has_params()
            || self.cx.holds(self.env, partial_eq.into())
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

    fn bound(&mut self, bound: &hir::Expr, ty: Ty) -> Option<u128> {
        match self.value_pattern(bound, ty) {
            PatKind::Scalar(bits) => Some(bits),
            _ => None,
        }
    }

    fn check_range(
        &mut self,
        id: HirId,
        ty: Ty,
        start: Option<u128>,
        end: Option<u128>,
        inclusive: bool,
    ) {
        let Some(end) = end.map(|end| ty.sort_key(end)) else { return };
        let start = start.map_or(0, |start| ty.sort_key(start));
        if start > end || (start == end && !inclusive) {
            let code = if inclusive { "E0030" } else { "E0579" };
            self.refuse(Diagnostic::coded(code, id, "this range is empty, so nothing matches it"));
        }
    }

    fn refuse(&mut self, error: Diagnostic) -> PatKind {
        self.cx.emit(error);
        PatKind::Wild
    }
}
