//! A breach of the aliasing rules, told as the history of the pointer.
//!
//! ```text
//! let b = unsafe { &mut *p };        1. `b` gets a `&mut` here
//! *a = 1;                            2. this write does not go through that `&mut`, and so ends it
//! *b = 2;                            3. `x` is written here, by way of that `&mut`
//! ```

use base::Origin;
use query::Cx;

use super::fault::{Fault, done};
use crate::aliasing::{Borrow, Borrows, Breach, Claim, Tag, Violation};
use crate::history::{Action, Event};
use crate::machine::Stop;
use crate::memory::{Memory, Word};
use crate::watching::SourceLine;

/// Of the borrows that a pointer came through, no more than this are shown.
const MOST_FOREBEARS: usize = 3;

const SHARED_RULE: &str = "only what is inside an `UnsafeCell` may be changed through a `&`";
const WRITE_RULE: &str = "a write ends each borrow of those bytes that it does not go through, \
                          and all pointers that come from that borrow";
const READ_RULE: &str =
    "once a borrow has written, a read that does not go through it ends its right to write";
const CALL_RULE: &str = "a reference that is passed to a function keeps its rights until the \
                         function returns, even if it is not used again";

/// The access that broke a rule.
struct Scene<'s> {
    cx: &'s Cx,
    borrows: &'s Borrows,
    /// The variable that it is to, or else "memory".
    target: String,
    event: Event,
}

#[cold]
pub(crate) fn aliasing(
    cx: &Cx,
    memory: &Memory,
    pointer: Word,
    event: Event,
    breach: Breach,
) -> Stop {
    let name = memory.origin_of(pointer).and_then(|allocation| allocation.name(cx));
    let target = name.map_or("memory".to_owned(), |name| format!("`{name}`"));
    let scene = Scene { cx, borrows: &memory.borrows, target, event };
    Stop::from(match breach {
        Breach::WriteThroughShared => scene.write_through_shared(Tag::of(pointer)),
        Breach::Ended { borrow, by, through } => scene.ended(borrow, by, through),
        Breach::MadeReadOnly { borrow, wrote, by } => scene.made_read_only(borrow, wrote, by),
        Breach::Protected(violation) => scene.protected(violation),
    })
}

