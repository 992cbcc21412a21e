//! Finds the member that a name may be a slip for.
//!
//! ```text
//! list.psuh(1)            =>      list.push(1)
//! list.size()             =>      list.len()
//! Color::red              =>      Color::Red
//! ```

use base::{HirId, Part, Suggestion, Symbol, near_names};
use hir::{HirLookups, LangItem, PathSegment};
use types::*;

use crate::checker::Checker;

/// What other languages call a method, and what the library may.
#[rustfmt::skip]
const SYNONYMS: &[(&[&str], &[&str])] = &[
    (&["length", "size", "count", "len"], &["len", "count"]),
    (&["is_some", "is_ok"], &["is_ok", "is_some"]),
    (&["is_none", "is_err"], &["is_err", "is_none"]),
    (&["add", "append", "push_back", "put", "set", "push", "enqueue"], &["push", "push_back", "insert"]),
    (&["pop", "pop_back", "dequeue"], &["pop", "pop_back"]),
    (&["includes", "has", "contains", "containsKey"], &["contains", "contains_key"]),
    (&["delete", "erase"], &["remove"]),
    (&["empty"], &["is_empty"]),
    (&["front", "head"], &["first"]),
    (&["back", "top", "peek"], &["last"]),
    (&["equals"], &["eq"]),
    (&["strip"], &["trim"]),
    (&["upper"], &["to_uppercase"]),
    (&["lower"], &["to_lowercase"]),
    (&["items", "entries"], &["iter"]),
    (&["iter", "into_iter"], &["chars"]),
    (&["pow"], &["powi"]),
    (&["reverse", "reversed"], &["rev"]),
    (&["to_str"], &["to_string"]),
];

impl Checker<'_> {
    /// A method that `ty` has, and that `name` may be a slip for.
    pub(super) fn similar_method(
        &mut self,
        ty: Ty,
        name: Symbol,
        at: HirId,
    ) -> Option<&'static str> {
        let mut members = Vec::new();
        for reached in [ty].into_iter().chain(self.dereferences(ty, at)) {
            members.extend(self.inherent_members(reached));
            if let TyKind::Array(element, _) = reached.kind() {
                members.extend(self.inherent_members(Ty::new(TyKind::Slice(element))));
            }
        }
        for of_trait in self.all_traits() {
            members.extend(self.cx.item(of_trait).members());
        }

        let names: Vec<&str> =
            members.iter().filter(|it| it.has_self).map(|it| it.def.name().as_str()).collect();
        let synonyms = SYNONYMS.iter().filter(|(theirs, _)| theirs.contains(&name.as_str()));
        let mut guesses: Vec<&str> = synonyms.flat_map(|&(_, ours)| ours).copied().collect();
        // `map` on a number is spelt rightly, and is no slip for `max`.
        if self.cx.item(self.cx.lang_item(LangItem::Iterator)).member(name, false).is_none() {
            guesses.extend(resembling(name.as_str(), &names));
        }
        guesses.into_iter().find(|&guess| name != guess && self.offers_method(ty, guess, at))
    }

    /// `Color::red`, or `Point::create()`.
    pub(super) fn respell_associated(
        &mut self,
        ty: Ty,
        segment: &PathSegment,
    ) -> Option<Suggestion> {
        let mut names: Vec<&str> =
            self.inherent_members(ty).iter().map(|it| it.def.name().as_str()).collect();
        if let TyKind::Adt(def, _) = ty.kind()
            && self.cx.adt_def(def).is_enum()
        {
            names.extend(
                self.cx.adt_def(def).variants.iter().map(|variant| variant.def.name().as_str()),
            );
        }
        names.extend(
            ["from", "default"]
                .into_iter()
                .filter(|name| self.has_associated(ty, Symbol::new(name))),
        );
        let similar = *resembling(segment.name.as_str(), &names).first()?;
        Some(Suggestion::other_name(segment.id.part(Part::Name), similar))
    }

    /// What the type's own impls have.
    fn inherent_members(&self, ty: Ty) -> Vec<hir::AssocItem> {
        let Some(head) = ty.head() else { return Vec::new() };
        let mut members = Vec::new();
        for &block in self.cx.impls_of(None).with_head(Some(head)) {
            members.extend(self.cx.item(block).members());
        }
        members.retain(|member: &hir::AssocItem| self.cx.exists_for(member.def, self.owner));
        members
    }
}

/// The names that are a letter or two from `name`, and then those with a word more or less.
fn resembling(name: &str, names: &[&'static str]) -> Vec<&'static str> {
    let extends = |longer: &str, shorter: &str| {
        shorter.len() > 2
            && (longer.starts_with(shorter) || longer.ends_with(&format!("_{shorter}")))
    };
    let mut related: Vec<&str> = names
        .iter()
        .copied()
        .filter(|other| extends(name, other) || extends(other, name))
        .collect();
    related.sort_by_key(|other| (other.len().abs_diff(name.len()), *other));

    // Two letters are near too many names.
    let mut found = near_names(name, names.iter().copied().filter(|other| other.len() > 2));
    found.extend(related);
    found
}
