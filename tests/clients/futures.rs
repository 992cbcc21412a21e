//! Futures that are made in one crate and awaited in another.

use crate::{Project, has_in_order};

const MODES: [&str; 3] = ["", "-O", "--interpret"];

const LIBRARY: &str = r#"
use std::task::{Context, Poll, Waker};

pub struct Loud(pub &'static str);
impl Drop for Loud { fn drop(&mut self) { print!("[{}] ", self.0) } }

async fn pause() {
    let mut is_first = true;
    std::future::poll_fn(|_| if std::mem::take(&mut is_first) { Poll::Pending } else { Poll::Ready(()) }).await
}

/// Gives up after `polls`.
pub fn run<F: Future>(polls: u8, future: F) -> Option<F::Output> {
    let mut future = std::pin::pin!(future);
    let mut context = Context::from_waker(Waker::noop());
    (0..polls).find_map(|_| match future.as_mut().poll(&mut context) { Poll::Ready(it) => Some(it), _ => None })
}

pub async fn plain(n: u32) -> u32 { let _held = Loud("plain"); pause().await; n + 1 }
pub async fn generic<T: Clone>(value: &T) -> [T; 2] { let first = value.clone(); pause().await; [first, value.clone()] }
pub async fn twice(mut step: impl AsyncFnMut(u32) -> u32) -> u32 { let once = step(0).await; step(once).await }
pub fn adder(by: Box<u32>) -> impl AsyncFn(u32) -> u32 { async move |n| { pause().await; n + *by } }
pub async fn local() { let _shared = std::rc::Rc::new(1); pause().await }

#[allow(async_fn_in_trait)]
pub trait Source {
    async fn read(&self) -> u32;
    async fn read_two(&self) -> u32 { self.read().await + self.read().await }
}
"#;

fn with_library(user: &str) -> Project {
    let project = Project::new(user);
    project.write("dep.rs", LIBRARY);
    project.run("cutaway dep.rs --crate-type lib");
    project
}

#[test]
fn a_future_of_one_crate_is_awaited_and_dropped_in_another() {
    let project = with_library(
        r#"use dep::*;
        struct Five;
        impl Source for Five { async fn read(&self) -> u32 { plain(4).await } }
        async fn all() -> (u32, [String; 2], u32, u32) {
            let _held = Loud("all");
            (plain(1).await, generic(&"x".to_owned()).await, twice(adder(3.into())).await, Five.read_two().await)
        }
        fn sent(_: impl Send) {}
        fn main() { sent(generic(&1)); for polls in [0, 1, 9] { println!("{:?}", run(polls, all())) } }"#,
    );
    let expected = "None\n[plain] [all] None\n\
                    [plain] [plain] [plain] [all] Some((2, [\"x\", \"x\"], 6, 10))\n";
    for mode in MODES {
        let said = project.run(&format!("cutaway run app.rs --extern dep=libdep.rlib {mode}"));
        assert_eq!(said, expected, "with `{mode}`");
    }
}

#[test]
fn what_the_future_of_another_crate_holds_decides_whether_it_is_send() {
    let project = with_library("fn sent(_: impl Send) {} fn main() { sent(dep::local()) }");
    let said = project.ends_with(1, "cutaway app.rs --extern dep=libdep.rlib");
    has_in_order(&said, &["error", "Send", "Rc<i32>"]);
}

/// rustc 1.95 loses the first index.
#[test]
fn an_index_is_saved_while_the_next_one_is_awaited() {
    let project = with_library(
        r#"async fn change(row: usize) -> ([[u32; 3]; 3], u32) {
            let mut grid = [[1, 2, 3], [4, 5, 6], [7, 8, 9]];
            grid[1][dep::generic(&2).await[0]] += 10;
            grid[row][dep::generic(&0).await[0]] = 0;
            (grid, grid[row][dep::generic(&1).await[1]])
        }
        fn main() { print!("{:?}", dep::run(9, change(2))) }"#,
    );
    for mode in MODES {
        let said = project.run(&format!("cutaway run app.rs --extern dep=libdep.rlib {mode}"));
        assert_eq!(said, "Some(([[1, 2, 3], [4, 5, 16], [0, 8, 9]], 8))", "with `{mode}`");
    }
}
