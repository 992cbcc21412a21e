//! Everything that the command line can say about one compilation.

use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};

use base::{CrateType, DefId, Edition, LintLevel, Options, Symbol};
use query::Providers;
use types::target;

#[derive(Clone, Debug)]
pub struct Config {
    /// The file at the root of the crate.
    pub input: String,
    /// Files that are read from here, whatever is on disk under the same name.
    pub sources: Vec<(String, Vec<u8>)>,
    /// Replaces some providers, for the user's crate only.
    pub provide: fn(&mut Providers),
    pub crate_type: CrateType,
    pub edition: Edition,
    /// What `#[cfg]` finds true, besides the facts about the target.
    pub cfg: Vec<(String, Option<String>)>,
    /// Build a program that runs the `#[test]` functions.
    pub test: bool,
    /// A level for each of some lints. A later one wins.
    pub lint_levels: Vec<(String, LintLevel)>,
    pub opt_level: u8,
    /// Which MIR passes run. By default 1, 2 when optimising, and 0 for a debugger or a profile.
    pub mir_opt_level: Option<u8>,
    /// Check each body after each MIR pass. By default, on in a debug build of cutaway.
    pub validate_mir: bool,
    /// Interpret the MIR that the passes give, in place of the MIR that they are given.
    pub interpret_optimized: bool,
    /// MIR passes that are turned on or off by name, whatever the level.
    pub pass_switches: Vec<(String, bool)>,
    /// By default, on unless optimising.
    pub debug_assertions: Option<bool>,
    /// By default, the same as debug assertions.
    pub overflow_checks: Option<bool>,
    pub debug_info: bool,
    pub codegen_units: Option<usize>,
    /// The most threads that compile units. By default, one for each processor.
    pub jobs: Option<NonZeroUsize>,
    /// Where to keep each unit's object for the next build.
    pub incremental: Option<PathBuf>,
    /// Not for tests, since their harness must outlive a panic.
    pub panic_aborts: bool,
    /// Where the program is to leave its profile.
    pub profile_generate: Option<PathBuf>,
    /// Where earlier runs have left theirs.
    pub profile_use: Option<PathBuf>,

    /// A directory that holds the library, built already. By default it is in the user's cache.
    pub sysroot: Option<PathBuf>,
    /// Where to read the library's source, in place of the copy inside the compiler.
    pub library_source: Option<PathBuf>,

    pub linker: Option<PathBuf>,
    pub search_paths: Vec<PathBuf>,
    pub native_libraries: Vec<String>,
    pub link_arguments: Vec<String>,
}

impl Config {
    /// An incremental build merges few units, so that an edit rebuilds little.
    pub const INCREMENTAL_UNITS: usize = 256;

    /// A debug build of an executable.
    pub fn new(input: impl Into<String>) -> Config {
        Config {
            input: input.into(),
            sources: Vec::new(),
            provide: |_| {},
            crate_type: CrateType::Executable,
            edition: Edition::E2024,
            cfg: Vec::new(),
            test: false,
            lint_levels: Vec::new(),
            opt_level: 0,
            mir_opt_level: None,
            validate_mir: cfg!(debug_assertions),
            interpret_optimized: false,
            pass_switches: Vec::new(),
            debug_assertions: None,
            overflow_checks: None,
            debug_info: false,
            codegen_units: None,
            jobs: None,
            incremental: None,
            panic_aborts: false,
            profile_generate: None,
            profile_use: None,
            sysroot: None,
            library_source: None,
            linker: None,
            search_paths: Vec::new(),
            native_libraries: Vec::new(),
            link_arguments: Vec::new(),
        }
    }

    /// The input's name without its directory and its extension.
    pub fn stem(&self) -> &str {
        Path::new(&self.input).file_stem().and_then(|stem| stem.to_str()).unwrap_or("main")
    }

    /// The part that the stages can see.
    pub(crate) fn options(&self) -> Options {
        let debug_assertions = self.debug_assertions.unwrap_or(self.opt_level == 0);
        let chosen = self.cfg.iter().map(|(name, value)| (name.as_str(), value.as_deref()));
        let cfg =
            chosen.chain(target::CFG).chain(debug_assertions.then_some(("debug_assertions", None)));
        let cfg = cfg.chain(self.test.then_some(("test", None)));
        let panic_aborts = self.panic_aborts && !self.test;
        let cfg = cfg.chain([("panic", Some(if panic_aborts { "abort" } else { "unwind" }))]);
        let defaults = Options::new(&self.crate_name(), &self.input);
        Options {
            crate_type: if self.test { CrateType::Executable } else { self.crate_type },
            test: self.test,
            lint_levels: self
                .lint_levels
                .iter()
                .map(|(name, level)| (Symbol::new(name), *level))
                .collect(),
            edition: self.edition,
            cfg: cfg.map(|(name, value)| (Symbol::new(name), value.map(Symbol::new))).collect(),
            dependencies: vec![DefId::library()],
            opt_level: self.opt_level,
            mir_opt_level: self.mir_opt_level.unwrap_or(self.usual_mir_opt_level()),
            validate_mir: self.validate_mir,
            interpret_optimized: self.interpret_optimized,
            pass_switches: self.pass_switches.clone(),
            overflow_checks: self.overflow_checks.unwrap_or(debug_assertions),
            debug_info: self.debug_info,
            codegen_units: self
                .codegen_units
                .or(self.incremental.as_ref().map(|_| Self::INCREMENTAL_UNITS)),
            working_directory: if self.debug_info {
                absolute(Path::new("."))
            } else {
                String::new()
            },
            panic_aborts,
            profile_generate: self.profile_generate.as_deref().map(absolute),
            ..defaults
        }
    }

    fn usual_mir_opt_level(&self) -> u8 {
        // The passes would remove variables that a debugger should show, and would give the build
        // that counts a different graph from the build that uses the counts.
        let has_profile = self.profile_generate.is_some() || self.profile_use.is_some();
        match self.opt_level {
            _ if has_profile => 0,
            0 if self.debug_info => 0,
            0 => 1,
            _ => 2,
        }
    }

    /// A crate is known by its name, so the user's must not have the library's.
    fn crate_name(&self) -> String {
        let name = self.stem().replace(|c: char| !c.is_alphanumeric(), "_");
        if DefId::library().name() == name.as_str() { name + "_" } else { name }
    }
}

/// The program and its debugger may run in another directory.
fn absolute(relative: &Path) -> String {
    path::absolute(relative).as_deref().unwrap_or(relative).to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crate_is_named_after_its_file_but_never_after_the_library() {
        assert_eq!(Config::new("demos/two-words.rs").crate_name(), "two_words");
        assert_eq!(Config::new("std.rs").crate_name(), "std_");
    }

    #[test]
    fn optimising_turns_overflow_checks_off_unless_they_are_asked_for() {
        let optimised = Config { opt_level: 3, ..Config::new("a.rs") };
        assert!(!optimised.options().overflow_checks);
        assert!(Config { debug_assertions: Some(true), ..optimised }.options().overflow_checks);
    }
}
