//! Lets a tool look at a crate on its way through the compiler, and ask queries of its own.

use base::Symbol;
use hir::HirQueries;
use query::{Cx, InputQueries};
use syntax::SyntaxQueries;

use crate::failure::Fallible;
use crate::session::Session;
use crate::{Compiler, analysis};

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

impl Compiler {
    /// Has each check call `observe` at each milestone. An error that it emits stops the check.
    pub fn observe(&mut self, observe: impl Fn(Milestone, &Cx) + 'static) {
        self.observer = Some(Observer(Box::new(observe)));
    }

    /// Gives `work` the queries, each of which does whatever work it needs when it is asked.
    pub fn with_queries<R>(&mut self, work: impl FnOnce(&Cx) -> R) -> Fallible<R> {
        self.prepare()?;
        self.session.guarded(|cx| Ok(work(cx)))
    }

    /// Acts as if the file `name` had been edited to hold `contents`.
    pub fn set_source(&mut self, name: &str, contents: Vec<u8>) {
        self.files.set(Symbol::new(name), contents);
        self.session.invalidate([Symbol::new(name)]);
    }
}

impl Observer {
    /// Checks the crate, and pauses at each milestone.
    pub(crate) fn follow(&self, session: &Session) -> Fallible<()> {
        let reach = |milestone| {
            if session.stop_on_errors().is_ok() {
                session.for_each(&[milestone], |cx, milestone| self.0(milestone, cx));
            }
        };
        session.guarded(|cx| Ok(cx.parse_file(cx.options().root_file)))?;
        reach(Milestone::Parsed);
        session.guarded(|cx| Ok(cx.resolved()))?;
        reach(Milestone::Expanded);
        analysis::analyse(session)?;
        reach(Milestone::Analysed);
        session.stop_on_errors()
    }
}
