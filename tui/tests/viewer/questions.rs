//! What a student asks. Each is answered in five keystrokes, on one screen of 100 by 30.

use crate::{Reader, SIGN};

#[track_caller]
fn ask(example: &str, line: &str, keys: &str, answer: &[&str]) -> Reader {
    assert!(keys.split(' ').count() <= 5);
    let mut reader = Reader::of_example(example, line);
    reader.press(keys).sees(answer);
    reader
}

#[test]
fn what_does_this_for_become() {
    let answer = ["-  for shape in", "+  match IntoIterator::into_iter(", "Option::None => break"];
    ask("tour.rs", "for shape", "s h ]", &answer).sees(&["into an iterator"]);
}

#[test]
fn what_does_this_question_mark_become() {
    ask("tour.rs", "to_digit", "s h ]", &["Try::branch(", "from_residual(", "`?` goes on"]);
}

#[test]
fn which_pass_changed_this_function_and_why_did_the_others_not() {
    let answer = ["MatchBranchSimplification", "SimplifyCfg", "changed it too", "nothing here"];
    ask("tour.rs", "let b = match", "s p w", &answer);
}

#[test]
fn why_is_this_borrow_still_alive_here() {
    let answer = ["`&names` of line 8 is alive here", "flows into `first`, then `initial`"];
    ask("borrows.rs", "{initial}", "s b w", &answer).sees(&["&names[0];  // &names"]);
}

#[test]
fn which_instances_exist_who_asked_for_each_and_which_unit_has_it() {
    let askers = ["`larger::<i32>` is needed: `main`", "`larger::<char>` is needed: `main`"];
    let units = ["unit tour", "internal larger::<i32>", "internal larger::<char>"];
    ask("tour.rs", "fn larger", "s o p w", &askers).sees(&units);
}

