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

const SHORT_F: &str = "forbid-or-features";

/// What they ask for, from left to right.
#[derive(Clone)]
pub struct OrderedFlags(Vec<Given>);

#[derive(Clone)]
struct Given {
    setting: Setting,
    /// What was written after it, if the flag is `-F`.
    after_f: Option<String>,
}

impl OrderedFlags {
    pub fn apply_to(&self, config: &mut Config) {
        for given in &self.0 {
            (given.setting)(config);
        }
    }

    /// rustc's `-F` is `--forbid`, and cargo's is `--features`. This takes each for cargo's.
    pub fn take_features(&mut self) -> Vec<String> {
        let taken = self.0.extract_if(.., |given| given.after_f.is_some());
        taken.filter_map(|given| given.after_f).collect()
    }
}

/// The value of each is a `Setting`.
fn flags() -> [Arg; 9] {
    let forbid = |lint: &str| settings::lint_level(lint, LintLevel::Forbid);
    [
        shorthand('O', "opt-level=3").help("Optimise: the same as `-C opt-level=3`"),
        shorthand('g', "debuginfo=2").help("Describe lines and variables, for a debugger"),
        codegen("codegen", 'C').value_name("NAME=VALUE").help(CODEGEN_HELP),
        level("allow", 'A', LintLevel::Allow).help("Ignore a lint"),
        level("warn", 'W', LintLevel::Warn).help("Make a lint a warning"),
        level("deny", 'D', LintLevel::Deny)
            .help("Make a lint an error; `-D warnings` makes them all errors"),
        lint("forbid")
            .value_parser(forbid)
            .help("Make a lint an error that no attribute can allow"),
        Arg::new(SHORT_F)
            .short('F')
            .value_name("NAME")
            .action(ArgAction::Append)
            .value_parser(forbid)
            .help("Short for `--forbid`. Where a cargo package is opened, for `--features`"),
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
        let mut given: Vec<(usize, Given)> = Vec::new();
        for flag in flags() {
            let id = flag.get_id().as_str();
            let positions = matches.indices_of(id).into_iter().flatten();
            let settings = matches.get_many::<Setting>(id).into_iter().flatten().cloned();
            let words = matches.get_raw(id).into_iter().flatten();
            for (position, (setting, word)) in positions.zip(settings.zip(words)) {
                let after_f = (id == SHORT_F).then(|| word.to_string_lossy().into_owned());
                given.push((position, Given { setting, after_f }));
            }
        }
        given.sort_by_key(|&(position, _)| position);
        Ok(OrderedFlags(given.into_iter().map(|(_, flag)| flag).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
