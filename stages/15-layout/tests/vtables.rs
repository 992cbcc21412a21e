//! What a vtable holds, and in which order.

use types::layout::VTableEntry;
use types::{LayoutQueries, TyKind};

use crate::signature;

/// The vtable that the program's function `cast` makes, from a reference to a `&dyn`.
fn check(program: &str) -> String {
    testing::answer(program, |cx| {
        let sig = signature(cx, testing::item(cx, "cast"));
        let [ty, object] = [sig.inputs[0], sig.output].map(|pointer| pointer.pointee().unwrap());
        let TyKind::Dyn(bounds, region) = object.kind() else { panic!("`cast` gives a `&dyn`") };

        let mut text = String::new();
        for (slot, &entry) in cx.vtable_entries(ty, bounds).iter().enumerate() {
            let entry = match entry {
                VTableEntry::Number(number) => number.to_string(),
                VTableEntry::Function(instance) => instance.describe(cx),
                VTableEntry::Vacant => "null".to_owned(),
                VTableEntry::Supertrait(bounds) => {
                    let wider = types::Ty::new(TyKind::Dyn(bounds, region));
                    assert_eq!(cx.vtable_upcast_slot(object, wider), Some(slot as u64));
                    format!("the vtable as `{wider}`")
                }
            };
            text += &format!("{slot}: {entry}\n");
        }
        text
    })
}

#[test]
fn own_methods_come_first_and_supertraits_last() {
    let program = "
trait Animal { fn legs(&self) {} }
trait Pet: Animal + Send { fn name(&self) {} }
impl Animal for String {}
impl Pet for String {}
fn cast(dog: &String) -> &dyn Pet { dog }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_method_that_no_dyn_can_call_has_no_slot() {
    let program = "
trait Shape { fn new() where Self: Sized {} fn area(&self) {} }
impl Shape for u16 {}
fn cast(side: &u16) -> &dyn Shape { side }";
    insta::assert_snapshot!(check(program));
}

#[test]
fn a_method_whose_where_clause_fails_is_null() {
    let program = "
trait Data { fn share(&self) where Self: Sync {} fn read(&self) {} }
impl Data for std::cell::Cell<u8> {}
fn cast(cell: &std::cell::Cell<u8>) -> &dyn Data { cell }";
    insta::assert_snapshot!(check(program));
}
