//! Which traits can be used with `dyn`.

use hir::{HirLookups, HirQueries};
use insta::assert_snapshot;
use types::*;

/// For each trait, what keeps it from being used with `dyn`.
fn obstacles(program: &str) -> String {
    testing::answer(program, |cx| {
        let mut lines = String::new();
        for &def in cx.owners(cx.local_crate()).iter() {
            if cx.item(def).as_trait().is_some() {
                let obstacle = cx.why_not_dyn_compatible(def);
                lines += &format!("{}: {}\n", def.name(), obstacle.as_deref().unwrap_or("nothing"));
            }
        }
        lines
    })
}

#[test]
fn each_method_must_fit_one_slot_of_a_vtable() {
    let program = "
trait Plain { fn draw<'a>(&'a self) -> &'a str; }
trait Generic { fn draw<C>(&self, canvas: C); }
trait Static { fn sides() -> u8; }
trait Indirect { fn draw(self: &Box<Self>); }
trait Scaled { fn scaled(&self) -> Self; }
";
    assert_snapshot!(obstacles(program));
}

#[test]
fn a_method_for_sized_types_is_left_out() {
    let program = "
trait Scaled { fn scaled(&self) -> Self where Self: Sized; }
trait Whole: Sized {}
";
    assert_snapshot!(obstacles(program));
}

#[test]
fn the_object_fixes_only_its_own_associated_types() {
    let program = "
trait Source { type Item; fn next(&mut self) -> Self::Item; }
trait Same: PartialEq<Self> {}
trait Inherits: Clone {}
";
    assert_snapshot!(obstacles(program));
}
