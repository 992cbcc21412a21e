//! Everything that the command line can say about one compilation.

use std::io;
use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};

use base::{
    Checks, CrateType, DefId, Edition, LintLevel, MacroCrate, Options, Processor, Symbol, Target,
    stable_hash,
};
use query::{Mode, Providers};
use session::{Fallible, built_in_cfg};

use crate::{BackEnd, Emit, HOST, Upstream, errors, files};

/// What diagnostics and `file!()` call a root file that came from standard input, as rustc does.
const STANDARD_INPUT: &str = "<anon>";

#[derive(Clone, Debug)]
pub struct Config {
    /// The file at the root of the crate.
    pub input: String,
    /// What the names of source files are relative to. If empty, the working directory.
    pub directory: PathBuf,
    /// What `env!` and procedural macros find, besides this process's own environment.
    pub variables: Vec<(String, String)>,
    /// For a crate of a package: what its dependencies and its flags were made from.
    pub upstream: Option<Upstream>,
    /// Files that are read from here, whatever is on disk under the same name.
    pub sources: Vec<(String, Vec<u8>)>,
    /// One-shot if no file will be edited and no query shown.
    pub mode: Mode,
    /// Replaces some providers, for the user's crate only.
    pub provide: fn(&mut Providers),
    /// By default, what `#![crate_name]` says, or else the name of the input.
    pub crate_name: Option<String>,
    /// As `--crate-type` spells them. By default, what `#![crate_type]` says, or else `bin`.
    pub crate_types: Vec<String>,
    /// Tells this library from others of the same name.
    pub metadata: Vec<String>,
    /// The crates that this one can name. One without a file is looked for in the search paths.
    pub externs: Vec<(String, Option<PathBuf>)>,
    pub edition: Edition,
    /// What `#[cfg]` finds true, besides the facts about the target.
    pub cfg: Vec<(String, Option<String>)>,
    /// Build a program that runs the `#[test]` functions.
    pub test: bool,
    /// A level for each of some lints. A later one wins.
    pub lint_levels: Vec<(String, LintLevel)>,
    pub lint_cap: LintLevel,
    /// Lints that are warnings, whatever the levels, the cap and the source say.
    pub forced_warnings: Vec<String>,
    /// Prefixes of paths, each with what to write in its place. A later one wins.
    pub remapped_paths: Vec<(PathBuf, PathBuf)>,
    /// By default, the machine that the compiler runs on.
    pub target: &'static Target,
    pub back_end: BackEnd,
    pub processor: Processor,
    pub opt_level: u8,
    /// Which MIR passes run. By default 1, 2 when optimising, and 0 for a debugger or a profile.
    pub mir_opt_level: Option<u8>,
    /// Check each body after each MIR pass. By default, on in a debug build of cutaway.
    pub validate_mir: bool,
    /// Interpret the MIR that the passes give, in place of the MIR that they are given.
    pub interpret_optimized: bool,
    /// Whether an interpreted program is checked for aliasing and for data races.
    pub interpret_checks: Checks,
    /// The file that the program reads as its standard input, while a stage shows it running.
    pub watched_input: Option<String>,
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
    /// The build tool's permission is needed for each of those threads but one.
    pub jobserver: Option<jobserver::Client>,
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

    /// Where outputs go, unless one is given a path.
    pub out_dir: PathBuf,
    /// The outputs that have been given paths of their own. A later one wins.
    pub output_paths: Vec<(Emit, PathBuf)>,
    /// Comes before the extension of each output.
    pub extra_filename: String,

    pub linker: Option<PathBuf>,
    pub search_paths: Vec<PathBuf>,
    pub native_libraries: Vec<base::NativeLibrary>,
    pub link_arguments: Vec<String>,
}

impl Config {
    /// An incremental build merges few units, so that an edit rebuilds little.
    pub const INCREMENTAL_UNITS: usize = 256;

    /// A debug build of an executable.
    pub fn new(input: impl Into<String>) -> Config {
        Config {
            input: input.into(),
            directory: PathBuf::new(),
            variables: Vec::new(),
            upstream: None,
            sources: Vec::new(),
            mode: Mode::Incremental,
            provide: |_| {},
            crate_name: None,
            crate_types: Vec::new(),
            metadata: Vec::new(),
            externs: Vec::new(),
            edition: Edition::E2024,
            cfg: Vec::new(),
            test: false,
            lint_levels: Vec::new(),
            lint_cap: LintLevel::Forbid,
            forced_warnings: Vec::new(),
            remapped_paths: Vec::new(),
            target: HOST,
            back_end: BackEnd::default(),
            processor: Processor::default(),
            opt_level: 0,
            mir_opt_level: None,
            validate_mir: cfg!(debug_assertions),
            interpret_optimized: false,
            interpret_checks: Checks::default(),
            watched_input: None,
            pass_switches: Vec::new(),
            debug_assertions: None,
            overflow_checks: None,
            debug_info: false,
            codegen_units: None,
            jobs: None,
            jobserver: None,
            incremental: None,
            panic_aborts: false,
            profile_generate: None,
            profile_use: None,
            sysroot: None,
            library_source: None,
            out_dir: PathBuf::new(),
            output_paths: Vec::new(),
            extra_filename: String::new(),
            linker: None,
            search_paths: Vec::new(),
            native_libraries: Vec::new(),
            link_arguments: Vec::new(),
        }
    }

    /// Reads the root file from standard input, which `-` stands for.
    pub fn read_standard_input(&mut self) -> Fallible<()> {
        let contents = files::read_all(io::stdin()).map_err(errors::unreadable_standard_input)?;
        self.input = STANDARD_INPUT.to_owned();
        self.sources.push((self.input.clone(), contents));
        Ok(())
    }

