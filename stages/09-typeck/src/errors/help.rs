//! The words of each help that comes with an edit. [`suggestions`](crate::suggestions) finds the edits.

use base::{Edit, Suggestion, Symbol};
use types::*;

/// `greet(name)`, where a `&str` is needed.
pub(crate) fn borrow(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow it", edits)
}

/// `grow(list)` or `grow(&list)`, where a `&mut Vec<u8>` is needed.
pub(crate) fn borrow_mutably(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("borrow it mutably", edits)
}

/// `keep(&text)`, where a `String` is needed.
pub(crate) fn remove_borrow(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("give the value itself, and not a reference to it", edits)
}

/// `double(n)`, given `n: &i32`.
pub(crate) fn dereference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("dereference it", edits)
}

/// `keep(text)`, given `text: &String`.
pub(crate) fn clone(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("make a value of your own with `clone`", edits)
}

/// `let large: i64 = small;`
pub(crate) fn widen_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("convert it, which loses nothing", edits)
}

/// `let count: i32 = list.len();`
pub(crate) fn narrow_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("convert it, and panic if it does not fit", edits)
}

/// `let mean: f64 = list.len();`
pub(crate) fn cast_number(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("cast it, which may change its value", edits)
}

/// `let n: u8 = answer;`
pub(crate) fn call(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("call the function", edits)
}

/// `let n: u8 = text.parse::<u8>();`, in a function that returns a `Result`.
pub(crate) fn question_mark(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("take the value out with `?`, which returns early if there is none", edits)
}

/// `if n < 0 { -1 }`, with more code after it.
pub(crate) fn add_return(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to leave the function with this value, write `return`", edits)
}

/// `for n in all { seen.insert(n) }`
pub(crate) fn add_semicolon(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to throw the value away, end the line with `;`", edits)
}

/// `"a" + "b"`
pub(crate) fn own_left_text(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("`+` adds to a `String`, so make one of the left side", edits)
}

/// `list.map(double)`
pub(crate) fn iterate(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is a method of iterators, so ask for one first", edits)
}

/// `"text".len`
pub(crate) fn call_method(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is a method: add `()` to call it", edits)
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

/// `if n = 1 {}`
pub(crate) fn compare(edit: Edit) -> Suggestion {
    Suggestion::likely("`=` assigns, and `==` compares", [edit])
}

/// `let words = text.split(' ').collect();`
pub(crate) fn choose_collection(edit: Edit) -> Suggestion {
    Suggestion::likely("say what kind of collection to make", [edit])
}

/// `let price: f64 = 3;`
pub(crate) fn respell_literal(expected: Ty, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("write a literal of the type `{expected}`"), [edit])
}

/// `let name: String = "Ada";`
pub(crate) fn make_owned(expected: Ty, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("make a `{expected}` of it"), edits)
}

/// `let last: u8 = list.pop();`
pub(crate) fn expect(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("take the value out, and panic if there is none", edits)
}

/// `let maybe: Option<u8> = 1;`
pub(crate) fn wrap(maker: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("wrap it in `{maker}`"), edits)
}

/// `fn main() { work()?; }`
pub(crate) fn return_a_result(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("have the function return a `Result`", edits)
}

/// `let list = Vec::new();`
pub(crate) fn annotate(edit: Edit) -> Suggestion {
    Suggestion::outline("write the variable's type", [edit])
}

/// `stdout().flush()`
pub(crate) fn import_trait(path: &str, edit: Option<Edit>) -> Suggestion {
    Suggestion::likely(format!("a trait has it, but is not in scope: add `use {path};`"), edit)
}

/// `let get = if up { || a } else { || b };`
pub(crate) fn box_closures(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("each closure has a type of its own, so box them as one `dyn`", edits)
}

/// `add(1)`
pub(crate) fn add_arguments(edit: Edit) -> Suggestion {
    Suggestion::outline("give it an argument for each parameter", [edit])
}

/// `add(1, 2, 3)`
pub(crate) fn remove_arguments(edit: Edit) -> Suggestion {
    Suggestion::likely("leave out what it does not take", [edit])
}

/// `greet(3, "Ada")`
pub(crate) fn swap_arguments(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("these two may be the wrong way round", edits)
}

