//! The files that a build can write, and what each is called. The names are rustc's, since cargo
//! works them out for itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use base::CrateType;
use session::Fallible;

use crate::files::is_standard_output;
use crate::{Compiler, Config, errors};

/// A kind of output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
        self.words().0
    }

    fn extension(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Emit::Link => ("link", "rlib"),
            Emit::Metadata => ("metadata", "rmeta"),
            Emit::Mir => ("mir", "mir"),
            Emit::LlvmIr => ("llvm-ir", "ll"),
            Emit::LlvmBitcode => ("llvm-bc", "bc"),
            Emit::Assembly => ("asm", "s"),
            Emit::Object => ("obj", "o"),
            Emit::DepInfo => ("dep-info", "d"),
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Emit::Mir | Emit::LlvmIr | Emit::Assembly | Emit::DepInfo)
    }

    /// Whether it is one file with all of the crate's code, which takes a single codegen unit.
    pub fn needs_one_unit(self) -> bool {
        matches!(self, Emit::LlvmIr | Emit::LlvmBitcode | Emit::Assembly | Emit::Object)
    }
}

impl Config {
    /// The name of the linked output, for each of the crate's types.
    pub fn file_names(&self) -> Vec<String> {
        if self.crate_types.is_empty() || self.test {
            return vec![self.linked_name("bin")];
        }
        self.crate_types.iter().map(|kind| self.linked_name(kind)).collect()
    }

    /// Each type of a library with its file, given that of the first. The others go beside it.
    pub(crate) fn library_paths(&self, first: &Path) -> impl Iterator<Item = (&str, PathBuf)> {
        let beside = |name| first.with_file_name(name);
        let others = self.file_names().into_iter().skip(1).map(beside);
        self.crate_types
            .iter()
            .map(String::as_str)
            .zip([first.to_owned()].into_iter().chain(others))
    }

    pub(crate) fn linked_name(&self, crate_type: &str) -> String {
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
    /// Where each kind of output goes. One with no path of its own is named after `output`, or else
    /// after the crate. If there is only one such, `output` is its whole name.
    pub fn outputs(&self, kinds: &[Emit], output: Option<&Path>) -> Vec<(Emit, PathBuf)> {
        let config = self.config();
        let usual_name = |kind: Emit| match kind {
            Emit::Link => config.file_names().swap_remove(0),
            Emit::Metadata => format!("{}.{}", config.library_stem(), kind.extension()),
            _ => format!("{}.{}", config.linked_name("bin"), kind.extension()),
        };
        let own_path = |kind: Emit| {
            let named = config.output_paths.iter().rfind(|(named, _)| *named == kind);
            named.map(|(_, path)| path.clone())
        };
        let unnamed = kinds.iter().filter(|&&kind| own_path(kind).is_none()).count();
        let path_for = |kind: Emit| match output {
            Some(output) if unnamed == 1 || is_standard_output(output) || kind == Emit::Link => {
                output.to_owned()
            }
            Some(output) => output.with_extension(kind.extension()),
            None => config.out_dir.join(usual_name(kind)),
        };
        kinds.iter().map(|&kind| (kind, own_path(kind).unwrap_or_else(|| path_for(kind)))).collect()
    }

    pub(crate) fn check_outputs(&self, outputs: &[(Emit, PathBuf)]) -> Fallible<()> {
        check_standard_output(outputs)?;
        for (kind, path) in outputs {
            self.project.files.check_not_an_input(path)?;
            if path.is_dir() {
                return Err(errors::output_is_a_directory(path).into());
            }
            if *kind == Emit::Link {
                self.check_crate_types()?;
                for (_, other) in self.config().library_paths(path).skip(1) {
                    self.project.files.check_not_an_input(&other)?;
                }
            }
        }
        Ok(())
    }

    /// Any kind of library can be checked, but a `dylib` cannot be made.
    fn check_crate_types(&self) -> Fallible<()> {
        let config = self.config();
        let other = config.crate_types.iter().find(|kind| matches!(kind.as_str(), "bin" | "dylib"));
        if config.crate_type() == CrateType::Library
            && let Some(other) = other
        {
            return Err(errors::unsupported_crate_type(other).into());
        }
        Ok(())
    }
}

/// Standard output can take one output, and a terminal only text.
fn check_standard_output(outputs: &[(Emit, PathBuf)]) -> Fallible<()> {
    let printed = outputs.iter().filter(|(_, path)| is_standard_output(path));
    let printed: Vec<Emit> = printed.map(|&(kind, _)| kind).collect();
    match printed[..] {
        [_, _, ..] => Err(errors::several_outputs_printed().into()),
        [kind] if !kind.is_text() && io::stdout().is_terminal() => {
            Err(errors::binary_output_on_a_terminal(kind.name()).into())
        }
        [] | [_] => Ok(()),
    }
}
