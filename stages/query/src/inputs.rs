//! The queries that look outside the compiler. The driver provides them; no stage does I/O.

use std::sync::Arc;

use base::{DefId, Options, SourceFile, Span, Symbol};

use crate::Cx;

crate::queries! {
    /// The flags, the files and the environment.
    pub trait InputQueries;

    fn options() -> Arc<Options>;
    /// The text of a file, or why it cannot be read.
    fn source_file(name: Symbol) -> Result<Arc<SourceFile>, String>;
    /// A file as it was when a crate was compiled. By now it may have changed or gone, and its
    /// name may mean another file.
    fn kept_source(krate: DefId, name: Symbol) -> Option<Arc<SourceFile>>,
        stored_for = own_files, if_absent = |_, _| None;
    /// The files that this crate has been read from so far, without the library's.
    fn files_read() -> Vec<Symbol>;
    /// The contents of a file, for `include_bytes!`.
    fn file_bytes(name: Symbol) -> Result<Arc<[u8]>, String>;
    /// A variable of the compiler's environment, for `env!`.
    fn environment_variable(name: Symbol) -> Option<Symbol>;
}

/// The library's files need not be kept, since every compiler has them.
fn own_files(cx: &Cx) -> Vec<(DefId, Symbol)> {
    let krate = cx.local_crate();
    if krate == DefId::library() {
        return Vec::new();
    }
    cx.files_read().into_iter().map(|name| (krate, name)).collect()
}

impl Cx {
    /// The root of the crate being compiled.
    pub fn local_crate(&self) -> DefId {
        self.options().krate
    }

    pub fn is_local(&self, def: DefId) -> bool {
        def.krate() == self.local_crate()
    }

    /// The file `name` of the crate that holds `def`.
    pub fn source_beside(&self, def: DefId, name: Symbol) -> Option<Arc<SourceFile>> {
        if self.is_local(def) || def.krate() == DefId::library() {
            self.source_file(name).ok()
        } else {
            self.kept_source(def.krate(), name)
        }
    }

    /// The number of the line on which `span` starts.
    pub fn line_of(&self, span: Span) -> u32 {
        self.source_file(span.file).map_or(0, |file| file.position(span.start).line)
    }

    /// The crates that this one depends on, and then this one.
    pub fn all_crates(&self) -> Vec<DefId> {
        let options = self.options();
        options.dependencies.iter().copied().chain([options.krate]).collect()
    }
}
