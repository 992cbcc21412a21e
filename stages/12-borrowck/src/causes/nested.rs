//! Finds what asks for `'static`, when it is inside a closure or an `async` body.
//!
//! ```text
//! async fn serve(name: &str) { spawn(async move { greet(name) }) }
//! ```
//!
//! The call of `spawn` is in the future of `serve`, which only hands its need on. So the error is
//! the function's, and the path that ends at the bound of `spawn` must be found again in the future.

use base::{DefId, IndexSet, Origin};
use mir::*;
use query::Cx;
use types::Region;

use crate::check::Subject;
use crate::loans::Loans;
use crate::moves::Initialization;
use crate::regions;

/// `at` is where the need arose. Two declarations may ask there, and then neither is named.
pub(super) fn demand_for_static(cx: &Cx, body: &Body, at: Origin) -> Option<String> {
    let has_need = |&def: &DefId| cx.borrowck(def).requirements.iter().any(|it| it.2.origin == at);
    let nested = cx.built_mir(bodies_inside(body).find(has_need)?);

    let subject = Subject::new(cx, &nested);
    let regions = regions::of_body(&subject);
    let initialization = Initialization::check(&subject, &mut Vec::new());
    let loans = Loans::new(&subject, &regions, &initialization);

    let mut demands = IndexSet::default();
    for unmet in regions.constraints.unmet() {
        if unmet.shorter == Region::Static && unmet.cause.origin == at {
            let own = loans.demand(&unmet.path, &loans.route(&unmet.path));
            demands.insert(own.or_else(|| demand_for_static(cx, &nested, at)));
        }
    }
    if demands.len() == 1 { demands.pop()? } else { None }
}

fn bodies_inside(body: &Body) -> impl Iterator<Item = DefId> {
    body.statements().filter_map(|(_, statement)| match *statement.as_assignment()?.1 {
        Rvalue::Aggregate(AggregateKind::Closure(def, _) | AggregateKind::Coroutine(def, _), _) => {
            Some(def)
        }
        _ => None,
    })
}
