//! What an error says of a goal that fails.

use insta::assert_snapshot;
use testing::verdict_with_notes;

#[test]
fn a_thread_error_leads_with_the_users_type_and_goes_through_their_fields() {
    let program = "
struct Job { id: u8, names: Vec<Name> }
enum Name { Plain, Shared(std::rc::Rc<str>) }
fn f(job: Job) { std::thread::spawn(move || drop(job)); }
";
    assert_snapshot!(verdict_with_notes(program));
}

#[test]
fn a_borrowed_capture_must_be_shareable() {
    let program = "
fn send(_: impl Send) {}
fn f(count: std::cell::Cell<u8>) { send(|| count.get()) }
";
    assert_snapshot!(verdict_with_notes(program));
}

#[test]
fn impls_that_nearly_fit_are_named() {
    let program = "
trait Pack<T> {}
impl Pack<u8> for bool {}
impl Pack<u16> for bool {}
impl Pack<char> for u8 {}
fn pack(_: impl Pack<char>) {}
fn near() { pack(true) }
fn far() { pack('a') }
";
    assert_snapshot!(verdict_with_notes(program));
}
