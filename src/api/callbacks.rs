//! How a tool takes part in a compilation.

use std::cell::RefCell;
use std::rc::Rc;

use query::Providers;
use session::Milestone;

use super::Program;

/// What a tool does while a crate is checked or built.
///
/// The three `after_` methods are called in order, each only if there has been no error. So one
/// that reports an error is the last to be called, and no code is made.
pub trait Callbacks: 'static {
    /// Replaces providers or adds MIR passes, for the user's crate and not for the library.
    ///
    /// It has no `self`, since a provider's answer may depend only on the queries that it asks.
    fn provide(_providers: &mut Providers)
    where
        Self: Sized,
    {
    }

    /// The root file has been parsed. No macro has run, and no other file has been read.
    fn after_parsing(&mut self, _program: &Program) {}

    /// Every macro has run, and every name has a meaning.
    fn after_expansion(&mut self, _program: &Program) {}

    /// The types and the borrows have been checked.
    fn after_analysis(&mut self, _program: &Program) {}
}

/// Some [`Callbacks`], with their type forgotten.
#[derive(Clone)]
pub(crate) struct Tool {
    provide: fn(&mut Providers),
    callbacks: Rc<RefCell<dyn Callbacks>>,
}

impl Tool {
    pub(crate) fn new<C: Callbacks>(callbacks: C) -> Tool {
        Tool { provide: C::provide, callbacks: Rc::new(RefCell::new(callbacks)) }
    }

    pub(crate) fn compiler(
        self,
        config: native::Config,
        user: Box<dyn native::Callbacks>,
    ) -> native::Compiler {
        let config = native::Config { provide: self.provide, ..config };
        let mut compiler = native::Compiler::with_callbacks(config, user);
        compiler.session_mut().observe(move |milestone, cx| {
            let mut callbacks = self.callbacks.borrow_mut();
            let program = &Program::new(cx);
            match milestone {
                Milestone::Parsed => callbacks.after_parsing(program),
                Milestone::Expanded => callbacks.after_expansion(program),
                Milestone::Analysed => callbacks.after_analysis(program),
            }
        });
        compiler
    }
}
