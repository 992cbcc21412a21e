//! Errors about changing what may not be changed.

use base::{Diagnostic, Origin, Symbol, with_article};

use crate::mutability::{Change, Obstacle};
use crate::names::{Container, Variable};

/// `let x = 1; x = 2;`
pub fn assigned_twice(at: Origin, variable: Variable, first: Origin) -> Diagnostic {
    let message = format!("`{}` is assigned twice, but is not `mut`", variable.name);
    let error =
        Diagnostic::coded("E0384", at, message).label(first, "it gets its first value here");
    with_declaration(error, variable)
}

/// `fn clear(n: &u8) { *n = 0 }`
pub fn cannot_change(at: Origin, name: &str, change: Change, obstacle: Obstacle) -> Diagnostic {
    let error = match change {
        Change::Assignment => {
            Diagnostic::coded("E0594", at, format!("{name} cannot be assigned to"))
        }
        Change::Borrow => {
            Diagnostic::coded("E0596", at, format!("{name} cannot be borrowed mutably"))
        }
    };
    match obstacle {
        Obstacle::Variable(variable) => {
            with_declaration(error.here(format!("`{}` is not `mut`", variable.name)), variable)
        }
        Obstacle::Container(Container { ty, mutable_twin }) => {
            error.note(format!("`{ty}` does not implement `{mutable_twin}`"))
        }
        Obstacle::Pointer(ty) => {
            error.here(format!("it is behind {}, which allows only reading", with_article(ty)))
        }
        Obstacle::SharedClosure => error.here("an `Fn` closure can only read what it captures"),
    }
}

/// `let list = vec![1]; list.push(2);`. Several borrows make one error, at the declaration.
pub fn borrowed_without_mut(variable: Variable, borrows: &[Origin]) -> Diagnostic {
    let message = format!("`{}` cannot be borrowed mutably, since it is not `mut`", variable.name);
    if let [only] = *borrows {
        return with_declaration(Diagnostic::coded("E0596", only, message), variable);
    }
    let mut error = Diagnostic::coded("E0596", variable.id, message);
    for &borrow in borrows {
        error = error.label(borrow, "borrowed mutably here");
    }
    error
}

/// `let mut x = 1; x`
pub fn unused_mut(at: Origin, name: Symbol) -> Diagnostic {
    Diagnostic::lint(
        "unused_mut",
        at,
        format!("`{name}` is never changed, and does not need `mut`"),
    )
}

fn with_declaration(error: Diagnostic, variable: Variable) -> Diagnostic {
    error.label(variable.id, "declared here")
}
