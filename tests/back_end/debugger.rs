//! What gdb makes of a program that was built with `-g`.

use crate::{Project, has_in_order, text_of};

const PROGRAM: &str = "\
struct Point { x: i32, y: u64, name: &'static str }
enum Shape { Dot, Circle(f64), Square { side: u8 } }
enum Color { Red, Green }
struct Node { value: i16, next: Option<&'static Node> }

fn measure(point: &Point, scale: i32, owned: Point) -> i32 {
    let product = point.x * scale;
    let product = product + owned.x;
    product
}

fn main() {
    let point = Point { x: -3, y: 4, name: \"here\" };
    let shapes = [Shape::Dot, Shape::Circle(1.5), Shape::Square { side: 2 }];
    let (color, pair, slice) = (Color::Green, (true, 'x'), &[1_u32, 2][..]);
    let list = Node { value: 1, next: Some(&Node { value: 2, next: None }) };
    let total = measure(&point, 5, Point { x: 1, y: 0, name: \"\" });
    println!(\"{total}\");
}
";

const FUTURES: &str = "\
use std::task::{Context, Poll, Waker};
async fn job(name: &str, level: u32) -> usize {
    let level = level + 1;
    pause().await;
    let level = level * 10;
    pause().await;
    name.len() + level as usize
}
fn main() {
    let (mut total, pair) = (5, (1_u8, 2_u8));
    let mut task = std::pin::pin!(async {
        total += job(\"tea\", 1).await + pair.1 as usize;
    });
    while task.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
        println!(\"waits\");
    }
}
fn pause() -> impl Future<Output = ()> {
    let mut answers = [Poll::Pending, Poll::Ready(())].into_iter();
    std::future::poll_fn(move |_| answers.next().unwrap())
}
";

fn debug(flags: &str, commands: &[&str]) -> String {
    debug_program(PROGRAM, flags, commands)
}

/// Runs gdb from another directory than the compiler's.
fn debug_program(program: &str, flags: &str, commands: &[&str]) -> String {
    let project = Project::new(program);
    project.run(&format!("cutaway app.rs -g {flags}"));
    let mut gdb = project.command("gdb --batch --nx");
    gdb.arg(project.path("app")).current_dir("/").env("DEBUGINFOD_URLS", "");
    gdb.args(commands.iter().flat_map(|command| ["-ex", command]));
    text_of(&gdb.output().expect("gdb is installed"))
}

#[test]
#[ignore = "needs gdb"]
fn gdb_breaks_steps_and_shows_a_backtrace() {
    let steps = ["next", "print product", "next", "print product", "print *point", "print owned.x"];
    let said = debug("", &[&["break app.rs:17", "run", "step", "backtrace"], &steps[..]].concat());
    has_in_order(
        &said,
        &["17\t    let total", "7\t    let product", "#0", "app::measure (point=0x"],
    );
    has_in_order(&said, &["scale=5", "app.rs:7", "#1", "app::main () at app.rs:17"]);
    has_in_order(&said, &["$1 = -15", "$2 = -14", "x: -3, y: 4, name: \"here\"", "$4 = 1"]);
}

#[test]
#[ignore = "needs gdb"]
fn gdb_prints_structs_references_and_enums() {
    let prints =
        ["shapes[1].tag", "shapes[1].variants.Circle", "shapes[2].variants.Square", "color"];
    let more = ["pair", "slice.data_ptr[1]", "*list.next.variants.Some.0", "total"];
    let prints =
        prints.iter().chain(&more).map(|value| format!("print {value}")).collect::<Vec<_>>();
    let prints = prints.iter().map(String::as_str);
    let said = debug("", &["break app.rs:18", "run"].into_iter().chain(prints).collect::<Vec<_>>());
    has_in_order(
        &said,
        &["Circle", "Circle (1.5)", "Square {side: 2}", "Green", "(true, 120 'x')"],
    );
    has_in_order(&said, &["$6 = 2", "value: 2", "None", "$8 = -14"]);
}

#[test]
#[ignore = "needs gdb"]
fn gdb_breaks_on_a_function_by_name_and_in_optimised_code() {
    has_in_order(&debug("", &["break app::measure", "run"]), &["Breakpoint 1, ", "scale=5"]);
    has_in_order(&debug("-O", &["break app.rs:18", "run"]), &["Breakpoint 1", "18\t    println!"]);
}

#[test]
#[ignore = "needs gdb"]
fn gdb_finds_the_variables_that_are_in_a_future() {
    let first = ["break app.rs:5", "break app.rs:7", "run", "print level", "continue"];
    let second = ["backtrace", "print level", "info locals", "up", "print total", "print pair__1"];
    let said = debug_program(FUTURES, "", &[&first[..], &second].concat());
    has_in_order(&said, &["$1 = 2", "#0", "app::job::{async fn}", "app::main::{async block}"]);
    has_in_order(&said, &["$2 = 20", "name = \"tea\"", "$3 = 5", "$4 = 2"]);
}

#[test]
#[ignore = "needs gdb"]
fn gdb_prints_a_future_by_its_state() {
    let inner = "print (*task.pointer).variants.AtLine12.future";
    let prints = ["print (*task.pointer).tag", &format!("{inner}.variants.AtLine4")];
    let said = debug_program(FUTURES, "", &[&["break app.rs:15", "run"], &prints[..]].concat());
    has_in_order(&said, &["$1 = ", "AtLine12", "$2 = ", "name: \"tea\"", "level: 2"]);
}
