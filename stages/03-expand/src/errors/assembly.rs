//! The words for a mistake in an `asm!`.

use base::{Diagnostic, Span};

/// `asm!()`
pub fn no_template(at: Span) -> Diagnostic {
    Diagnostic::error(at, "this needs a string with its instructions")
}

/// `asm!("", 1 + 1)`
pub fn no_operand(at: Span) -> Diagnostic {
    Diagnostic::error(at, "expected an operand such as `in(reg) value`, `options` or `clobber_abi`")
}

/// `asm!(#[cfg_attr(..)] "")`, which is not built. `what` is a noun.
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

/// `global_asm!("", in("eax") 1)` or `naked_asm!("", options(nomem))`. `what` is a noun.
pub fn only_in_asm(what: &str, at: Span) -> Diagnostic {
    Diagnostic::error(at, format!("only `asm!` can have {what}"))
        .note("there is no code of the compiler's round these instructions")
}

/// `asm!("", in("mm0") 1)`
pub fn only_a_clobber(at: Span) -> Diagnostic {
    Diagnostic::error(at, "no value can go in this register, or come out of it")
        .help("to say that it is changed, name it in an output of `_`")
}

/// `asm!("jmp {}", label done)`
pub fn label_without_block(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a `label` needs a block, which a jump to it runs")
}

/// `asm!("{} {}", out(reg) n, label {})`
pub fn label_with_output(at: Span) -> Diagnostic {
    super::unstable("an `asm!` with both a label and an output", at)
}

/// `fn f() { global_asm!("nop"); }`
pub fn global_outside_module(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`global_asm!` must be directly in a module")
}

/// `fn f() { naked_asm!("ret") }`
pub fn naked_asm_elsewhere(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`naked_asm!` can only be the body of a `#[unsafe(naked)]` function")
}

/// `#[unsafe(naked)] extern "C" fn f() -> u8 { 1 }`
pub fn naked_body(at: Span) -> Diagnostic {
    Diagnostic::coded("E0787", at, "the body of a naked function must be one `naked_asm!`")
        .note("any other code would need a frame on the stack, and such a function has none")
}

/// `#[unsafe(naked)] extern "C" fn f(mut n: u8)`
pub fn naked_pattern(at: Span) -> Diagnostic {
    Diagnostic::error(at, "a parameter of a naked function must be a plain name, or `_`")
}

/// `#[unsafe(naked)] #[inline] extern "C" fn f()`
pub fn not_with_naked(name: &str, at: Span) -> Diagnostic {
    Diagnostic::coded("E0736", at, format!("a naked function cannot be `#[{name}]`"))
}

/// `asm!(#[inline] "nop")`
pub fn other_attribute(at: Span) -> Diagnostic {
    Diagnostic::error(at, "the only attribute that an argument of `asm!` can have is `#[cfg]`")
}
