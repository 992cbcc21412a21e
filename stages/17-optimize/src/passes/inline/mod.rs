//! Replaces a call of a small function by a copy of its body.
//!
//! ```text
//!                                       x = n
//! _2 = double(n) -> bb1         =>      _4 = Mul(x, 2)          // fn double(x: u32) { x * 2 }
//!                                       _2 = move _4; goto -> bb1
//! ```
//!
//! Saving the call is the lesser gain. Every other pass works within one function, and now it can
//! see the caller's constants and types meet the callee's code. [`choice`] says which calls are
//! worth it, and [`splice`] does the copying. The calls in a copied body are candidates in turn.
//!
//! If optimising `f` asked for the optimised `g`, two functions that call each other would each
//! wait for the other. So a function of this crate is copied as it was *before* inlining. The
//! library cannot call back into this crate, and its finished MIR is used.
//!
//! rustc has a pass of the same name. It copies finished MIR, after a search for such cycles.

mod choice;
mod splice;

use std::collections::VecDeque;

use base::DefId;
use mir::*;
use types::{TyKind, item_path, short_path};

use self::choice::Objection;
use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

/// How much a function may grow, in the units of a callee's cost.
const GROWTH_LIMIT: usize = 600;

pub struct Inline;

/// A block that may end in a call.
struct CallSite {
    block: BasicBlock,
    /// The call in the original body that this one was copied in for, or else `block` itself.
    written_at: BasicBlock,
    /// The function being optimised, and then those that were inlined to get here.
    inside: Vec<DefId>,
}

impl MirPass for Inline {
    fn run(&self, cx: &PassContext, body: &mut Body, journal: &Journal) {
        journal.fold_unwritten();
        let original = |block| CallSite { block, written_at: block, inside: vec![body.def] };
        let mut sites: VecDeque<CallSite> =
            body.blocks.indices().filter(|&block| is_call(body, block)).map(original).collect();
        let mut room = GROWTH_LIMIT;
        while let Some(site) = sites.pop_front() {
            let call = Call::at_end_of(site.block, body);
            let callee = match choice::choose(cx, body, &call, &site.inside, room) {
                Ok(callee) => callee,
                // That is no choice: an intrinsic has no body in any program.
                Err(Objection::Intrinsic) => continue,
                Err(objection) => {
                    journal.declined(site.written_at, |names| {
                        format!("{} is not inlined: {objection}", site.subject(cx, &call, names))
                    });
                    continue;
                }
            };
            journal.applied(site.written_at, |names| {
                let choice::Callee { cost, limit, .. } = callee;
                let subject = site.subject(cx, &call, names);
                format!("{subject} is small enough: it costs {cost}, and the limit is {limit}")
            });
            room -= callee.cost;

            // The calls in the copy wait their turn behind those that were there before.
            let inside = [&site.inside[..], &[callee.body.def]].concat();
            let copied = splice::splice(body, site.block, &call, callee);
            let nested = |block| CallSite { block, inside: inside.clone(), ..site };
            sites.extend(copied.filter(|&block| is_call(body, block)).map(nested));
        }
    }
}

impl CallSite {
    /// The function that is called, and what leads to it if the programmer did not call it. That
    /// may not be its caller in the source, since the callee had its own calls inlined first.
    fn subject(&self, cx: &PassContext, call: &Call, names: &BodyPrinter) -> String {
        let name = call.name(cx);
        if let [_, .., caller] = self.inside[..] {
            let whose = if cx.queries.is_local(caller) { "the" } else { "the library's" };
            let caller = short_path(cx.queries, caller);
            return format!("`{name}`, reached through {whose} inlined `{caller}`,");
        }
        let whereabouts = names.end_of(self.written_at);
        if whereabouts.is_written() {
            format!("`{name}`")
        } else {
            format!("`{name}`, called {whereabouts},")
        }
    }
}

/// A call made while unwinding is too rare to be worth looking at.
fn is_call(body: &Body, block: BasicBlock) -> bool {
    let kind = &body.blocks[block].terminator.kind;
    matches!(kind, TerminatorKind::Call { unwind, .. } if *unwind != UnwindAction::Terminate)
}

/// The parts of a `Call` terminator.
struct Call {
    function: types::Ty,
    args: Vec<Operand>,
    destination: Place,
    target: Option<BasicBlock>,
    unwind: UnwindAction,
}

impl Call {
    /// The function's path, or for a function pointer, its type.
    fn name(&self, cx: &PassContext) -> String {
        let TyKind::FnDef(def, args) = self.function.kind() else {
            return self.function.to_string();
        };
        item_path(cx.queries, def, args)
    }

    fn at_end_of(block: BasicBlock, body: &Body) -> Call {
        let TerminatorKind::Call { callee, ref args, destination, target, unwind } =
            body.blocks[block].terminator.kind
        else {
            base::bug!("a call site ends in a call")
        };
        Call { function: callee.ty(&body.locals), args: args.clone(), destination, target, unwind }
    }
}
