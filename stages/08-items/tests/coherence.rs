//! Overlap, and the orphan rule.

use insta::assert_snapshot;
use testing::verdict;

#[test]
fn two_impls_overlap_if_their_headers_unify() {
    let program = "
trait Show {}
impl<T> Show for (T, u8) {}
impl<T> Show for (bool, T) {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn one_parameter_cannot_be_two_types() {
    let program = "
trait Show {}
impl<T> Show for (T, T) {}
impl Show for (bool, u8) {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn a_crate_may_rely_on_what_its_own_type_lacks() {
    let program = "
trait Show {}
struct Mine;
impl<T: Copy> Show for T {}
impl Show for Mine {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn the_library_may_gain_an_impl() {
    let program = "
trait Show {}
impl<T: Copy> Show for T {}
impl Show for String {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn another_crate_may_give_its_type_both_traits() {
    let program = "
trait Show {}
trait Loud {}
trait Quiet {}
impl<T: Loud> Show for T {}
impl<T: Quiet> Show for T {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn free_lifetimes_keep_no_impls_apart() {
    let program = "
trait Show {}
impl Show for &'static str {}
impl<'a> Show for &'a str {}
";
    assert_snapshot!(verdict(program));
}

#[test]
fn an_impl_needs_a_trait_or_a_type_of_its_crate() {
    let program = "
trait Show {}
struct Mine;
impl Show for Vec<u8> {}
impl std::ops::Not for Box<Mine> { type Output = (); fn not(self) {} }
impl std::ops::Not for Vec<Mine> { type Output = (); fn not(self) {} }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn no_bare_parameter_comes_before_the_local_type() {
    let program = "
use std::ops::{Add, Sub};
struct Mine;
impl<T> Add<T> for Mine { type Output = (); fn add(self, _: T) {} }
impl<T> Sub<Mine> for T { type Output = (); fn sub(self, _: Mine) {} }
";
    assert_snapshot!(verdict(program));
}

#[test]
fn inherent_impls_share_a_name_only_for_other_types() {
    let program = "
struct Cell<T>(T);
impl Cell<u8> { fn get() {} }
impl Cell<bool> { fn get() {} fn set() {} }
impl<T> Cell<T> { fn set() {} }
";
    assert_snapshot!(verdict(program));
}