/// `Some(1, 2)`
pub(crate) fn make_tuple(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("these are one tuple, which has parentheses of its own", edits)
}

/// `None()`
pub(crate) fn remove_call(edit: Edit) -> Suggestion {
    Suggestion::likely("it is a value already, so leave the parentheses out", [edit])
}

/// `2(n + 1)`
pub(crate) fn multiply(edit: Edit) -> Suggestion {
    Suggestion::likely("to multiply, write `*`", [edit])
}

/// `iter.map(|| 0)`
pub(crate) fn ignore_arguments(edit: Edit) -> Suggestion {
    Suggestion::likely("take each argument, with `_` for one that is not needed", [edit])
}

/// `list.iter().map(|n: u8| n)`
pub(crate) fn infer_parameters(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("leave the parameters' types out, and they are inferred", edits)
}

/// `list.iter().map(double)`
pub(crate) fn call_from_closure(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("call it from a closure, which can adapt the argument", edits)
}

/// `let shape: Shape = Shape::Circle;`
pub(crate) fn call_with_arguments(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("call it, with its arguments", edits)
}

/// `file.drop()`
pub(crate) fn drop_early(edit: Edit) -> Suggestion {
    Suggestion::likely("`drop(value)` drops a value early", [edit])
}

/// `list.len()?`
pub(crate) fn remove_question_mark(edit: Edit) -> Suggestion {
    Suggestion::likely("this cannot fail, so leave the `?` out", [edit])
}

/// `for c in text {}`
pub(crate) fn iterate_characters(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("ask for its characters", edits)
}

/// `for i in 10 {}`
pub(crate) fn count_up_to(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to count up to it, write a range", edits)
}

/// `text[0]`
pub(crate) fn take_character(edit: Edit) -> Suggestion {
    Suggestion::likely(
        "characters differ in length, so they must be counted from the start",
        [edit],
    )
}

/// `list[position]`, given `position: i32`.
pub(crate) fn cast_index(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a position is a `usize`", edits)
}

/// `list[-1]`
pub(crate) fn count_from_end(edit: Edit) -> Suggestion {
    Suggestion::likely("to count from the end, subtract from the length", [edit])
}

/// `list.0`
pub(crate) fn use_index(edit: Edit) -> Suggestion {
    Suggestion::likely("an element is reached with `[..]`", [edit])
}

/// `pair[0]`
pub(crate) fn use_tuple_field(edit: Edit) -> Suggestion {
    Suggestion::likely("a tuple's parts are fields, and are reached with `.`", [edit])
}

/// `shared.push(1)`, given `shared: RefCell<Vec<u8>>`.
pub(crate) fn reach_inside(cell: &str, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("reach what is inside the `{cell}` first"), edits)
}

/// `car.power`, for `car.engine.power`.
pub(crate) fn use_field(field: Symbol, edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely(format!("its field `{field}` would do"), edits)
}

/// `point.x()`
pub(crate) fn read_field(edit: Edit) -> Suggestion {
    Suggestion::likely("it is a field, so leave the parentheses out", [edit])
}

/// `button.on_click()`
pub(crate) fn call_field(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to call what a field holds, put the field in parentheses", edits)
}

/// `point.new()`
pub(crate) fn call_through_type(edit: Edit) -> Suggestion {
    Suggestion::likely("it takes no `self`, so it is called through its type", [edit])
}

/// `Shape::Circle(1)`, given `Circle { radius: u8 }`.
pub(crate) fn name_fields(edit: Edit) -> Suggestion {
    Suggestion::outline("give each field its value by name", [edit])
}

/// `Meters { length: 1 }`, given `struct Meters(u8);`.
pub(crate) fn list_in_order(edit: Edit) -> Suggestion {
    Suggestion::likely("its fields have no names, and go in parentheses", [edit])
}

/// `Point { x: 1 }`
pub(crate) fn add_fields(edit: Edit) -> Suggestion {
    Suggestion::outline("give every field a value", [edit])
}

/// The pattern `Shape::Circle(r)`, given `Circle { radius: u8 }`.
pub(crate) fn match_fields(edit: Edit) -> Suggestion {
    Suggestion::likely("its fields have names, and go in braces", [edit])
}

/// The pattern `Shape::Rect(width)`.
pub(crate) fn ignore_fields(edit: Edit) -> Suggestion {
    Suggestion::likely("`_` stands for a field that does not matter", [edit])
}

