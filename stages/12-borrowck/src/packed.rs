//! Refuses a reference to a field of a `packed` type, unless the field needs no alignment.
//!
//! ```text
//! #[repr(packed)] struct P { flag: u8, count: u32 }        `count` lies at offset 1
//! ```
//!
//! Every reference is aligned, and the optimiser relies on it. On MIR all borrows look alike,
//! whether `&`, a method call, a `ref` pattern or `println!` made them.

use base::Diagnostic;
use mir::*;

use crate::check::Subject;
use crate::errors;

pub fn check(subject: &Subject, found: &mut Vec<Diagnostic>) {
    check_body(subject, subject.body, found);
    for promoted in &subject.body.promoted {
        check_body(subject, promoted, found);
    }
}

fn check_body(subject: &Subject, body: &Body, found: &mut Vec<Diagnostic>) {
    let env = subject.env();
    for statement in body.blocks.iter().flat_map(|block| &block.statements) {
        if let StatementKind::Assign(_, Rvalue::Ref(kind, place)) = statement.kind
            && kind != BorrowKind::Fake
            && place.may_be_misaligned(subject.cx, env, &body.locals)
        {
            found.push(errors::misaligned_reference(statement.origin));
        }
    }
}
