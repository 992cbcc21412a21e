//! The words for a mistake in an `asm!`.

use base::{Diagnostic, Span};

/// `asm!()`
pub fn no_template(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`asm!` needs a string with its instructions")
}

/// `asm!("", 1 + 1)`
pub fn no_operand(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected an operand such as `in(reg) value`, `options` or `clobber_abi`")
}

/// `asm!("{}", sym main)`, and the rest that is not built. `what` is a noun.
pub fn unsupported(what: &str, at: Span) -> Diagnostic {
    Diagnostic::unsupported(at, format!("{what} in `asm!`"))
}

/// `asm!("", in("rsp") 1)` or `asm!("{}", in(nope) 1)`
pub fn no_such_register(name: &str, at: Span) -> Diagnostic {
    Diagnostic::error(
        at,
        format!("`{name}` is no register, or class of them, that an operand can use"),
    )
}

/// `asm!("", in("eax") 1, in("rax") 2)`
pub fn register_taken(at: Span) -> Diagnostic {
    Diagnostic::error(at, "an earlier operand is in this register at the same time")
}

/// `asm!("{}", in(reg) _)`
pub fn input_without_value(at: Span) -> Diagnostic {
    Diagnostic::error(at, "only an output can be `_`")
}

/// `asm!("{a} {}", a = in(reg) 1, in(reg) 2)`, or a name on an explicit register.
pub fn misplaced_operand(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this operand is out of order, or cannot have this name").note(
        "first come operands by position, and then those with names, each name once. One in an \
         explicit register has neither",
    )
}

/// `asm!("{", ..)`, `asm!("{1}", in(reg) 1)` or `asm!("{:z}", in(reg) 1)`
pub fn bad_placeholder(text: &str, at: Span) -> Diagnostic {
    Diagnostic::error(
        at,
        format!("`{{{text}}}` stands for no operand, or for no part of its register"),
    )
    .note("a brace of the assembler's own is written twice")
}

/// `asm!("nop", in(reg) 1)`
pub fn unused_operand(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the instructions never name this operand")
        .help("if that is meant, name it in a comment: `/* {0} */`")
}

/// `options(quick)`
pub fn unknown_option(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`asm!` has no such option")
}

/// `clobber_abi("pascal")`
pub fn unknown_convention(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`clobber_abi` takes the names of calling conventions, such as `\"C\"`")
}

/// `options(nomem, readonly)`, and other promises that cannot hold. `rule` says which.
pub fn contradiction(rule: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("in `asm!`, {rule}"))
}
