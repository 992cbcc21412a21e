//! Whole screens, as snapshots.

use cutaway_tui::key_table;

use crate::{Reader, SIGN};

/// Leaves out what changes with other parts of the compiler: the row of stages, and the line that
/// decided.
pub fn snapshot(reader: &mut Reader) -> String {
    let screen = reader.draw().to_string();
    let rows = screen.lines().skip(1).map(|row| {
        let decided = if row.contains(".rs:") { row.rfind(" line ") } else { None };
        format!("{}\n", row[..decided.unwrap_or(row.len())].trim_matches('"').trim_end())
    });
    rows.collect()
}

#[test]
fn the_tree_is_beside_the_source_with_the_selected_line_marked() {
    insta::assert_snapshot!(snapshot(Reader::of(SIGN, 3).resize(100, 18).press("→")));
}

#[test]
fn a_narrow_screen_stacks_the_panes() {
    insta::assert_snapshot!(snapshot(Reader::of(SIGN, 10).resize(60, 18).press("s h")));
}

#[test]
fn the_bar_opens_as_much_as_there_is_room_for() {
    let mut reader = Reader::of(&SIGN.replace("40 + 2", "true"), 1);
    let mut bars = String::new();
    for (keys, width) in
        [("s t", 80), ("s y", 80), ("s l", 80), ("s l", 100), ("s m", 40), ("s m", 220)]
    {
        let screen = reader.resize(width, 24).press(keys).screen();
        bars += &format!("{width:3}:{}\n", screen.lines().next().unwrap());
    }
    insta::assert_snapshot!(bars);
}

#[test]
fn at_80_by_24_the_source_keeps_eight_rows_with_the_reasons_open() {
    let mut reader = Reader::of(SIGN, 2);
    for keys in ["w", "s y", "s m", "s p", "W"] {
        let screen = reader.resize(80, 24).press(keys).screen();
        assert_eq!(screen.lines().filter(|row| row.starts_with('┃')).count(), 8, "{screen}");
    }
}

#[test]
fn the_bars_of_loans_go_on_beside_a_wrapped_line() {
    let source = "\
fn main() {
    let (mut the_first_number, mut the_second_number) = (1, 2);
    let shared = &the_first_number;
    let unique = &mut the_second_number;
    *unique += *shared + *shared + *shared + *shared + *shared;
    Clone::clone_from(&mut the_first_number, &(*unique + 1));
    the_second_number = *unique + *shared + *shared + *shared;
}
";
    let screen = snapshot(Reader::of(source, 1).resize(50, 24).press("s b Tab z"));
    insta::assert_snapshot!(screen);
}

#[test]
fn a_macro_is_expanded_one_call_at_a_time() {
    let source = "\
macro_rules! twice { ($x:expr) => { $x + $x }; }
macro_rules! four_times { ($x:expr) => { twice!($x) * 2 }; }
fn main() { _ = four_times!(5); }
";
    let mut reader = Reader::of(source, 3);
    let outer = snapshot(reader.resize(100, 12).press("s e ]"));
    insta::assert_snapshot!(outer + &snapshot(reader.press("]")));
}

#[test]
fn a_step_is_shown_unified_side_by_side_or_whole() {
    let mut reader = Reader::of(
        "fn main() {\n    let mut n = 3;\n    while n > 0 {\n        n -= 1;\n    }\n}\n",
        3,
    );
    let unified = snapshot(reader.resize(70, 18).press("Tab z s h ]"));
    let others = [snapshot(reader.press("d")), snapshot(reader.press("d"))];
    insta::assert_snapshot!(unified + &others.concat());
}

#[test]
fn control_flow_is_drawn_in_the_margin() {
    insta::assert_snapshot!(snapshot(Reader::of(SIGN, 1).resize(70, 26).press("s m Tab z g")));
}

#[test]
fn the_help_fits_one_screen() {
    let mut reader = Reader::of(SIGN, 1);
    reader.resize(100, 21).press("?");
    for row in key_table().lines().skip(2) {
        let (keys, does) = row.trim_matches(['|', ' ']).split_once(" | ").unwrap();
        reader.find(&format!("{}  {does}", keys.replace('`', "")));
    }
    insta::assert_snapshot!(snapshot(&mut reader));
}

#[test]
fn a_range_that_a_loop_runs_over_is_a_step_of_its_own() {
    let mut reader = Reader::of("fn main() {\n    for _ in 0..3 {}\n}\n", 2);
    reader.press("s h ]").sees(&["[● for] ● range", "+        Option::None => break"]);
    reader.press("]").sees(&["[● range]", "ordinary struct"]).misses("Option::None");
}

#[test]
fn nested_sugar_is_a_step_of_its_own() {
    let source = "fn main() {\n    for a in [1] {\n        for b in [a] {}\n    }\n}\n";
    let mut reader = Reader::of(source, 2);
    reader.press("s h ]").sees(&["1/2", "+  match IntoIterator::into_iter([1])"]);
    assert!(reader.screen().lines().any(|row| row.contains("([a])") && !row.contains('+')));
    reader.press("]").sees(&["2/2", "+  match IntoIterator::into_iter([a])"]).misses("([1])");
    reader.press("]").sees(&["the tree without sugar"]);
}
