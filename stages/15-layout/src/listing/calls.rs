//! Where C puts the values of each `extern "C"` function that has a struct among them.
//!
//! ```text
//! extern "C" fn middle
//!     xmm0, xmm1     Point
//!     the stack      Rectangle
//!     xmm0, xmm1  -> Point
//! ```

use base::{DefId, HirId, Listing, Printer};
use hir::{HirLookups, HirQueries};
use query::Cx;
use types::fn_abi::{CallShape, PassMode};
use types::layout::fn_abi;
use types::{Abi, Foldable, SignatureQueries, TypeLookups};

use crate::calls::{Taken, adjust_for_c, by_shape};

pub(super) fn listing(cx: &Cx, wanted: &dyn Fn(DefId) -> bool) -> Listing {
    let mut whole = Listing::default();
    for &def in cx.owners(cx.local_crate()).iter() {
        if wanted(def)
            && cx.item(def).as_fn().is_some()
            && cx.fn_sig(def).abi != Abi::Rust
            && !cx.generics_of(def).needs_monomorphization()
        {
            whole.append(function(cx, def));
        }
    }
    whole
}

/// Empty for a function of scalars alone.
fn function(cx: &Cx, def: DefId) -> Listing {
    let args = cx.generics_of(def).identity().erase_regions();
    let call = CallShape::of(cx.monomorphize(args, cx.fn_sig(def)));
    let (_, reasons) = cx.explain::<fn_abi>(call);
    if reasons.is_empty() {
        return Listing::default();
    }

    let mut abi = by_shape(cx, call);
    let registers = adjust_for_c(cx, &mut abi);
    let places: Vec<String> =
        abi.values().zip(&registers).map(|(value, taken)| whereabouts(value.mode, taken)).collect();
    let width = places.iter().map(|place| place.len() + 2).fold(12, usize::max);

    let origin = HirId::of_owner(def);
    let mut out = Printer::default();
    out.at(origin, |out| _ = out.heading(format_args!("extern \"C\" fn {}", def.name())));
    out.newline();
    out.indented(|out| {
        for (position, (value, place)) in abi.values().zip(&places).enumerate() {
            let arrow = if position == abi.arguments.len() { "->" } else { "  " };
            if value.mode != PassMode::Ignore {
                out.keyword(format_args!("{place:width$}"));
                out.plain(format_args!("{arrow} ")).ty(value.ty).newline();
            }
        }
    });

    let mut listing = out.finish();
    for mut reason in reasons {
        reason.anchor = origin.into();
        listing.lines[0].reasons.push(reason);
    }
    listing
}

fn whereabouts(mode: PassMode, taken: &Taken) -> String {
    match &taken[..] {
        [] if mode == PassMode::Indirect => "at [the stack]".to_owned(),
        [] => "the stack".to_owned(),
        [address] if mode == PassMode::Indirect => format!("at [{address}]"),
        registers => registers.join(", "),
    }
}
