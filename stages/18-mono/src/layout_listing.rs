//! The end of `show mono`: where the fields lie in the program's own types.
//!
//! ```text
//! type Packet  // size 8, align 4
//!       4 kind: u8
//!       0 length: u32
//! ```

use base::{Class, HirId, IndexSet, Listing, Printer};
use mir::unit::{MonoItem, MonoQueries};
use query::Cx;
use types::layout::layout_of;
use types::{AdtDef, Layout, LayoutQueries, SignatureQueries, Ty, TyKind, TypingEnv};

/// The crate's own structs, enums and unions among the locals of some items.
pub(crate) fn own_types(cx: &Cx, items: impl Iterator<Item = MonoItem>) -> IndexSet<Ty> {
    let mut types = IndexSet::default();
    for item in items {
        let MonoItem::Function(instance) = item else { continue };
        let is_own = |ty: &Ty| matches!(ty.kind(), TyKind::Adt(def, _) if cx.is_local(def));
        types.extend(cx.codegen_mir(instance).locals.iter().map(|local| local.ty).filter(is_own));
    }
    types
}

pub(crate) fn layout_listing(cx: &Cx, ty: Ty) -> Listing {
    let env = TypingEnv::monomorphic();
    let TyKind::Adt(def, _) = ty.kind() else { return Listing::default() };
    let Ok(layout) = cx.layout_of(env, ty) else { return Listing::default() };

    let mut out = Printer::default();
    out.at(HirId::of_owner(def), |out| {
        out.keyword("type ").link(Class::Type, ty, def);
        out.comment(format_args!("  // size {}, align {}", layout.size, layout.align)).newline();
        out.indented(|out| print_offsets(out, &cx.adt_def(def), &layout));
    });

    let mut listing = out.finish();
    let (_, reasons) = cx.explain::<layout_of>((env, ty));
    listing.attach(reasons);
    listing
}

fn print_offsets(out: &mut Printer, adt: &AdtDef, layout: &Layout) {
    if let Some(tag) = layout.tag() {
        out.literal(format_args!("{:>3} ", tag.offset)).keyword("tag").newline();
    }
    for (variant, placed) in adt.variants.iter().zip(&layout.variants) {
        let prefix = if adt.is_enum() { format!("{}.", variant.def.name()) } else { String::new() };
        for (field, at) in variant.fields.iter().zip(&placed.fields) {
            out.literal(format_args!("{:>3} ", at.offset));
            out.name(format_args!("{prefix}{}", field.name));
            out.plain(": ").ty(at.ty).newline();
        }
    }
}
