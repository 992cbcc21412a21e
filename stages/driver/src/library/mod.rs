//! The standard library, which cutaway compiles the first time that it is needed.
//!
//! It is an ordinary crate, and leaves two files. Its *metadata* holds its signatures and its MIR,
//! which is all that checking a program takes, and all that its generic functions are. Its
//! *object* holds machine code for the other functions, and is made when something is first
//! linked. A directory with those files is a *sysroot*.

mod cache;
mod source;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use base::{DefId, Diagnostic, Label, Options, Span, SyntaxContext};
use mir::Artifact;
use query::Metadata;

use crate::failure::{Failure, Fallible, error};
use crate::files::Files;
use crate::session::Session;
use crate::{Callbacks, Config, analysis, build, stages};
pub use cache::compiler_build;
pub(crate) use source::LibrarySource;
pub use source::is_library_file;

const METADATA: &str = "std.metadata";
const OBJECT: &str = "std.o";

pub(crate) struct Library {
    sysroot: Option<PathBuf>,
    files: Rc<Files>,
    callbacks: Box<dyn Callbacks>,
    /// What went wrong while compiling it.
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Library {
    pub(crate) fn new(
        sysroot: Option<PathBuf>,
        files: Rc<Files>,
        callbacks: Box<dyn Callbacks>,
    ) -> Library {
        Library { sysroot, files, callbacks, diagnostics: RefCell::default() }
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics.borrow().clone()
    }

    pub(crate) fn directory(&self) -> Fallible<PathBuf> {
        match &self.sysroot {
            Some(sysroot) if sysroot.join(METADATA).is_file() => Ok(sysroot.clone()),
            Some(sysroot) => {
                let message = format!("the sysroot `{}` holds no `{METADATA}`", sysroot.display());
                Err(error(message).help("`cutaway --print sysroot` builds one to copy").into())
            }
            None => cache::directory(self.files.library.fingerprint()?),
        }
    }

    pub(crate) fn metadata(&self) -> Fallible<Metadata> {
        let path = self.directory()?.join(METADATA);
        let bytes = cache::ensure(&path, || {
            self.callbacks.progress("Checking the standard library, for the first run only");
            self.compile(None, analysis::metadata)
        })?;
        Metadata::open(DefId::library(), &bytes).map_err(|cause| {
            let error = error(format!("cannot read `{}`: {cause}", path.display()));
            error.help("delete its directory, and it will be built again").into()
        })
    }

    /// Where the object is, or will be.
    pub(crate) fn object_path(&self) -> Fallible<PathBuf> {
        Ok(self.directory()?.join(OBJECT))
    }

    pub(crate) fn object(&self) -> Fallible<PathBuf> {
        let path = self.object_path()?;
        cache::ensure(&path, || {
            self.callbacks.progress("Compiling the standard library, for the first run only");
            // With its own metadata to read, the library need not be checked a second time.
            self.compile(Some(self.metadata()?), |session| {
                build::whole_crate(session, Artifact::Object)
            })
        })?;
        Ok(path)
    }

    fn compile(
        &self,
        known: Option<Metadata>,
        work: impl FnOnce(&Session) -> Fallible<Vec<u8>>,
    ) -> Fallible<Vec<u8>> {
        let mut session = Session::new(stages::providers(), options(), &self.files);
        session.cx.is_one_shot = true;
        session.checks_borrows = !self.files.library.is_embedded();
        if let Some(metadata) = known {
            session.cx.add_dependency(metadata);
        }
        work(&session).map_err(|failure| {
            let errors = session.diagnostics().into_iter().filter(Diagnostic::is_error);
            self.diagnostics.borrow_mut().extend(errors.map(|error| with_spans(&session, error)));
            match failure {
                Failure::Error(last) => {
                    last.note("this was while compiling the standard library").into()
                }
                other => other,
            }
        })
    }
}

fn options() -> Options {
    let config = Config {
        crate_types: vec!["lib".to_owned()],
        opt_level: 2,
        overflow_checks: Some(true),
        validate_mir: false,
        ..Config::new(source::ROOT_FILE)
    };
    Options { krate: DefId::library(), dependencies: Vec::new(), ..config.options() }
}

/// The same error, in a form that can be drawn without the library's source maps.
fn with_spans(session: &Session, mut error: Diagnostic) -> Diagnostic {
    for (position, Label { anchor, text }) in
        std::mem::take(&mut error.labels).into_iter().enumerate()
    {
        let Some(span) = session.span_of(anchor) else { continue };
        let plain = |span| Span { context: SyntaxContext::ROOT, ..span };
        error = error.label(plain(span), text);
        if position == 0 && span.expansion().is_some() {
            error = error.label(plain(span.source_call_site()), "in this macro call");
        }
    }
    error
}
