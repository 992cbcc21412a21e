//! Everything that a session is made from.

use std::rc::Rc;

use base::{Options, Symbol};
use hir::Features;
use query::{Cx, Metadata, Mode, Providers};

use crate::{Fallible, Inputs, stages};

pub struct Setup {
    pub options: Options,
    pub inputs: Rc<dyn Inputs>,
    /// Every stage up to codegen units. Whoever has a back end adds it here.
    pub providers: Providers,
    /// Opens the crates that the options name. It is called once, and only when a name is first
    /// resolved, so the tokens of a file can be shown before there is a compiled library.
    pub dependencies: Box<OpenDependencies>,
    pub mode: Mode,
    /// Off only for the library inside the compiler, whose borrows the tests have checked.
    pub checks_borrows: bool,
}

pub(crate) type OpenDependencies = dyn Fn(&Cx) -> Fallible<Vec<Metadata>>;

impl Setup {
    /// A crate that depends on nothing, and that may be edited.
    pub fn new(options: Options, inputs: Rc<dyn Inputs>) -> Setup {
        Setup {
            options,
            inputs,
            providers: stages::providers(),
            dependencies: Box::new(|_| Ok(Vec::new())),
            mode: Mode::Incremental,
            checks_borrows: true,
        }
    }
}

/// What `#[cfg]` finds true of a build with these options, besides what the user has chosen.
pub fn built_in_cfg(options: &Options, debug_assertions: bool) -> Vec<(Symbol, Option<Symbol>)> {
    let mut cfg = options.target.cfg.to_vec();
    cfg.retain(|(name, _)| *name != "target_feature");
    for feature in Features::of_whole_crate(options).names(options.target) {
        cfg.push(("target_feature", Some(feature)));
    }
    if debug_assertions {
        cfg.push(("debug_assertions", None));
    }
    if options.test {
        cfg.push(("test", None));
    }
    if options.macro_crate.is_some() && !options.test {
        cfg.push(("proc_macro", None));
    }
    cfg.push(("panic", Some(if options.panic_aborts { "abort" } else { "unwind" })));
    cfg.into_iter().map(|(name, value)| (Symbol::new(name), value.map(Symbol::new))).collect()
}
