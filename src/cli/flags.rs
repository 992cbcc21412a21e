//! The flags that every subcommand takes. Where rustc has one for the same thing, it is rustc's.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use base::{CrateType, Edition, LintLevel, near_names};
use clap::builder::PossibleValue;
use clap::{Args, ColorChoice};
use driver::{Config, ErrorFormat};

use super::arguments::one_of;

#[derive(Args)]
#[command(next_help_heading = "Compiling")]
pub struct Flags {
    /// Optimise: the same as `-C opt-level=3`
    #[arg(short = 'O', overrides_with = "optimize")]
    optimize: bool,
    /// Describe lines and variables, for a debugger
    #[arg(short = 'g', overrides_with = "debug_info")]
    debug_info: bool,
    /// One of opt-level, overflow-checks, debug-assertions, codegen-units, incremental, panic,
    /// profile-generate, profile-use, linker and link-arg
    #[arg(short = 'C', value_name = "NAME=VALUE", value_parser = codegen_option)]
    codegen: Vec<CodegenOption>,
    /// One of mir-opt-level, mir-enable-passes, validate-mir and interpret-optimized
    #[arg(short = 'Z', value_name = "NAME=VALUE", value_parser = mir_option)]
    mir: Vec<MirOption>,
    /// The most threads that compile codegen units [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the time by stage, and write a trace for Perfetto [default: NAME.trace.json]
    #[arg(long, value_name = "TRACE", require_equals = true)]
    pub timings: Option<Option<PathBuf>>,
    /// The edition of Rust
    #[arg(long, default_value = "2024", value_parser = ["2015", "2018", "2021", "2024"])]
    pub edition: String,
    /// Make `#[cfg(NAME)]` or `#[cfg(NAME = "VALUE")]` true
    #[arg(long, value_name = "NAME[=\"VALUE\"]", value_parser = cfg)]
    cfg: Vec<(String, Option<String>)>,
    /// A library needs no `main`
    #[arg(long, value_name = "TYPE", default_value = "bin", value_parser = ["bin", "lib"])]
    crate_type: String,
    /// Build a program that runs the `#[test]` functions
    #[arg(long)]
    test: bool,
    /// Ignore a lint
    #[arg(short = 'A', long, value_name = "LINT")]
    allow: Vec<String>,
    /// Make a lint a warning
    #[arg(short = 'W', long, value_name = "LINT")]
    warn: Vec<String>,
    /// Make a lint an error; `-D warnings` makes them all errors
    #[arg(short = 'D', long, value_name = "LINT")]
    deny: Vec<String>,
    /// Make a lint an error that no attribute can allow
    #[arg(short = 'F', long, value_name = "LINT")]
    forbid: Vec<String>,
    /// Link with a native library
    #[arg(short = 'l', value_name = "NAME")]
    native_libraries: Vec<String>,
    /// Look for native libraries here too
    #[arg(short = 'L', value_name = "DIR")]
    search_paths: Vec<PathBuf>,
    /// Use the standard library that was built in this directory
    #[arg(long, value_name = "DIR")]
    sysroot: Option<PathBuf>,
    /// How to print errors
    #[arg(long, value_name = "FORMAT", default_value = "human", value_parser = one_of(&FORMATS, format_name))]
    pub error_format: ErrorFormat,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
}

const FORMATS: [ErrorFormat; 3] = [ErrorFormat::Human, ErrorFormat::Short, ErrorFormat::Json];

fn format_name(format: ErrorFormat) -> PossibleValue {
    PossibleValue::new(match format {
        ErrorFormat::Human => "human",
        ErrorFormat::Short => "short",
        ErrorFormat::Json => "json",
    })
}

#[derive(Clone)]
enum CodegenOption {
    OptLevel(u8),
    OverflowChecks(bool),
    DebugAssertions(bool),
    CodegenUnits(NonZeroUsize),
    Incremental(PathBuf),
    PanicAborts(bool),
    ProfileGenerate(PathBuf),
    ProfileUse(PathBuf),
    Linker(PathBuf),
    LinkArg(String),
}

#[derive(Clone)]
enum MirOption {
    OptLevel(u8),
    EnablePasses(Vec<(String, bool)>),
    Validate(bool),
    InterpretOptimized(bool),
}

impl Flags {
    /// A lint's own name counts for more than the group `unused`, and then the stricter level wins.
    fn lint_levels(&self) -> Vec<(String, LintLevel)> {
        use LintLevel::*;
        let flags =
            [(&self.allow, Allow), (&self.warn, Warn), (&self.deny, Deny), (&self.forbid, Forbid)];
        let levels = flags.into_iter().flat_map(|(names, level)| {
            names.iter().map(move |name| (name.replace('-', "_"), level))
        });
        let mut levels: Vec<_> = levels.collect();
        levels.sort_by_key(|(name, _)| name != "unused");
        levels
    }

