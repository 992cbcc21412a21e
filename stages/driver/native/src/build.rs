//! From a checked crate to files: an executable, or whatever else `--emit` names.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use base::{CrateType, Listing};
use mir::{Artifact, MirQueries};
use query::{Cx, InputQueries};
use session::Fallible;

use crate::files::write_whole;
use crate::rlib::Rlib;
use crate::{BackEnd, Compiler, Emit, errors, objects};

impl Compiler {
    /// Writes one file of each kind, at the [paths](Compiler::outputs) for them.
    pub fn build(&self, kinds: &[Emit], output: Option<&Path>) -> Fallible<()> {
        // What can be refused at once should not wait for the check.
        let outputs = self.outputs(kinds, output);
        self.session.source()?;
        self.project.externs()?;
        self.check_outputs(&outputs)?;

        self.check_for(kinds)?;
        // Only now are all the inputs known, none of which an output may overwrite.
        self.check_outputs(&outputs)?;

        let directory = &self.config().out_dir;
        fs::create_dir_all(directory).map_err(|cause| errors::no_directory(directory, cause))?;
        self.write_outputs(&outputs)
    }

    pub fn is_executable(&self) -> bool {
        let config = self.config();
        config.crate_type() == CrateType::Executable && (config.test || !config.is_macro_crate())
    }

    /// Checks the crate, and meanwhile gets ready for the outputs that are to follow.
    fn check_for(&self, kinds: &[Emit]) -> Fallible<()> {
        let makes_code = kinds.iter().any(|kind| !matches!(kind, Emit::Metadata | Emit::DepInfo));
        // A library's metadata holds its MIR.
        if makes_code || !self.is_executable() {
            self.session.expect_to_make_code();
        }
        thread::scope(|scope| {
            // Loading LLVM takes as long as checking a small program. An error will come up again.
            if makes_code && self.config().back_end == BackEnd::Llvm {
                let _loading = thread::Builder::new().spawn_scoped(scope, llvm::load);
            }
            self.session.check()
        })
    }

    fn write_outputs(&self, outputs: &[(Emit, PathBuf)]) -> Fallible<()> {
        // A library's `.rmeta` and `.rlib` hold the same metadata.
        let packed = OnceCell::new();
        let rlib = || packed.get_or_init(|| self.pack()).clone();

        for (kind, path) in outputs {
            match kind {
                Emit::Link if self.is_executable() => self.link_as("bin", path.clone())?,
                Emit::Link if self.config().is_macro_crate() => {
                    rlib()?.write_after(&self.macro_program()?, path)?;
                }
                Emit::Link => {
                    for (crate_type, path) in self.config().library_paths(path) {
                        if matches!(crate_type, "lib" | "rlib") {
                            let rlib = rlib()?;
                            Rlib { objects: Some(self.objects()?), ..rlib }.write(&path)?;
                        } else {
                            self.link_as(crate_type, path)?;
                        }
                    }
                }
                // No crate can depend on an executable, but cargo looks for the file.
                Emit::Metadata if self.is_executable() => write_whole(path, &[])?,
                Emit::Metadata => rlib()?.write(path)?,
                Emit::Mir => write_whole(path, self.session.with_queries(mir_text)?.as_bytes())?,
                Emit::LlvmIr => self.write_code(path, Artifact::Ir)?,
                Emit::LlvmBitcode => self.write_code(path, Artifact::Bitcode)?,
                Emit::Assembly => self.write_code(path, Artifact::Assembly)?,
                Emit::Object => self.write_code(path, Artifact::Object)?,
                Emit::DepInfo => write_whole(path, self.dep_info(outputs).as_bytes())?,
            }
        }
        Ok(())
    }

    fn link_as(&self, crate_type: &str, path: PathBuf) -> Fallible<()> {
        self.session.guarded(|_| self.project.link_as(&self.session, crate_type, path))
    }

    fn write_code(&self, path: &Path, artifact: Artifact) -> Fallible<()> {
        write_whole(path, &objects::whole_crate(&self.session, self.config().back_end, artifact)?)
    }

    /// What other crates need to know of this one.
    fn pack(&self) -> Fallible<Rlib> {
        if self.config().is_macro_crate() {
            return Ok(Rlib::new(self.config(), Vec::new(), Vec::new(), self.macro_interface()?));
        }
        let metadata = self.session.metadata()?;
        let needs = self.project.externs()?.identities();
        let native_libraries = self.project.own_native_libraries(self.session.cx());
        Ok(Rlib::new(self.config(), needs, native_libraries, metadata))
    }

    fn objects(&self) -> Fallible<Vec<Vec<u8>>> {
        let units = self.session.units(self.session.cx().options().debug_info)?;
        self.session.guarded(|cx| objects::of(cx, self.config(), &units))
    }
}

fn mir_text(cx: &Cx) -> String {
    let mut listing = Listing::default();
    for &def in cx.mir_bodies().iter() {
        listing.append(mir::listing(cx, &cx.optimized_mir(def)));
    }
    listing.to_string()
}
