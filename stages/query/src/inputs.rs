//! The queries that look outside the compiler. The driver provides them; no stage does I/O.

use std::sync::Arc;

use base::{DefId, Options, SourceFile, Symbol};

use crate::Cx;

crate::queries! {
    /// The flags, the files and the environment.
    pub trait InputQueries;

    fn options() -> Arc<Options>;
    /// The text of a file, or why it cannot be read.
    fn source_file(name: Symbol) -> Result<Arc<SourceFile>, String>;
    /// The contents of a file, for `include_bytes!`.
    fn file_bytes(name: Symbol) -> Result<Arc<[u8]>, String>;
    /// A variable of the compiler's environment, for `env!`.
    fn environment_variable(name: Symbol) -> Option<Symbol>;
}

impl Cx {
    /// The root of the crate being compiled.
    pub fn local_crate(&self) -> DefId {
        self.options().krate
    }

    pub fn is_local(&self, def: DefId) -> bool {
        def.krate() == self.local_crate()
    }

    /// The crates that this one depends on, and then this one.
    pub fn all_crates(&self) -> Vec<DefId> {
        let options = self.options();
        options.dependencies.iter().copied().chain([options.krate]).collect()
    }
}
