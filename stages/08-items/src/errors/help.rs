//! The words of each help that comes with an edit. [`suggestions`](crate::suggestions) finds the edits.

use base::{Edit, Suggestion};

/// `struct User { name: str, age: u8 }`
pub(crate) fn own_it(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("use a type that owns it on the heap", edits)
}

/// `struct List { next: Option<List> }`
pub(crate) fn box_recursion(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("put the inner one behind a pointer, such as `Box`", edits)
}

/// `impl Clone for Point {}`
pub(crate) fn add_members(edit: Edit) -> Suggestion {
    Suggestion::outline("write what is missing", [edit])
}

/// `fn clone(&mut self) -> Self`
pub(crate) fn follow_the_trait(edit: Edit) -> Suggestion {
    Suggestion::likely("write what the trait has", [edit])
}
