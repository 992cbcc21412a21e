//! Imports, which are tried again and again until all are settled.

use crate::check;

#[test]
fn an_import_waits_for_one_below_it() {
    let program = "
use b::Deep;
use a::b;
mod a { pub mod b { pub struct Deep; } }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn an_open_import_is_not_passed_over_for_a_glob() {
    let program = "
mod m { pub struct Box; }
mod n { pub mod other { pub struct Box; } }
use self::Box as Chosen;
use m::*;
use other::Box;
use n::other;";
    insta::assert_snapshot!(check(program));
}

#[test]
fn one_import_settles_in_each_namespace_by_itself() {
    let program = "
mod m { pub mod run {} pub fn run() {} }
use m::run;";
    insta::assert_snapshot!(check(program));
}

#[test]
fn imports_that_wait_for_each_other_are_reported_once() {
    let program = "
mod a { pub use crate::b::X; }
mod b { pub use crate::a::X; }
fn f(_: a::X) {}";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_private_glob_passes_nothing_on() {
    let program = "
mod c { pub struct C; }
mod a { use crate::c::*; }
use a::*;
fn f(_: C) {}";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_name_on_the_way_hides_one_further_along_the_globs() {
    let program = "
mod far { pub fn open() {} pub fn hidden() {} pub fn twice() {} }
mod near { pub use crate::far::*; pub use crate::*; fn hidden() {} }
mod beside { pub fn twice() {} }
pub use near::*;
pub use beside::*;
fn f() { open(); }
fn g() { hidden(); }
fn h() { twice(); }";
    insta::assert_snapshot!(testing::verdict(program));
}
