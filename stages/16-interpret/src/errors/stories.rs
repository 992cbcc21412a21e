//! Undefined behaviour that takes several steps, each of which is shown on its own line of source.

use base::{Diagnostic, Origin};

use crate::aliasing::{Borrows, Breach, Claim, Tag};
use crate::history::{Action, Event};
use crate::machine::Stop;
use crate::memory::{Allocation, Kind};
use crate::races::{Access, Clocks};

pub(crate) struct Story {
    /// In the order in which they happened. The last is the fault.
    steps: Vec<(Origin, String)>,
    /// Places that help to follow it.
    asides: Vec<(Origin, String)>,
    rule: &'static str,
}

impl Story {
    pub(super) fn tell(&self, mut error: Diagnostic) -> Diagnostic {
        // The first label is the primary one.
        for (index, (at, step)) in self.steps.iter().enumerate().rev() {
            error = error.label(*at, format!("{}. {step}", index + 1));
        }
        for (at, aside) in &self.asides {
            error = error.label(*at, aside);
        }
        error.note(self.rule)
    }

    fn new(rule: &'static str) -> Story {
        Story { steps: Vec::new(), asides: Vec::new(), rule }
    }

    fn then(mut self, at: Origin, step: impl Into<String>) -> Story {
        self.steps.push((at, step.into()));
        self
    }

    fn stop(self, message: String, allocated_at: Option<Origin>) -> Stop {
        Stop::Undefined { message, allocated_at, freed_at: None, story: Some(Box::new(self)) }
    }
}

/// `event` went through a pointer with this tag, and broke a rule.
#[cold]
pub(crate) fn aliasing(borrows: &Borrows, tag: Tag, event: Event, breach: Breach) -> Stop {
    let done = done(event.action);
    let made = |rule, tag| {
        let borrow = borrows.get(tag).expect("an owner never loses its rights");
        let how = if borrow.claim == Claim::Box { "takes the memory over" } else { "is made" };
        let name = name(borrows, tag);
        (Story::new(rule).then(borrow.made_at, format!("the {name} {how} here")), name)
    };
    let used = |borrow| {
        let via = if borrow == tag { "it" } else { "a pointer that comes from it" };
        format!("memory is {done} here, through {via}")
    };

    match breach {
        // `*(&x as *const u8 as *mut u8) = 1`
        Breach::WriteThroughShared => {
            let rule = "only what is inside an `UnsafeCell` may be changed through a `&`";
            let message = format!("memory is {done} through a pointer that comes from a `&`");
            let step = format!("memory is {done} here, through a pointer that comes from it");
            made(rule, tag).0.then(event.at, step).stop(message, None)
        }
        // `let a = &mut *p; *p = 1; *a`
        Breach::Ended { borrow, by } => {
            let rule = "a write ends each borrow of those bytes that it does not go through, and \
                        all pointers that come from that borrow";
            let (story, name) = made(rule, borrow);
            story
                .then(by.at, format!("this write does not go through the {name}, and so ends it"))
                .then(event.at, used(borrow))
                .stop(format!("memory is {done} through a {name} that a write has ended"), None)
        }
        // `let a = &mut *p; *a = 1; *p; *a = 2`
        Breach::MadeReadOnly { borrow, wrote, by } => {
            let rule = "once a borrow has written, a read that does not go through it ends its \
                        right to write";
            let (story, name) = made(rule, borrow);
            let read = noun(by.action);
            story
                .then(wrote.at, "this write goes through it")
                .then(by.at, format!("this {read} does not, and so makes the {name} read-only"))
                .then(event.at, used(borrow))
                .stop(format!("memory is {done} through a {name} that has become read-only"), None)
        }
        // `fn f(a: &mut u8, p: *mut u8) { *p = 1 }`, where both point to one byte
        Breach::Protected(violation) => {
            let name = name(borrows, violation.borrow);
            protected(name, violation.parameter, violation.earlier, event)
        }
    }
}

fn protected(name: &str, parameter: Origin, earlier: Option<Event>, event: Event) -> Stop {
    let rule = "a reference that is passed to a function keeps its rights until the function \
                returns, even if it is not used again";
    let mut story = Story::new(rule).then(parameter, format!("the call is given a {name} here"));

    // Of a pair, the write is the one that goes through the reference.
    let step = |Event { action, .. }| {
        let done = done(action);
        match action {
            Action::Free => "the memory is freed here".to_owned(),
            _ if action.is_write() && earlier.is_some() => {
                format!("the memory is {done} here, through that {name}")
            }
            _ => format!("the memory is {done} here, and not through that {name}"),
        }
    };
    for event in earlier.into_iter().chain([event]) {
        story = story.then(event.at, step(event));
    }

    let message = if earlier.is_some() && event.action.is_write() {
        format!("a call writes through its {name} to memory that was also read in another way")
    } else {
        format!("memory is {} while a call holds a {name} to it", done(event.action))
    };
    story.stop(message, None)
}

/// `thread::spawn(|| COUNT += 1); COUNT += 1;`
#[cold]
pub(crate) fn race(target: &Allocation, clocks: &Clocks, first: Access, second: Access) -> Stop {
    let mut story = Story::new(
        "nothing puts these two in order: a lock, a channel, a `join`, or an atomic that one \
         thread releases and the other then acquires would",
    );
    for Access { thread, event, .. } in [first, second] {
        let name = thread_name(thread);
        story = story.then(event.at, format!("{} here by {name}", done(event.action)));
        if let Some(at) = clocks.started_at(thread) {
            story.asides.push((at, format!("{name} is started here")));
        }
    }

    let on = match target.kind {
        Kind::Static(def) => format!(" on `{}`", def.name()),
        _ => String::new(),
    };
    let [first, second] = [first, second]
        .map(|access| format!("{} by {}", done(access.event.action), thread_name(access.thread)));
    story.stop(format!("a data race{on}: memory is {first} and {second}"), target.made_at)
}

fn thread_name(thread: usize) -> String {
    if thread == 0 { "the main thread".to_owned() } else { format!("thread {thread}") }
}

fn name(borrows: &Borrows, tag: Tag) -> &'static str {
    match borrows.claim(tag) {
        Some(Claim::Shared) => "`&`",
        Some(Claim::Mut) => "`&mut`",
        Some(Claim::Box) => "`Box`",
        Some(Claim::Unknown) | None => "pointer",
    }
}

fn done(action: Action) -> &'static str {
    match action {
        Action::Read => "read",
        Action::Write => "written",
        Action::AtomicRead => "read atomically",
        Action::AtomicWrite => "written atomically",
        Action::Borrow => "borrowed",
        Action::Free => "freed",
    }
}

fn noun(read: Action) -> &'static str {
    if read == Action::Borrow { "borrow, which counts as a read," } else { "read" }
}
