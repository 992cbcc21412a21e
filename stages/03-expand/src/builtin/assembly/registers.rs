//! The registers of x86-64 that an operand can ask for, by class or by name.

use base::{Diagnostic, Span};

use crate::errors::assembly as errors;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Register {
    /// `reg`: any that is for general use.
    General,
    /// `reg_abcd`: one of the four whose second byte has a name.
    Abcd,
    /// `reg_byte`
    Byte,
    /// `"eax"`, by LLVM's name for it.
    Named(&'static str),
    /// `"al"`, and the whole that it is a part of.
    NamedByte(&'static str, &'static str),
}

/// LLVM's name for each, its other names, and those of its bytes. LLVM keeps `rbx`, `rbp` and `rsp`.
#[rustfmt::skip]
const NAMED: [(&str, [&str; 2], &[&str]); 13] = [
    ("ax", ["eax", "rax"], &["al"]), ("cx", ["ecx", "rcx"], &["cl"]),
    ("dx", ["edx", "rdx"], &["dl"]), ("si", ["esi", "rsi"], &["sil"]),
    ("di", ["edi", "rdi"], &["dil"]), ("r8", ["r8w", "r8d"], &["r8b"]),
    ("r9", ["r9w", "r9d"], &["r9b"]), ("r10", ["r10w", "r10d"], &["r10b"]),
    ("r11", ["r11w", "r11d"], &["r11b"]), ("r12", ["r12w", "r12d"], &["r12b"]),
    ("r13", ["r13w", "r13d"], &["r13b"]), ("r14", ["r14w", "r14d"], &["r14b"]),
    ("r15", ["r15w", "r15d"], &["r15b"]),
];

/// How the names of the classes and registers that are not built start.
const OTHERS: [&str; 13] =
    ["xmm", "ymm", "zmm", "tmm", "mm", "k", "st", "x87", "ah", "bh", "ch", "dh", "bl"];

impl Register {
    pub fn of_class(name: &str, at: Span) -> Result<Register, Diagnostic> {
        match name {
            "reg" => Ok(Register::General),
            "reg_abcd" => Ok(Register::Abcd),
            "reg_byte" => Ok(Register::Byte),
            _ => Err(refusal(name, at)),
        }
    }

    pub fn named(name: &str, at: Span) -> Result<Register, Diagnostic> {
        for (whole, aliases, bytes) in NAMED {
            if whole == name || aliases.contains(&name) {
                return Ok(Register::Named(whole));
            }
            if let Some(byte) = bytes.iter().find(|&&byte| byte == name) {
                return Ok(Register::NamedByte(byte, whole));
            }
        }
        Err(refusal(name, at))
    }

    /// The whole register, if the operand has chosen one.
    pub fn whole(self) -> Option<&'static str> {
        match self {
            Register::Named(whole) | Register::NamedByte(_, whole) => Some(whole),
            Register::General | Register::Abcd | Register::Byte => None,
        }
    }

    fn is_byte(self) -> bool {
        matches!(self, Register::Byte | Register::NamedByte(..))
    }

    /// The library's trait for the types that fit in it.
    pub fn bound(self) -> &'static str {
        if self.is_byte() { "FitsInByteRegister" } else { "FitsInRegister" }
    }

    /// The type of an output that nobody reads.
    pub fn scratch_type(self) -> &'static str {
        if self.is_byte() { "$crate::primitive::u8" } else { "$crate::primitive::usize" }
    }

    pub fn constraint(self) -> String {
        match self {
            Register::General => "r".to_owned(),
            Register::Abcd => "Q".to_owned(),
            Register::Byte => "q".to_owned(),
            Register::Named(name) | Register::NamedByte(name, _) => format!("{{{name}}}"),
        }
    }

    /// What follows the operand's number for LLVM, given what follows the `:` in `{0:e}`.
    pub fn llvm_modifier(self, written: &str) -> Option<&'static str> {
        match (self, written) {
            (Register::Byte, "") => Some(""),
            (Register::Abcd, "h") => Some(":h"),
            (Register::General | Register::Abcd, "" | "r") => Some(":q"),
            (Register::General | Register::Abcd, "e") => Some(":k"),
            (Register::General | Register::Abcd, "x") => Some(":w"),
            (Register::General | Register::Abcd, "l") => Some(":b"),
            _ => None,
        }
    }
}

fn refusal(name: &str, at: Span) -> Diagnostic {
    if OTHERS.iter().any(|start| name.starts_with(start)) {
        errors::unsupported(&format!("the register `{name}`"), at)
    } else {
        errors::no_such_register(name, at)
    }
}

/// What a C function may change, by LLVM's names.
pub(super) fn changed_by_a_call() -> Vec<String> {
    let general = ["ax", "cx", "dx", "si", "di", "r8", "r9", "r10", "r11", "st"].map(str::to_owned);
    let vectors = (0..32).map(|number| format!("xmm{number}"));
    let masks = (0..8).flat_map(|number| [format!("k{number}"), format!("mm{number}")]);
    let floats = (1..8).map(|number| format!("st({number})"));
    general.into_iter().chain(vectors).chain(masks).chain(floats).collect()
}
