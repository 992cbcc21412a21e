//! The flags that change what a stage produces. Those that only say where output goes stay in
//! the driver.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::{DefId, Processor, Symbol, Target};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    /// The root of the crate being compiled.
    pub krate: DefId,
    pub root_file: Symbol,
    pub crate_type: CrateType,
    /// It is a library that is linked whole, with all below it: a `cdylib` or a `staticlib`.
    pub is_for_c: bool,
    pub edition: Edition,
    pub target: &'static Target,
    pub processor: Processor,
    /// What `#[cfg]` finds true: a name, or a name and a value.
    pub cfg: Vec<(Symbol, Option<Symbol>)>,
    /// The roots of the crates that this one is built on, directly or not. The library has none.
    pub dependencies: Vec<DefId>,
    /// Those that it can name, besides the library, and what it calls each.
    pub externs: Vec<(Symbol, DefId)>,
    /// Whether any of those crates is one of procedural macros.
    pub has_procedural_macros: bool,
    /// If this crate is one of procedural macros, which half of it is being compiled.
    pub macro_crate: Option<MacroCrate>,
    pub opt_level: u8,
    /// Which MIR passes run: each has a least level.
    pub mir_opt_level: u8,
    /// Check each body after each MIR pass.
    pub validate_mir: bool,
    /// Interpret the MIR that the passes give, in place of the MIR that they are given.
    pub interpret_optimized: bool,
    pub interpret_checks: Checks,
    /// The file that a program reads as its standard input, while a stage shows it running.
    pub watched_input: Option<Symbol>,
    /// MIR passes that are turned on or off by name, whatever the level.
    pub pass_switches: Vec<(String, bool)>,
    pub overflow_checks: bool,
    pub debug_info: bool,
    /// What file names are relative to, for a debugger. Empty without debug information.
    pub working_directory: String,
    /// The most object files that the crate is split into. `None` leaves it to the compiler.
    pub codegen_units: Option<usize>,
    /// A panic ends the process, and runs no destructor.
    pub panic_aborts: bool,
    /// The directory in which the program is to leave its counts of the edges that it took.
    pub profile_generate: Option<String>,
    /// Earlier runs have left counts, which the query `profile` gives.
    pub uses_profile: bool,
    /// Build the `#[test]` functions into a harness, in place of `main`.
    pub test: bool,
    /// What `-A`, `-W`, `-D` and `-F` said, in order.
    pub lint_levels: Vec<(Symbol, LintLevel)>,
    /// No lint gets a higher level, whatever the source says.
    pub lint_cap: LintLevel,
    /// What `--force-warn` named. These are warnings, whatever else is said.
    pub forced_warnings: Vec<Symbol>,
    /// What `--remap-path-prefix` said, in order.
    pub remapped_paths: Vec<(PathBuf, PathBuf)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CrateType {
    Executable,
    Library,
}

/// A crate of procedural macros is compiled in two halves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroCrate {
    /// Its code, as an executable that the compiler runs for each call of a macro.
    Program,
    /// A library with no more in it than the names of the macros, which is what other crates see.
    Interface,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Edition {
    /// This and the next have the rules of 2021, but for a few about syntax.
    E2015,
    E2018,
    E2021,
    E2024,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LintLevel {
    Allow,
    Warn,
    Deny,
    /// Denied, and no attribute further in can allow it.
    Forbid,
}

/// Which of the interpreter's costly checks are made on a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checks {
    pub aliasing: Aliasing,
    pub races: bool,
}

/// Whose references are held to the aliasing rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aliasing {
    Off,
    /// Those that the program makes, passes to the library or gets from it.
    Program,
    /// Those inside the library too, which is a test of the library.
    All,
}

impl Checks {
    pub const NONE: Checks = Checks { aliasing: Aliasing::Off, races: false };
}

impl Default for Checks {
    fn default() -> Checks {
        Checks { aliasing: Aliasing::Program, races: true }
    }
}

impl Edition {
    pub const ALL: [Edition; 4] = [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024];

    pub fn of_year(year: &str) -> Option<Edition> {
        Edition::ALL.into_iter().find(|edition| edition.year() == year)
    }

    pub fn year(self) -> &'static str {
        match self {
            Edition::E2015 => "2015",
            Edition::E2018 => "2018",
            Edition::E2021 => "2021",
            Edition::E2024 => "2024",
        }
    }
}

impl Options {
    /// The last word on whether a MIR pass runs, if there is any. `SimplifyCfg` also speaks for
    /// `SimplifyCfg-final`.
    pub fn pass_switch(&self, pass: &str) -> Option<bool> {
        let names = |name: &str| name == pass || pass.split('-').next() == Some(name);
        self.pass_switches.iter().rfind(|(name, _)| names(name)).map(|&(_, is_on)| is_on)
    }

    /// Whether no other crate comes after this one, to supply what it lacks.
    pub fn is_last_crate(&self) -> bool {
        self.crate_type == CrateType::Executable || self.is_for_c
    }

    /// A debug build of an executable with no dependencies.
    pub fn new(crate_name: &str, root_file: &str) -> Options {
        Options {
            krate: DefId::crate_root(Symbol::new(crate_name)),
            root_file: Symbol::new(root_file),
            crate_type: CrateType::Executable,
            is_for_c: false,
            edition: Edition::E2024,
            target: Target::DEFAULT,
            processor: Processor::default(),
            cfg: Vec::new(),
            dependencies: Vec::new(),
            externs: Vec::new(),
            has_procedural_macros: false,
            macro_crate: None,
            opt_level: 0,
            mir_opt_level: 1,
            validate_mir: false,
            interpret_optimized: false,
            interpret_checks: Checks::default(),
            watched_input: None,
            pass_switches: Vec::new(),
            overflow_checks: true,
            debug_info: false,
            working_directory: String::new(),
            codegen_units: None,
            panic_aborts: false,
            profile_generate: None,
            uses_profile: false,
            test: false,
            lint_levels: Vec::new(),
            lint_cap: LintLevel::Forbid,
            forced_warnings: Vec::new(),
            remapped_paths: Vec::new(),
        }
    }

    /// A path as outputs are to spell it. The last prefix that matches whole components counts.
    pub fn remapped(&self, path: &str) -> String {
        for (from, to) in self.remapped_paths.iter().rev() {
            if let Ok(rest) = Path::new(path).strip_prefix(from) {
                // Joining nothing would add a slash.
                let whole = if rest.as_os_str().is_empty() { to.clone() } else { to.join(rest) };
                return whole.to_string_lossy().into_owned();
            }
        }
        path.to_owned()
    }
}
