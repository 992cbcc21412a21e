//! What Rust's types promise, told to LLVM.
//!
//! ```text
//! fn f(a: &mut u32, b: &u32)
//!     =>    @f(ptr noalias dereferenceable(4) %a, ptr noalias readonly dereferenceable(4) %b)
//! ```
//!
//! A C compiler must assume that a write through `a` may change `*b`. The borrow checker has ruled
//! that out, and `noalias` passes the news on. LLVM takes each promise on trust, so a false one
//! gives a wrong program. Only the optimiser uses them, and a debug build leaves most out.

use hir::Inline;
use inkwell::attributes::Attribute;
use inkwell::context::AsContextRef;
use inkwell::llvm_sys::core::LLVMCreateConstantRangeAttribute;
use inkwell::types::AnyType;
use mir::unit::{Function, Sharing};
use types::layout::{Scalar, ScalarKind};
use types::{Abi, Ty, TyKind};

use crate::abi::never_null;
use crate::unit::UnitEmitter;

impl UnitEmitter<'_, '_> {
    pub(crate) fn function_attributes(&self, function: &Function) -> Vec<Attribute> {
        let inline = function.inline.map(|inline| match inline {
            Inline::Hint => "inlinehint",
            Inline::Always => "alwaysinline",
            Inline::Never => "noinline",
        });
        let was_never_called = function.counts.as_ref().is_some_and(|counts| counts[0] == 0);
        let mut attributes = self.flags([
            (function.cold || was_never_called).then_some("cold"),
            self.unit.layout(function.sig.output).uninhabited.then_some("noreturn"),
            (!function.unwinds).then_some("nounwind"),
            inline,
        ]);
        if function.definition.is_some() {
            // A huge frame touches each page in turn, so it cannot jump over the stack's end.
            attributes.push(self.llvm.context.create_string_attribute("probe-stack", "inline-asm"));
        }
        attributes
    }

    /// For `scalar`, which is one of the registers of a value of type `ty`.
    pub(crate) fn scalar_attributes(&self, ty: Ty, scalar: Scalar, abi: Abi) -> Vec<Attribute> {
        // C expects a small integer to be widened to an `int`. And a `bool`, which is one bit
        // here, must fill its byte for a function that takes a `MaybeUninit<bool>`.
        let is_widened = (abi != Abi::Rust && scalar.size < 4) || scalar.is_bool();
        let mut attributes = self.flags([match scalar.kind {
            ScalarKind::Pointer if never_null(scalar) => Some("nonnull"),
            ScalarKind::Unsigned if is_widened => Some("zeroext"),
            ScalarKind::Signed if is_widened => Some("signext"),
            _ => None,
        }]);
        if self.unit.opt_level > 0 {
            // The other half of a `None::<u32>` holds nothing at all, and so may a `MaybeUninit`.
            let is_restricted = scalar.spare_values() > 0;
            let is_whole = ty.is_scalar() || ty.pointee().is_some();
            attributes.extend(self.flags([(is_restricted || is_whole).then_some("noundef")]));
            if is_restricted && scalar.kind != ScalarKind::Pointer && !scalar.is_bool() {
                attributes.push(self.range(scalar));
            }
        }
        attributes
    }

    /// For the register at `offset` in a parameter: the address, or else the length or the vtable.
    pub(crate) fn reference_attributes(&self, ty: Ty, offset: u64) -> Vec<Attribute> {
        let Some(reference) = self.unit.references.get(&ty) else { return Vec::new() };
        if offset > 0 {
            return Vec::from_iter(self.length_range(ty));
        }
        let mut attributes = self.flags([
            (reference.sharing != Sharing::Open).then_some("noalias"),
            (reference.sharing == Sharing::Frozen).then_some("readonly"),
        ]);
        attributes.push(self.numbered("align", reference.align));
        if reference.sharing != Sharing::Open && reference.size > 0 {
            attributes.push(self.numbered("dereferenceable", reference.size));
        }
        attributes
    }

    /// No value takes more than `isize::MAX` bytes, so adding to an index cannot wrap around.
    fn length_range(&self, reference: Ty) -> Option<Attribute> {
        let stride = match reference.pointee()?.kind() {
            TyKind::Str => 1,
            TyKind::Slice(element) => self.unit.layouts.get(&element)?.size,
            _ => return None,
        };
        let last = (isize::MAX as u64).checked_div(stride)?.into();
        Some(self.range(Scalar { last, ..Scalar::pointer() }))
    }

    /// For the address of a value that has been moved to the callee.
    pub(crate) fn owned_memory_attributes(&self, ty: Ty) -> Vec<Attribute> {
        let (layout, mut attributes) = (self.unit.layout(ty), self.flags([Some("noalias")]));
        if self.unit.opt_level > 0 && layout.size > 0 {
            attributes.push(self.numbered("dereferenceable", layout.size));
            attributes.push(self.numbered("align", layout.align));
        }
        attributes
    }

    /// With these, LLVM can build a result where the caller wants it, and save a copy.
    pub(crate) fn result_address_attributes(&self, ty: Ty) -> Vec<Attribute> {
        let bytes = self.llvm.bytes_type(self.unit.layout(ty).size).as_any_type_enum();
        let mut attributes = self.owned_memory_attributes(ty);
        attributes.push(self.llvm.context.create_type_attribute(kind("sret"), bytes));
        if self.unit.opt_level > 0 {
            attributes.extend(self.flags([Some("writable"), Some("dead_on_unwind")]));
        }
        attributes
    }

    fn flags<const N: usize>(&self, names: [Option<&str>; N]) -> Vec<Attribute> {
        names.into_iter().flatten().map(|name| self.numbered(name, 0)).collect()
    }

    fn numbered(&self, name: &str, value: u64) -> Attribute {
        self.llvm.context.create_enum_attribute(kind(name), value)
    }

    fn range(&self, scalar: Scalar) -> Attribute {
        let words = |bound: u128| [bound as u64, (bound >> 64) as u64];
        let (first, end) =
            (words(scalar.first), words(scalar.last.wrapping_add(1) & scalar.mask()));
        let (context, bits) = (self.llvm.context.as_ctx_ref(), 8 * scalar.size as u32);
        // SAFETY: each bound has two words, which is enough for any integer.
        unsafe {
            let (first, end) = (first.as_ptr(), end.as_ptr());
            Attribute::new(LLVMCreateConstantRangeAttribute(
                context,
                kind("range"),
                bits,
                first,
                end,
            ))
        }
    }
}

fn kind(name: &str) -> u32 {
    Attribute::get_named_enum_kind_id(name)
}