/// `let Point { x } = point;`
pub(crate) fn ignore_other_fields(edit: Option<Edit>) -> Suggestion {
    Suggestion::likely("`..` stands for the fields that do not matter", edit)
}

/// `match name { "Ada" => .. }`, given `name: String`.
pub(crate) fn match_as_str(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a literal matches a `&str`, so ask for one", edits)
}

/// `let [a, b] = list;`, given `list: Vec<u8>`.
pub(crate) fn match_as_slice(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("match on a slice of it", edits)
}

/// `fn greet(&name: String)`
pub(crate) fn move_reference_to_type(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("to take a reference, write the `&` in the type", edits)
}

/// `for &n in list {}`
pub(crate) fn remove_reference_pattern(edit: Edit) -> Suggestion {
    Suggestion::likely("there is no such reference to look through", [edit])
}

/// `*n`, given `n: u8`.
pub(crate) fn remove_dereference(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("it is the value already, so leave the `*` out", edits)
}

/// `"7" as u8`
pub(crate) fn convert_without_as(edit: Edit) -> Suggestion {
    Suggestion::likely("convert it without `as`", [edit])
}

/// `let list: Vec<u8> = iter.map(double);`
pub(crate) fn collect(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("gather the items with `collect`", edits)
}

/// `if count {}`
pub(crate) fn compare_with_zero(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a number is no condition, so compare it", edits)
}

/// `if list.pop() {}`
pub(crate) fn test_for_value(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("ask whether there is a value", edits)
}

/// `Err("bad")`, where the error is a `Box<dyn Error>`.
pub(crate) fn convert_with_into(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("convert it with `into`", edits)
}

/// `let first: Option<u8> = list.first();`
pub(crate) fn convert_inside(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("a method converts the one into the other", edits)
}

/// `list.pop()?`, in a function that returns a `Result`.
pub(crate) fn supply_error(edits: Vec<Edit>) -> Suggestion {
    Suggestion::outline("say which error a `None` stands for", edits)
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

/// `file.write_all("text")`
pub(crate) fn take_bytes(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("give its bytes", edits)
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

/// `0..10.rev()`
pub(crate) fn enclose_range(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("to call it on the range, put that in parentheses", edits)
}

/// `value.name()`, where two traits have a `name`.
pub(crate) fn name_the_trait(of_trait: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("to call that of `{of_trait}`, name the trait"), [edit])
}

/// `fn sorted(mut list: Vec<u8>) -> Vec<u8> { list.sort() }`
pub(crate) fn give_after_change(method: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("`{method}` gives nothing back, so give the value after it"), [edit])
}

/// `let count: u8 = total.to_string();`
pub(crate) fn remove_last_call(method: Symbol, edit: Edit) -> Suggestion {
    Suggestion::likely(format!("it has the right type before `{method}` is called"), [edit])
}

/// `let last: u8 = -1;`
pub(crate) fn write_largest(edit: Edit) -> Suggestion {
    Suggestion::likely(
        "it cannot be negative; if all bits set are meant, that is its `MAX`",
        [edit],
    )
}

/// `[String::new(); 3]`
pub(crate) fn repeat_by_cloning(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("an array copies the value, where `vec!` clones it", edits)
}

/// `by_point.get(&point)`, where `Point` is not `Hash`. With no `fix`, the words stand alone.
pub(crate) fn meet_bound(member: Symbol, bound: TraitRef, fix: Option<Suggestion>) -> Suggestion {
    let reason = format!("it has `{member}` only where `{bound}`");
    match fix {
        Some(fix) => Suggestion { message: format!("{reason}, so {}", fix.message), ..fix },
        None => Suggestion::likely(reason, []),
    }
}

/// `args.get(1).unwrap_or("none")`
pub(crate) fn coerce_other_value(edits: [Edit; 2]) -> Suggestion {
    Suggestion::likely("`map_or` lets the value inside become the type of the default", edits)
}

/// `text.parse::<u8>()`, returned where the error is a `Box<dyn Error>`.
pub(crate) fn convert_error(edits: Vec<Edit>) -> Suggestion {
    Suggestion::likely("`?` converts the error, and `Ok` wraps the value again", edits)
}
