//! Lets a tool look at a crate on its way through the compiler, and ask queries of its own.

use hir::HirQueries;
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;

use crate::{Fallible, Session, analysis};

/// A point that a crate has reached with no error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    /// Only the root file: the others are found by expansion.
    Parsed,
    Expanded,
    Analysed,
}

pub(crate) struct Observer(Box<Observe>);

type Observe = dyn Fn(Milestone, &Cx);

impl Session {
    /// Has each check call `observe` at each milestone. An error that it emits stops the check.
    pub fn observe(&mut self, observe: impl Fn(Milestone, &Cx) + 'static) {
        self.observer = Some(Observer(Box::new(observe)));
    }

    /// Takes over the observer of the session that this one replaces.
    pub fn observe_as(&mut self, earlier: Session) {
        self.observer = earlier.observer;
    }
}

impl Observer {
    /// Checks the crate, and pauses at each milestone.
    pub(crate) fn follow(&self, session: &Session) -> Fallible<()> {
        session.with_queries(|cx| cx.parse_file(cx.options().root_file))?;
        self.reach(session, Milestone::Parsed);

        session.with_queries(|cx| cx.resolved())?;
        self.reach(session, Milestone::Expanded);

        analysis::analyse(session)?;
        self.reach(session, Milestone::Analysed);
        Ok(())
    }

    fn reach(&self, session: &Session, milestone: Milestone) {
        if session.stop_on_errors().is_ok() {
            session.attempt(|cx| self.0(milestone, cx));
        }
    }
}
