//! The words of each help that comes with an edit. Where the edit is optional, the words stand alone.

use base::{Applicability, Edit, Suggestion};
use syntax::ast::{self, Ident};

/// `println("hello")`
pub(crate) fn call_macro(path: &ast::Path, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("call the macro as `{path}!(..)`"), edit)
}

/// The same, where the arguments leave no doubt that the macro is meant.
pub(crate) fn surely_call_macro(path: &ast::Path, edit: Option<Edit>) -> Suggestion {
    Suggestion { applicability: Applicability::MachineApplicable, ..call_macro(path, edit) }
}

/// `String.new()`
pub(crate) fn use_path_separator(edit: Edit) -> Suggestion {
    Suggestion::likely("what belongs to a type or a module is reached with `::`", [edit])
}

/// `list::len()`
pub(crate) fn use_dot(edit: Edit) -> Suggestion {
    Suggestion::likely("it is a variable, and what belongs to a value is reached with `.`", [edit])
}

/// `total = 1;`, with no `total` in scope.
pub(crate) fn declare_variable(edit: Edit) -> Suggestion {
    Suggestion::likely("to make a new variable, write `let`", [edit])
}

/// `fn get(&self) -> u8 { count }`
pub(crate) fn reach_through_self(what: &str, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("it is a {what}, so it is reached through `self`"), edit)
}

/// `fn reset(&mut self) { *self = new() }`
pub(crate) fn reach_through_type(edit: Option<Edit>) -> Suggestion {
    Suggestion::likely("it belongs to the type, so it is reached through `Self`", edit)
}

/// `len(list)`
pub(crate) fn call_as_method(edit: Edit) -> Suggestion {
    Suggestion::likely("call it as a method", [edit])
}

/// `f64(count)`
pub(crate) fn cast(edit: Edit) -> Suggestion {
    Suggestion::likely("one kind of number is made another with `as`", [edit])
}

/// `Point(1, 2)`
pub(crate) fn name_fields(edit: Edit) -> Suggestion {
    Suggestion::outline("give each field its value by name", [edit])
}

/// `Meters(1)`, outside the module of `pub struct Meters(u8);`
pub(crate) fn publish_fields(edits: impl Iterator<Item = Edit>) -> Suggestion {
    Suggestion::likely("make its fields `pub`", edits)
}

/// The pattern `Shape::Circle`, given `Circle(u8)`.
pub(crate) fn match_fields(edit: Edit) -> Suggestion {
    Suggestion::likely("match its fields too", [edit])
}

/// The pattern `None(_)`.
pub(crate) fn match_no_fields(edit: Edit) -> Suggestion {
    Suggestion::likely("it has no fields to match", [edit])
}

/// `fn draw(shape: Shape::Circle)`
pub(crate) fn name_the_enum(edit: Edit) -> Suggestion {
    Suggestion::likely("a variant has the type of its enum", [edit])
}

/// `fn first(list: &[T])`
pub(crate) fn declare_parameter(name: Ident, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("declare `{name}` as a generic parameter"), edit)
}

/// `fn area() -> u8 { self.side }`
pub(crate) fn declare_receiver(edit: Edit) -> Suggestion {
    Suggestion::likely("take `self`, which makes the function a method", [edit])
}

/// `let n = 3; [0; n]`
pub(crate) fn make_constant(edit: Edit) -> Suggestion {
    Suggestion::likely("if its value is known while compiling, make it a `const`", [edit])
}

/// `HashMap::new()`, with no import.
pub(crate) fn import(path: &str, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("it can be imported with `use {path};`"), edit)
}

/// `use std::HashMap;`
pub(crate) fn correct_path(path: &str, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("there is a `{path}`"), [edit])
}

/// `use std::fmt::Result; use std::io::Result;`
pub(crate) fn rename_import(edit: Edit) -> Suggestion {
    Suggestion::likely("an import can take another name with `as`", [edit])
}

/// `String("Ada")`
pub(crate) fn call_constructor(edit: Edit) -> Suggestion {
    Suggestion::likely("a value of this type is made by one of its functions", [edit])
}

/// `let turn = Direction;`
pub(crate) fn choose_variant(edit: Edit) -> Suggestion {
    Suggestion::outline("a value of an enum is one of its variants", [edit])
}
