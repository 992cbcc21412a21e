//! An impl against its trait, and the traits that have rules of their own.

use insta::assert_snapshot;
use testing::verdict;

#[test]
fn a_method_may_accept_more_and_never_less() {
    let program = "
trait Short { fn write<'a>(line: &'a str); }
trait Long { fn write(line: &'static str); }
impl Long for u8 { fn write<'a>(_: &'a str) {} }
impl Short for u8 { fn write(_: &'static str) {} }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_method_may_ask_only_what_the_trait_implies() {
    let program = "
trait Store { fn put<T: Copy>(value: T); }
impl Store for u8 { fn put<T: Clone>(_: T) {} }
impl Store for u16 { fn put<T: Send>(_: T) {} }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn an_associated_type_meets_the_traits_bounds() {
    let program = "
trait Number { type Digit: Copy; }
impl Number for u8 { type Digit = bool; }
impl Number for u16 { type Digit = String; }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_copy_type_owns_nothing_and_has_no_destructor() {
    let program = "
#[derive(Clone)] struct Named(String);
#[derive(Clone)] struct Guard;
impl Drop for Guard { fn drop(&mut self) {} }
impl Copy for Named {}
impl Copy for Guard {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_destructor_is_for_every_value_of_its_type() {
    let program = "
struct Every<T: Copy>(T);
struct Bytes<T>(T);
struct Bounded<T>(T);
impl<T: Copy> Drop for Every<T> { fn drop(&mut self) {} }
impl Drop for Bytes<u8> { fn drop(&mut self) {} }
impl<T: Copy> Drop for Bounded<T> { fn drop(&mut self) {} }
";
    assert_snapshot!(verdict(program));
}
