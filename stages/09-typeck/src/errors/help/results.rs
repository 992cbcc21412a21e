//! Helps for what a block or a function gives, and for a type that must be written.

use base::{Edit, Suggestion, Symbol};

/// `if n < 0 { -1 }`, with more code after it.
pub(crate) fn add_return(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to leave the function with this value, write `return`", edits)
}

/// `fn add(a: u8, b: u8) { a + b }`
pub(crate) fn add_return_type(edit: Edit) -> Suggestion {
    Suggestion::likely("to return this value, give the function a return type", [edit])
}

/// `fn one() -> u8 { 1; }`
pub(crate) fn remove_semicolon(edit: Edit) -> Suggestion {
    Suggestion::likely("remove the `;`, and this is the value of the block", [edit])
}

/// `fn run() -> Result<(), String> { work(); }`
pub(crate) fn end_with_ok(edit: Edit) -> Suggestion {
    Suggestion::likely("say that all went well", [edit])
}

/// `let words = text.split(' ').collect();`
pub(crate) fn choose_collection(edit: Edit) -> Suggestion {
    Suggestion::likely("say what kind of collection to make", [edit])
}

/// `fn main() { work()?; }`
pub(crate) fn return_a_result(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("have the function return a `Result`", edits)
}

/// `let list = Vec::new();`
pub(crate) fn annotate(edit: Edit) -> Suggestion {
    Suggestion::outline("write the variable's type", [edit])
}

/// `let get = if up { || a } else { || b };`
pub(crate) fn box_closures(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("each closure has a type of its own, so box them as one `dyn`", edits)
}

/// `fn get() { Ok(1) }`
pub(crate) fn outline_return_type(edit: Edit) -> Suggestion {
    Suggestion::outline("to return this value, give the function a return type", [edit])
}

/// `fn name(&self) -> &str { format!("Ada") }`
pub(crate) fn return_owned(edit: Edit) -> Suggestion {
    Suggestion::likely(
        "the value is made here and would not outlive a borrow, so return it whole",
        [edit],
    )
}

/// `let list: [u8; 2] = [1, 2, 3];`
pub(crate) fn change_length(edit: Edit) -> Suggestion {
    Suggestion::likely("write the length that it has", [edit])
}

/// `fn pet(big: bool) -> impl Animal { if big { Dog } else { Cat } }`
pub(crate) fn box_results(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a boxed `dyn` can hold a value of any type that has the trait", edits)
}

/// `fn sum() -> u8 { let total = 1; }`
pub(crate) fn end_with_variable(name: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("if `{name}` is the value, end the block with it"), [edit])
}

/// `fn one() -> u8 { return; }`
pub(crate) fn give_a_value(edit: Edit) -> Suggestion {
    Suggestion::outline("write the value after it", [edit])
}

/// `fn find() -> u8 { for n in all { return n; } }`
pub(crate) fn give_a_value_after_loop(edit: Edit) -> Suggestion {
    Suggestion::outline("the loop may end, so a value must follow it", [edit])
}

/// `let n: u8 = if ready { 1 };`
pub(crate) fn add_else(edit: Edit) -> Suggestion {
    Suggestion::outline("say what the value is otherwise", [edit])
}

/// `Default::default();`
pub(crate) fn name_the_type(edit: Edit) -> Suggestion {
    Suggestion::outline("name the type in place of the trait", [edit])
}

/// `text.parse().unwrap() + 1`
pub(crate) fn add_generic_arguments(edit: Edit) -> Suggestion {
    Suggestion::outline("write the type in `::<..>`", [edit])
}

/// `2.0.sqrt()`
pub(crate) fn decide_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("give the number a type", edits)
}

/// `const NAME: String = "Ada";`
pub(crate) fn declare_as_str(edit: Edit) -> Suggestion {
    Suggestion::likely("a literal is a `&str`, and a constant cannot make a `String` of it", [edit])
}

/// `fn make<T>() -> T { 1 }`
pub(crate) fn return_concrete(param: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(
        format!("the caller chooses `{param}`, so name the type that is really returned"),
        [edit],
    )
}

/// `fn add<T: Add>(a: T, b: T) -> T { a + b }`
pub(crate) fn pin_associated_type(name: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("have the bound say what `{name}` is"), [edit])
}
