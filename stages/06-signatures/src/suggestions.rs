//! Mends a type that is written with too few arguments or too many, or that is a trait.
//!
//! ```text
//! let list: Vec                   =>      let list: Vec<_>
//! impl<T> Stack                   =>      impl<T> Stack<T>
//! fn get() -> Option<u8, Error>   =>      fn get() -> Option<u8>
//! fn draw(shape: Shape)           =>      fn draw(shape: impl Shape)
//! ```

use base::{Edge, Edit, HirId, Part, Span, Suggestion};
use hir::editing::text_at;
use hir::{GenericArg, HirLookups, PathSegment};
use types::GenericParam;

use crate::{TypeLowering, errors};

impl TypeLowering<'_> {
    /// `segment` lacks an argument for each of `missing`.
    pub(crate) fn add_arguments(
        &self,
        segment: &PathSegment,
        missing: &[&GenericParam],
    ) -> Option<Suggestion> {
        let owner = self.cx.item(segment.id.owner);
        let argument = |param: &&GenericParam| {
            if self.inference.is_some() {
                "_"
            } else if owner.generics.params.iter().any(|own| own.def.name() == param.name) {
                param.name.as_str()
            } else {
                "/* Type */"
            }
        };
        let arguments = missing.iter().map(argument).collect::<Vec<_>>().join(", ");

        let name = self.cx.span_of(segment.id.part(Part::Name).into())?;
        let edit = match segment.args.iter().filter_map(place_of).next_back() {
            Some(last) => Edit::after(last, format!(", {arguments}")),
            None if text_at(self.cx, name.last_byte().part(1, 1)) == "<" => return None,
            None => Edit::after(name, format!("<{arguments}>")),
        };
        Some(errors::add_arguments(edit))
    }

    /// `segment` has more arguments than the `most` that it may.
    pub(crate) fn remove_arguments(
        &self,
        segment: &PathSegment,
        most: usize,
    ) -> Option<Suggestion> {
        let written: Vec<HirId> = segment.args.iter().filter_map(place_of).collect();
        let last = self.cx.span_of((*written.last()?).into())?;
        let edit = match most.checked_sub(1) {
            Some(kept) => Edit::suffix(last, written[kept], ""),
            None => {
                let name = Edge::End(segment.id.part(Part::Name).into());
                Edit::between(name, Edge::End(last.last_byte().part(1, 1).into()), "")
            }
        };
        Some(errors::remove_arguments(edit))
    }

    /// The type `at` names a trait.
    pub(crate) fn make_type_of_trait(&self, at: HirId) -> Option<Suggestion> {
        let span = self.cx.span_of(at.into())?;
        let before =
            text_at(self.cx, Span { start: span.start.saturating_sub(4), end: span.start, ..span });
        let is_in_signature = self.inference.is_none() && self.cx.item(at.owner).as_fn().is_some();
        Some(
            if before.ends_with('&')
                || before == "mut "
                || (before.ends_with('<') && before != "Vec<")
            {
                errors::add_dyn(Edit::before(at, "dyn "))
            } else if is_in_signature && before != "Vec<" {
                errors::add_impl(Edit::before(at, "impl "))
            } else {
                errors::box_dyn(Edit::around(at, "Box<dyn ", ">"))
            },
        )
    }
}

/// A lifetime has no node of its own.
fn place_of(arg: &GenericArg) -> Option<HirId> {
    match arg {
        GenericArg::Type(ty) => Some(ty.id),
        GenericArg::Const(constant) => Some(constant.id),
        GenericArg::Lifetime(_) => None,
    }
}
