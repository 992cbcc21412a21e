//! The `coroutines` listing: each future as a machine with states, and the steps that make it.
//!
//! ```text
//! future of job::{async fn}, with 4 states
//!     state 0: not started -> state 3
//!         id: u32
//!     state 3: waits at `pause().await` on line 4 -> state 3, state 1
//!         `name`: String               // it is used afterwards, on line 5
//! ```

use base::listing::Step;
use base::{DefId, HashSet, Listing, Printer};
use hir::HirLookups;
use mir::*;
use query::Cx;
use types::coroutine::{FIRST_SUSPENSION, PANICKED, RETURNED, UNRESUMED};
use types::{TypeckQueries, generic_path};

use crate::needs::{Need, local_in_words};
use crate::saved::{Await, Saved};

/// Nothing, if the body has an error.
pub fn listing(cx: &Cx, def: DefId) -> Listing {
    let body = cx.elaborated_mir(def);
    let mut out = Printer::default();
    if !body.has_errors {
        Drawing { cx, body: &body, saved: &Saved::of(&body) }.machine(&mut out);
    }
    out.finish()
}

/// The body with its `Yield`s, and then the two functions that it becomes.
pub fn steps(cx: &Cx, def: DefId) -> Vec<Step> {
    let Some(machine) = cx.state_machine(def) else { return Vec::new() };
    let subject = generic_path(cx, def);
    let step = |name: &str, body: &Body, title: String| {
        let mut out = Printer::default();
        BodyPrinter::new(cx, body).body(&mut out, &title);
        Step {
            subject: subject.clone(),
            is_idle: false,
            ..Step::new(name, body.origin, out.finish())
        }
    };
    vec![
        step("yield", &cx.elaborated_mir(def), subject.clone()),
        step("poll", &machine.poll, format!("{subject}::poll")),
        step("drop", &machine.drop, format!("{subject}::drop")),
    ]
}

struct Drawing<'a> {
    cx: &'a Cx,
    body: &'a Body,
    saved: &'a Saved<'a>,
}

impl Drawing<'_> {
    fn machine(&self, out: &mut Printer) {
        let count = FIRST_SUSPENSION as usize + self.saved.awaits.len();
        out.at(self.body.origin, |out| {
            out.keyword("future ").heading(generic_path(self.cx, self.body.def));
            out.plain(" -> ")
                .ty(self.body.return_ty())
                .comment(format_args!("  // {count} states"));
            out.newline();
        });
        out.indented(|out| {
            out.at(self.body.origin, |out| self.not_started(out));
            for (state, point) in (FIRST_SUSPENSION..).zip(&self.saved.awaits) {
                self.waiting(out, state, point);
            }
            out.at(self.body.origin.node.part(base::Part::ClosingBrace), |out| {
                state_label(out, RETURNED).plain(": has returned").newline();
                state_label(out, PANICKED).plain(": has panicked").newline();
            });
        });
    }

    /// The captures have their room in every state, so they are listed in the first alone.
    fn not_started(&self, out: &mut Printer) {
        let start = self.body.blocks[START_BLOCK].terminator.kind.successors()[0];
        state_label(out, UNRESUMED).plain(": not started");
        self.next_states(out, start);

        let results = self.cx.typeck(self.cx.owner_of(self.body.def));
        out.indented(|out| {
            if let Some(arguments) = self.body.tuple_of_arguments() {
                out.plain("the arguments: ").ty(arguments.ty(&self.body.locals)).newline();
            }
            for capture in &results.captures[&self.body.def] {
                let variable = *results.variables.get(capture.variable).expect("it was bound");
                out.at(capture.used_at, |out| {
                    out.name(capture.place_in_source(self.cx, variable, |ty| ty));
                    out.plain(": ").ty(capture.field_ty()).newline();
                });
            }
        });
    }

    fn waiting(&self, out: &mut Printer, state: u32, point: &Await) {
        out.at(point.origin, |out| {
            let span = self.cx.span_of(point.origin.into()).expect("the body is local");
            let line = self.cx.line_of(span.source_call_site());
            state_label(out, state).plain(format_args!(": waits on line {line}"));
            self.next_states(out, point.resume);
        });
        out.indented(|out| {
            for &local in &point.saved {
                self.saved_local(out, point, local);
            }
        });
    }

    fn saved_local(&self, out: &mut Printer, point: &Await, local: Local) {
        let LocalDecl { ty, origin, .. } = self.body.locals[local];
        let need = Need::of(self.cx, self.saved, point, local);
        out.at(origin, |out| {
            out.name(local_in_words(self.cx, self.body, local).replace('`', ""));
            // The type of an awaited future is long, and says no more than the call that made it.
            if !matches!(need, Need::Awaited) {
                out.plain(": ").ty(ty).comment(format_args!("  // {}", need.in_words(self.cx)));
            }
            out.newline();
        });
    }

    /// Ends a line with the states that a poll can leave the future in, if it starts at `from`.
    fn next_states(&self, out: &mut Printer, from: BasicBlock) {
        let mut reached = HashSet::default();
        let mut waiting = vec![from];
        let mut returns = false;
        while let Some(block) = waiting.pop() {
            let kind = &self.body.blocks[block].terminator.kind;
            returns |= *kind == TerminatorKind::Return;
            if reached.insert(block) && !matches!(kind, TerminatorKind::Yield { .. }) {
                waiting.extend(kind.successors());
            }
        }

        let numbered = (FIRST_SUSPENSION..).zip(&self.saved.awaits);
        let mut states: Vec<u32> = numbered
            .filter(|(_, point)| reached.contains(&point.block))
            .map(|(state, _)| state)
            .collect();
        if returns {
            states.push(RETURNED);
        }
        if !states.is_empty() {
            out.plain(" -> ").separated(", ", states, |out, state| _ = out.label(state));
        }
        out.newline();
    }
}

fn state_label(out: &mut Printer, state: u32) -> &mut Printer {
    out.keyword("state ").label(state)
}
