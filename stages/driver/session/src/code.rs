//! What can be done with a crate that has been checked: make its code, or run it.

use std::sync::Arc;

use hir::HirQueries;
use interpret::{Ending, Host};
use mir::unit::{CodegenUnit, MonoQueries};
use query::InputQueries;

use crate::{Failure, Fallible, Session, analysis, errors};

impl Session {
    /// Collects the mono items, which finds the errors that depend on generic arguments.
    pub fn collect(&self) -> Fallible<()> {
        self.with_queries(|cx| {
            for &owner in cx.owners(cx.local_crate()).iter() {
                analysis::evaluate_const_blocks(cx, owner);
            }
            cx.mono_items();
        })?;
        self.stop_on_errors()
    }

    /// All that a back end needs. With `line_tables`, each statement knows its line.
    pub fn units(&self, line_tables: bool) -> Fallible<Vec<Arc<CodegenUnit>>> {
        self.collect()?;
        let units = self.with_queries(|cx| {
            cx.partition().iter().map(|plan| cx.codegen_unit(plan.name, line_tables)).collect()
        })?;
        // Packing a unit is what reads the profile.
        self.stop_on_errors()?;
        Ok(units)
    }

    /// Asks all that a build would, up to the back end. An error in the program only means that
    /// there is less to ask.
    pub fn ask_all_queries(&self) -> Fallible<()> {
        self.prepare()?;
        match self.check().and_then(|()| self.units(self.cx.options().debug_info)) {
            Err(bug @ Failure::Bug(_)) => Err(bug),
            Ok(_) | Err(Failure::Error(_) | Failure::Usage(_)) => Ok(()),
        }
    }

    /// Checks the program, and runs it on `host`. `trace` is given a line for each step of the
    /// program's own code.
    pub fn interpret(
        &self,
        host: impl Host,
        trace: Option<&mut dyn FnMut(&str)>,
    ) -> Fallible<Ending> {
        self.check()?;
        // Some errors show only in a copy of generic code, and they count even if it never runs.
        self.collect()?;
        if self.with_queries(|cx| cx.runtime().has_own_start)? {
            return Err(errors::own_start().into());
        }
        if self.with_queries(|cx| cx.entry_point())?.is_none() {
            return Err(errors::nothing_to_run().into());
        }

        let ending = self.with_queries(|cx| match trace {
            Some(print) => interpret::trace(cx, host, print),
            None => interpret::run(cx, host),
        })?;
        self.stop_on_errors()?;
        Ok(ending)
    }

    /// Checks the crate, and encodes the answers that a crate which depends on it may want.
    pub fn metadata(&self) -> Fallible<Vec<u8>> {
        self.expect_to_make_code();
        self.check()?;
        let metadata = self.with_queries(|cx| cx.encode_metadata())?;
        self.stop_on_errors()?;
        Ok(metadata)
    }
}