#[test]
fn what_did_my_last_edit_recompile_and_why() {
    let mut reader = Reader::of(SIGN, 10);
    reader.press("s q").save(&SIGN.replace("40 + 2", "40 + 3")).press("Esc");
    reader.sees(&["hir_body(sign::main)  // lowered() changed", "codegen_unit(\"sign\""]);
    reader.sees(&["┆  built_mir(sign::main)"]);
    reader.sees(&["ran again, to the same result"]).misses("built_mir(sign::is_answer)");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn what_are_the_mir_llvm_ir_and_assembly_of_this_expression() {
    let answer = ["AddWithOverflow(", "llvm.sadd.with.overflow", "addl    $7"];
    ask("overflow.rs", "x + 7", "L L s m p", &answer).misses("more ↓").misses("x = 16_i32");
}

#[test]
fn what_does_this_async_fn_become_and_what_is_saved_at_this_await() {
    let states = ["state 3: waits on line 11", "label: String  // used on line 13"];
    let mut reader = ask("async.rs", "Pause::new().await", "s c", &states);
    assert!(reader.marks("state 3: waits") && !reader.marks("state 4: waits"));

    reader.press("]").sees(&["brew::{async fn} · yield · 1/3", "Pause::new()"]);
    reader.press("]").sees(&["brew::{async fn} · poll · 2/3", "(*_1.pointer).future"]);
    reader.press("]").sees(&["brew::{async fn} · drop · 3/3", "// state 3: waits on line 11"]);
    reader.press("[ [").sees(&["yield · 1/3"]).press("[").sees(&states);
    reader.press("] ] ] ]").sees(&states).misses("1/3");
}

#[test]
fn a_program_without_async_says_so() {
    ask("tour.rs", "for shape", "s c", &["The program has no `async`"]);
}

#[test]
fn what_do_async_fn_and_await_stand_for() {
    ask(
        "async.rs",
        "async fn brew",
        "s h ]",
        &["+    async move {", "+      let minutes = minutes;"],
    );
    let answer = ["-  Pause::new().await;", "match Future::poll(", "yield;"];
    ask("async.rs", "Pause::new().await", "s h ]", &answer);
}

#[test]
fn why_is_my_future_so_big() {
    let answer = ["`brew::{async fn}` takes 96 bytes", "the argument `drink` is kept twice"];
    ask("async.rs", "async fn brew", "s z w", &answer);
}

#[test]
fn where_is_this_value_dropped_and_is_a_flag_needed() {
    let mut reader = ask("tour.rs", "fn enter", "s d w n", &["drop of `ticket` is conditional"]);
    reader.sees(&["on only some paths", "┆    drop(ticket) ->"]);
}

#[test]
fn why_does_this_have_this_type_and_which_impl_was_chosen() {
    let answer = ["shape.area(): f64", "holds by `impl Area for Shape`"];
    ask("tour.rs", "total += shape", "s y w", &answer);
    ask("overflow.rs", "let x", "s y w", &["let x: i32", "falls back to `i32`"]);
}

#[test]
fn what_may_be_done_with_this_variable_on_each_line() {
    let answer = ["the rights of `names`", "RWM", "R··", "WM: &names of line 8"];
    let mut reader = ask("borrows.rs", "let mut names", "s b L", &answer);
    reader.press("w").sees(&["`names` lacks some right"]);
    reader.press("j j").sees(&["`names` may not be written or moved here"]);
    reader.press("Esc Esc").misses("RWM");
}

#[test]
fn where_this_borrow_can_flow() {
    let mut reader = ask("borrows.rs", "let first", "s b g", &["──▶", "into first: &'"]);
    reader.press("g").misses("──▶");
}

#[test]
fn a_reason_leads_to_the_code_that_it_blames() {
    let source =
        "fn main() {\n    let mut all = Vec::new();\n    let n = 1;\n    all.push('a');\n}\n";
    let mut reader = Reader::of(source, 2);
    reader.press("s y w Tab Tab").sees(&["on line 4 decided", "▌2"]);
    reader.press("Enter").sees(&["▌4"]).misses("▌2");
}

#[test]
fn what_does_this_look_like_in_memory() {
    let answer = ["Option<Box<Shape>>", "########", "in the niche of", "8 bytes, not 16"];
    ask("layouts.rs", "let spare", "s z w", &answer);
    ask("layouts.rs", "let greet", "s z", &["first.name: &String", "// by shared"]);
    ask("layouts.rs", "&dyn Area", "s z n n", &["vtable of Shape as dyn Area", "24  area:"]);
}

#[test]
fn what_is_on_the_stack_and_the_heap_here() {
    let answer = ["‹moved on line", "strong = 2", "\"Moby Dick\"", "[0..4]", "▶"];
    ask("memory.rs", "println!", "s w", &answer).misses("more ↓");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn what_did_the_optimiser_do_to_this_line() {
    let answer = ["is vectorised, 4 elements", "`prices[i]` on line 9 is removed by", "paddd"];
    ask("loops.rs", "sum += prices[i]", "O s s w", &answer).sees(&["╭▶ .LBB", "# a loop"]);

    let answer = ["`Iterator::sum` on line 16 is not vectorised", "stays, inside a loop"];
    ask("loops.rs", "basket.iter()", "O s s w", &answer).sees(&["# a loop", "addl    ("]);

    let answer = ["compiled on its own", "in `main`", "shr     eax, 2"];
    ask("loops.rs", "price / 4", "O s s A", &answer);
}

#[test]
fn a_line_inside_a_loop_has_the_loops_reasons_too() {
    let source = "#[inline(never)]
fn flip(all: &mut [u32]) {
    for n in all {
        let old = *n;
        *n = old ^ 5;
    }
}
fn main() {
    flip(std::hint::black_box(&mut [1]));
}
";
    for line in [4, 5] {
        Reader::of(source, line).press("O s s w").sees(&["`for` on line 3 is vectorised"]);
    }
    Reader::of(source, 7).press("O s s w").misses("is vectorised");
}

#[test]
fn which_of_llvms_passes_did_that() {
    let answer = ["SROAPass splits stack slots", "`prices[i]` on line 9 is removed by"];
    ask("loops.rs", "sum += prices[i]", "O s v w", &answer);
    ask("loops.rs", "sum += prices[i]", "s v w", &["turn on -O to learn"]).misses("stays");
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_reasons_follow_the_cursor_into_the_code_of_another_function() {
    let mut reader = ask("loops.rs", "sum += prices[i]", "O s s w Tab", &["is vectorised"]);
    reader.press("/ a d d s s Enter k k k").misses("is vectorised");
    reader.sees(&["its floats would be combined"]);
    reader.press("A").sees(&["addss   xmm0"]);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn what_does_this_instruction_do() {
    ask("loops.rs", "price / 4", "O s s Tab j", &["eax = eax >> 2, with zeros coming in"]);
}

#[test]
fn how_do_these_two_differ() {
    ask("overflow.rs", "x + 7", "s s c o", &["debug", "release", "seto"])
        .press("Esc")
        .misses("release");
    ask("overflow.rs", "x + 7", "s m c r", &["beside rustc", "AddWithOverflow("]);

    let mut reader = Reader::of("fn a() -> u8 {\n    1\n}\nfn b() -> u8 { 2 }\nfn main() {}\n", 2);
    reader.press("s m c f b Enter").sees(&["1_u8", "2_u8"]);
    reader.press("c c s").sees(&["has not been saved"]);
    reader.save("fn a() -> u8 {\n    3\n}\nfn main() {}\n");
    reader.sees(&["before the last save", "1_u8", "3_u8"]);
}
