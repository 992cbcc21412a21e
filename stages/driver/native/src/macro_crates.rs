//! Compiles a crate of procedural macros, in its two halves.
//!
//! The *program* is the crate itself, linked as an executable. But a crate that calls its macros
//! must see nothing of that code, nor of the crates below it. It sees the *interface*, a library
//! that is written here, with an empty macro for each real one:
//!
//! ```text
//! #[macro_export] #[proc_macro_derive(Serialize, attributes(serde))]
//! macro_rules! Serialize { () => {} }
//! ```

use std::fs;
use std::rc::Rc;

use base::{CrateType, DefId, MacroCrate, Options, Symbol};
use hir::HirQueries;
use query::{InputQueries, Mode};
use session::{Fallible, OneFile, Session, Setup};
use syntax::{MacroKind, Procedural};

use crate::files::scratch_directory;
use crate::{Compiler, errors};

impl Compiler {
    /// The bytes of the executable.
    pub(crate) fn macro_program(&self) -> Fallible<Vec<u8>> {
        let scratch = scratch_directory()?;
        let executable = scratch.path().join("executable");
        self.session.guarded(|_| self.project.link(&self.session, executable.clone()))?;
        Ok(fs::read(executable).map_err(errors::unreadable_executable)?)
    }

    /// The metadata of the interface.
    pub(crate) fn macro_interface(&self) -> Fallible<Vec<u8>> {
        let declared = self.session.with_queries(|cx| cx.declared_macros())?;
        let source: String = declared.iter().map(empty_macro).collect();

        let options = Options {
            root_file: Symbol::new(OneFile::NAME),
            crate_type: CrateType::Library,
            macro_crate: Some(MacroCrate::Interface),
            dependencies: vec![DefId::library()],
            externs: Vec::new(),
            has_procedural_macros: false,
            lint_cap: base::LintLevel::Allow,
            ..(*self.session.cx().options()).clone()
        };
        let project = self.project.clone();
        let session = Session::new(Setup {
            dependencies: Box::new(move |_| Ok(vec![project.library.metadata()?])),
            mode: Mode::OneShot,
            ..Setup::new(options, Rc::new(OneFile::new(&source)))
        });

        // Two macros of one name are all that can be wrong with it.
        session.metadata().map_err(|_| errors::macros_of_one_name().into())
    }
}

fn empty_macro(Procedural { name, kind, helpers }: &Procedural) -> String {
    let helpers: Vec<String> = helpers.iter().map(|helper| format!("r#{helper}")).collect();
    let arguments = match kind {
        MacroKind::Derive => format!("(r#{name}, attributes({}))", helpers.join(", ")),
        MacroKind::Call | MacroKind::Attribute => String::new(),
    };
    format!(
        "#[macro_export] #[{}{arguments}] macro_rules! r#{name} {{ () => {{}} }}\n",
        kind.marker()
    )
}
