//! How arguments and results travel.

use hir::ItemKind;
use types::LayoutQueries;
use types::fn_abi::{ArgAbi, CallShape, PassMode, Register};

use crate::{items, scalar, signature};

fn check(program: &str) -> String {
    passing(program, false)
}

/// For each function in the program, its arguments and then its result.
fn passing(program: &str, is_virtual: bool) -> String {
    testing::answer(program, |cx| {
        let mut text = String::new();
        for function in items(cx, |kind| matches!(kind, ItemKind::Fn(_))) {
            let call = CallShape { is_virtual, ..CallShape::of(signature(cx, function)) };
            let abi = cx.fn_abi(call);
            text += &format!("{}\n", function.name());
            for &argument in &abi.arguments {
                text += &format!("    {}\n", describe(argument));
            }
            text += &format!("    -> {}\n", describe(abi.result));
        }
        text
    })
}

fn describe(ArgAbi { ty, mode }: ArgAbi) -> String {
    let register = |register: Register| match register.extension {
        Some(extension) => format!("{} filled with {extension:?}", scalar(register.scalar)),
        None => scalar(register.scalar),
    };
    match mode {
        PassMode::Direct(only) => format!("{ty}: {}", register(only)),
        PassMode::Pair(first, second) => {
            format!("{ty}: {} and {}", register(first), register(second))
        }
        PassMode::Chunks(..) => format!("{ty}: {:?}", mode.chunks().collect::<Vec<_>>()),
        PassMode::Ignore | PassMode::Indirect | PassMode::Receiver | PassMode::OnStack => {
            format!("{ty}: {mode:?}")
        }
    }
}

#[test]
fn a_value_travels_by_the_shape_of_its_layout() {
    let program = "fn f(a: u8, b: &str, c: (), d: [u64; 4]) -> [u64; 4] { d }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn only_c_wants_a_small_integer_widened() {
    let program = r#"
fn rust(a: i8, b: u16, c: bool) -> i8 { a }
extern "C" fn c(a: i8, b: u16, c: i32) -> i8 { a }"#;
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_virtual_call_leaves_the_vtable_behind() {
    let program = "fn method(this: &dyn Send, other: &dyn Send) {}";
    insta::assert_snapshot!(passing(program, true));
}
