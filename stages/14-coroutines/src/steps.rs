//! The transform in three steps: the body with its `Yield`s, and the two functions that it becomes.
//!
//! ```text
//! switchInt(move _9) -> [0: bb1, 1: bb5, 2: bb7, 3: bb9, otherwise: bb20]
//! bb9: {  // state 3: waits on line 4
//! ```

use base::listing::{Line, Segment, Step};
use base::{Class, DefId, Listing, Printer};
use mir::*;
use query::Cx;
use types::generic_path;

pub const STEP_NAMES: [&str; 3] = ["yield", "poll", "drop"];

pub fn steps(cx: &Cx, def: DefId) -> Vec<Step> {
    let Some(machine) = cx.state_machine(def) else { return Vec::new() };
    let subject = generic_path(cx, def);
    let listings = [
        printed(cx, &cx.elaborated_mir(def), &subject),
        with_entries(cx, &machine, &machine.poll, &format!("{subject}::poll")),
        with_entries(cx, &machine, &machine.drop, &format!("{subject}::drop")),
    ];
    let step = |(name, listing)| Step {
        subject: subject.clone(),
        is_idle: false,
        ..Step::new(name, machine.poll.origin, listing)
    };
    STEP_NAMES.into_iter().zip(listings).map(step).collect()
}

fn printed(cx: &Cx, body: &Body, title: &str) -> Listing {
    let mut out = Printer::default();
    BodyPrinter::new(cx, body).body(&mut out, title);
    out.finish()
}

/// Says of each block that the first switch leads to which state it is for.
fn with_entries(cx: &Cx, machine: &StateMachine, body: &Body, title: &str) -> Listing {
    let mut listing = printed(cx, body, title);
    for state in 0..machine.state_count() {
        let Some(entry) = body.entry_for(state) else { continue };
        let label = entry.to_string();
        let opens_it = |line: &&mut Line| line.segments.first().is_some_and(|it| it.text == label);
        let line = listing.lines.iter_mut().find(opens_it).expect("every block is printed");
        line.segments.push(Segment {
            text: format!("  // state {state}: {}", machine.state_in_words(cx, state)),
            class: Class::Comment,
            anchor: Some(body.blocks[entry].terminator.origin.into()),
            link: None,
        });
    }
    listing
}
