//! Which method a call means, and how its receiver is adjusted.

use insta::assert_snapshot;
use testing::{View, reasons, verdict};

#[test]
fn the_first_receiver_with_such_a_method_wins() {
    let program = "fn f(name: Box<String>) -> usize { name.len() }";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_inherent_method_comes_before_a_traits() {
    let program = "
struct Wheel;
trait Spin { fn turn(&self) -> bool { true } }
impl Spin for Wheel {}
impl Wheel { fn turn(&self) -> u8 { 1 } }
fn f(wheel: Wheel) { wheel.turn(); }
";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_earlier_receiver_comes_before_an_inherent_method() {
    let program = "
struct Wheel;
trait Spin: Sized { fn turn(self) -> bool { true } }
impl Spin for Wheel {}
impl Wheel { fn turn(&self) -> u8 { 1 } }
fn f(wheel: Wheel) { wheel.turn(); }
";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_impl_that_cannot_apply_is_passed_over() {
    let program = "
struct Key;
fn f(key: &Key) { key.clone(); }
";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn an_array_is_tried_as_a_slice_last() {
    let program = "fn f(bytes: [u8; 2]) -> bool { bytes.is_empty() }";
    assert_snapshot!(reasons(View::Types, program));
}

#[test]
fn a_bound_gives_methods_with_no_import() {
    let program = "
mod parts { pub trait Spin { fn turn(&self) {} } impl Spin for u8 {} }
fn bounded<T: parts::Spin>(part: T) { part.turn() }
fn concrete(part: u8) { part.turn() }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_private_method_gives_way_to_a_later_one() {
    let program = "
mod parts { pub struct Wheel; impl Wheel { fn turn(&self) {} fn stop(&self) {} } }
trait Spin { fn turn(&self) {} }
impl Spin for parts::Wheel {}
fn turn(wheel: parts::Wheel) { wheel.turn() }
fn stop(wheel: parts::Wheel) { wheel.stop() }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn two_traits_for_one_receiver_are_ambiguous() {
    let program = "
trait Spin { fn turn(&self) {} }
trait Steer { fn turn(&self) {} }
impl Spin for u8 {}
impl Steer for u8 {}
fn f(part: u8) { part.turn() }
";
    assert_snapshot!(verdict(program));
}
