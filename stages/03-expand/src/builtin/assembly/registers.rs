//! The registers of x86-64 that an operand can ask for, by class or by name.

use base::{Diagnostic, Span, Symbol};

use crate::errors::assembly as errors;

#[derive(Clone, Copy)]
pub(super) struct Register {
    class: Class,
    /// If the operand has chosen one: LLVM's name for it, and for the whole that it is a part of.
    names: Option<(Symbol, Symbol)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Class {
    /// `reg`: any that is for general use.
    General,
    /// `reg_abcd`: one of the four whose second byte has a name.
    Abcd,
    /// `reg_byte`
    Byte,
    /// A vector of 16 bytes. It is the low half of a `Ymm`, which is the low half of a `Zmm`.
    Xmm,
    Ymm,
    Zmm,
    /// `kreg`, which has a bit for each lane of a vector.
    Mask,
    /// No value of Rust's goes in one of these.
    OnlyClobber,
}

/// LLVM's name for each, its other names, and that of its low byte. LLVM keeps `rbx`, `rbp` and `rsp`.
#[rustfmt::skip]
const GENERAL: [(&str, [&str; 2], &str); 13] = [
    ("ax", ["eax", "rax"], "al"), ("cx", ["ecx", "rcx"], "cl"), ("dx", ["edx", "rdx"], "dl"),
    ("si", ["esi", "rsi"], "sil"), ("di", ["edi", "rdi"], "dil"), ("r8", ["r8w", "r8d"], "r8b"),
    ("r9", ["r9w", "r9d"], "r9b"), ("r10", ["r10w", "r10d"], "r10b"),
    ("r11", ["r11w", "r11d"], "r11b"), ("r12", ["r12w", "r12d"], "r12b"),
    ("r13", ["r13w", "r13d"], "r13b"), ("r14", ["r14w", "r14d"], "r14b"),
    ("r15", ["r15w", "r15d"], "r15b"),
];

impl Register {
    pub fn of_class(name: &str, at: Span) -> Result<Register, Diagnostic> {
        let class = match name {
            "reg" => Class::General,
            "reg_abcd" => Class::Abcd,
            "reg_byte" => Class::Byte,
            "xmm_reg" => Class::Xmm,
            "ymm_reg" => Class::Ymm,
            "zmm_reg" => Class::Zmm,
            "kreg" => Class::Mask,
            "kreg0" | "mmx_reg" | "tmm_reg" | "x87_reg" => Class::OnlyClobber,
            _ => return Err(errors::no_such_register(name, at)),
        };
        Ok(Register { class, names: None })
    }

    pub fn named(name: &str, at: Span) -> Result<Register, Diagnostic> {
        let chosen = |class, part: &str, whole: &str| Register {
            class,
            names: Some((Symbol::new(part), Symbol::new(whole))),
        };
        for (whole, aliases, byte) in GENERAL {
            if whole == name || aliases.contains(&name) {
                return Ok(chosen(Class::General, whole, whole));
            }
            if byte == name {
                return Ok(chosen(Class::Byte, byte, whole));
            }
        }
        if name == "bl" {
            return Ok(chosen(Class::Byte, name, "bx"));
        }
        let (class, whole) = numbered(name).ok_or_else(|| errors::no_such_register(name, at))?;
        Ok(chosen(class, &whole, &whole))
    }

    /// The whole register, if the operand has chosen one.
    pub fn whole(self) -> Option<Symbol> {
        self.names.map(|(_, whole)| whole)
    }

    pub fn is_general(self) -> bool {
        matches!(self.class, Class::General | Class::Abcd | Class::Byte)
    }

    pub fn is_only_a_clobber(self) -> bool {
        self.class == Class::OnlyClobber
    }

    /// What the processor needs in order to have it.
    pub fn feature(self) -> Option<&'static str> {
        match self.class {
            Class::General | Class::Abcd | Class::Byte | Class::Xmm | Class::OnlyClobber => None,
            Class::Ymm => Some("avx"),
            Class::Zmm | Class::Mask => Some("avx512f"),
        }
    }

    /// The library's trait for the types that fit in it.
    pub fn bound(self) -> &'static str {
        self.facts().0
    }

    /// The type of an output that nobody reads.
    pub fn scratch_type(self) -> &'static str {
        self.facts().1
    }

    pub fn constraint(self) -> String {
        match self.names {
            Some((name, _)) => format!("{{{name}}}"),
            None => self.facts().2.to_owned(),
        }
    }

    fn facts(self) -> (&'static str, &'static str, &'static str) {
        match self.class {
            Class::General => ("FitsInRegister", "usize", "r"),
            Class::Abcd => ("FitsInRegister", "usize", "Q"),
            Class::Byte => ("FitsInByteRegister", "u8", "q"),
            Class::Xmm => ("FitsInXmm", "f32", "x"),
            Class::Ymm => ("FitsInYmm", "f32", "x"),
            Class::Zmm => ("FitsInZmm", "f32", "v"),
            Class::Mask => ("FitsInMask", "u16", "^Yk"),
            Class::OnlyClobber => base::bug!("a clobber should be no operand by now"),
        }
    }

    /// What follows the operand's number for LLVM, given what follows the `:` in `{0:e}`.
    pub fn llvm_modifier(self, written: &str) -> Option<&'static str> {
        use Class::*;
        match (self.class, written) {
            _ if self.names.is_some() => None,
            (Byte | Mask, "") => Some(""),
            (Abcd, "h") => Some(":h"),
            (General | Abcd, "" | "r") => Some(":q"),
            (General | Abcd, "e") => Some(":k"),
            (General | Abcd, "x") => Some(":w"),
            (General | Abcd, "l") => Some(":b"),
            (Xmm, "") | (Xmm | Ymm | Zmm, "x") => Some(":x"),
            (Ymm, "") | (Xmm | Ymm | Zmm, "y") => Some(":t"),
            (Zmm, "") | (Xmm | Ymm | Zmm, "z") => Some(":g"),
            _ => None,
        }
    }
}

/// The class of a register such as `ymm3`, and LLVM's name for it. A vector's is that of its `xmm`.
fn numbered(name: &str) -> Option<(Class, String)> {
    let family = name.trim_end_matches(|it: char| it.is_ascii_digit() || "()".contains(it));
    let is_name = |number: &u32| match family {
        "st" => name == format!("st({number})") || (name == "st" && *number == 0),
        _ => name == format!("{family}{number}"),
    };
    let number = (0..32).find(is_name)?;
    let vector = format!("xmm{number}");
    Some(match (family, number) {
        ("xmm", 0..16) => (Class::Xmm, vector),
        ("ymm", 0..16) => (Class::Ymm, vector),
        ("xmm" | "ymm" | "zmm", _) => (Class::Zmm, vector),
        ("k", 1..8) => (Class::Mask, name.to_owned()),
        ("st", 0) => (Class::OnlyClobber, family.to_owned()),
        ("k" | "mm" | "st" | "tmm", 0..8) => (Class::OnlyClobber, name.to_owned()),
        _ => return None,
    })
}

/// What a C function may change, by LLVM's names.
pub(super) fn changed_by_a_call() -> Vec<String> {
    let general = ["ax", "cx", "dx", "si", "di", "r8", "r9", "r10", "r11", "st"].map(str::to_owned);
    let vectors = (0..32).map(|number| format!("xmm{number}"));
    let masks = (0..8).flat_map(|number| [format!("k{number}"), format!("mm{number}")]);
    let floats = (1..8).map(|number| format!("st({number})"));
    general.into_iter().chain(vectors).chain(masks).chain(floats).collect()
}
