//! What an impl's method returns, where its trait says `impl Trait`.
//!
//! ```text
//! trait Name      { fn name(&self) -> impl Display + 'static; }
//! impl Name for X { fn name(&self) -> &str { .. } }               needs  &'_ str: 'static
//! ```
//!
//! A generic caller knows only the trait's bounds, and relies on the lifetimes in them. So the
//! impl's type must meet those, and may hold on to no lifetime that a `use<..>` there leaves out.

use base::{DefId, HashMap};
use traits::InferCx;
use types::*;

use super::Constraints;

impl Constraints<'_> {
    /// `declared` is the result of the trait's `method`, and `written` that of the impl's.
    pub fn require_opaque_bounds(&mut self, method: DefId, declared: Ty, written: Ty) {
        let (cx, mut known) = (self.cx, HashMap::default());
        let mut outermost = Vec::new();
        declared.walk(|part| match part.kind() {
            TyKind::Opaque(def, _) if def.is_within(method) => outermost.push((def, part)),
            _ => {}
        });
        for (def, opaque) in outermost {
            let Some(hidden) = traits::counterpart(cx, def, declared, written) else { continue };
            known.insert(def, hidden);
            self.require_captured(def, opaque, hidden);
        }
        let infer = &mut self.infer;
        let mut opener = Opener { infer, method, known, opened: Vec::new(), bounds: Vec::new() };
        declared.fold(&mut opener);
        let bounds = opener.bounds;
        self.prove(bounds);
    }

    fn require_captured(&mut self, def: DefId, opaque: Ty, hidden: Ty) {
        let mut choices = opaque.free_regions();
        if self.free.per_call.iter().any(|region| !choices.contains(region)) {
            choices.push(Region::Static);
            hidden.free_regions().into_iter().for_each(|it| self.choose(def, it, &choices));
        }
    }
}

/// Puts the impl's types in place of the trait's opaque ones, and collects their bounds.
struct Opener<'i, 'cx> {
    infer: &'i mut InferCx<'cx>,
    method: DefId,
    /// One that is nested in a bound is not known at first. The solver finds it from that bound.
    known: HashMap<DefId, Ty>,
    opened: Vec<DefId>,
    bounds: Vec<Predicate>,
}

impl Folder for Opener<'_, '_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        let TyKind::Opaque(def, args) = ty.kind() else { return ty.fold_parts(self) };
        if !def.is_within(self.method) {
            return ty;
        }
        let hidden = *self.known.entry(def).or_insert_with(|| self.infer.new_var(InferKind::Any));
        if !self.opened.contains(&def) {
            self.opened.push(def);
            let bounds = self.infer.cx.item_bounds(def).substitute(args).fold(self);
            self.bounds.extend(bounds);
        }
        hidden
    }
}
