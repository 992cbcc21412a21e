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

use base::Arch;
use base::target::ISIZE_MAX;
use hir::{Features, Hook, Inline};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::AsContextRef;
use inkwell::llvm_sys::core::LLVMCreateConstantRangeAttribute;
use inkwell::types::AnyType;
use mir::unit::{CodegenUnit, Function, Linkage, Sharing};
use types::fn_abi::{Extension, Register};
use types::layout::{Scalar, ScalarKind};
use types::{Ty, TyKind};

use super::Translator;

impl Translator<'_, '_> {
    pub(super) fn function_attributes(&self, function: &Function) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        let was_never_called = function.counts.as_ref().is_some_and(|counts| counts[0] == 0);
        if function.cold || was_never_called {
            attributes.push(self.flag("cold"));
        }
        if self.unit.layout(function.sig.output).uninhabited {
            attributes.push(self.flag("noreturn"));
        }
        if !function.unwinds {
            attributes.push(self.flag("nounwind"));
        }
        match function.inline {
            Some(Inline::Hint) => attributes.push(self.flag("inlinehint")),
            Some(Inline::Always) => attributes.push(self.flag("alwaysinline")),
            Some(Inline::Never) => attributes.push(self.flag("noinline")),
            None => {}
        }
        if function.definition.is_some() {
            // A huge frame touches each page in turn, so it cannot jump over the stack's end.
            attributes.push(self.llvm.context.create_string_attribute("probe-stack", "inline-asm"));
            attributes.extend(self.frame_pointer_attribute());
        }
        if !function.features.is_empty() {
            attributes.push(self.features_attribute(function.features));
        }
        attributes
    }

    /// On Arm, a function that calls another is expected to link its frame to its caller's.
    fn frame_pointer_attribute(&self) -> Option<Attribute> {
        let keepers = match self.unit.target.arch {
            Arch::X86_64 => return None,
            Arch::AArch64 => "non-leaf",
        };
        Some(self.llvm.context.create_string_attribute("frame-pointer", keepers))
    }

    /// It replaces those of the whole unit, and so repeats them.
    fn features_attribute(&self, features: Features) -> Attribute {
        let CodegenUnit { target, processor, .. } = self.unit;
        let mut processor = processor.clone();
        processor.features.extend(features.names(target).map(|name| format!("+{name}")));
        let (_, list) = crate::machine::cpu_and_features(target, &processor);
        self.llvm.context.create_string_attribute("target-features", &list)
    }

    /// LLVM removes an allocation that nothing reads, if it is told which functions are the heap's.
    pub(super) fn allocator_attributes(
        &self,
        function: &Function,
    ) -> Vec<(AttributeLoc, Attribute)> {
        // The bits of LLVM's `allockind`.
        const ALLOC: u64 = 1;
        const REALLOC: u64 = 2;
        const FREE: u64 = 4;
        const UNINITIALIZED: u64 = 8;
        const ZEROED: u64 = 16;

        let is_in_sight = matches!(function.definition, Some((Linkage::External, _)));
        let (kind, size) = match Hook::with_symbol(function.symbol) {
            _ if is_in_sight || self.unit.opt_level == 0 => return Vec::new(),
            None | Some(Hook::PanicHandler) => return Vec::new(),
            Some(Hook::Alloc) => (ALLOC | UNINITIALIZED, Some(0)),
            Some(Hook::AllocZeroed) => (ALLOC | ZEROED, Some(0)),
            Some(Hook::Realloc) => (REALLOC, Some(3)),
            Some(Hook::Dealloc) => (FREE, None),
        };

        let family = self.llvm.context.create_string_attribute("alloc-family", "__rust_alloc");
        let whole = AttributeLoc::Function;
        let mut attributes = vec![(whole, family), (whole, self.numbered("allockind", kind))];
        if kind & ALLOC == 0 {
            attributes.push((AttributeLoc::Param(0), self.flag("allocptr")));
        }
        if let Some(parameter) = size {
            // The low half would name a second parameter, to multiply by.
            let only_this = parameter << 32 | u64::from(u32::MAX);
            attributes.push((whole, self.numbered("allocsize", only_this)));
            attributes.push((AttributeLoc::Return, self.flag("noalias")));
        }
        attributes
    }

    /// For one of the registers of a value of type `ty`.
    pub(super) fn register_attributes(&self, ty: Ty, register: Register) -> Vec<Attribute> {
        let scalar = register.scalar;
        let mut attributes = Vec::new();
        match register.extension {
            Some(Extension::Zeros) => attributes.push(self.flag("zeroext")),
            Some(Extension::Sign) => attributes.push(self.flag("signext")),
            None => {}
        }
        if scalar.kind == ScalarKind::Pointer && scalar.is_never_zero() {
            attributes.push(self.flag("nonnull"));
        }
        if self.unit.opt_level == 0 {
            return attributes;
        }

        // The other half of a `None::<u32>` holds nothing at all, and so may a `MaybeUninit`.
        let is_restricted = scalar.spare_values() > 0;
        let is_whole = ty.is_scalar() || ty.pointee().is_some();
        if is_restricted || is_whole {
            attributes.push(self.flag("noundef"));
        }
        if is_restricted && scalar.kind != ScalarKind::Pointer && !scalar.is_bool() {
            attributes.push(self.range(scalar));
        }
        attributes
    }

    /// For the address in a parameter, if that is a reference.
    pub(super) fn reference_attributes(&self, ty: Ty) -> Vec<Attribute> {
        let Some(reference) = self.unit.references.get(&ty) else { return Vec::new() };
        let mut attributes = match reference.sharing {
            Sharing::Frozen => vec![self.flag("noalias"), self.flag("readonly")],
            Sharing::Unique => vec![self.flag("noalias")],
            Sharing::Open => Vec::new(),
        };
        attributes.push(self.numbered("align", reference.align));
        if reference.sharing != Sharing::Open && reference.size > 0 {
            attributes.push(self.numbered("dereferenceable", reference.size));
        }
        attributes
    }

    /// For the length in a parameter, if that is a reference to a slice or a `str`. No value takes
    /// more than `isize::MAX` bytes, so adding to an index cannot wrap around.
    pub(super) fn length_attributes(&self, ty: Ty) -> Vec<Attribute> {
        match self.element_size(ty) {
            None | Some(0) => Vec::new(),
            Some(size) => {
                vec![self.range(Scalar { last: (ISIZE_MAX / size).into(), ..Scalar::pointer() })]
            }
        }
    }

    fn element_size(&self, reference: Ty) -> Option<u64> {
        if !self.unit.references.contains_key(&reference) {
            return None;
        }
        let pointee = reference.pointee()?.kind();
        if let TyKind::Slice(element) = pointee {
            return Some(self.unit.layouts.get(&element)?.size);
        }
        (pointee == TyKind::Str).then_some(1)
    }

    /// For the address of a value that has been moved to the callee.
    pub(super) fn owned_memory_attributes(&self, ty: Ty) -> Vec<Attribute> {
        let layout = self.unit.layout(ty);
        let mut attributes = vec![self.flag("noalias")];
        if self.unit.opt_level > 0 && layout.size > 0 {
            attributes.push(self.numbered("dereferenceable", layout.size));
            attributes.push(self.numbered("align", layout.align));
        }
        attributes
    }

    /// The IR passes an address. `byval` has LLVM copy what is there, and pass the copy itself.
    pub(super) fn stack_copy_attributes(&self, ty: Ty) -> Vec<Attribute> {
        let layout = self.unit.layout(ty);
        let bytes = self.llvm.bytes_type(layout.size).as_any_type_enum();
        let by_value = self.llvm.context.create_type_attribute(kind("byval"), bytes);
        vec![by_value, self.numbered("align", layout.align)]
    }

    /// With these, LLVM can build a result where the caller wants it, and save a copy.
    pub(super) fn result_address_attributes(&self, ty: Ty) -> Vec<Attribute> {
        let bytes = self.llvm.bytes_type(self.unit.layout(ty).size).as_any_type_enum();
        let mut attributes = self.owned_memory_attributes(ty);
        attributes.push(self.llvm.context.create_type_attribute(kind("sret"), bytes));
        if self.unit.opt_level > 0 {
            attributes.extend([self.flag("writable"), self.flag("dead_on_unwind")]);
        }
        attributes
    }

    fn flag(&self, name: &str) -> Attribute {
        self.numbered(name, 0)
    }

    fn numbered(&self, name: &str, value: u64) -> Attribute {
        self.llvm.context.create_enum_attribute(kind(name), value)
    }

    fn range(&self, scalar: Scalar) -> Attribute {
        let words = |bound: u128| [bound as u64, (bound >> 64) as u64];
        let first = words(scalar.first);
        let end = words(scalar.last.wrapping_add(1) & scalar.mask());
        let context = self.llvm.context.as_ctx_ref();
        let bits = 8 * scalar.size as u32;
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
