//! Reads the attributes that a later stage cares about. The rest end here.
//!
//! Expansion has checked their form and their place.

use base::{DefId, Diagnostic, Symbol};
use hir::{Attributes, Inline, Intrinsic, LangItem};
use syntax::ast::{Attribute, Item, ItemKind, Literal, Meta};

use crate::owners::Lowerer;

impl Lowerer<'_> {
    pub fn lower_attributes(&self, item: &Item, is_foreign: bool) -> Attributes {
        let unstable = self.names.unstable.contains(&self.owner.def);
        let mut lowered = Attributes { unstable, ..Attributes::default() };
        let metas = item.attributes.iter().map(|attribute| &attribute.meta);
        for meta in metas.filter(|meta| meta.path.len() == 1) {
            match meta.name().as_str() {
                "inline" => lowered.inline = Some(lower_inline(meta)),
                "must_use" => lowered.must_use = true,
                "unsafe_since_2024" => lowered.unsafe_since_2024 = true,
                "non_exhaustive" => lowered.non_exhaustive = true,
                "cold" => lowered.cold = true,
                "automatically_derived" => lowered.derived = true,
                "track_caller" => lowered.track_caller = true,
                "intrinsic" => lowered.intrinsic = self.lower_intrinsic(item),
                "promotable" => lowered.promotable = true,
                "at_most" if let Some(Literal::Integer(most, _)) = meta.literal() => {
                    lowered.repr.at_most = u64::try_from(most).ok();
                }
                "nonzero" => lowered.repr.nonzero = true,
                _ => {}
            }
        }
        lowered.symbol = chosen_symbol(item, is_foreign);
        self.lower_repr(item, &mut lowered.repr);
        if let ItemKind::Impl(block) = &item.kind {
            let mut params = block.generics.params.iter();
            lowered.may_dangle =
                params.any(|it| Attribute::find(&it.attributes, "may_dangle").is_some());
        }
        lowered
    }

    /// An intrinsic is known by the name of its function. Only the library can declare one.
    fn lower_intrinsic(&self, function: &Item) -> Option<Intrinsic> {
        let name = function.name.name;
        let intrinsic = Intrinsic::named(name.as_str());
        if intrinsic.is_none() && self.owner.def.krate() == DefId::library() {
            let message = format!("the compiler knows no intrinsic called `{name}`");
            let error = Diagnostic::error(function.name.span, message);
            self.cx.emit(error.help("add it to `stages/ir/hir/src/intrinsic.rs`"));
        }
        intrinsic
    }

    pub fn register_lang_item(&mut self, def: DefId, attributes: &[Attribute]) {
        let Some(meta) = Attribute::find(attributes, "lang") else { return };
        let Some(item) = meta.string().and_then(|name| LangItem::named(name.as_str())) else {
            return self.error("E0522", meta.span, "the compiler knows no lang item of this name");
        };
        if let Some(earlier) = self.out.lang_items.defs.insert(item, def) {
            self.error("E0152", meta.span, format!("`{earlier}` is this lang item already"));
        }
    }
}

/// Of two attributes alike, the first counts.
fn chosen_symbol(item: &Item, is_foreign: bool) -> Option<Symbol> {
    let find = |name| Attribute::find(&item.attributes, name);
    if is_foreign {
        return find("link_name")?.string();
    }
    match find("export_name") {
        Some(meta) => meta.string(),
        None => find("no_mangle").map(|_| item.name.name),
    }
}

fn lower_inline(meta: &Meta) -> Inline {
    match meta.list().as_deref() {
        Some([word]) if word.is("always") => Inline::Always,
        Some([word]) if word.is("never") => Inline::Never,
        _ => Inline::Hint,
    }
}
