//! The harness's command line, which is what follows `--` in `cargo test`.

use super::Test;
use crate::io::{self, IsTerminal};
use crate::{env, thread};

pub(super) const HELP: &str = "\
Runs each test whose name contains one of the filters, or with no filter every test.

Options:
        --exact              A filter must be the whole name
        --skip FILTER        Leave out the tests that match
        --ignored            Run only the tests that have `#[ignore]`
        --include-ignored    Run those as well as the others
        --bench              Run no test, unless `--test` is given too
        --test               Run the tests
        --list               Print the names, and run nothing
        --test-threads N     Run this many at once [default: RUST_TEST_THREADS, or one a processor]
        --no-capture         Let tests print as they run, as RUST_TEST_NOCAPTURE does
        --show-output        Also show what the tests that passed printed
        --format FORMAT      `pretty` for a line a test, or `terse` for a character
    -q, --quiet              The same as `--format terse`
        --color WHEN         `auto`, `always` or `never`
    -h, --help               Print this";

#[derive(Default)]
pub(super) struct Options {
    filters: Vec<String>,
    skips: Vec<String>,
    exact: bool,
    only_ignored: bool,
    include_ignored: bool,
    bench: bool,
    test: bool,
    quiet: bool,
    terse: Option<bool>,
    color: Option<bool>,
    /// How many tests run at once. It is 0 only while the command line is being read.
    pub(super) threads: usize,
    pub(super) no_capture: bool,
    pub(super) show_output: bool,
    pub(super) list: bool,
    pub(super) help: bool,
}

impl Options {
    pub(super) fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options, String> {
        let mut options = Options::default();
        while let Some(argument) = arguments.next() {
            if argument == "--" {
                options.filters.extend(arguments.by_ref());
                break;
            }
            options.read(&argument, &mut arguments)?;
        }
        if options.only_ignored && options.include_ignored {
            return Err(String::from("`--ignored` and `--include-ignored` cannot both be given"));
        }

        options.no_capture |= env::var("RUST_TEST_NOCAPTURE").is_ok_and(|value| value != "0");
        if options.threads == 0 {
            options.threads = match env::var("RUST_TEST_THREADS") {
                Ok(count) => thread_count("RUST_TEST_THREADS", &count)?,
                Err(_) => thread::available_parallelism().map_or(1, |count| count.get()),
            };
        }
        Ok(options)
    }

    /// A flag's value follows its `=`, or else is the next argument.
    fn read(
        &mut self,
        argument: &str,
        rest: &mut impl Iterator<Item = String>,
    ) -> Result<(), String> {
        let (flag, attached) = match argument.split_once('=') {
            Some((flag, value)) if flag.starts_with("--") => (flag, Some(String::from(value))),
            _ => (argument, None),
        };
        let name = flag.trim_start_matches('-');
        let value = || {
            attached
                .or_else(|| rest.next())
                .ok_or_else(|| format!("Argument to option '{name}' missing"))
        };
        match flag {
            "--exact" => self.exact = true,
            "--ignored" => self.only_ignored = true,
            "--include-ignored" => self.include_ignored = true,
            "--bench" => self.bench = true,
            "--test" => self.test = true,
            "--nocapture" | "--no-capture" => self.no_capture = true,
            "--show-output" => self.show_output = true,
            "--quiet" | "-q" => self.quiet = true,
            "--list" => self.list = true,
            "--help" | "-h" => self.help = true,
            "--skip" => self.skips.push(value()?),
            "--test-threads" => self.threads = thread_count(flag, &value()?)?,
            "--format" => self.terse = Some(is_terse_format(&value()?)?),
            "--color" => self.color = color_choice(&value()?)?,
            _ if flag.starts_with('-') => return Err(format!("Unrecognized option: '{name}'")),
            _ => self.filters.push(String::from(flag)),
        }
        Ok(())
    }

    pub(super) fn selects(&self, test: &Test) -> bool {
        let matches = |filter: &String| {
            if self.exact {
                test.name == filter.as_str()
            } else {
                test.name.contains(filter.as_str())
            }
        };
        (self.filters.is_empty() || self.filters.iter().any(matches))
            && !self.skips.iter().any(matches)
            && (!self.only_ignored || test.ignore.is_some())
    }

    pub(super) fn ignores(&self, test: &Test) -> bool {
        test.ignore.is_some() && !self.only_ignored && !self.include_ignored
    }

    /// Stable Rust has no `#[bench]`, so then nothing runs.
    pub(super) fn only_benchmarks(&self) -> bool {
        self.bench && !self.test
    }

    pub(super) fn is_terse(&self) -> bool {
        self.terse.unwrap_or(self.quiet)
    }

    pub(super) fn uses_color(&self) -> bool {
        self.color.unwrap_or_else(|| !self.no_capture && io::stdout().is_terminal())
    }
}

fn thread_count(source: &str, value: &str) -> Result<usize, String> {
    match value.parse::<usize>() {
        Ok(0) | Err(_) => Err(format!("`{source}` must be a number above 0, and not `{value}`")),
        Ok(count) => Ok(count),
    }
}

fn is_terse_format(value: &str) -> Result<bool, String> {
    match value {
        "pretty" => Ok(false),
        "terse" => Ok(true),
        _ => Err(format!("`--format` must be `pretty` or `terse`, and not `{value}`")),
    }
}

fn color_choice(value: &str) -> Result<Option<bool>, String> {
    match value {
        "auto" => Ok(None),
        "always" => Ok(Some(true)),
        "never" => Ok(Some(false)),
        _ => Err(format!("`--color` must be `auto`, `always` or `never`, and not `{value}`")),
    }
}
