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
//! rules of its own, which depend on the processor: those of x86-64 are in `system_v`, and Arm's
//! in `aapcs64`.

mod aapcs64;
mod eightbytes;
mod homogeneous;
mod system_v;

use std::sync::Arc;

use base::Arch;
use query::{Cx, InputQueries};
use types::fn_abi::{ArgAbi, CallShape, Extension, FnAbi, PassMode, Register};
use types::layout::{Scalar, ScalarKind, Shape};
use types::{Abi, LayoutQueries, SignatureQueries, Ty, TyKind, TypingEnv};

pub(crate) fn fn_abi(cx: &Cx, call: CallShape) -> Arc<FnAbi> {
    let mut abi = by_shape(cx, call);
    if call.sig.abi != Abi::Rust {
        adjust_for_c(cx, &mut abi);
    }
    Arc::new(abi)
}

/// The registers that a value has been given. It has none if it is on the stack, or has no bytes.
pub(crate) type Taken = Vec<String>;

#[derive(Clone, Copy)]
enum Role {
    Argument,
    Result,
}

/// Turns Rust's convention into C's. Gives the registers of each argument, and then of the result.
pub(crate) fn adjust_for_c(cx: &Cx, abi: &mut FnAbi) -> Vec<Taken> {
    match cx.options().target.arch {
        Arch::X86_64 => system_v::adjust(cx, abi),
        Arch::AArch64 => aapcs64::adjust(cx, abi),
    }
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
    let target = cx.options().target;
    let must_fill = match (abi, target.arch) {
        // A back end may keep a `bool` in one bit, but a callee may take it as a `MaybeUninit<bool>`.
        (Abi::Rust, _) => scalar.is_bool(),
        (_, Arch::X86_64) => scalar.size < target.c_int_size,
        // Arm's C leaves anything there, and whoever needs the wider value makes it.
        (_, Arch::AArch64) => false,
    };
    if !must_fill {
        return None;
    }
    match scalar.kind {
        ScalarKind::Unsigned => Some(Extension::Zeros),
        ScalarKind::Signed => Some(Extension::Sign),
        ScalarKind::Float | ScalarKind::Pointer => None,
    }
}

/// Whether a type that is laid out as one scalar is a struct to C all the same. The bits of the
/// register above a struct's own may be anything, where those above a small integer may not.
fn is_c_struct(cx: &Cx, ty: Ty) -> bool {
    let Ok(layout) = cx.layout_of(TypingEnv::monomorphic(), ty) else { return false };
    if !matches!(layout.shape, Shape::Scalar(_)) {
        return false;
    }
    if let TyKind::Adt(def, _) = ty.kind() {
        let adt = cx.adt_def(def);
        if adt.repr.c && !adt.is_enum() {
            return true;
        }
    }
    let mut fields = layout.variants.iter().flat_map(|variant| &variant.fields);
    fields.any(|field| is_c_struct(cx, field.ty))
}

fn is_vector(cx: &Cx, ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if cx.adt_def(def).repr.vector)
}

impl Role {
    fn verb(self) -> &'static str {
        match self {
            Role::Argument => "is passed",
            Role::Result => "is returned",
        }
    }
}
