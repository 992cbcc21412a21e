//! A compiler for one crate.

use std::path::Path;

use base::near_names;
use native::Emit;
use session::Failure;
use show::{Selection, View};

use super::{Callbacks, Config, Diagnostic, Error, Program, Tool};
use crate::cli::STACK_SIZE;

/// A compiler for one crate. It does nothing until it is asked, and remembers what it has done.
///
/// It prints nothing, and stays on the thread that made it.
pub struct Compiler(native::Compiler);

impl Compiler {
    /// A compiler that has read nothing yet.
    pub fn new(config: Config) -> Compiler {
        Compiler(native::Compiler::new(config.0))
    }

    /// A compiler in which `callbacks` take part.
    pub fn with_callbacks(config: Config, callbacks: impl Callbacks) -> Compiler {
        Compiler(Tool::new(callbacks).compiler(config.0, Box::new(())))
    }

    /// Looks for errors, and makes no code.
    pub fn check(&mut self) -> Result<(), Error> {
        self.attempt(|compiler| compiler.session().check())
    }

    /// Checks the crate, and writes the executable or the library to `output`.
    pub fn build(&mut self, output: impl AsRef<Path>) -> Result<(), Error> {
        self.attempt(|compiler| compiler.build(&[Emit::Link], Some(output.as_ref())))
    }

    /// Checks the crate, and lets `look` look at it.
    pub fn inspect<R>(&mut self, look: impl FnOnce(&Program) -> R) -> Result<R, Error> {
        self.check()?;
        self.attempt(|compiler| compiler.session().with_queries(|cx| look(&Program::new(cx))))
    }

    /// The text of a stage, such as `"mir"`, for one function or for all. The stages are those of
    /// `cutaway show`, and the text has all that `--why --all` add. It is for people, and a later
    /// release may word it differently.
    ///
    /// The early stages give text even for a crate with errors.
    pub fn show(&mut self, stage: &str, function: Option<&str>) -> Result<String, Error> {
        let (stage, selection) = select(stage, function)?;
        Ok(self
            .attempt(|compiler| show::listing(compiler.session(), stage, &selection))?
            .to_string())
    }

    /// The data of a stage, as `cutaway show --json` prints it.
    pub fn json(&mut self, stage: &str, function: Option<&str>) -> Result<String, Error> {
        let (stage, selection) = select(stage, function)?;
        self.attempt(|compiler| Ok(show::json(compiler.session(), stage, &selection)?.to_string()))
    }

    /// Makes the file `name` hold `text` from now on. Only what the edit affects is done again.
    pub fn edit(&mut self, name: &str, text: &str) {
        self.0.set_source(name, text.into());
    }

    /// The errors and warnings of all the work since the last edit.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.diagnostics().iter().map(|found| Diagnostic::new(&self.0, found)).collect()
    }

    /// The caller's thread may have too small a stack for a deep program.
    fn attempt<R>(
        &mut self,
        work: impl FnOnce(&mut native::Compiler) -> Result<R, Failure>,
    ) -> Result<R, Error> {
        stacker::grow(STACK_SIZE, || {
            work(&mut self.0).map_err(|failure| Error::new(&self.0, self.diagnostics(), &failure))
        })
    }
}

fn select(name: &str, function: Option<&str>) -> Result<(View, Selection), Error> {
    let Some(stage) = View::ALL.into_iter().find(|stage| stage.name() == name) else {
        let near = near_names(name, View::ALL.map(View::name));
        let hint = near.first().map_or(String::new(), |near| format!(": did you mean `{near}`?"));
        return Err(Error::usage(&format!("there is no stage called `{name}`{hint}")));
    };
    Ok((stage, Selection { function: function.map(str::to_owned), ..Selection::default() }))
}
