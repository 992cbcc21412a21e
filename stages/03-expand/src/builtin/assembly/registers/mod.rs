//! The registers that an operand can ask for, by class or by name. Each processor has its own.

mod aarch64;
mod x86_64;

use base::{Arch, Diagnostic, Span, Symbol};

use crate::errors::assembly as errors;

/// All that `asm!` knows of one kind of processor.
pub(super) struct Registers {
    class_named: fn(&str) -> Option<&'static Class>,
    register_named: fn(&str) -> Option<Register>,
    /// What `clobber_abi` can name, with spaces between them.
    pub conventions: &'static str,
    /// What a C function may change, by LLVM's names.
    pub changed_by_a_call: fn() -> Vec<String>,
    /// What instructions may change, unless they have `preserves_flags`.
    pub flags: &'static [&'static str],
    pub has_att_syntax: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Register {
    class: &'static Class,
    /// If the operand has chosen one: LLVM's name for it, and for the whole that it is a part of.
    names: Option<(Symbol, Symbol)>,
}

/// Some registers, of which any will do.
struct Class {
    is_general: bool,
    /// The library's trait for the types that fit in it. `None` if no value of Rust's does.
    bound: Option<&'static str>,
    /// The type of an output that nobody reads.
    scratch_type: &'static str,
    /// LLVM's name for the class.
    constraint: &'static str,
    /// What the processor needs in order to have it.
    feature: Option<&'static str>,
    /// What may follow the `:` in `{0:e}`, each with what then follows the number for LLVM.
    modifiers: &'static [(&'static str, &'static str)],
}

/// What the classes for integers and pointers start from.
const WORD: Class = Class {
    is_general: true,
    bound: Some("FitsInRegister"),
    scratch_type: "usize",
    constraint: "r",
    feature: None,
    modifiers: &[("", "")],
};
const ONLY_CLOBBER: Class = Class { is_general: false, bound: None, modifiers: &[], ..WORD };

impl Registers {
    pub fn of(arch: Arch) -> &'static Registers {
        match arch {
            Arch::X86_64 => &x86_64::REGISTERS,
            Arch::AArch64 => &aarch64::REGISTERS,
        }
    }

    pub fn of_class(&self, name: &str, at: Span) -> Result<Register, Diagnostic> {
        let class = (self.class_named)(name).ok_or_else(|| errors::no_such_register(name, at))?;
        Ok(Register { class, names: None })
    }

    pub fn named(&self, name: &str, at: Span) -> Result<Register, Diagnostic> {
        (self.register_named)(name).ok_or_else(|| errors::no_such_register(name, at))
    }
}

impl Register {
    fn chosen(class: &'static Class, part: &str, whole: &str) -> Register {
        Register { class, names: Some((Symbol::new(part), Symbol::new(whole))) }
    }

    /// The whole register, if the operand has chosen one.
    pub fn whole(self) -> Option<Symbol> {
        self.names.map(|(_, whole)| whole)
    }

    pub fn is_general(self) -> bool {
        self.class.is_general
    }

    pub fn is_only_a_clobber(self) -> bool {
        self.class.bound.is_none()
    }

    pub fn feature(self) -> Option<&'static str> {
        self.class.feature
    }

    pub fn bound(self) -> &'static str {
        self.class.bound.expect("a clobber is no operand by now")
    }

    pub fn scratch_type(self) -> &'static str {
        self.class.scratch_type
    }

    pub fn constraint(self) -> String {
        match self.names {
            Some((name, _)) => format!("{{{name}}}"),
            None => self.class.constraint.to_owned(),
        }
    }

    /// `None` if that cannot be written. A register that has been chosen is named outright.
    pub fn llvm_modifier(self, written: &str) -> Option<&'static str> {
        if self.names.is_some() {
            return None;
        }
        let known = self.class.modifiers.iter().find(|(ours, _)| *ours == written);
        known.map(|&(_, theirs)| theirs)
    }
}