impl Scene<'_> {
    /// `*(&x as *const u8 as *mut u8) = 1`
    fn write_through_shared(&self, tag: Tag) -> Fault {
        let message = format!("{} through a pointer that comes from a `&`", self.deed());
        let fault = self.use_of(tag, self.birth_of(tag, message)).against(SHARED_RULE);
        self.with_forebears(fault, tag, |older| self.borrows.claim(older) == Some(Claim::Shared))
    }

    /// `let a = &mut *p; *p = 1; *a`. The write `by` went through the borrow `rival`.
    fn ended(&self, tag: Tag, by: Event, rival: Tag) -> Fault {
        let kind = kind(self.borrow(tag));
        let message = format!("{} through a {kind} that a write has ended", self.deed());
        let ending = format!("this write does not go through that {kind}, and so ends it");
        let fault = self.birth_of(tag, message).then(by.at, ending);
        let fault = self.use_of(tag, fault).against(WRITE_RULE);

        let is_ended_too = |older| !self.borrows.goes_through(rival, older);
        self.with_rival(self.with_forebears(fault, tag, is_ended_too), tag, rival)
    }

    /// `let a = &mut *p; *a = 1; *p; *a = 2`
    fn made_read_only(&self, tag: Tag, wrote: Event, by: Event) -> Fault {
        let kind = kind(self.borrow(tag));
        let read = match by.action {
            Action::Borrow => "borrow, which counts as a read,",
            _ => "read",
        };
        let message = format!("{} through a {kind} that has become read-only", self.deed());
        let fault = self
            .birth_of(tag, message)
            .then(wrote.at, format!("this write goes through that {kind}"))
            .then(by.at, format!("this {read} does not, and so makes it read-only"));
        self.use_of(tag, fault).against(READ_RULE)
    }

    /// `fn f(a: &mut u8, p: *mut u8) { *p = 1 }`, where both point to one byte.
    fn protected(&self, Violation { borrow, parameter, earlier }: Violation) -> Fault {
        let Scene { target, event, .. } = self;
        let kind = kind(self.borrow(borrow));
        let message = if earlier.is_some() && event.action.is_write() {
            format!("a call writes through its {kind} to {target}, which was read in another way")
        } else {
            format!("{} while a call holds a {kind} to it", self.deed())
        };
        let mut fault =
            Fault::new(message).then(parameter, format!("the call is given a {kind} here"));

        for Event { action, at } in earlier.into_iter().chain([*event]) {
            // Of a pair, the write is the one that goes through the reference.
            let way = match action {
                Action::Free => String::new(),
                _ if action.is_write() && earlier.is_some() => format!(", by way of that {kind}"),
                _ => format!(", and not by way of that {kind}"),
            };
            fault = fault.then(at, format!("{target} is {} here{way}", done(action)));
        }
        fault.against(CALL_RULE)
    }

    /// "`x` is written"
    fn deed(&self) -> String {
        format!("{} is {}", self.target, done(self.event.action))
    }

    fn birth_of(&self, tag: Tag, message: String) -> Fault {
        let borrow = self.borrow(tag);
        Fault::new(message).then(borrow.made_at, making_of(self.cx, borrow))
    }

    fn use_of(&self, tag: Tag, fault: Fault) -> Fault {
        let kind = kind(self.borrow(tag));
        fault.then(self.event.at, format!("{} here, by way of that {kind}", self.deed()))
    }

    /// Adds the borrows that `tag` was made from, as far up as they have a part in the fault.
    fn with_forebears(&self, mut fault: Fault, tag: Tag, has_part: impl Fn(Tag) -> bool) -> Fault {
        let mut lines_shown = vec![self.line(self.borrow(tag).made_at)];
        let forebears = self.borrows.lineage(tag).skip(1);
        for (_, borrow) in forebears.take_while(|&(older, _)| has_part(older)) {
            let line = self.line(borrow.made_at);
            if lines_shown.len() <= MOST_FOREBEARS && !lines_shown.contains(&line) {
                lines_shown.push(line);
                let words = format!("it comes from this {}", self.described(borrow));
                fault = fault.aside(Some(borrow.made_at), words);
            }
        }
        fault
    }

    /// Adds the first variable on the path of the write, after that has left the path of `tag`.
    fn with_rival(&self, fault: Fault, tag: Tag, rival: Tag) -> Fault {
        let path = self.borrows.lineage(rival);
        let apart = path.take_while(|&(older, _)| !self.borrows.goes_through(tag, older));
        let named = apart.filter(|(_, borrow)| holder(self.cx, borrow).is_some());
        let Some((_, first)) = named.last() else { return fault };
        let words = format!("the write of step 2 goes through this {}", self.described(first));
        fault.aside(Some(first.made_at), words)
    }

    /// "`&mut`, in `a`"
    fn described(&self, borrow: &Borrow) -> String {
        let place = holder(self.cx, borrow).map(|name| format!(", in `{name}`"));
        format!("{}{}", kind(borrow), place.unwrap_or_default())
    }

    fn borrow(&self, tag: Tag) -> &Borrow {
        self.borrows.get(tag).expect("an owner never loses its rights")
    }

    fn line(&self, origin: Origin) -> Option<SourceLine> {
        SourceLine::of(self.cx, origin)
    }
}

/// The words at the place where a borrow is made.
pub(super) fn making_of(cx: &Cx, borrow: &Borrow) -> String {
    let kind = kind(borrow);
    match holder(cx, borrow) {
        Some(name) => format!("`{name}` gets a {kind} here"),
        None if borrow.claim == Claim::Box => "a `Box` takes the memory over here".to_owned(),
        None => format!("a {kind} is made here"),
    }
}

fn holder(cx: &Cx, borrow: &Borrow) -> Option<base::Symbol> {
    borrow.holder?.written_name(cx)
}

fn kind(borrow: &Borrow) -> &'static str {
    match borrow.claim {
        Claim::Shared => "`&`",
        Claim::Mut => "`&mut`",
        Claim::Box => "`Box`",
        Claim::Unknown => "pointer",
    }
}
