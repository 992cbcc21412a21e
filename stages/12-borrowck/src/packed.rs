//! Refuses a reference to a field of a `packed` type, unless the field needs no alignment.
//!
//! ```text
//! #[repr(packed)] struct P { flag: u8, count: u32 }        `count` lies at offset 1
//! ```
//!
//! Every reference is aligned, and the optimiser relies on it. On MIR all borrows look alike,
//! whether `&`, a method call, a `ref` pattern or `println!` made them.

use base::Diagnostic;
use hir::HirLookups;
use mir::*;
use types::*;

use crate::check::Subject;

pub fn check(&Subject { cx, body, .. }: &Subject, errors: &mut Vec<Diagnostic>) {
    let env = cx.typing_env(cx.owner_of(body.def));
    [body].into_iter().chain(&body.promoted).for_each(|body| check_body(cx, env, body, errors));
}

fn check_body(cx: &query::Cx, env: TypingEnv, body: &Body, errors: &mut Vec<Diagnostic>) {
    for statement in body.blocks.iter().flat_map(|block| &block.statements) {
        if let StatementKind::Assign(_, Rvalue::Ref(kind, place)) = statement.kind
            && kind != BorrowKind::Fake
            && place.may_be_misaligned(cx, env, &body.locals)
        {
            let message = "a field of a `packed` type may be misaligned, and cannot be borrowed";
            let error = Diagnostic::coded("E0793", statement.origin, message);
            errors.push(error.help("copy it into a variable first"));
        }
    }
}
