//! The `coroutines` listing: each future as a machine with states.
//!
//! ```text
//! future job::{async fn} -> ()
//!     state 0: has not started, then state 3
//!         id: u32  // an argument
//!     state 3: waits on line 4, then state 1
//!         name: String  // used on line 5
//!         future  // awaited: `pause()`
//! ```
//!
//! After "then" come the states whose code is next. One poll passes through as many of them as it
//! finds ready. The saved locals have the names that they have in the MIR of `poll`.

use base::{DefId, HashMap, HashSet, Listing, Printer};
use mir::*;
use query::Cx;
use types::coroutine::{FIRST_SUSPENSION, PANICKED, RETURNED, UNRESUMED};
use types::{CoroutineArgs, TyKind, generic_path};

use crate::needs::{Need, purpose_in_words};
use crate::saved::{Await, Saved};

/// Nothing, if the body has an error.
pub fn listing(cx: &Cx, def: DefId) -> Listing {
    let mut out = Printer::default();
    if let Some(machine) = cx.state_machine(def) {
        let body = cx.elaborated_mir(def);
        let saved = Saved::of(&body);
        let numbered = (FIRST_SUSPENSION..).zip(&saved.awaits);
        let loops = numbered.map(|(state, point)| (top_of_loop(&body, point), state)).collect();
        Drawing { cx, body: &body, saved: &saved, machine: &machine, loops }.future(&mut out);
    }
    out.finish()
}

struct Drawing<'a> {
    cx: &'a Cx,
    body: &'a Body,
    saved: &'a Saved<'a>,
    machine: &'a StateMachine,
    /// The state of each `.await`, by the top of its loop.
    loops: HashMap<BasicBlock, u32>,
}

impl Drawing<'_> {
    fn future(&self, out: &mut Printer) {
        out.at(self.body.origin, |out| {
            out.keyword("future ").heading(generic_path(self.cx, self.body.def));
            out.plain(" -> ").ty(self.body.return_ty()).newline();
        });
        out.indented(|out| {
            out.at(self.body.origin, |out| self.not_started(out));
            for (state, point) in (FIRST_SUSPENSION..).zip(&self.saved.awaits) {
                out.at(point.origin, |out| self.waiting(out, state, point));
            }
            out.at(self.body.origin.node.part(base::Part::ClosingBrace), |out| {
                self.state(out, RETURNED, Vec::new());
                self.state(out, PANICKED, Vec::new());
            });
        });
    }

    /// The captures have their room in every state, so they are listed in the first alone.
    fn not_started(&self, out: &mut Printer) {
        let TerminatorKind::Yield { resume, .. } = self.body.blocks[START_BLOCK].terminator.kind
        else {
            base::bug!("a coroutine should start by waiting")
        };
        self.state(out, UNRESUMED, self.next_states(vec![resume]));

        let TyKind::Coroutine(_, args) = self.body.locals[SELF_ARG].ty.kind() else {
            base::bug!("`_1` should be the future")
        };
        out.indented(|out| {
            for (capture, ty) in self.machine.captures.iter().zip(CoroutineArgs(args).captures()) {
                let role =
                    if capture.is_argument { "an argument" } else { "has room in every state" };
                out.name(capture.name).plain(": ").ty(ty);
                out.comment(format_args!("  // {role}")).newline();
            }
        });
    }

    fn waiting(&self, out: &mut Printer, state: u32, point: &Await) {
        let top = &self.body.blocks[top_of_loop(self.body, point)];
        self.state(out, state, self.next_states(top.terminator.kind.successors().to_vec()));
        out.indented(|out| {
            for &local in &point.saved {
                self.saved_local(out, point, local);
            }
        });
    }

    fn state(&self, out: &mut Printer, state: u32, next: Vec<u32>) {
        let label = |out: &mut Printer, state| _ = out.label(format_args!("state {state}"));
        label(out, state);
        out.plain(": ").plain(self.machine.state_in_words(self.cx, state));
        if !next.is_empty() {
            out.plain(", then ").separated(" or ", next, label);
        }
        out.newline();
    }

    /// Its name belongs to its declaration, and the reason to the `.await`.
    fn saved_local(&self, out: &mut Printer, point: &Await, local: Local) {
        let LocalDecl { ty, origin, .. } = self.body.locals[local];
        let position = self.saved.locals.get_index_of(&local).expect("it is saved");
        let need = Need::of(self.cx, self.saved, point, local);
        out.at(origin, |out| {
            out.name(self.machine.states.field_name(position));
            // The type of an awaited future is long, and says no more than the call that made it.
            if !matches!(need, Need::Awaited) {
                out.plain(": ").ty(ty);
            }
        });
        let purpose = purpose_in_words(self.cx, self.body, local, &need);
        out.comment(format_args!("  // {purpose}")).newline();
    }

    /// The `.await`s that the code comes to first from these blocks, and the end if it may.
    fn next_states(&self, mut waiting: Vec<BasicBlock>) -> Vec<u32> {
        let mut seen = HashSet::default();
        let mut states = Vec::new();
        while let Some(block) = waiting.pop() {
            if !seen.insert(block) {
                continue;
            }
            let kind = &self.body.blocks[block].terminator.kind;
            if let Some(&state) = self.loops.get(&block) {
                states.push(state);
            } else if *kind == TerminatorKind::Return {
                states.push(RETURNED);
            } else if !matches!(kind, TerminatorKind::Yield { .. }) {
                waiting.extend(kind.successors());
            }
        }
        states.sort_by_key(|&state| (state == RETURNED, state));
        states.dedup();
        states
    }
}

/// The block that pins the awaited future, which is the first call in each round of an `.await`.
fn top_of_loop(body: &Body, point: &Await) -> BasicBlock {
    let mut waiting = vec![point.resume];
    let mut seen = HashSet::default();
    while let Some(block) = waiting.pop() {
        let data = &body.blocks[block];
        if data.is_cleanup || !seen.insert(block) {
            continue;
        }
        if let TerminatorKind::Call { .. } = data.terminator.kind {
            return block;
        }
        waiting.extend(data.terminator.kind.successors());
    }
    base::bug!("an `.await` should poll again after it yields")
}
