//! Moving through a run, in the stage `memory`.

use crate::Reader;

const SQUARES: &str = "\
fn square(n: u32) -> u32 {
    n * n
}

fn main() {
    let mut total = 0;
    for n in 1..=300 {
        total += square(n);
    }
    println!(\"{total}\");
}
";

#[test]
fn a_step_goes_into_a_call_or_over_it() {
    let mut reader = Reader::of(SQUARES, 8);
    reader.press("s w").sees(&["main  // line 8", "total = 0"]);
    reader.press("]").sees(&["square  // line 2"]);
    reader.press("[ }").misses("square  //").sees(&["total = 1"]);
    reader.press("{").sees(&["total = 0"]);
}

#[test]
fn a_run_goes_to_the_cursor_in_both_directions() {
    let mut reader = Reader::of(SQUARES, 8);
    reader.press("s w > >").sees(&["n = 3", "total = 5"]);
    reader.press("j j >").sees(&["total = 9045050"]);
    reader.press("k k <").sees(&["n = 300", "total = 8955050"]);
    reader.press("^ <").sees(&["is not run before this"]);
}

#[test]
fn going_back_shows_what_was_there_before() {
    let mut reader = Reader::of(SQUARES, 6);
    // The title has the length of the run, once that is known.
    reader.press("s w $ ^ ]");
    let forwards: Vec<String> = (0..12).map(|_| reader.press("]").screen()).collect();

    reader.press("]");
    for screen in forwards.iter().rev() {
        assert_eq!(&reader.press("[").screen(), screen);
    }
}

#[test]
fn an_edit_keeps_the_moment() {
    let mut reader = Reader::of(SQUARES, 8);
    reader.press("s w > >").save(&SQUARES.replace("n * n", "n + n"));
    reader.press("Esc").sees(&["n = 3", "total = 6"]);
}

#[test]
fn a_program_that_cannot_be_watched_to_its_end_says_why() {
    let programs = [
        ("let mut n = 0_u8;\nloop {\nn ^= 1;\n}", "taken 4194304 steps"),
        ("let mut all = vec![];\nloop { all.push([0_u8; 1 << 20]) }", "more memory than"),
        ("let mut line = String::new();\nstd::io::stdin().read_line(&mut line);", "--stdin"),
    ];
    for (body, cause) in programs {
        let mut reader = Reader::of(&format!("fn main() {{\n{body}\n}}\n"), 2);
        reader.press("s w $").sees(&[cause]);
        reader.press("^").sees(&["step 1"]);
    }
}

/// To draw `total` is to read it, and such a read by the program would leave `unique` read-only.
#[test]
fn to_draw_a_variable_takes_no_right_from_its_borrow() {
    let source = "\
fn main() {
    let mut total = 0;
    let unique = &mut total;
    *unique = 1;
    *unique = 2;
}
";
    let mut reader = Reader::of(source, 4);
    reader.press("s w ]").sees(&["total = 1"]);
    reader.press("]").sees(&["total = 2"]);
    reader.press("$").sees(&["exit status 0"]);
}

#[test]
fn a_race_is_found_again_after_going_back() {
    let source = "\
static mut COUNT: u32 = 0;
fn main() {
    let worker = std::thread::spawn(|| unsafe { COUNT += 1 });
    unsafe { COUNT += 1 };
    for _ in 0..5_000 {
        std::hint::black_box(&mut 0);
    }
    worker.join().unwrap();
}
";
    let mut reader = Reader::of(source, 3);
    let first = reader.press("s w $").sees(&["a data race on `COUNT`"]).screen();
    assert_eq!(reader.press("^ $").screen(), first);
    assert_eq!(reader.press("[ [ $").screen(), first);
}