    pub fn config(&self, file: &str) -> Config {
        let mut config = Config {
            crate_type: if self.crate_type == "lib" {
                CrateType::Library
            } else {
                CrateType::Executable
            },
            edition: if self.edition == "2024" { Edition::E2024 } else { Edition::E2021 },
            cfg: self.cfg.clone(),
            test: self.test,
            lint_levels: self.lint_levels(),
            opt_level: if self.optimize { 3 } else { 0 },
            debug_info: self.debug_info,
            jobs: self.jobs,
            sysroot: self.sysroot.clone(),
            library_source: env::var_os("CUTAWAY_LIBRARY")
                .filter(|it| !it.is_empty())
                .map(PathBuf::from),
            search_paths: self.search_paths.clone(),
            native_libraries: self.native_libraries.clone(),
            ..Config::new(file)
        };
        for option in self.codegen.iter().cloned() {
            match option {
                CodegenOption::OptLevel(level) => config.opt_level = level,
                CodegenOption::OverflowChecks(on) => config.overflow_checks = Some(on),
                CodegenOption::DebugAssertions(on) => config.debug_assertions = Some(on),
                CodegenOption::CodegenUnits(most) => config.codegen_units = Some(most.get()),
                CodegenOption::Incremental(path) => config.incremental = Some(path),
                CodegenOption::PanicAborts(aborts) => config.panic_aborts = aborts,
                CodegenOption::ProfileGenerate(path) => config.profile_generate = Some(path),
                CodegenOption::ProfileUse(path) => config.profile_use = Some(path),
                CodegenOption::Linker(path) => config.linker = Some(path),
                CodegenOption::LinkArg(argument) => config.link_arguments.push(argument),
            }
        }
        for option in self.mir.iter().cloned() {
            match option {
                MirOption::OptLevel(level) => config.mir_opt_level = Some(level),
                MirOption::EnablePasses(switches) => config.pass_switches.extend(switches),
                MirOption::Validate(on) => config.validate_mir = on,
                MirOption::InterpretOptimized(on) => config.interpret_optimized = on,
            }
        }
        config
    }
}

fn codegen_option(text: &str) -> Result<CodegenOption, String> {
    const NAMES: [&str; 10] = [
        "opt-level",
        "overflow-checks",
        "debug-assertions",
        "codegen-units",
        "incremental",
        "panic",
        "profile-generate",
        "profile-use",
        "linker",
        "link-arg",
    ];
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    match name {
        "opt-level" => match value.parse() {
            Ok(level @ 0..=3) => Ok(CodegenOption::OptLevel(level)),
            _ => Err("expected a level from 0 to 3".to_owned()),
        },
        "overflow-checks" => switch(value).map(CodegenOption::OverflowChecks),
        "debug-assertions" => switch(value).map(CodegenOption::DebugAssertions),
        "codegen-units" => value
            .parse()
            .map(CodegenOption::CodegenUnits)
            .or(Err("expected a number above 0".to_owned())),
        "panic" => match value {
            "abort" | "unwind" => Ok(CodegenOption::PanicAborts(value == "abort")),
            _ => Err("expected `abort` or `unwind`".to_owned()),
        },
        _ if NAMES.contains(&name) && value.is_empty() => Err(format!("expected `{name}=VALUE`")),
        "incremental" => Ok(CodegenOption::Incremental(value.into())),
        "profile-generate" => Ok(CodegenOption::ProfileGenerate(value.into())),
        "profile-use" => Ok(CodegenOption::ProfileUse(value.into())),
        "linker" => Ok(CodegenOption::Linker(value.into())),
        "link-arg" => Ok(CodegenOption::LinkArg(value.to_owned())),
        _ => Err(unknown(name, "options", &NAMES)),
    }
}

fn mir_option(text: &str) -> Result<MirOption, String> {
    const NAMES: [&str; 4] =
        ["mir-opt-level", "mir-enable-passes", "validate-mir", "interpret-optimized"];
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    match name {
        "mir-opt-level" => match value.parse() {
            Ok(level @ 0..=4) => Ok(MirOption::OptLevel(level)),
            _ => Err("expected a level from 0 to 4".to_owned()),
        },
        "mir-enable-passes" => {
            value.split(',').map(pass_switch).collect::<Result<_, _>>().map(MirOption::EnablePasses)
        }
        "validate-mir" => switch(value).map(MirOption::Validate),
        "interpret-optimized" => switch(value).map(MirOption::InterpretOptimized),
        _ => Err(unknown(name, "options", &NAMES)),
    }
}

fn pass_switch(text: &str) -> Result<(String, bool), String> {
    let passes = driver::pass_names();
    match text.split_at_checked(1) {
        Some((sign @ ("+" | "-"), name)) if passes.contains(&name) => {
            Ok((name.to_owned(), sign == "+"))
        }
        Some(("+" | "-", name)) => Err(unknown(name, "passes", &passes)),
        _ => Err("expected passes with signs, such as `+Inline,-CopyProp`".to_owned()),
    }
}

fn switch(value: &str) -> Result<bool, String> {
    match value {
        "" | "y" | "yes" | "on" | "true" => Ok(true),
        "n" | "no" | "off" | "false" => Ok(false),
        _ => Err("expected `on` or `off`".to_owned()),
    }
}

fn unknown(name: &str, kind: &str, known: &[&str]) -> String {
    match near_names(name, known.iter().copied()).first() {
        Some(near) => format!("did you mean `{near}`?"),
        None => format!("the {kind} are {}", known.join(", ")),
    }
}

fn cfg(text: &str) -> Result<(String, Option<String>), &'static str> {
    const EXPECTED: &str =
        "expected `name` or `name=\"value\"`; the shell needs the quotes escaped";
    let (name, value) = match text.split_once('=') {
        Some((name, value)) => {
            let quoted = value.trim().strip_prefix('"').and_then(|value| value.strip_suffix('"'));
            (name.trim(), Some(quoted.ok_or(EXPECTED)?.to_owned()))
        }
        None => (text, None),
    };
    let is_name = name.starts_with(|c: char| !c.is_numeric())
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_name { Ok((name.to_owned(), value)) } else { Err(EXPECTED) }
}
