//! Spells a [`Signature`] so that Cranelift puts each value where C and LLVM would.
//!
//! Cranelift hands out registers from left to right, and then places on the stack. Each machine has
//! more rules than that. On Arm, a register that a `u128` could not use stays empty. On x86-64 it goes
//! to a later parameter, and a value that is aligned to 16 bytes is so aligned on the stack too. So
//! there the parameters are sorted here:
//!
//! ```text
//! f(a, b, c, d, e, wide: u128, last)     =>     f(a, b, c, d, e, last, wide.low, wide.high)
//! ```

use base::Arch;
use base::target::POINTER_SIZE;
use codegen::builder::{Parameter, Role, Signature, Type};
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{self, AbiParam, ArgumentPurpose};
use cranelift_codegen::isa::CallConv;
use mir::unit::CodegenUnit;
use types::fn_abi::Extension;

use super::arithmetic::WIDE;
use super::memory::STACK_ALIGN;
use super::operands::{POINTER, clif_type};

// How many registers x86-64 has for each purpose.
const FOR_INTEGERS: usize = 6;
const FOR_FLOATS: usize = 8;
const FOR_RESULTS: usize = 3;

const FOR_INTEGERS_ON_ARM: usize = 8;

/// What each of Cranelift's parameters or results holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Part {
    /// The value at this position in `codegen`'s signature.
    Whole(usize),
    Low(usize),
    High(usize),
    /// Nothing. It only takes up a register or a place on the stack.
    Filling,
    /// The address of memory for the results, if there are too few registers for them.
    ResultMemory,
}

#[derive(Default)]
pub(super) struct Convention {
    pub(super) parameters: Vec<(Part, AbiParam)>,
    pub(super) results: Vec<(Part, AbiParam)>,
    /// A parameter wants more alignment than the stack has.
    pub(super) is_impossible: bool,
}

impl Convention {
    pub(super) fn of(unit: &CodegenUnit, signature: &Signature) -> Convention {
        let results = signature.results.iter().enumerate();
        let results = results.flat_map(|(position, &result)| in_words(position, result)).collect();
        let mut convention = Convention { results, ..Convention::default() };

        match unit.target.arch {
            Arch::X86_64 => convention.sort_for_x86(unit, signature),
            Arch::AArch64 => convention.fill_for_arm(signature),
        }
        convention
    }

    pub(super) fn signature(&self) -> ir::Signature {
        ir::Signature {
            params: self.parameters.iter().map(|&(_, parameter)| parameter).collect(),
            returns: self.results.iter().map(|&(_, result)| result).collect(),
            call_conv: CallConv::SystemV,
        }
    }

    pub(super) fn returns_in_memory(&self) -> bool {
        self.parameters.first().is_some_and(|&(part, _)| part == Part::ResultMemory)
    }

    fn fill_for_arm(&mut self, signature: &Signature) {
        let mut integers = 0_usize;
        for (position, &parameter) in signature.parameters.iter().enumerate() {
            let is_integer = matches!(parameter.ty, Type::Int(_) | Type::Pointer);
            if parameter.ty == WIDE {
                if integers == FOR_INTEGERS_ON_ARM - 1 {
                    self.parameters.push(filling());
                }
                integers = integers.next_multiple_of(2) + 2;
            } else if is_integer && !matches!(parameter.role, Role::ResultAddress(_)) {
                // The address of the result has a register of its own.
                integers += 1;
            }
            self.parameters.push(whole(position, parameter));
        }
    }

    fn sort_for_x86(&mut self, unit: &CodegenUnit, signature: &Signature) {
        // `(u128, u128)`
        if self.results.len() > FOR_RESULTS {
            self.results.clear();
            let address = AbiParam::special(POINTER, ArgumentPurpose::StructReturn);
            self.parameters.push((Part::ResultMemory, address));
        }

        let mut stack = Stack::default();
        let mut integers = self.parameters.len();
        let mut floats = 0;
        for (position, &parameter) in signature.parameters.iter().enumerate() {
            if let Role::StackCopy(ty) = parameter.role {
                let layout = unit.layout(ty);
                let size = layout.size.next_multiple_of(POINTER_SIZE);
                let copy = AbiParam::special(POINTER, ArgumentPurpose::StructArgument(size as u32));
                stack.push(vec![(Part::Whole(position), copy)], size, layout.align);
                self.is_impossible |= layout.align > STACK_ALIGN;
                continue;
            }

            let words = in_words(position, parameter);
            let (used, most) = match parameter.ty {
                Type::Float(_) | Type::Vector(_) => (&mut floats, FOR_FLOATS),
                Type::Int(_) | Type::Pointer => (&mut integers, FOR_INTEGERS),
            };
            if *used + words.len() <= most {
                *used += words.len();
                self.parameters.extend(words);
            } else {
                let size = parameter.ty.size().max(POINTER_SIZE);
                stack.push(words, size, size);
            }
        }

        // Cranelift would put an integer in any register that is left.
        if !stack.parameters.is_empty() {
            self.parameters.extend((integers..FOR_INTEGERS).map(|_| filling()));
            self.parameters.extend(stack.parameters);
        }
    }
}

/// The parameters that go on the stack, so far.
#[derive(Default)]
struct Stack {
    parameters: Vec<(Part, AbiParam)>,
    size: u64,
}

impl Stack {
    fn push(&mut self, parts: Vec<(Part, AbiParam)>, size: u64, align: u64) {
        if !self.size.is_multiple_of(align.min(STACK_ALIGN)) {
            self.parameters.push(filling());
            self.size += POINTER_SIZE;
        }
        self.parameters.extend(parts);
        self.size += size;
    }
}

fn filling() -> (Part, AbiParam) {
    (Part::Filling, AbiParam::new(I64))
}

/// One part, or two for a `u128`.
fn in_words(position: usize, parameter: Parameter) -> Vec<(Part, AbiParam)> {
    if parameter.ty == WIDE {
        [Part::Low(position), Part::High(position)].map(|half| (half, AbiParam::new(I64))).into()
    } else {
        vec![whole(position, parameter)]
    }
}

fn whole(position: usize, parameter: Parameter) -> (Part, AbiParam) {
    let mut spelled = AbiParam::new(clif_type(parameter.ty));
    if let Role::ResultAddress(_) = parameter.role {
        spelled.purpose = ArgumentPurpose::StructReturn;
    }
    spelled.extension = match parameter.extension() {
        Some(Extension::Zeros) => ir::ArgumentExtension::Uext,
        Some(Extension::Sign) => ir::ArgumentExtension::Sext,
        None => ir::ArgumentExtension::None,
    };
    (Part::Whole(position), spelled)
}
