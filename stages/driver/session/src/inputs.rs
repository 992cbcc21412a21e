//! How text gets into a session, which can read nothing by itself.

use std::io;
use std::rc::Rc;
use std::sync::Arc;

use base::{SourceFile, Symbol};
use query::{InputQueries, Providers};

use crate::library;

/// What a program can ask of the world while it is being compiled.
pub trait Inputs {
    /// The contents of a file. A name may be one of the [library's](library::read).
    fn read(&self, name: Symbol) -> io::Result<Vec<u8>>;

    /// A variable of the environment, for `env!`.
    fn variable(&self, _name: Symbol) -> Option<Symbol> {
        None
    }

    /// The program's files that have been read so far, for a library crate to keep.
    fn files_read(&self) -> Vec<Symbol>;
}

/// A program of one file, which is held in memory.
pub struct OneFile(String);

impl OneFile {
    pub const NAME: &str = "main.rs";

    pub fn new(text: &str) -> OneFile {
        OneFile(text.to_owned())
    }
}

impl Inputs for OneFile {
    fn read(&self, name: Symbol) -> io::Result<Vec<u8>> {
        if name == OneFile::NAME {
            return Ok(self.0.clone().into_bytes());
        }
        library::read(name).ok_or(io::ErrorKind::NotFound.into())
    }

    fn files_read(&self) -> Vec<Symbol> {
        vec![Symbol::new(OneFile::NAME)]
    }
}

/// Answers the input queries from `inputs`.
pub(crate) fn provide(providers: &mut Providers, inputs: &Rc<dyn Inputs>) {
    let for_bytes = inputs.clone();
    providers.set::<query::file_bytes>(move |_, name| {
        for_bytes.read(name).map(Arc::from).map_err(|cause| cause.to_string())
    });

    let for_text = inputs.clone();
    providers.set::<query::source_file>(move |cx, name| {
        let bytes = for_text.read(name).map_err(|cause| cause.to_string())?;
        let mut file = decode(name, &bytes)?;
        file.shown_name = Symbol::new(&cx.options().remapped(name.as_str()));
        Ok(Arc::new(file))
    });
    providers.set::<query::kept_source>(|cx, (krate, name)| {
        if cx.is_local(krate) { cx.source_file(name).ok() } else { None }
    });
    let for_names = inputs.clone();
    providers.set::<query::files_read>(move |_, ()| for_names.files_read());

    let for_variables = inputs.clone();
    providers.set::<query::environment_variable>(move |_, name| for_variables.variable(name));
}

fn decode(name: Symbol, bytes: &[u8]) -> Result<SourceFile, String> {
    match str::from_utf8(bytes) {
        Ok(text) => Ok(SourceFile::new(name, text)),
        Err(invalid) => {
            let valid = &bytes[..invalid.valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            Err(format!("line {line} is not valid UTF-8"))
        }
    }
}
