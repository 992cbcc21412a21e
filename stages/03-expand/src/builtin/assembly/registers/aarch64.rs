//! The registers of Arm.
//!
//! ```text
//! x3 w3                 one for integers, as 64 bits and as its low 32
//! v3 q3 d3 s3 h3 b3     one for floats and vectors, as lanes and then as 128 bits down to 8
//! ```

use super::{Class, ONLY_CLOBBER, Register, Registers, WORD};

pub(super) const REGISTERS: Registers = Registers {
    class_named,
    register_named,
    conventions: "C C-unwind efiapi system system-unwind",
    changed_by_a_call,
    flags: &["cc"],
    has_att_syntax: false,
};

/// Any that is for general use.
const ANY: Class = Class { modifiers: &[("", ":x"), ("x", ":x"), ("w", ":w")], ..WORD };

#[rustfmt::skip]
const VECTOR: Class = Class {
    is_general: false,
    bound: Some("FitsInVectorRegister"),
    scratch_type: "f64",
    constraint: "w",
    feature: None,
    modifiers: &[("", ""), ("v", ""), ("q", ":q"), ("d", ":d"), ("s", ":s"), ("h", ":h"), ("b", ":b")],
};
/// Some instructions have only four bits for the number of a register.
const LOW_VECTOR: Class = Class { constraint: "x", ..VECTOR };

/// It holds the address to return to, and LLVM knows it by this name only.
const LINK_REGISTER: &str = "lr";

fn class_named(name: &str) -> Option<&'static Class> {
    Some(match name {
        "reg" => &ANY,
        "vreg" => &VECTOR,
        "vreg_low16" => &LOW_VECTOR,
        "preg" => &ONLY_CLOBBER,
        _ => return None,
    })
}

fn register_named(name: &str) -> Option<Register> {
    let (class, whole) = match name {
        "x30" | "w30" | "lr" | "wlr" => (&ANY, LINK_REGISTER.to_owned()),
        "ffr" => (&ONLY_CLOBBER, name.to_owned()),
        _ => numbered(name)?,
    };
    Some(Register::chosen(class, &whole, &whole))
}

/// The class of a register such as `w3`, and the name of the whole that it is a part of.
fn numbered(name: &str) -> Option<(&'static Class, String)> {
    let (letter, digits) = name.split_at_checked(1)?;
    let number = (0..32).find(|number| number.to_string() == digits)?;
    Some(match (letter, number) {
        // LLVM keeps `x19`, and `x29` points to the frame.
        ("x" | "w", 0..=18 | 20..=28) => (&ANY, format!("x{number}")),
        ("v" | "q" | "d" | "s" | "h" | "b" | "z", _) => (&VECTOR, format!("v{number}")),
        ("p", 0..16) => (&ONLY_CLOBBER, name.to_owned()),
        _ => return None,
    })
}

/// A function keeps only the low halves of `v8` to `v15`, so those count as changed too.
fn changed_by_a_call() -> Vec<String> {
    let general = (0..=18).map(|number| format!("x{number}"));
    let vectors = (0..32).map(|number| format!("v{number}"));
    let predicates = (0..16).map(|number| format!("p{number}"));
    let others = [LINK_REGISTER, "ffr"].map(str::to_owned);
    general.chain(vectors).chain(predicates).chain(others).collect()
}
