//! The words of each help that comes with an edit. [`suggestions`](crate::suggestions) finds the edits.

use base::{Applicability, Edit, Suggestion, Symbol};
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

/// `fn later(n: u8) -> impl Fn() -> u8 { || n }`
pub fn capture_by_move(name: &str, found: Option<(Edit, Applicability)>) -> Suggestion {
    let message = format!("make it `move`, so that it owns {name}");
    let (edit, applicability) = found.unzip();
    Suggestion::new(applicability.unwrap_or(Applicability::MaybeIncorrect), message, edit)
}

/// `fn each(list: &[u8]) -> Box<dyn Debug> { Box::new(list) }`
pub fn bound_result(edit: Edit) -> Suggestion {
    Suggestion::likely("say that the result holds on to the borrow", [edit])
}

/// `fn second<'a>(a: &'a u8, b: &u8) -> &'a u8 { b }`
pub fn name_lifetime(named: Region, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("give it the lifetime `{named}`"), [edit])
}

/// `let total: u8; total + 1`
pub fn initialize(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("give it a value where it is declared", edits)
}

/// `let first = list[0];`
pub fn borrow_instead(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow it, and leave the value where it is", edits)
}

/// `self.name.unwrap()`, given `&self`.
pub fn borrow_contents(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow what is inside with `as_ref`", edits)
}

/// `let next = self.next;`, given `&mut self`.
pub fn take(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("`take` moves it out, and leaves `None` in its place", edits)
}

/// `spawn(move || show(shared)); show(shared);`
pub fn clone_for_closure(what: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("give the {what} a clone of its own"), edits)
}

/// `future.await; future.await;`
pub fn await_once() -> Suggestion {
    Suggestion::likely("`.await` uses a future up: keep what it gave, or make a new future", [])
}

/// `for &name in &names {}`
pub fn keep_reference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("leave the `&` out, and the variable is the reference", edits)
}

/// `map[&key] = 1;`
pub fn insert(edit: Edit) -> Suggestion {
    Suggestion::likely("a map's entry is set with `insert`", [edit])
}

/// `map[&key] += 1;`
pub fn get_mut(edit: Edit) -> Suggestion {
    Suggestion::likely("a map's entry is changed through `get_mut`", [edit])
}

/// `fn keep(all: &mut Vec<&str>, one: &str) { all.push(one) }`
pub fn share_lifetime(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("give the two one lifetime", edits)
}

/// `keep(token); keep(token);`, where `supply` would make its type `Clone`.
pub fn make_clonable(supply: Suggestion, clone: Vec<Edit>) -> Suggestion {
    let message = format!("{}, and move a clone", supply.message);
    Suggestion::likely(message, supply.edits.into_iter().chain(clone))
}

pub const NAME_TEMPORARY: &str =
    "give it a name with `let`, and it will last to the end of the block";

/// `let name = read().trim(); show(name)`
pub fn name_temporary(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely(NAME_TEMPORARY, edits)
}
