//! The bytes that a constant leaves for the executable.

use types::{AllocId, ConstId, ConstQueries, List, PointerTarget};

/// The value of the constant `C`.
fn check(program: &str) -> String {
    testing::answer(program, |cx| {
        let id = ConstId { def: testing::item(cx, "C"), args: List::empty(), promoted: None };
        describe(cx.eval_const(id).expect("it has a value"))
    })
}

fn describe(memory: AllocId) -> String {
    let bytes: Vec<String> = memory.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
    let mut text = format!("[{}]", bytes.join(" "));
    for &(offset, target) in &memory.pointers {
        let target = match target {
            PointerTarget::Memory(inner) => describe(inner),
            PointerTarget::Static(def) => format!("the static `{}`", def.name()),
            PointerTarget::Function(_) => "a function".to_owned(),
            PointerTarget::VTable(ty, _) => format!("a vtable of `{ty}`"),
        };
        text += &format!(", with a pointer at {offset} into {target}");
    }
    text
}

#[test]
fn a_value_is_laid_out_as_the_back_end_expects() {
    let program = "const C: (u16, &u8) = (1 + 2, &7);";
    insta::assert_snapshot!(check(program));
}

#[test]
fn loops_and_calls_run() {
    let program = "
const fn sum(mut n: u32) -> u32 { let mut total = 0; while n > 0 { total += n; n -= 1 } total }
const C: u32 = sum(100);";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_pointer_leaves_as_a_target_and_an_offset() {
    let program = "
static ROW: [u16; 4] = [0; 4];
const C: &u16 = &ROW[3];";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_dyn_pointer_carries_a_vtable() {
    let program = "const C: &dyn Sync = &true;";
    insta::assert_snapshot!(check(program));
}

#[test]
fn usize_is_as_wide_as_the_target_says() {
    let program = "const C: usize = usize::MAX >> 4;";
    insta::assert_snapshot!(check(program));
}

#[test]
fn bits_are_counted_within_the_width_of_the_type() {
    let program = "const C: [u32; 3] = [1_u16.leading_zeros(), 0_u8.trailing_zeros(), 0x0102_u16.swap_bytes() as u32];";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_computed_nan_is_the_same_on_every_host() {
    let program = "const C: [f32; 2] = [0.0 / 0.0, -f64::NAN as f32];";
    insta::assert_snapshot!(check(program));
}

#[test]
fn changing_a_sign_leaves_the_rest_of_a_nan_alone() {
    let program = "\
const SIGNALLING: f32 = f32::from_bits(0xff80_0001);
const C: [f32; 2] = [SIGNALLING.abs(), SIGNALLING.copysign(-1.0)];";
    insta::assert_snapshot!(check(program));
}
