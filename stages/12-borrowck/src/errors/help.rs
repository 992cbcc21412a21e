//! The words of each help that comes with an edit. [`suggestions`](crate::suggestions) finds the edits.

use base::{Edit, Suggestion, Symbol};
use types::Region;

/// `let total = 0; total += 1;`
pub fn declare_mut(name: Symbol, edits: Vec<Edit>) -> Suggestion {
    Suggestion::certain(format!("declare it as `mut {name}`"), edits)
}

/// `let mut total = 0; total`
pub fn remove_mut(edits: Vec<Edit>) -> Suggestion {
    Suggestion::certain("remove the `mut`", edits)
}

/// `fn clear(n: &u8) { *n = 0 }`. The callers must then change too.
pub fn take_mutably(edit: Edit) -> Suggestion {
    Suggestion::likely("take a mutable reference", [edit])
}

/// `for n in &list { *n += 1 }`
pub fn lend_mutably(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow it mutably here", edits)
}

/// `keep(text); keep(text);`
pub fn clone(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("move a clone, and leave the value where it is", edits)
}

/// `for n in list {} list.len()`
pub fn iterate_by_reference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("loop over a reference, and leave the collection where it is", edits)
}

/// `match self.name { Some(text) => .. }`, given `&self`.
pub fn match_by_reference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("match on a reference, and the pattern will borrow its parts", edits)
}

/// `if let Some(text) = name {} name`
pub fn bind_by_reference(edit: Edit) -> Suggestion {
    Suggestion::likely("have the pattern borrow it", [edit])
}

/// `fn later(n: u8) -> impl Fn() -> u8 { || n }`. Whatever else used `n` can then no longer.
pub fn capture_by_move(name: &str, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("write `move` before it, so that it owns {name}"), edit)
}

/// `fn each(list: &[u8]) -> Box<dyn Debug> { Box::new(list) }`
pub fn bound_result(edit: Edit) -> Suggestion {
    Suggestion::likely("say that the result holds on to the borrow", [edit])
}

/// `fn second<'a>(a: &'a u8, b: &u8) -> &'a u8 { b }`
pub fn name_lifetime(named: Region, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("give it the lifetime `{named}`"), [edit])
}
