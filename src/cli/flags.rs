//! The flags that every subcommand takes. Where rustc has one for the same thing, it is rustc's.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use base::{Edition, LintLevel, NativeLibrary, Target};
use clap::builder::PossibleValue;
use clap::{Args, ColorChoice};
use native::Config;
use show::ErrorFormat;

use super::arguments::one_of;
use super::ordered::OrderedFlags;
use super::settings::{self, Setting};

#[derive(Args, Clone)]
#[command(next_help_heading = "Compiling")]
pub struct Flags {
    #[command(flatten)]
    pub ordered: OrderedFlags,
    /// One of codegen-backend, mir-opt-level, mir-enable-passes, validate-mir, interpret-optimized,
    /// interpret-library-borrows, miri-disable-stacked-borrows, miri-disable-data-race-detector
    #[arg(short = 'Z', value_name = "NAME=VALUE", value_parser = settings::unstable)]
    unstable: Vec<Setting>,
    /// The most threads that compile codegen units [default: one for each processor]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Print the time by stage, and write a trace for Perfetto [default: NAME.trace.json]
    #[arg(long, value_name = "TRACE", require_equals = true)]
    pub timings: Option<Option<PathBuf>>,
    /// The edition of Rust [default: 2024]
    #[arg(long, value_parser = one_of(&Edition::ALL, edition_name))]
    edition: Option<Edition>,
    /// The kind of machine that the program is for [default: this one's]
    #[arg(long, value_name = "TRIPLE", value_parser = one_of(&Target::ALL, target_name))]
    pub target: Option<&'static Target>,
    /// Make `#[cfg(NAME)]` or `#[cfg(NAME = "VALUE")]` true
    #[arg(long, value_name = "NAME[=\"VALUE\"]", value_parser = cfg)]
    cfg: Vec<(String, Option<String>)>,
    /// `bin`, or `lib` for a library [default: bin]
    #[arg(long, value_name = "TYPE", value_delimiter = ',', hide_possible_values = true)]
    #[arg(value_parser = Config::CRATE_TYPES)]
    crate_type: Vec<String>,
    /// The crate's name [default: the file's]
    #[arg(long, value_name = "NAME")]
    crate_name: Option<String>,
    /// Let the program use a library that cutaway has compiled
    #[arg(long = "extern", value_name = "NAME[=FILE]", value_parser = external)]
    externs: Vec<(String, Option<PathBuf>)>,
    /// Build a program that runs the `#[test]` functions
    #[arg(long)]
    pub test: bool,
    /// Give no lint a higher level than this
    #[arg(long, value_name = "LEVEL", value_parser = one_of(&LEVELS, level_name))]
    cap_lints: Option<LintLevel>,
    /// Link with a native library
    #[arg(short = 'l', value_name = "[KIND[:MODIFIERS]=]NAME", value_parser = native_library)]
    native_libraries: Vec<NativeLibrary>,
    /// Look for crates and native libraries here too
    #[arg(short = 'L', value_name = "DIR")]
    search_paths: Vec<String>,
    /// Use the standard library that was built in this directory
    #[arg(long, value_name = "DIR")]
    sysroot: Option<PathBuf>,
    /// Write TO in place of FROM in the paths of diagnostics, panics, `file!()` and debug information
    #[arg(long, value_name = "FROM=TO", value_parser = remapping)]
    remap_path_prefix: Vec<(PathBuf, PathBuf)>,
    /// How to print errors
    #[arg(long, value_name = "FORMAT", default_value = "human", value_parser = one_of(&FORMATS, format_name))]
    pub error_format: ErrorFormat,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,

    // Only a build tool has a use for the rest.
    #[arg(long, hide = true)]
    check_cfg: Vec<String>,
    #[arg(long, hide = true)]
    diagnostic_width: Option<u32>,
}

fn edition_name(edition: Edition) -> PossibleValue {
    PossibleValue::new(edition.year())
}

fn target_name(target: &'static Target) -> PossibleValue {
    PossibleValue::new(target.triple)
}

const LEVELS: [LintLevel; 4] =
    [LintLevel::Allow, LintLevel::Warn, LintLevel::Deny, LintLevel::Forbid];

fn level_name(level: LintLevel) -> PossibleValue {
    PossibleValue::new(match level {
        LintLevel::Allow => "allow",
        LintLevel::Warn => "warn",
        LintLevel::Deny => "deny",
        LintLevel::Forbid => "forbid",
    })
}

