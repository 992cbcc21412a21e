//! Each rule about freeing, on a toy compiler that logs the providers that it runs.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use base::{DefId, Symbol};

use crate::{Cx, Lifespan, Mode, Providers, Query};

crate::queries! {
    pub trait Toy;
    fn tree() -> u32, lives = Lifespan::UntilSyntaxIsDone;
    fn title() -> u32, reads_syntax;
    fn types(def: DefId) -> u32, lives = Lifespan::UntilChecked,
        kept_if = |_, def, _| def.name() == "shared";
    fn draft() -> Arc<u32>, lives = Lifespan::until_taken_by::<copies_of_draft>();
    fn copies_of_draft() -> usize;
}

type Log = Rc<RefCell<Vec<&'static str>>>;

fn toy(mode: Mode) -> (Cx, Log) {
    fn set<Q: Query>(providers: &mut Providers, log: &Log, provider: fn(&Cx) -> Q::Value) {
        let log = log.clone();
        providers.set::<Q>(move |cx, _| {
            log.borrow_mut().push(Q::NAME);
            provider(cx)
        });
    }
    let mut providers = Providers::default();
    let log = Log::default();
    set::<tree>(&mut providers, &log, |_| 1);
    set::<title>(&mut providers, &log, |cx| cx.tree());
    set::<types>(&mut providers, &log, |_| 2);
    set::<draft>(&mut providers, &log, |_| Arc::new(3));
    set::<copies_of_draft>(&mut providers, &log, |cx| Arc::strong_count(&cx.draft()));
    (Cx::with_mode(providers, mode), log)
}

#[test]
fn what_reads_the_syntax_is_asked_before_the_syntax_is_freed() {
    let (cx, log) = toy(Mode::OneShot);
    cx.tree();
    cx.done_with_syntax();
    assert_eq!(log.take(), ["tree", "title"]);
    cx.title();
    cx.tree();
    assert_eq!(log.take(), ["tree"]);
}

#[test]
fn a_checked_body_is_freed_unless_its_rule_keeps_it() {
    for (mode, name, runs) in
        [(Mode::OneShot, "plain", 2), (Mode::OneShot, "shared", 1), (Mode::Incremental, "plain", 1)]
    {
        let (cx, log) = toy(mode);
        let def = DefId::crate_root(Symbol::new(name));
        cx.types(def);
        cx.done_checking(def);
        cx.types(def);
        assert_eq!(log.take().len(), runs, "{mode:?} {name}");
    }
}

#[test]
fn only_the_taker_gets_the_only_copy() {
    let (cx, log) = toy(Mode::OneShot);
    assert_eq!(Arc::strong_count(&cx.draft()), 2);
    assert_eq!(cx.copies_of_draft(), 1);
    assert_eq!(log.take(), ["draft", "copies_of_draft"]);

    let (cx, _) = toy(Mode::Incremental);
    assert_eq!(cx.copies_of_draft(), 2);
}
