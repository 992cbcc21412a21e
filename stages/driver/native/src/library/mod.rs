//! The standard library, which cutaway compiles the first time that it is needed.
//!
//! It is an ordinary crate, and leaves two files. Its *metadata* holds its signatures and its MIR,
//! which is all that checking a program takes, and all that its generic functions are. Its
//! *object* holds machine code for the other functions, and is made when something is first
//! linked. A directory with those files is a *sysroot*, and each target has its own.

mod cache;
mod source;

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;

use base::{DefId, Diagnostic, Label, Span, SyntaxContext, Target};
use mir::Artifact;
use query::Metadata;
use session::{Failure, Fallible, Session, Setup};

use crate::files::Files;
use crate::{BackEnd, Callbacks, Config, back_end, errors, objects};
pub use cache::compiler_build;
pub(crate) use source::LibrarySource;

const METADATA: &str = "std.metadata";

pub(crate) struct Library {
    sysroot: Option<PathBuf>,
    target: &'static Target,
    back_end: BackEnd,
    files: Rc<Files>,
    callbacks: Rc<dyn Callbacks>,
    /// What went wrong while compiling it.
    diagnostics: RefCell<Vec<Diagnostic>>,
}

impl Library {
    pub(crate) fn new(config: &Config, files: Rc<Files>, callbacks: Rc<dyn Callbacks>) -> Library {
        let sysroot = config.sysroot.clone();
        Library {
            sysroot,
            target: config.target,
            back_end: config.back_end,
            files,
            callbacks,
            diagnostics: RefCell::default(),
        }
    }

    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        self.diagnostics.borrow().clone()
    }

    pub(crate) fn directory(&self) -> Fallible<PathBuf> {
        match &self.sysroot {
            Some(sysroot) if sysroot.join(METADATA).is_file() => Ok(sysroot.clone()),
            Some(sysroot) => Err(errors::empty_sysroot(sysroot, METADATA).into()),
            None => cache::directory(self.target, self.files.library.fingerprint()?),
        }
    }

    pub(crate) fn metadata(&self) -> Fallible<Metadata> {
        let directory = self.directory()?;
        let path = directory.join(METADATA);
        // The file ends with the name of its target, since `--sysroot` may name the wrong one.
        let ending = self.target.triple.as_bytes();
        let mut bytes = cache::ensure(&path, || {
            self.callbacks.progress("Checking the standard library, for the first run only");
            Ok([&self.compile(None, Session::metadata)?, ending].concat())
        })?;
        if !bytes.ends_with(ending) {
            return Err(errors::sysroot_for_another_target(&directory, self.target).into());
        }
        bytes.truncate(bytes.len() - ending.len());

        let metadata = Metadata::open(DefId::library(), &bytes);
        Ok(metadata.map_err(|cause| errors::damaged_library(&path, &cause))?)
    }

    /// Where the object is, or will be. Each back end makes its own, and so needs no other.
    pub(crate) fn object_path(&self) -> Fallible<PathBuf> {
        let name = match self.back_end {
            BackEnd::Llvm => "std.o",
            BackEnd::Cranelift => "std.cranelift.o",
        };
        Ok(self.directory()?.join(name))
    }

    pub(crate) fn object(&self) -> Fallible<PathBuf> {
        let path = self.object_path()?;
        cache::ensure(&path, || {
            self.callbacks.progress("Compiling the standard library, for the first run only");
            // With its own metadata to read, the library need not be checked a second time.
            self.compile(Some(self.metadata()?), |it| {
                objects::whole_crate(it, self.back_end, Artifact::Object)
            })
        })?;
        Ok(path)
    }

    fn compile(
        &self,
        known: Option<Metadata>,
        work: impl FnOnce(&Session) -> Fallible<Vec<u8>>,
    ) -> Fallible<Vec<u8>> {
        let mut setup = session::library::setup(self.files.clone(), self.target);
        back_end::provide(&mut setup.providers, self.back_end);
        let checks_borrows = !self.files.library.is_embedded();
        let session = Session::new(Setup { checks_borrows, ..setup });
        if let Some(metadata) = known {
            session.cx().add_dependency(metadata);
        }
        work(&session).map_err(|failure| self.keep_errors(&session, failure))
    }

    /// The library's session is about to go, and the user's will have to report for it.
    fn keep_errors(&self, session: &Session, failure: Failure) -> Failure {
        let errors = session.diagnostics().into_iter().filter(Diagnostic::is_error);
        self.diagnostics.borrow_mut().extend(errors.map(|error| with_spans(session, error)));
        match failure {
            Failure::Error(last) => errors::while_compiling_the_library(*last).into(),
            Failure::Usage(_) | Failure::Bug(_) => failure,
        }
    }
}

/// The same error, in a form that can be drawn without the library's source maps.
fn with_spans(session: &Session, mut error: Diagnostic) -> Diagnostic {
    let plain = |span| Span { context: SyntaxContext::ROOT, ..span };
    error.suggestions.clear();
    let labels = std::mem::take(&mut error.labels);
    for (position, Label { anchor, text }) in labels.into_iter().enumerate() {
        let Some(span) = session.span_of(anchor) else { continue };
        error = error.label(plain(span), text);
        if position == 0 && span.expansion().is_some() {
            error = error.label(plain(span.source_call_site()), "in this macro call");
        }
    }
    error
}
