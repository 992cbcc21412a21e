//! Keeps what the programmer wrote of lifetimes, for the borrow checker.
//!
//! ```text
//! let (name, _): (&'static str, u8) = pair;        the value is a (&'static str, u8)
//!                                                  `name` is a &'static str
//! ```
//!
//! Every other type in the results has its lifetimes erased. Most written types lose nothing by
//! that, and are not kept.

use base::{DefId, HirId};
use hir::{BindingMode, Pat, PatKind};
use types::*;

use crate::checker::Checker;

impl Checker<'_> {
    /// Whether a written type names a lifetime, or can exist only for some.
    pub fn bears_on_lifetimes(&self, written: Ty) -> bool {
        !written.free_regions().is_empty()
            || traits::well_formed::may_depend_on_lifetimes(self.cx, written)
    }

    /// Lowers a type that is written in the body, and requires that it can exist. It keeps its
    /// lifetimes, and is not normalized.
    pub fn lower_as_written(&mut self, ty: &hir::Ty) -> Ty {
        let written = self.lower(|lowering| lowering.lower_ty(ty));
        self.infer.require_well_formed(written, ty.id);
        written
    }

    /// Records the type that was written for a variable, a `let` or a cast.
    pub fn annotate(&mut self, node: HirId, written: Ty) {
        if self.bears_on_lifetimes(written) {
            self.results.annotations.insert(node, Annotation::Type(written));
        }
    }

    /// Records the arguments in a path, and the type that stands before its last segment. If the
    /// path has been recorded, nothing changes: the first record is the one nearest to the source.
    pub fn annotate_path(&mut self, at: HirId, def: DefId, args: GenericArgs, self_ty: Option<Ty>) {
        let is_telling = |arg: GenericArg| match arg {
            GenericArg::Type(ty) => self.bears_on_lifetimes(ty),
            GenericArg::Lifetime(region) => region != Region::Erased,
            GenericArg::Const(_) => false,
        };
        let is_kept =
            args.iter().any(is_telling) || self_ty.is_some_and(|ty| self.bears_on_lifetimes(ty));
        if is_kept && self.results.annotations.get(at).is_none() {
            self.results.annotations.insert(at, Annotation::Path { def, args, self_ty });
        }
    }

    /// MIR has no node of its own for a function that is called, or for a constant in a pattern.
    pub fn move_annotation(&mut self, from: HirId, to: HirId) {
        if let Some(annotation) = self.results.annotations.remove(from) {
            self.results.annotations.insert(to, annotation);
        }
    }

    /// Hands the arguments that are written in a pattern's path on to its variables.
    pub fn annotate_variables_from_path(&mut self, pat: &Pat) {
        if let Some(&Annotation::Path { args, self_ty, .. }) = self.results.annotations.get(pat.id)
            && let TyKind::Adt(adt, _) = self.infer.shallow(self.results.type_of(pat.id)).kind()
        {
            self.annotate_parts(pat, self_ty.unwrap_or(Ty::new(TyKind::Adt(adt, args))));
        }
    }

    /// Gives each variable of a checked pattern its part of the type that was written for the whole.
    pub fn annotate_variables(&mut self, pat: &Pat, mut written: Ty) {
        if !written.has_regions() && !matches!(pat.kind, PatKind::Binding { .. }) {
            return;
        }
        let looked_through = self.results.pattern_derefs.get(pat.id).map_or(0, Vec::len);
        for _ in 0..looked_through {
            let Some(pointee) = written.pointee() else { return };
            written = pointee;
        }
        self.annotate_parts(pat, written);
    }

    fn annotate_parts(&mut self, pat: &Pat, written: Ty) {
        if let PatKind::Binding { variable, .. } = pat.kind {
            match self.results.binding_modes.get(pat.id) {
                Some(&BindingMode::Ref(mutability)) if written.has_regions() => {
                    self.annotate(variable, written.reference(mutability));
                }
                Some(BindingMode::Value(_)) => self.annotate(variable, written),
                Some(BindingMode::Ref(_)) | None => {}
            }
        }

        for (position, inner) in pat.children().into_iter().enumerate() {
            if let Some(part) = self.written_part(pat, position, inner, written) {
                self.annotate_variables(inner, part);
            }
        }
    }

    /// The part of `written` that `inner` matches, which is at this position among those inside `pat`.
    /// `None` if the written type does not show that part, as `_` does not.
    fn written_part(&self, pat: &Pat, position: usize, inner: &Pat, written: Ty) -> Option<Ty> {
        match &pat.kind {
            PatKind::Binding { .. } | PatKind::Or(_) => Some(written),
            PatKind::Ref(..) => written.pointee(),
            PatKind::Slice { rest, .. } => {
                let element = written.element()?;
                let is_rest = rest.as_ref().is_some_and(|rest| rest.id == inner.id);
                Some(if is_rest { self.sequence_like(inner, element) } else { element })
            }
            PatKind::Tuple { elements, rest } | PatKind::TupleStruct { elements, rest, .. } => {
                let fields = self.written_fields(pat, written);
                if fields.len() < elements.len() {
                    return None;
                }
                Some(fields[hir::tuple_position(position, *rest, elements.len(), fields.len())])
            }
            PatKind::Struct { fields, .. } => {
                let index = *self.results.field_indices.get(fields[position].id)?;
                self.written_fields(pat, written).get(index as usize).copied()
            }
            PatKind::Wild | PatKind::Value(_) | PatKind::Range { .. } | PatKind::Error => None,
        }
    }

    /// The array or the slice that the `..` of a pattern matches, with this for its element.
    fn sequence_like(&self, rest: &Pat, element: Ty) -> Ty {
        if let TyKind::Array(_, length) = self.infer.shallow(self.results.type_of(rest.id)).kind() {
            Ty::new(TyKind::Array(element, length))
        } else {
            Ty::new(TyKind::Slice(element))
        }
    }

    /// The fields of the tuple, or of the variant that `pat` names. None, for a `_` or an alias.
    fn written_fields(&self, pat: &Pat, written: Ty) -> Vec<Ty> {
        let named = self.results.resolutions.get(pat.id).and_then(|it| self.variant_named(it.0));
        match (written.kind(), named) {
            (TyKind::Tuple(elements), _) => elements.to_vec(),
            (TyKind::Adt(def, args), Some((adt, index))) if adt.def == def => {
                adt.variants[index].fields.iter().map(|field| field.ty.substitute(args)).collect()
            }
            _ => Vec::new(),
        }
    }
}
