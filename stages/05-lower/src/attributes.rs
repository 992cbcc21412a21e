//! Reads the attributes that a later stage cares about. The rest end here.
//!
//! Expansion has checked their form and their place.

use base::{DefId, Symbol};
use hir::{Assembly, Attributes, Features, Hook, Inline, Intrinsic, LangItem, Placement};
use query::InputQueries;
use syntax::ast::{Attribute, Item, ItemKind, Literal, Meta};

use crate::errors::attributes as errors;
use crate::owners::Lowerer;

impl Lowerer<'_> {
    pub fn lower_attributes(&self, item: &Item, is_foreign: bool) -> Attributes {
        let mut lowered = Attributes {
            unstable: self.names.unstable.contains(&self.owner.def),
            symbol: chosen_symbol(item, is_foreign),
            may_dangle: may_dangle(item),
            ..Attributes::default()
        };
        for Attribute { meta, .. } in &item.attributes {
            // A longer path, such as `rustfmt::skip`, is for a tool.
            if meta.path.len() == 1 {
                self.read_attribute(meta, item, &mut lowered);
            }
        }
        self.lower_repr(item, &mut lowered.repr);

        if !lowered.features.is_empty() {
            let target = self.cx.options().target;
            if lowered.features.splits_a_tie(target) {
                self.cx.emit(errors::tied_features(target.tied_features, item.name.span));
            }
        }
        lowered
    }

    fn read_attribute(&self, meta: &Meta, item: &Item, lowered: &mut Attributes) {
        match meta.name().as_str() {
            "inline" => lowered.inline = Some(lower_inline(meta)),
            "must_use" => lowered.must_use = true,
            "non_exhaustive" => lowered.non_exhaustive = true,
            "used" => lowered.used = true,
            "link_section" => lowered.section = lowered.section.or(meta.string()),
            "panic_handler" => lowered.symbol = Some(Symbol::new(Hook::PanicHandler.symbol())),
            "cold" => lowered.cold = true,
            // Anyone may write this, and then nothing is known of what the impl does.
            "automatically_derived" => lowered.derived = meta.path[0].span.is_from_library_macro(),
            "naked" => lowered.naked = true,
            "track_caller" => lowered.track_caller = true,
            "target_feature" => lowered.features = lowered.features.with(self.lower_features(meta)),

            // The library's own.
            "unsafe_since_2024" => lowered.unsafe_since_2024 = true,
            "holds_assembly" => {
                lowered.naked = true;
                lowered.used = true;
            }
            "needs_feature" => lowered.features = lowered.features.with(self.lower_features(meta)),
            "intrinsic" if let Some(settings) = meta.list() => {
                lowered.intrinsic = Some(Intrinsic::Assembly(lower_assembly(&settings)));
            }
            "intrinsic" => lowered.intrinsic = self.lower_intrinsic(item),
            "promotable" => lowered.promotable = true,
            "at_most" if let Some(Literal::Integer(most, _)) = meta.literal() => {
                lowered.repr.at_most = u64::try_from(most).ok();
            }
            "nonzero" => lowered.repr.nonzero = true,
            "vector" => lowered.repr.vector = true,
            _ => {}
        }
    }

    /// `target_feature(enable = "sse2,avx")`
    fn lower_features(&self, meta: &Meta) -> Features {
        let target = self.cx.options().target;
        let mut features = Features::default();
        for entry in meta.list().unwrap_or_default() {
            for name in entry.string().into_iter().flat_map(|names| names.as_str().split(',')) {
                match Features::named(target, name) {
                    Some(named) => features = features.with(named),
                    None => self.cx.emit(errors::unknown_feature(target.arch, name, entry.span)),
                }
            }
        }
        features
    }

    /// An intrinsic is known by the name of its function. Only the library can declare one.
    fn lower_intrinsic(&self, function: &Item) -> Option<Intrinsic> {
        let name = function.name.name;
        let intrinsic = Intrinsic::named(name.as_str());
        if intrinsic.is_none() && self.owner.def.krate() == DefId::library() {
            self.cx.emit(errors::unknown_intrinsic(function.name));
        }
        intrinsic
    }

    pub fn register_lang_item(&mut self, def: DefId, attributes: &[Attribute]) {
        let Some(meta) = Attribute::find(attributes, "lang") else { return };
        let Some(item) = meta.string().and_then(|name| LangItem::named(name.as_str())) else {
            self.cx.emit(errors::unknown_lang_item(meta.span));
            return;
        };
        if let Some(earlier) = self.out.lang_items.defs.insert(item, def) {
            self.cx.emit(errors::lang_item_twice(meta.span, earlier));
        }
    }
}

/// What `asm!` has written on the function that it declares.
fn lower_assembly(settings: &[Meta]) -> Assembly {
    let find = |name| settings.iter().find(|setting| setting.is(name));
    let text = |name| find(name).and_then(Meta::string).expect("`asm!` writes it");
    let number = |name| text(name).as_str().parse().expect("`asm!` writes a number");
    let placement = if find("naked").is_some() {
        Placement::Naked
    } else if find("global").is_some() {
        Placement::Global
    } else {
        Placement::Inline
    };
    Assembly {
        placement,
        template: text("template"),
        constraints: text("constraints"),
        constants: number("constants"),
        labels: number("labels"),
        is_att_syntax: find("att_syntax").is_some(),
        uses_stack: find("nostack").is_none(),
    }
}

/// `impl<#[may_dangle] T> Drop for Vec<T>`
fn may_dangle(item: &Item) -> bool {
    let ItemKind::Impl(block) = &item.kind else { return false };
    block
        .generics
        .params
        .iter()
        .any(|param| Attribute::find(&param.attributes, "may_dangle").is_some())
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
