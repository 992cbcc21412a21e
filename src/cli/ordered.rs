//! The flags whose order matters, since a later one may undo an earlier one of another name.
//!
//! ```text
//! -C opt-level=0 -O              optimises
//! -A dead_code -D unused         denies `dead_code`, which is in the group `unused`
//! ```
//!
//! A derived parser keeps each flag's values in a list of its own, so this one is written out.

use base::LintLevel;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use native::Config;

use super::settings::{self, Setting};

const CODEGEN_HELP: &str = "One of opt-level, overflow-checks, debug-assertions, debuginfo, strip, \
    codegen-units, incremental, panic, profile-generate, profile-use, linker, link-arg, link-args, \
    metadata, extra-filename";

/// What they ask for, from left to right.
#[derive(Clone)]
pub struct OrderedFlags(Vec<Setting>);

impl OrderedFlags {
    pub fn apply_to(&self, config: &mut Config) {
        for setting in &self.0 {
            setting(config);
        }
    }
}

/// The value of each is a `Setting`.
fn flags() -> [Arg; 8] {
    [
        shorthand('O', "opt-level=3").help("Optimise: the same as `-C opt-level=3`"),
        shorthand('g', "debuginfo=2").help("Describe lines and variables, for a debugger"),
        codegen("codegen", 'C').value_name("NAME=VALUE").help(CODEGEN_HELP),
        level("allow", 'A', LintLevel::Allow).help("Ignore a lint"),
        level("warn", 'W', LintLevel::Warn).help("Make a lint a warning"),
        level("deny", 'D', LintLevel::Deny)
            .help("Make a lint an error; `-D warnings` makes them all errors"),
        level("forbid", 'F', LintLevel::Forbid)
            .help("Make a lint an error that no attribute can allow"),
        lint("force-warn")
            .value_parser(settings::forced_warning)
            .help("Make a lint a warning, whatever attributes and `--cap-lints` say"),
    ]
}

fn codegen(id: &'static str, letter: char) -> Arg {
    Arg::new(id).short(letter).action(ArgAction::Append).value_parser(settings::codegen)
}

/// A flag with no value, which stands for a `-C`.
fn shorthand(letter: char, meaning: &'static str) -> Arg {
    codegen(meaning, letter).num_args(0).default_missing_value(meaning)
}

fn lint(name: &'static str) -> Arg {
    Arg::new(name).long(name).value_name("LINT").action(ArgAction::Append)
}

fn level(name: &'static str, letter: char, level: LintLevel) -> Arg {
    lint(name).short(letter).value_parser(move |lint: &str| settings::lint_level(lint, level))
}

impl Args for OrderedFlags {
    fn augment_args(command: Command) -> Command {
        command.args(flags())
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OrderedFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given: Vec<(usize, &Setting)> = Vec::new();
        for flag in flags() {
            let id = flag.get_id().as_str();
            let positions = matches.indices_of(id).into_iter().flatten();
            given.extend(positions.zip(matches.get_many(id).into_iter().flatten()));
        }
        given.sort_by_key(|&(position, _)| position);
        Ok(OrderedFlags(given.into_iter().map(|(_, setting)| setting.clone()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
