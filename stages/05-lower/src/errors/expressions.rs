//! Errors in expressions. A `jump` is the word `break` or `continue`.

use base::{Diagnostic, Edit, Span, Suggestion};

/// `let x = _;`
pub fn underscore_as_value(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`_` is no value: in an expression it can stand only left of `=`")
}

/// `Point { x, .. }`, as a value.
pub fn dots_without_base(at: Span) -> Diagnostic {
    Diagnostic::coded("E0797", at, "`..` needs a value to take the other fields from")
}

/// `Point { x, ..other } = point;`
pub fn base_in_assignment(at: Span) -> Diagnostic {
    Diagnostic::coded("E0797", at, "left of `=`, nothing can follow `..`")
}

/// `(.., a, ..) = triple;`
pub fn second_rest(at: Span) -> Diagnostic {
    Diagnostic::error(at, "one list can have only one `..`")
}

/// `for _ in 0..1 { break 1; }`
pub fn break_with_value(at: Span, keyword_and_label: Span) -> Diagnostic {
    let edit = Edit::suffix(at, keyword_and_label, "");
    Diagnostic::coded("E0571", at, "a `while` or `for` loop has no value for `break` to give")
        .fix(Suggestion::likely("leave the value out, or else use `loop`", [edit]))
}

/// `'a: { continue 'a; }`
pub fn continue_to_block(at: Span) -> Diagnostic {
    Diagnostic::coded("E0696", at, "this label is on a block, and only a loop can `continue`")
}

/// `loop { 'a: { break; } }`
pub fn jump_in_labelled_block(at: Span, jump: &str) -> Diagnostic {
    Diagnostic::coded("E0695", at, format!("`{jump}` needs a label inside a labelled block"))
}

/// `while break {}`
pub fn jump_in_condition(at: Span, jump: &str) -> Diagnostic {
    let message = format!("`{jump}` needs a label in the condition of a `while`");
    Diagnostic::coded("E0590", at, message)
}

/// `loop { || break; }`
pub fn jump_out_of_closure(at: Span, jump: &str, closure: base::DefId) -> Diagnostic {
    let what = hir::closure_in_words(closure);
    let article = if hir::Asyncness::of(closure).is_some() { "an" } else { "a" };
    Diagnostic::coded("E0267", at, format!("`{jump}` cannot leave {article} {what}"))
}

/// `fn f() { break; }`
pub fn jump_outside_loop(at: Span, jump: &str) -> Diagnostic {
    Diagnostic::coded("E0268", at, format!("`{jump}` is not inside a loop"))
}

/// `fn main() { ready(1).await; }`
pub fn await_outside_async(at: Span, function: Option<Span>) -> Diagnostic {
    let edit = function.map(|signature| Edit::before(signature, "async "));
    Diagnostic::coded("E0728", at, "only an `async` function, block or closure can `.await`")
        .note("to wait is to return to whoever polled, and to go on later: only a future can")
        .fixes(edit.map(|edit| Suggestion::likely("make the function `async`", [edit])))
}

/// `asm!("{}", sym f())`
pub fn symbol_is_no_path(at: Span) -> Diagnostic {
    Diagnostic::error(at, "`sym` takes the path of a function or a static")
}
