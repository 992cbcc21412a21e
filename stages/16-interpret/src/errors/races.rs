//! A data race, told as its two accesses and the threads that make them.

use query::Cx;

use super::fault::{Fault, done};
use crate::machine::Stop;
use crate::memory::Allocation;
use crate::races::{Access, Clocks};

const RULE: &str = "nothing puts these two in order: a lock, a channel, a `join`, or an atomic \
                    that one thread releases and the other then acquires would";

/// `thread::spawn(|| COUNT += 1); COUNT += 1;`
#[cold]
pub(crate) fn race(cx: &Cx, target: &Allocation, clocks: &Clocks, pair: [Access; 2]) -> Stop {
    let name = target.name(cx);
    let on = name.map(|name| format!(" on `{name}`")).unwrap_or_default();
    let [first, second] =
        pair.map(|access| format!("{} by {}", done(access.event.action), thread(access)));
    let mut fault = Fault::new(format!("a data race{on}: memory is {first} and {second}"));

    for access in pair {
        let Access { event, .. } = access;
        let who = thread(access);
        fault = fault
            .then(event.at, format!("{} here by {who}", done(event.action)))
            .aside(clocks.started_at(access.thread), format!("{who} is started here"));
    }
    if name.is_none() {
        fault = fault.aside(target.made_at, "allocated here");
    }
    fault.against(RULE).into()
}

fn thread(access: Access) -> String {
    match access.thread {
        0 => "the main thread".to_owned(),
        number => format!("thread {number}"),
    }
}