    /// What outputs are named after: the crate's name if it was given one, or else the input's.
    pub fn stem(&self) -> &str {
        match &self.crate_name {
            Some(name) => name,
            None if self.input == STANDARD_INPUT => "rust_out",
            None => Path::new(&self.input).file_stem().and_then(|it| it.to_str()).unwrap_or("main"),
        }
    }

    /// Where cargo would run the compiler. Unlike `directory`, it is never empty.
    pub(crate) fn source_directory(&self) -> PathBuf {
        Path::new(".").join(&self.directory)
    }

    /// The name by which the session can read a file that the user has named.
    pub fn name_for(&self, path: &str) -> String {
        let is_here = self.directory.as_os_str().is_empty();
        if is_here { path.to_owned() } else { absolute(Path::new(path)) }
    }

    pub(crate) fn crate_type(&self) -> CrateType {
        let is_executable =
            self.test || self.is_macro_crate() || self.crate_types.iter().all(|kind| kind == "bin");
        if is_executable { CrateType::Executable } else { CrateType::Library }
    }

    /// The first of the crate's types that is a library for C to use.
    pub(crate) fn type_for_c(&self) -> Option<&str> {
        let mut kinds = self.crate_types.iter().map(String::as_str);
        kinds.find(|&kind| matches!(kind, "cdylib" | "staticlib") && !self.test)
    }

    pub(crate) fn is_macro_crate(&self) -> bool {
        self.crate_types.iter().any(|kind| kind == "proc-macro")
    }

    /// cargo builds the tests of a crate of macros with no crate type, and `--extern proc_macro`.
    fn declares_macros(&self) -> bool {
        self.is_macro_crate() || self.test && self.externs.iter().any(is_proc_macro)
    }

    /// Everything that `#[cfg]` finds true.
    pub fn all_cfg(&self) -> Vec<(Symbol, Option<Symbol>)> {
        self.options().cfg
    }

    /// The part that the stages can see.
    pub(crate) fn options(&self) -> Options {
        let debug_assertions = self.debug_assertions.unwrap_or(self.opt_level == 0);
        let lint_levels = self.lint_levels.iter().map(|(name, level)| (Symbol::new(name), *level));
        let usual_units = self.incremental.as_ref().map(|_| Self::INCREMENTAL_UNITS);
        let mut options = Options {
            krate: self.crate_root(),
            crate_type: self.crate_type(),
            is_for_c: self.type_for_c().is_some(),
            edition: self.edition,
            dependencies: vec![DefId::library()],
            test: self.test,
            macro_crate: self.declares_macros().then_some(MacroCrate::Program),
            lint_levels: lint_levels.collect(),
            lint_cap: self.lint_cap,
            forced_warnings: self.forced_warnings.iter().map(|name| Symbol::new(name)).collect(),
            remapped_paths: self.remapped_paths.clone(),
            target: self.target,
            processor: self.processor.clone(),
            opt_level: self.opt_level,
            mir_opt_level: self.mir_opt_level.unwrap_or(self.usual_mir_opt_level()),
            validate_mir: self.validate_mir,
            interpret_optimized: self.interpret_optimized,
            interpret_checks: self.interpret_checks,
            watched_input: self.watched_input.as_deref().map(Symbol::new),
            pass_switches: self.pass_switches.clone(),
            overflow_checks: self.overflow_checks.unwrap_or(debug_assertions),
            debug_info: self.debug_info,
            codegen_units: self.codegen_units.or(usual_units),
            panic_aborts: self.panic_aborts && !self.test && !self.is_macro_crate(),
            profile_generate: self.profile_generate.as_deref().map(absolute),
            uses_profile: self.profile_use.is_some(),
            ..Options::new(&self.crate_name(), &self.input)
        };

        if self.debug_info {
            options.working_directory = options.remapped(&absolute(&self.source_directory()));
        }
        options.cfg = [self.chosen_cfg(), built_in_cfg(&options, debug_assertions)].concat();
        options
    }

    fn chosen_cfg(&self) -> Vec<(Symbol, Option<Symbol>)> {
        let pairs = self.cfg.iter();
        pairs.map(|(name, value)| (Symbol::new(name), value.as_deref().map(Symbol::new))).collect()
    }

    fn usual_mir_opt_level(&self) -> u8 {
        // The passes would give the build that counts a different graph from the build that uses
        // the counts.
        if self.profile_generate.is_some() || self.profile_use.is_some() {
            return 0;
        }
        match self.opt_level {
            // They would also remove variables that a debugger should show.
            0 if self.debug_info => 0,
            0 => 1,
            _ => 2,
        }
    }

    fn crate_root(&self) -> DefId {
        let can_be_depended_on = self.crate_type() == CrateType::Library || self.is_macro_crate();
        let number = if can_be_depended_on { stable_hash(&self.metadata) as u32 | 1 } else { 0 };
        DefId::numbered_crate_root(Symbol::new(&self.crate_name()), number)
    }

    /// A crate is known by its name, so the user's must not have the library's.
    pub fn crate_name(&self) -> String {
        let name = self.stem().replace(|c: char| !c.is_alphanumeric(), "_");
        if DefId::library().name() == name.as_str() { name + "_" } else { name }
    }
}

/// `--extern proc_macro` names a part of the library.
pub(crate) fn is_proc_macro((name, path): &(String, Option<PathBuf>)) -> bool {
    name == "proc_macro" && path.is_none()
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
