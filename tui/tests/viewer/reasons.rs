//! What `w` shows first, and what it folds.

use crate::Reader;
use crate::screens::snapshot;

/// A generic function, which is called with each of `arguments`.
fn instances(arguments: &[&str]) -> Reader {
    let calls: String = arguments.iter().map(|it| format!("    take({it});\n")).collect();
    Reader::of(&format!("fn take<T: Copy>(_: T) {{}}\nfn main() {{\n{calls}}}\n"), 1)
}

#[test]
fn many_reasons_that_are_alike_fold_into_one() {
    let mut reader = instances(&["1_u8", "1_u16", "1_u32", "1_u64"]);
    let folded = snapshot(reader.resize(100, 8).press("s o w Tab Tab z"));
    insta::assert_snapshot!(folded + &snapshot(reader.press("W")));
}

#[test]
fn a_few_are_not_folded() {
    let mut reader = instances(&["1_u8", "1_u16", "1_u32"]);
    reader.press("s o w").sees(&["`take::<u8>`", "`take::<u16>`", "`take::<u32>`"]);
    reader.misses("W unfolds");
}

#[test]
fn a_steps_reasons_about_other_lines_are_folded() {
    let source = "\
fn is_answer(a: i32, b: i32) -> (bool, bool) {
    let first = match a { 42 => true, _ => false };
    let second = match b { 42 => true, _ => false };
    (first, second)
}
fn main() {
    is_answer(1, 2);
}
";
    let mut reader = Reader::of(source, 3);
    reader.resize(130, 50).press("s p");
    for _ in 0..30 {
        if !reader.screen().contains("[● MatchBranchSimplification]") {
            reader.press("]");
        }
    }
    let about = |reader: &mut Reader, line: &str| {
        let screen = reader.screen();
        screen.lines().position(|row| row.starts_with("│ why     ") && row.contains(line))
    };

    reader.press("w").sees(&["⋯ 1 more reason for the rest of this step"]);
    assert!(about(&mut reader, "line 3").is_some() && about(&mut reader, "line 2").is_none());
    reader.press("W").misses("for the rest of this step");
    assert!(about(&mut reader, "line 3").unwrap() < about(&mut reader, "line 2").unwrap());
}
