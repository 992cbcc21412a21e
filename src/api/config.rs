//! What to compile, and how.

use std::ffi::OsString;

use clap::{Args, Command, FromArgMatches};

use super::Error;
use crate::cli::Flags;

/// The crate to compile, its flags, and any of its files that are not on disk.
#[derive(Clone, Debug)]
pub struct Config(pub(super) native::Config);

impl Config {
    /// A debug build of the executable whose root is the file `root`.
    pub fn new(root: &str) -> Config {
        Config(native::Config::new(root))
    }

    /// A build with flags as `cutaway check` takes them, such as `["-O", "--edition", "2021"]`.
    ///
    /// # Errors
    /// If a flag is unknown, or its value is wrong.
    pub fn with_flags(
        root: &str,
        flags: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Config, Error> {
        let command = Flags::augment_args(Command::new("cutaway").no_binary_name(true));
        let matches = command.try_get_matches_from(flags.into_iter().map(Into::<OsString>::into));
        match matches.and_then(|matches| Flags::from_arg_matches(&matches)) {
            Ok(flags) => Ok(Config(flags.config(root))),
            Err(wrong) => Err(Error::usage(wrong.to_string().trim_start_matches("error: "))),
        }
    }

    /// Makes the file `name` hold `text`, whatever is on disk. It may be the root, a module's file
    /// or one for `include_str!`, and is named as the compiler would find it: `src/shapes.rs` for
    /// `mod shapes;` in `src/main.rs`.
    #[must_use]
    pub fn source(mut self, name: &str, text: &str) -> Config {
        self.0.sources.push((name.to_owned(), text.into()));
        self
    }
}
