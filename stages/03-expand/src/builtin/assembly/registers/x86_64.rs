//! The registers of x86-64.

use super::{Class, ONLY_CLOBBER, Register, Registers, WORD};

pub(super) const REGISTERS: Registers = Registers {
    class_named,
    register_named,
    // On Linux most are the convention of C. The others let a function change no more than that does.
    conventions: "C C-unwind efiapi system system-unwind sysv64 sysv64-unwind win64 win64-unwind",
    changed_by_a_call,
    flags: &["dirflag", "fpsr", "flags"],
    has_att_syntax: true,
};

/// Any that is for general use.
const ANY: Class =
    Class { modifiers: &[("", ":q"), ("r", ":q"), ("e", ":k"), ("x", ":w"), ("l", ":b")], ..WORD };
/// One of the four whose second byte has a name.
const ABCD: Class = Class {
    constraint: "Q",
    modifiers: &[("", ":q"), ("r", ":q"), ("e", ":k"), ("x", ":w"), ("l", ":b"), ("h", ":h")],
    ..WORD
};
const BYTE: Class =
    Class { bound: Some("FitsInByteRegister"), scratch_type: "u8", constraint: "q", ..WORD };

/// A vector of 16 bytes. It is the low half of a `YMM`, which is the low half of a `ZMM`.
const XMM: Class = Class {
    is_general: false,
    bound: Some("FitsInXmm"),
    scratch_type: "f32",
    constraint: "x",
    feature: None,
    modifiers: &[("", ":x"), ("x", ":x"), ("y", ":t"), ("z", ":g")],
};
const YMM: Class = Class {
    bound: Some("FitsInYmm"),
    feature: Some("avx"),
    modifiers: &[("", ":t"), ("x", ":x"), ("y", ":t"), ("z", ":g")],
    ..XMM
};
const ZMM: Class = Class {
    bound: Some("FitsInZmm"),
    constraint: "v",
    feature: Some("avx512f"),
    modifiers: &[("", ":g"), ("x", ":x"), ("y", ":t"), ("z", ":g")],
    ..XMM
};
/// It has a bit for each lane of a vector.
const MASK: Class = Class {
    is_general: false,
    bound: Some("FitsInMask"),
    scratch_type: "u16",
    constraint: "^Yk",
    feature: Some("avx512f"),
    modifiers: &[("", "")],
};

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

fn class_named(name: &str) -> Option<&'static Class> {
    Some(match name {
        "reg" => &ANY,
        "reg_abcd" => &ABCD,
        "reg_byte" => &BYTE,
        "xmm_reg" => &XMM,
        "ymm_reg" => &YMM,
        "zmm_reg" => &ZMM,
        "kreg" => &MASK,
        "kreg0" | "mmx_reg" | "tmm_reg" | "x87_reg" => &ONLY_CLOBBER,
        _ => return None,
    })
}

fn register_named(name: &str) -> Option<Register> {
    for (whole, aliases, byte) in GENERAL {
        if whole == name || aliases.contains(&name) {
            return Some(Register::chosen(&ANY, whole, whole));
        }
        if byte == name {
            return Some(Register::chosen(&BYTE, byte, whole));
        }
    }
    if name == "bl" {
        return Some(Register::chosen(&BYTE, name, "bx"));
    }
    let (class, whole) = numbered(name)?;
    Some(Register::chosen(class, &whole, &whole))
}

/// The class of a register such as `ymm3`, and LLVM's name for it. A vector's is that of its `xmm`.
fn numbered(name: &str) -> Option<(&'static Class, String)> {
    let family = name.trim_end_matches(|it: char| it.is_ascii_digit() || "()".contains(it));
    let is_name = |number: &u32| match family {
        "st" => name == format!("st({number})") || (name == "st" && *number == 0),
        _ => name == format!("{family}{number}"),
    };
    let number = (0..32).find(is_name)?;
    let vector = format!("xmm{number}");
    Some(match (family, number) {
        ("xmm", 0..16) => (&XMM, vector),
        ("ymm", 0..16) => (&YMM, vector),
        ("xmm" | "ymm" | "zmm", _) => (&ZMM, vector),
        ("k", 1..8) => (&MASK, name.to_owned()),
        ("st", 0) => (&ONLY_CLOBBER, family.to_owned()),
        ("k" | "mm" | "st" | "tmm", 0..8) => (&ONLY_CLOBBER, name.to_owned()),
        _ => return None,
    })
}

fn changed_by_a_call() -> Vec<String> {
    let general = ["ax", "cx", "dx", "si", "di", "r8", "r9", "r10", "r11", "st"].map(str::to_owned);
    let vectors = (0..32).map(|number| format!("xmm{number}"));
    let masks = (0..8).flat_map(|number| [format!("k{number}"), format!("mm{number}")]);
    let floats = (1..8).map(|number| format!("st({number})"));
    general.into_iter().chain(vectors).chain(masks).chain(floats).collect()
}
