//! A function must be called through a pointer that agrees with it on how values are passed.
//!
//! ```text
//! transmute::<fn(&u8), fn(*const u8)>(f)(&1)        fine: both are passed as an address
//! transmute::<fn(f32), fn(u32)>(f)(1)               undefined: `f` looks in another register
//! ```
//!
//! What happens to work on one processor is not enough. Rust promises that only a few different
//! types are passed alike on all, and `i32` and `u32` are not among them.

use hir::Abi;
use mir::BodyKind;
use types::layout::{ScalarKind, Shape, Tagging};
use types::*;

use crate::errors;
use crate::functions::Function;
use crate::machine::{Fallible, Machine};

/// The first way in which a function differs from the type of a pointer to it.
pub(crate) enum Mismatch {
    Convention { is_rust: bool },
    Count(usize),
    Parameter { position: usize, ty: Ty },
    Result(Ty),
}

/// All about a type that decides how it is passed.
#[derive(PartialEq)]
enum Passed {
    Not,
    Integer {
        size: u64,
        is_signed: bool,
    },
    /// With the kind of its second half, if it is wide.
    Pointer(Option<ScalarKind>),
    Function,
    As(Ty),
}

impl Machine<'_> {
    pub fn check_signature(&mut self, pointer: Ty, function: &Function) -> Fallible {
        let call = (pointer, function.instance);
        if self.matching_calls.contains(&call) || function.body.has_errors {
            return Ok(());
        }
        if let Some(mismatch) = self.mismatch(pointer, function)? {
            return Err(errors::wrong_signature(&function.name(self.cx), pointer, mismatch));
        }
        self.matching_calls.insert(call);
        Ok(())
    }

    fn mismatch(&mut self, pointer: Ty, function: &Function) -> Fallible<Option<Mismatch>> {
        let sig = self.cx.callable_sig(TypingEnv::monomorphic(), pointer);
        let sig = sig.expect("a function pointer has a signature");
        let body = &function.body;

        // The conventions other than Rust's own are all C's, on this target.
        if body.kind == BodyKind::Function {
            let is_rust = self.cx.fn_sig(body.def).abi == Abi::Rust;
            if is_rust != (sig.abi == Abi::Rust) {
                return Ok(Some(Mismatch::Convention { is_rust }));
            }
        }

        if sig.inputs.len() != body.arg_count {
            return Ok(Some(Mismatch::Count(body.arg_count)));
        }
        for (given, param) in sig.inputs.iter().zip(body.args()) {
            let ty = body.locals[param].ty;
            if !self.are_passed_alike(given, ty)? {
                return Ok(Some(Mismatch::Parameter { position: param.index(), ty }));
            }
        }

        let result = body.return_ty();
        let agrees =
            self.layout(result)?.uninhabited || self.are_passed_alike(sig.output, result)?;
        Ok((!agrees).then_some(Mismatch::Result(result)))
    }

    fn are_passed_alike(&mut self, a: Ty, b: Ty) -> Fallible<bool> {
        match (self.passed(a)?, self.passed(b)?) {
            (Passed::As(a), Passed::As(b)) if a != b => self.are_built_alike(a, b),
            (a, b) => Ok(a == b),
        }
    }

    /// `S<fn(&u8)>` is an `S<fn(&'static u8)>` too, and safe code may call with either. So two uses
    /// of one struct, enum, tuple or array are told apart only by their parts.
    fn are_built_alike(&mut self, a: Ty, b: Ty) -> Fallible<bool> {
        match (a.kind(), b.kind()) {
            (TyKind::Array(a, a_length), TyKind::Array(b, b_length)) => {
                return Ok(a_length == b_length && self.are_passed_alike(a, b)?);
            }
            (TyKind::Tuple(a), TyKind::Tuple(b)) if a.len() == b.len() => {}
            (TyKind::Adt(a, _), TyKind::Adt(b, _)) if a == b => {}
            (TyKind::Closure(a, _), TyKind::Closure(b, _)) if a == b => {}
            _ => return Ok(false),
        }
        for (a, b) in self.fields_of(a)?.into_iter().zip(self.fields_of(b)?) {
            if !self.are_passed_alike(a, b)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn passed(&mut self, ty: Ty) -> Fallible<Passed> {
        let layout = self.layout(ty)?;
        Ok(match (ty.kind(), layout.shape) {
            _ if takes_no_room(&layout) => Passed::Not,
            (TyKind::Int(int), _) => {
                Passed::Integer { size: layout.size, is_signed: int.is_signed() }
            }
            (TyKind::Char, _) => Passed::Integer { size: layout.size, is_signed: false },
            (TyKind::FnPtr(_), _) => Passed::Function,
            (TyKind::Ref(..) | TyKind::RawPtr(..), Shape::Pair(_, metadata)) => {
                Passed::Pointer(Some(metadata.kind))
            }
            (TyKind::Ref(..) | TyKind::RawPtr(..), _) => Passed::Pointer(None),
            (TyKind::Adt(def, _), _) => self.adt_passed(ty, &self.cx.adt_def(def), &layout)?,
            _ => Passed::As(ty),
        })
    }

    fn adt_passed(&mut self, ty: Ty, adt: &AdtDef, layout: &Layout) -> Fallible<Passed> {
        let mut contents = Vec::new();
        for field in self.fields_of(ty)? {
            if !takes_no_room(&*self.layout(field)?) {
                contents.push(field);
            }
        }

        // The library's wrappers, such as `Box` and `NonZero`, all count as transparent.
        let is_wrapper = adt.repr.transparent || (!adt.is_enum() && !self.cx.is_local(adt.def));
        let is_like_option = matches!(layout.tagging, Tagging::Niche { .. });
        let is_like_c_enum = adt.is_enum() && (adt.repr.c || adt.repr.int.is_some());
        Ok(match contents[..] {
            [only] if is_wrapper || is_like_option => self.passed(only)?,
            [] if is_like_c_enum => Passed::Integer {
                size: layout.size,
                is_signed: adt.repr.int.is_none_or(IntTy::is_signed),
            },
            _ => Passed::As(ty),
        })
    }

    /// Those of all variants.
    fn fields_of(&mut self, ty: Ty) -> Fallible<Vec<Ty>> {
        let layout = self.layout(ty)?;
        Ok(layout.variants.iter().flat_map(|it| &it.fields).map(|field| field.ty).collect())
    }
}

fn takes_no_room(layout: &Layout) -> bool {
    layout.size == 0 && layout.align == 1
}
