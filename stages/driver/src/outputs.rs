//! The files that a build can write, and what each is called. The names are rustc's, since cargo
//! works them out for itself.

use std::path::{Path, PathBuf};

use base::CrateType;
use mir::Artifact;

use crate::failure::{Fallible, error};
use crate::{Compiler, Config};

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emit {
    Link,
    Metadata,
    Mir,
    LlvmIr,
    LlvmBitcode,
    Assembly,
    Object,
    DepInfo,
}

impl Emit {
    pub const ALL: [Emit; 8] = {
        use Emit::*;
        [Link, Metadata, Mir, LlvmIr, LlvmBitcode, Assembly, Object, DepInfo]
    };

    /// What `--emit` calls it.
    pub fn name(self) -> &'static str {
        ["link", "metadata", "mir", "llvm-ir", "llvm-bc", "asm", "obj", "dep-info"][self as usize]
    }

    fn extension(self) -> &'static str {
        ["rlib", "rmeta", "mir", "ll", "bc", "s", "o", "d"][self as usize]
    }

    /// Whether it is one file with all of the crate's code, which takes a single codegen unit.
    pub fn needs_one_unit(self) -> bool {
        self.artifact().is_some()
    }

    pub(crate) fn artifact(self) -> Option<Artifact> {
        match self {
            Emit::LlvmIr => Some(Artifact::Ir),
            Emit::LlvmBitcode => Some(Artifact::Bitcode),
            Emit::Assembly => Some(Artifact::Assembly),
            Emit::Object => Some(Artifact::Object),
            Emit::Link | Emit::Metadata | Emit::Mir | Emit::DepInfo => None,
        }
    }
}

impl Config {
    /// The name of the linked output, for each of the crate's types.
    pub fn file_names(&self) -> Vec<String> {
        match self.crate_types.is_empty() || self.test {
            true => vec![self.linked_name("bin")],
            false => self.crate_types.iter().map(|kind| self.linked_name(kind)).collect(),
        }
    }

    fn linked_name(&self, crate_type: &str) -> String {
        match crate_type {
            "bin" => format!("{}{}", self.stem(), self.extra_filename),
            "lib" | "rlib" => self.library_stem() + ".rlib",
            "staticlib" => self.library_stem() + ".a",
            _ => self.library_stem() + ".so",
        }
    }

    fn library_stem(&self) -> String {
        format!("lib{}{}", self.crate_name(), self.extra_filename)
    }
}

impl Compiler {
    /// Where each kind of output goes: it is named after `output`, or else after the crate. If
    /// there is only one, `output` is its whole name.
    pub fn outputs(&self, kinds: &[Emit], output: Option<&Path>) -> Vec<(Emit, PathBuf)> {
        let config = &self.config;
        let usual_name = |kind: Emit| match kind {
            Emit::Link => config.file_names().swap_remove(0),
            Emit::Metadata => format!("{}.{}", config.library_stem(), kind.extension()),
            _ => format!("{}.{}", config.linked_name("bin"), kind.extension()),
        };
        let path_for = |kind: Emit| match output {
            Some(output) if kinds.len() == 1 || kind == Emit::Link => output.to_owned(),
            Some(output) => output.with_extension(kind.extension()),
            None => config.out_dir.join(usual_name(kind)),
        };
        kinds.iter().map(|&kind| (kind, path_for(kind))).collect()
    }

    pub(crate) fn check_outputs(&self, outputs: &[(Emit, PathBuf)]) -> Fallible<()> {
        for (kind, path) in outputs {
            self.files.check_not_an_input(path)?;
            if path.is_dir() {
                let message = format!("the output `{}` is a directory", path.display());
                return Err(error(message).help("name a file with `-o`").into());
            }
            let mut types = self.config.crate_types.iter();
            if (*kind, self.config.crate_type()) == (Emit::Link, CrateType::Library)
                && let Some(other) = types.find(|it| !matches!(it.as_str(), "lib" | "rlib"))
            {
                let error = error(format!("unsupported: the crate type `{other}`"));
                return Err(error.note("cutaway makes either one `bin` or one `lib`").into());
            }
        }
        Ok(())
    }
}
