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
        for (inner, part) in self.written_parts(pat, written) {
            self.annotate_variables(inner, part);
        }
    }

    /// The patterns directly inside `pat`, each with the part of `written` that it matches.
    fn written_parts<'p>(&self, pat: &'p Pat, written: Ty) -> Vec<(&'p Pat, Ty)> {
        let with = |pats: &'p [Pat], ty: Ty| pats.iter().map(move |inner| (inner, ty));
        match &pat.kind {
            PatKind::Binding { subpattern, .. } => {
                Vec::from_iter(subpattern.as_deref().map(|inner| (inner, written)))
            }
            PatKind::Or(alternatives) => with(alternatives, written).collect(),
            PatKind::Ref(_, inner) => Vec::from_iter(written.pointee().map(|ty| (&**inner, ty))),
            PatKind::Slice { before, rest, after } => {
                let Some(element) = written.element() else { return Vec::new() };
                let rest = rest.as_deref().map(|rest| (rest, self.sequence_like(rest, element)));
                with(before, element).chain(rest).chain(with(after, element)).collect()
            }
            PatKind::Tuple { elements, rest } | PatKind::TupleStruct { elements, rest, .. } => {
                let fields = self.written_fields(pat, written);
                if fields.len() < elements.len() {
                    return Vec::new();
                }
                let field =
                    |at| fields[hir::tuple_position(at, *rest, elements.len(), fields.len())];
                elements.iter().enumerate().map(|(at, inner)| (inner, field(at))).collect()
            }
            PatKind::Struct { fields: named, .. } => {
                let fields = self.written_fields(pat, written);
                let field = |id| fields.get(*self.results.field_indices.get(id)? as usize).copied();
                named.iter().filter_map(|it| Some((&it.pat, field(it.id)?))).collect()
            }
            PatKind::Wild | PatKind::Value(_) | PatKind::Range { .. } | PatKind::Error => {
                Vec::new()
            }
        }
    }

    /// The array or the slice that the `..` of a pattern matches, with this for its element.
    fn sequence_like(&self, rest: &Pat, element: Ty) -> Ty {
        Ty::new(match self.infer.shallow(self.results.type_of(rest.id)).kind() {
            TyKind::Array(_, length) => TyKind::Array(element, length),
            _ => TyKind::Slice(element),
        })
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
