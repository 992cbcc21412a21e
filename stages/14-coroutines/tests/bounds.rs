//! What the error says when a future lacks an auto trait.

use insta::assert_snapshot;
use testing::errors_in_full;

fn check(functions: &str) -> String {
    errors_in_full(&format!(
        "{functions}\nasync fn pause() {{}}\nfn spawn(_: impl Future + Send) {{}}\nuse std::rc::Rc;"
    ))
}

#[test]
fn the_error_names_the_variable_the_await_and_the_bound() {
    assert_snapshot!(check(
        "async fn work() {
            let shared = Rc::new(1);
            pause().await;
            drop(shared);
        }
        async fn outer() { work().await }
        fn start() { spawn(outer()) }"
    ));
}

#[test]
fn an_argument_is_held_from_the_start() {
    assert_snapshot!(check(
        "async fn work(_shared: Rc<u8>) {}
        fn start() { spawn(work(Rc::new(1))) }"
    ));
}

#[test]
fn an_argument_with_no_name_is_called_an_argument() {
    assert_snapshot!(check(
        "async fn work(_: Rc<u8>) { pause().await }
        fn start() { spawn(work(Rc::new(1))) }"
    ));
}

#[test]
fn a_boxed_future_must_be_pinned_before_it_is_awaited() {
    assert_snapshot!(check("async fn wait(task: Box<dyn Future<Output = ()>>) { task.await }"));
}
