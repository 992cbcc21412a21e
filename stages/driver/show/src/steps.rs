//! The stages that work by small rewrites, and those rewrites one at a time.

use base::listing::Step;
use base::{Anchor, HashMap, Reason};
use mir::MirQueries;
use query::Cx;
use session::{Fallible, Session};

use crate::locate::{locate, locate_all};
use crate::page::reach;
use crate::{Selection, View, back_end, desugarings, outputs, passes};

/// The rewrites that make up a view, in order: none for a stage that works in one go. Every anchor
/// is a span. Of `selection`, only the function counts.
pub fn steps(session: &Session, view: View, selection: &Selection) -> Fallible<Vec<Step>> {
    reach(session, view, selection)?;
    session.guarded(|_| {
        let mut steps = with_origins(session, view, selection)?;
        for step in &mut steps {
            step.anchor = locate(session, step.anchor).unwrap_or(step.anchor);
            locate_all(session, &mut step.listing);
        }
        Ok(steps)
    })
}

fn with_origins(session: &Session, view: View, selection: &Selection) -> Fallible<Vec<Step>> {
    let cx = session.cx();
    let chosen = selection.chosen(cx)?;
    Ok(match view {
        View::Expanded => expansions(cx),
        View::Hir => desugarings::steps(cx, &chosen),
        View::Coroutines => {
            let bodies = outputs::async_bodies(cx, &chosen);
            bodies.into_iter().flat_map(|def| coroutines::steps(cx, def)).collect()
        }
        View::Passes => {
            let bodies = chosen.among(&cx.mir_bodies());
            bodies.into_iter().flat_map(|def| passes::steps(cx, def)).collect()
        }
        View::LlvmPasses => back_end::pass_steps(session, &chosen)?,
        // A run has too many steps to hold them all.
        View::Interpret | View::Memory => Vec::new(),
        // These work in one go.
        View::Tokens
        | View::Ast
        | View::Names
        | View::Types
        | View::Thir
        | View::Mir
        | View::Borrows
        | View::Drops
        | View::Mono
        | View::Layouts
        | View::Units
        | View::Llvm
        | View::Clif
        | View::Regalloc
        | View::Asm
        | View::Link
        | View::Queries => Vec::new(),
    })
}

/// The expander writes a step for each call, as it writes its reasons.
fn expansions(cx: &Cx) -> Vec<Step> {
    let expand_again = || cx.explain::<hir::queries::resolved>(());
    let ((_, reasons), mut steps) = cx.journal().with_steps(expand_again);

    let mut by_call: HashMap<Anchor, Vec<Reason>> = HashMap::default();
    for reason in reasons {
        by_call.entry(reason.anchor).or_default().push(reason);
    }
    for step in &mut steps {
        step.listing.attach(by_call.get(&step.anchor).cloned().unwrap_or_default());
    }
    steps
}
