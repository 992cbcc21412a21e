//! Reads the attributes that a later stage cares about. The rest end here.

use base::{DefId, Diagnostic};
use hir::{Attributes, Inline, LangItem, Primitive, Repr};
use syntax::ast::{Attribute, Item, ItemKind, Literal, Meta, MetaArgs};

use crate::owners::Lowerer;

const LARGEST_ALIGNMENT: u128 = 1 << 29;

impl Lowerer<'_> {
    pub fn lower_attributes(&self, item: &Item) -> Attributes {
        let unstable = self.names.unstable.contains(&self.owner.def);
        let mut lowered = Attributes { unstable, ..Attributes::default() };
        let metas = item.attributes.iter().map(|attribute| &attribute.meta);
        for meta in metas.filter(|meta| meta.path.len() == 1) {
            match meta.name().as_str() {
                "inline" => lowered.inline = self.lower_inline(meta, item),
                "must_use" => lowered.must_use = true,
                "unsafe_since_2024" => lowered.unsafe_since_2024 = true,
                "non_exhaustive" => match item.kind {
                    ItemKind::Struct(..) | ItemKind::Enum(..) => lowered.non_exhaustive = true,
                    _ => {
                        let message = "only a struct, an enum or a variant can grow";
                        self.cx.emit(Diagnostic::error(meta.span, message))
                    }
                },
                "cold" => lowered.cold = true,
                "automatically_derived" => lowered.derived = true,
                "track_caller" => lowered.track_caller = true,
                "intrinsic" => lowered.intrinsic = true,
                "promotable" => lowered.promotable = true,
                "at_most" if let Some(Literal::Integer(most, _)) = meta.literal() => {
                    lowered.repr.at_most = u64::try_from(most).ok();
                }
                "nonzero" => lowered.repr.nonzero = true,
                "no_mangle" => lowered.symbol = lowered.symbol.or(Some(item.name.name)),
                name @ ("export_name" | "link_name") => match meta.string() {
                    Some(symbol) => lowered.symbol = Some(symbol),
                    None => self.error("E0539", meta.span, format!("expected `{name} = \"..\"`")),
                },
                "repr" => self.lower_repr(meta, item, &mut lowered.repr),
                _ => {}
            }
        }
        if let ItemKind::Impl(block) = &item.kind {
            let mut params = block.generics.params.iter();
            lowered.may_dangle =
                params.any(|it| Attribute::find(&it.attributes, "may_dangle").is_some());
        }
        lowered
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

    fn lower_inline(&self, meta: &Meta, item: &Item) -> Option<Inline> {
        if !matches!(item.kind, ItemKind::Fn(_)) {
            let message = format!("`#[inline]` is for functions, not {}", item.kind.describe());
            self.cx.emit(Diagnostic::error(meta.span, message));
        }
        match meta.list().as_deref() {
            None if meta.args == MetaArgs::None => Some(Inline::Hint),
            Some([word]) if word.is("always") => Some(Inline::Always),
            Some([word]) if word.is("never") => Some(Inline::Never),
            _ => {
                let message = "expected `inline`, `inline(always)` or `inline(never)`";
                self.error("E0539", meta.span, message);
                None
            }
        }
    }

    fn lower_repr(&self, meta: &Meta, item: &Item, repr: &mut Repr) {
        let Some(hints) = meta.list() else {
            let code = if matches!(meta.args, MetaArgs::List(_)) { "E0565" } else { "E0539" };
            return self.error(code, meta.span, "expected a list, such as `repr(C)`");
        };
        let is_enum = matches!(item.kind, ItemKind::Enum(..));
        let is_adt = is_enum || matches!(item.kind, ItemKind::Struct(..) | ItemKind::Union(..));
        for hint in &hints {
            let name = hint.name().as_str();
            let mut fits = is_adt;
            match (name, Primitive::named(name)) {
                ("Rust", _) => {}
                ("C", _) => repr.c = true,
                ("transparent", _) => repr.transparent = true,
                ("align", _) => repr.align = repr.align.max(self.alignment(hint)),
                ("packed", _) => {
                    fits &= !is_enum;
                    let is_bare = hint.args == MetaArgs::None;
                    repr.packed = if is_bare { Some(1) } else { self.alignment(hint) };
                }
                (_, Some(Primitive::Int(int))) => {
                    fits = is_enum;
                    if repr.int.replace(int).is_some_and(|earlier| earlier != int) {
                        self.error("E0566", hint.span, "an enum's discriminant has only one type");
                    }
                }
                _ => self.error("E0552", hint.span, format!("there is no `repr({name})`")),
            }
            if !fits {
                let message = format!("`repr({name})` does not apply to {}", item.kind.describe());
                self.error("E0517", hint.span, message);
            }
        }
        if repr.packed.is_some() && repr.align.is_some() {
            self.error("E0587", item.span, "a type cannot be both `packed` and `align`ed");
        }
        let has_layout_hint = repr.c || repr.int.is_some() || repr.packed.or(repr.align).is_some();
        if repr.transparent && has_layout_hint {
            self.error("E0692", meta.span, "a `transparent` type takes its layout from its field");
        }
    }

    fn alignment(&self, hint: &Meta) -> Option<u64> {
        match hint.literal() {
            Some(Literal::Integer(n, None)) if n.is_power_of_two() && n <= LARGEST_ALIGNMENT => {
                Some(n as u64)
            }
            _ => {
                self.error("E0589", hint.span, "an alignment is a power of two, at most 2^29");
                None
            }
        }
    }
}
