//! The calling convention: how each argument and the result of a function travel.
//!
//! ```text
//! fn f(a: u8, b: &str, c: (), d: [u64; 4]) -> [u64; 4]
//!
//!     the result     an address, where `f` is to write it
//!     a              one register
//!     b              two registers: the address of the text, and its length
//!     c              nothing
//!     d              the address of a copy, which `f` may overwrite
//! ```
//!
//! A value travels by the shape of its layout. C agrees with this for scalars. For a struct it has
//! rules of its own, which depend on the processor: those of x86-64 are in `system_v`.

mod eightbytes;
pub(crate) mod system_v;

use std::sync::Arc;

use query::{Cx, InputQueries};
use types::fn_abi::{ArgAbi, CallShape, Extension, FnAbi, PassMode, Register};
use types::layout::{Scalar, ScalarKind, Shape};
use types::{Abi, LayoutQueries, Ty, TypingEnv};

pub(crate) fn fn_abi(cx: &Cx, call: CallShape) -> Arc<FnAbi> {
    let mut abi = by_shape(cx, call);
    if call.sig.abi != Abi::Rust {
        system_v::adjust(cx, &mut abi);
    }
    Arc::new(abi)
}

/// Rust's own convention, from which C's starts.
pub(crate) fn by_shape(cx: &Cx, call: CallShape) -> FnAbi {
    let sig = call.sig;
    let pass = |ty| ArgAbi { ty, mode: pass_mode(cx, ty, sig.abi) };
    let mut arguments: Vec<ArgAbi> = sig.inputs.iter().chain(call.extra).map(pass).collect();
    if call.is_virtual {
        // The method in the vtable was compiled for one type, and knows nothing of `dyn`.
        arguments[0].mode = PassMode::Receiver;
    }
    FnAbi {
        arguments,
        result: pass(sig.output),
        takes_location: call.tracks_caller,
        variadic_after: sig.variadic.then_some(sig.inputs.len()),
    }
}

fn pass_mode(cx: &Cx, ty: Ty, abi: Abi) -> PassMode {
    // Whoever needs a value of this type reports that it has no layout, and no code is made.
    let Ok(layout) = cx.layout_of(TypingEnv::monomorphic(), ty) else { return PassMode::Ignore };
    let register = |scalar| Register { scalar, extension: extension(cx, scalar, abi) };
    match layout.shape {
        Shape::Scalar(only) => PassMode::Direct(register(only)),
        Shape::Pair(first, second) => PassMode::Pair(register(first), register(second)),
        Shape::Memory if layout.is_zero_sized() => PassMode::Ignore,
        Shape::Memory => PassMode::Indirect,
    }
}

/// A register is wider than a small integer. Usually nobody looks at the rest of it.
fn extension(cx: &Cx, scalar: Scalar, abi: Abi) -> Option<Extension> {
    // A back end may keep a `bool` in one bit, but a callee may take it as a `MaybeUninit<bool>`.
    let must_fill_its_byte = scalar.is_bool();
    let must_fill_an_int = abi != Abi::Rust && scalar.size < cx.options().target.c_int_size;
    if !must_fill_its_byte && !must_fill_an_int {
        return None;
    }
    match scalar.kind {
        ScalarKind::Unsigned => Some(Extension::Zeros),
        ScalarKind::Signed => Some(Extension::Sign),
        ScalarKind::Float | ScalarKind::Pointer => None,
    }
}
