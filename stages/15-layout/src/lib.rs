//! Layout: a type in, and out, what its values look like to the machine.
//!
//! ```text
//! struct Packet { kind: u8, length: u32 }     =>     size 8, align 4, `length` at 0, `kind` at 4
//! ```
//!
//! Three things are decided here, each when it is first asked for:
//!
//! - where the bytes of a value lie: start at `by_kind`, which leads to `structs`, `enums` and
//!   `futures`;
//! - what the vtable behind a `dyn` pointer holds, in `vtable`;
//! - how a function is handed its arguments, in `calls`.
//!
//! `listing` draws the first two for the types that a program uses, and the third for its C functions.
//!
//! **Invariant:** the answers are plain data, and depend only on the type and the target. The
//! interpreter and every back end read the same ones, so they agree on each byte.
//!
//! rustc does this in `rustc_abi`, `rustc_ty_utils` and `rustc_target::callconv`. It also packs a
//! small struct into one register for a call of a Rust function, which we do only for C.

mod by_kind;
mod calls;
mod enums;
mod future_packing;
mod future_sizes;
mod futures;
mod listing;
mod order;
mod pieces;
mod structs;
mod tags;
mod vtable;

use query::Providers;
use types::layout as queries;

pub use listing::{Picture, listing, pictures};

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::layout_of>(|cx, (env, ty)| by_kind::layout_of(cx, env, ty));
    providers.set::<queries::vtable_entries>(|cx, (ty, bounds)| vtable::entries(cx, ty, bounds));
    providers.set::<queries::vtable_method_slot>(|cx, (method, args)| {
        vtable::method_slot(cx, method, args)
    });
    providers
        .set::<queries::vtable_upcast_slot>(|cx, (from, to)| vtable::upcast_slot(cx, from, to));
    providers.set::<queries::fn_abi>(calls::fn_abi);
}
