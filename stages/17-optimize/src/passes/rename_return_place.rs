//! Builds the variable that a function returns directly in the caller's memory.
//!
//! ```text
//! buffer = [0; 1024]                    _0 = [0; 1024]
//! fill(&mut buffer)             =>      fill(&mut _0)
//! _0 = buffer; return                   return
//! ```
//!
//! C++ calls this the *named return value optimisation*. Unlike `DestinationPropagation` it can
//! take a borrowed variable, because it asks for much more. The return place must be used for
//! nothing but `_0 = buffer`, always with the same variable, and nothing may run between that and
//! the `return`: a destructor could still change `buffer` through a pointer.
//!
//! rustc has dropped this pass, which was found to be unsound.

use mir::*;

use crate::journal::Journal;
use crate::manager::{MirPass, PassContext};

pub struct RenameReturnPlace;

impl MirPass for RenameReturnPlace {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        let returned = |(at, statement): (Location, &Statement)| {
            let (to, from) = statement.as_transfer()?;
            (to == RETURN_PLACE && !body.is_in_signature(from)).then_some((at, from))
        };
        let returns: Vec<(Location, Local)> = body.statements().filter_map(returned).collect();
        let Some(&(first, variable)) = returns.first() else { return };
        if let Err(problem) = check(body, &returns, variable) {
            journal.declined(first, |names| {
                format!("{} cannot be the return place: {problem}", names.describe(variable))
            });
            return;
        }

        journal.applied(first, |names| {
            format!(
                "every path returns {}, so it can be the return place",
                names.describe(variable)
            )
        });
        for (_, statement) in statements_mut(&mut body.blocks) {
            let is_return = statement.as_transfer() == Some((RETURN_PLACE, variable));
            if is_return || statement.marked_local() == Some(variable) {
                statement.kind = StatementKind::Nop;
            }
        }
        for data in &mut body.blocks {
            data.map_locals(|local| if local == variable { RETURN_PLACE } else { local });
        }
    }
}

fn check(body: &Body, returns: &[(Location, Local)], variable: Local) -> Result<(), &'static str> {
    let mut mentions = 0;
    body.visit_places(|place, _| {
        mentions += place.locals().filter(|&local| local == RETURN_PLACE).count()
    });
    if mentions > returns.len() || returns.iter().any(|&(_, local)| local != variable) {
        Err("the result is also set in another way")
    } else if body.locals[variable].ty != body.return_ty() {
        Err("its type is not written as the return type is")
    } else if !returns.iter().all(|&(at, _)| returns_straight_after(body, at)) {
        Err("more code runs before the return, and might change it")
    } else {
        Ok(())
    }
}

fn returns_straight_after(body: &Body, at: Location) -> bool {
    let data = &body.blocks[at.block];
    let kind = &data.terminator.kind;
    let goes_on = *kind == TerminatorKind::Return
        || matches!(*kind, TerminatorKind::Goto { target } if body.blocks[target].only_returns());
    goes_on && data.statements[at.index + 1..].iter().all(|it| it.marked_local().is_some())
}
