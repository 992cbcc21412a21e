//! What a closure captures, how, and which trait it gets.

use insta::assert_snapshot;
use types::*;

/// The kind and the captures of each closure in the function `f`, the innermost first.
fn captures(program: &str) -> String {
    testing::answer(program, |cx| {
        let results = cx.typeck(testing::item(cx, "f"));
        let mut lines = String::new();
        for (&closure, captures) in &results.captures {
            lines += &format!("{:?}\n", kind_of(&results, closure));
            for capture in captures {
                lines += &format!("    {} as {}\n", place_of(capture), capture.field_ty());
            }
        }
        lines
    })
}

fn kind_of(results: &TypeckResults, closure: base::DefId) -> ClosureKind {
    let found = results.types.values().find_map(|ty| {
        let TyKind::Closure(def, args) = ty.kind() else { return None };
        (def == closure).then(|| ClosureArgs(args).kind())
    });
    found.expect("the closure is an expression of the body")
}

/// A field goes by its position.
fn place_of(capture: &Capture) -> String {
    capture.path.iter().fold(capture.name.to_string(), |place, (step, _)| match step {
        CaptureStep::Deref => format!("(*{place})"),
        CaptureStep::Field(index) => format!("{place}.{index}"),
    })
}

#[test]
fn each_field_is_captured_in_the_weakest_way() {
    let program = "fn f(mut point: (u8, u16, u32)) { || point.0 += point.1 as u8; }";
    assert_snapshot!(captures(program));
}

#[test]
fn a_place_takes_in_the_places_inside_it() {
    let program = "
struct Point { x: u8 }
struct User { name: String }
fn f(mut point: Point, user: User) { || { point.x += 1; user.name.len(); drop(user); }; }
";
    assert_snapshot!(captures(program));
}

#[test]
fn to_copy_is_only_to_read() {
    let program = "fn f(count: u8) { || drop(count); }";
    assert_snapshot!(captures(program));
}

#[test]
fn move_changes_the_captures_and_not_the_kind() {
    let program = "fn f(name: String) { move || name.len(); }";
    assert_snapshot!(captures(program));
}

#[test]
fn a_wildcard_captures_nothing() {
    let program = "fn f(pair: (String, String)) { || { let (_first, _) = pair; }; }";
    assert_snapshot!(captures(program));
}

#[test]
fn an_element_is_captured_with_its_array() {
    let program = "fn f(mut rows: [String; 2]) { || rows[0].clear(); }";
    assert_snapshot!(captures(program));
}

#[test]
fn a_shared_reference_is_not_taken_apart() {
    let program = "fn f(shared: &(u8, u8), unique: &mut (u8, u8)) { || shared.0 + unique.0; }";
    assert_snapshot!(captures(program));
}

#[test]
fn nothing_is_moved_out_of_a_box() {
    let program = "fn f(boxed: Box<(String, u8)>) { move || boxed.0.len(); }";
    assert_snapshot!(captures(program));
}

#[test]
fn nothing_is_moved_out_of_a_type_with_a_destructor() {
    let program = "
struct Guard { name: String }
impl Drop for Guard { fn drop(&mut self) {} }
fn f(guard: Guard) { move || guard.name.len(); }
";
    assert_snapshot!(captures(program));
}

#[test]
fn an_outer_closure_captures_what_the_inner_one_needs() {
    let program = "fn f(mut count: u8) { || { let step = 1; (|| count += step)() }; }";
    assert_snapshot!(captures(program));
}