const FORMATS: [ErrorFormat; 3] = [ErrorFormat::Human, ErrorFormat::Short, ErrorFormat::Json];

fn format_name(format: ErrorFormat) -> PossibleValue {
    PossibleValue::new(match format {
        ErrorFormat::Human => "human",
        ErrorFormat::Short => "short",
        ErrorFormat::Json | ErrorFormat::ShortJson => "json",
    })
}

impl Flags {
    pub fn config(&self, file: &str) -> Config {
        let mut config = Config::new(file);
        self.apply_to(&mut config);
        config
    }

    /// Whether they say by hand what cargo would, so that no package is to be looked for.
    pub fn describe_a_crate(&self) -> bool {
        self.crate_name.is_some() || !self.crate_type.is_empty() || !self.externs.is_empty()
    }

    /// What they do not mention stays as it is.
    pub fn apply_to(&self, config: &mut Config) {
        config.edition = self.edition.unwrap_or(config.edition);
        config.target = self.target.unwrap_or(config.target);
        config.lint_cap = self.cap_lints.unwrap_or(config.lint_cap);
        config.crate_name = self.crate_name.clone().or(config.crate_name.take());
        config.sysroot = self.sysroot.clone().or(config.sysroot.take());
        config.jobs = self.jobs.or(config.jobs);
        config.test |= self.test;
        config.library_source =
            env::var_os("CUTAWAY_LIBRARY").filter(|it| !it.is_empty()).map(PathBuf::from);

        config.crate_types.extend_from_slice(&self.crate_type);
        config.externs.extend_from_slice(&self.externs);
        config.cfg.extend_from_slice(&self.cfg);
        config.remapped_paths.extend_from_slice(&self.remap_path_prefix);
        config.search_paths.extend(self.search_paths.iter().map(|it| search_path(it)));
        config.native_libraries.extend_from_slice(&self.native_libraries);

        self.ordered.apply_to(config);
        for setting in &self.unstable {
            setting(config);
        }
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
    if is_name(name) { Ok((name.to_owned(), value)) } else { Err(EXPECTED) }
}

fn external(text: &str) -> Result<(String, Option<PathBuf>), &'static str> {
    let (name, path) = text.split_once('=').map_or((text, None), |(name, path)| (name, Some(path)));
    if !is_name(name) {
        return Err("expected a name as the program would write it, and then `=FILE`");
    }
    Ok((name.to_owned(), path.map(PathBuf::from)))
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// rustc can be told what to look for in a directory. cutaway looks for everything in each.
fn search_path(text: &str) -> PathBuf {
    let kinds = ["dependency=", "crate=", "native=", "all="];
    kinds.iter().find_map(|kind| text.strip_prefix(kind)).unwrap_or(text).into()
}

fn remapping(text: &str) -> Result<(PathBuf, PathBuf), &'static str> {
    let (from, to) = text.rsplit_once('=').ok_or("expected `FROM=TO`")?;
    Ok((from.into(), to.into()))
}

fn native_library(text: &str) -> Result<NativeLibrary, String> {
    let (kind, name) = text.split_once('=').unwrap_or(("dylib", text));
    let (kind, modifiers) = kind.split_once(':').unwrap_or((kind, ""));
    if !["static", "dylib"].contains(&kind) {
        return Err("unsupported: kinds of library other than `static` and `dylib`".to_owned());
    }
    if name.contains(':') {
        return Err("unsupported: giving a library another name".to_owned());
    }
    check_modifiers(modifiers, kind == "static")?;
    Ok(NativeLibrary::new(name, kind == "static", modifiers))
}

fn check_modifiers(modifiers: &str, is_static: bool) -> Result<(), String> {
    let mut seen = Vec::new();
    for modifier in modifiers.split_terminator(',') {
        let Some(name @ ("bundle" | "verbatim" | "whole-archive")) =
            modifier.strip_prefix(['+', '-'])
        else {
            return Err("expected `bundle`, `verbatim` or `whole-archive`, after `+` or `-`".into());
        };
        if name != "verbatim" && !is_static {
            return Err(format!("`{name}` is only for a `static` library"));
        }
        if seen.contains(&name) {
            return Err(format!("`{name}` is given twice"));
        }
        seen.push(name);
    }
    Ok(())
}
