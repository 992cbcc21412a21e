//! Opens a crate of a cargo package, with no flags copied by hand.
//!
//! ```text
//! cutaway view src/shapes.rs
//!     which crate has that file?                          `membership`, `choosing`
//!     cargo rustc --bin app -- --describe-crate           `building`, `report`
//!         cutaway --crate-name rand ..                    compiles a dependency
//!         cutaway --crate-name app .. --describe-crate    only prints its command line
//!     that command line becomes the `Config`              `description`
//! ```
//!
//! So features, profiles and build scripts mean just what cargo makes of them, and the crate itself
//! need not compile in order to be opened.

mod building;
mod cargo;
mod choosing;
mod description;
mod errors;
mod flags;
mod membership;
mod progress;
mod report;

use std::path::Path;

use session::Fallible;

pub use building::Crate;
pub use cargo::{PassedOn, pass_on};
pub use description::{describe, is_build_script_wanted};
pub use errors::left_out;
pub use flags::PackageFlags;

use super::flags::Flags;
use choosing::Workspace;

/// What a command line asks to be compiled.
pub struct Request<'a> {
    pub file: Option<&'a str>,
    pub package: &'a PackageFlags,
    pub flags: &'a Flags,
}

pub enum Subject<'a> {
    LoneFile(&'a str),
    /// There is at least one. A package's library comes before the crates that use it.
    Crates(Vec<Crate>),
}

impl<'a> Request<'a> {
    pub fn subject(&self) -> Fallible<Subject<'a>> {
        let Some(file) = self.file else {
            let manifest = self.package.manifest().ok_or_else(errors::nothing_to_open)?;
            return self.in_workspace(&manifest, |it| it.chosen_crates()).map(Subject::Crates);
        };

        match self.crate_with(Path::new(file))? {
            Some(found) => Ok(Subject::Crates(vec![found])),
            // One that is missing is reported as any lone file is.
            None if self.package.is_given() && Path::new(file).exists() => {
                Err(errors::not_in_a_package(file))
            }
            None => Ok(Subject::LoneFile(file)),
        }
    }

    fn crate_with(&self, file: &Path) -> Fallible<Option<Crate>> {
        if self.flags.describe_a_crate() && !self.package.is_given() {
            return Ok(None);
        }
        let Ok(file) = file.canonicalize() else { return Ok(None) };
        // Starting cargo takes longer than checking a small program, which must not pay for it.
        let Some(manifest) = membership::package_of(&file) else { return Ok(None) };
        if !cargo::is_installed() {
            return Ok(None);
        }
        self.in_workspace(&manifest, |workspace| workspace.crate_with(&file, &manifest))
    }

    /// There `-F` means what it does to cargo.
    fn in_workspace<T>(
        &self,
        manifest: &Path,
        choose: impl FnOnce(&Workspace) -> Fallible<T>,
    ) -> Fallible<T> {
        let mut flags = self.flags.clone();
        let mut package = self.package.clone();
        package.features.extend(flags.ordered.take_features());

        let request = Request { file: self.file, package: &package, flags: &flags };
        choose(&Workspace::around(manifest, &request)?)
    }
}
