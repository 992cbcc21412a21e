//! The engine's promises, on a toy compiler that measures one text.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use base::{DefId, Diagnostic, HirId, Level, Options, Symbol};

use crate::{Cx, Metadata, Providers};

crate::queries! {
    pub trait Toy;
    fn text() -> String;
    fn length() -> usize;
    fn doubled(def: DefId) -> usize, stored_for = |cx| vec![cx.local_crate()];
    fn endless(n: u32) -> u32, on_cycle = 0;
}

#[derive(Default)]
struct World {
    text: RefCell<String>,
    doublings: Cell<u32>,
}

fn toy(crate_name: &'static str, initial: &str) -> (Cx, Rc<World>) {
    let world = Rc::new(World { text: RefCell::new(initial.to_owned()), ..World::default() });
    let (for_text, for_doubled) = (world.clone(), world.clone());
    let mut providers = Providers::default();
    providers.set::<crate::options>(move |_, ()| Arc::new(Options::new(crate_name, "toy.rs")));
    providers.set::<text>(move |_, ()| for_text.text.borrow().clone());
    providers.set::<length>(|cx, ()| cx.text().len());
    providers.set::<endless>(|cx, n| cx.endless(1 - n) + 1);
    providers.set::<doubled>(move |cx, def| {
        for_doubled.doublings.set(for_doubled.doublings.get() + 1);
        cx.journal().applied(HirId::of_owner(def), || "twice the length".to_owned());
        cx.emit(Diagnostic::new(Level::Warning, "doubling"));
        2 * cx.length()
    });
    (Cx::new(providers), world)
}

#[test]
fn an_edit_stops_spreading_at_a_result_that_did_not_change() {
    let (mut cx, world) = toy("toy", "one");
    for (edited, answer, doublings) in [("one", 6, 1), ("two", 6, 1), ("three", 10, 2)] {
        world.text.replace(edited.to_owned());
        cx.invalidate::<text>(());
        assert_eq!(cx.doubled(cx.local_crate()), answer);
        assert_eq!(world.doublings.get(), doublings);
        assert_eq!(cx.diagnostics().len(), 1, "a reused result reports its diagnostics again");
    }
}

#[test]
fn a_cycle_is_an_error_that_shows_its_path() {
    let (cx, _) = toy("toy", "");
    assert_eq!(cx.endless(0), 2);
    let path =
        ["the compiler asked for endless(0)", "which needs endless(1)", "which needs endless(0)"];
    assert_eq!(cx.diagnostics()[0].notes, path);
}

#[test]
fn a_cycle_calls_an_impl_self() {
    let error = crate::errors::cycle(None, "eval_const(app::{impl}#1::A)", &[]);
    assert_eq!(error.notes[0], "the compiler asked for eval_const(Self::A)");
}

#[test]
fn only_an_explained_query_writes_in_the_journal() {
    let (cx, _) = toy("toy", "four");
    let plain = cx.doubled(cx.local_crate());
    assert_eq!(cx.journal().take(), []);
    let (watched, reasons) = cx.explain::<doubled>(cx.local_crate());
    assert_eq!((watched, reasons[0].sentence.as_str()), (plain, "twice the length"));
}

#[test]
fn a_stored_result_is_read_from_its_crates_metadata() {
    let (library, _) = toy("library", "stored");
    let krate = library.local_crate();
    let (user, world) = toy("user", "");
    user.add_dependency(Metadata::open(krate, &library.encode_metadata().into()).unwrap());
    assert_eq!((user.doubled(krate), world.doublings.get()), (12, 0));
}

#[test]
#[should_panic(expected = "the metadata of `library` should hold doubled(library::other)")]
fn a_result_that_another_crate_did_not_store_is_a_bug() {
    let (library, _) = toy("library", "stored");
    let krate = library.local_crate();
    let (user, _) = toy("user", "");
    user.add_dependency(Metadata::open(krate, &library.encode_metadata().into()).unwrap());
    user.doubled(krate.child(Symbol::new("other"), 0));
}

mod lifespans;
