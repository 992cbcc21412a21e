//! How cargo would compile a crate. The cutaway that cargo starts prints this in place of compiling,
//! and cargo passes it on to the cutaway that started cargo.

use std::env;
use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use native::Config;
use serde::{Deserialize, Serialize};
use session::Fallible;

use super::errors;
use crate::cli::argument_files;
use crate::cli::arguments::Arguments;

/// cargo takes no extra flags for a build script. This variable holds the path of the one wanted.
pub const WANTED_BUILD_SCRIPT: &str = "CUTAWAY_DESCRIBE_BUILD_SCRIPT";

#[derive(Serialize, Deserialize)]
pub struct Description {
    arguments: Vec<String>,
    directory: PathBuf,
    variables: Vec<(String, String)>,
}

pub fn is_build_script_wanted(file: &str) -> bool {
    let wanted = env::var_os(WANTED_BUILD_SCRIPT);
    wanted.is_some_and(|wanted| std::path::absolute(file).is_ok_and(|file| file == wanted))
}

/// How this process was started, as one line.
pub fn describe() -> String {
    let text = |word: &OsStr| word.to_string_lossy().into_owned();
    let arguments = argument_files::expand(env::args_os()).unwrap_or_default();
    let variables = env::vars_os()
        .filter_map(|(name, value)| Some((name.into_string().ok()?, value.into_string().ok()?)));
    let description = Description {
        arguments: arguments.iter().map(|word| text(word)).collect(),
        directory: text(env::current_dir().unwrap_or_default().as_os_str()).into(),
        variables: variables.collect(),
    };
    serde_json::to_string(&description).expect("it is all text") + "\n"
}

impl Description {
    /// `cargo` is the command that gave it.
    pub fn into_config(mut self, cargo: &Command) -> Fallible<Config> {
        let arguments = Arguments::try_parse_from(self.arguments).map_err(errors::strange_flags)?;

        // Keep what cargo and the build script have set for the crate. The jobserver has gone.
        self.variables.retain(|(name, value)| {
            let is_ours = cargo.get_envs().any(|(ours, _)| ours == name.as_str());
            let is_inherited = env::var(name).is_ok_and(|inherited| inherited == *value);
            !is_ours && !is_inherited && name != "CARGO_MAKEFLAGS"
        });
        Ok(Config {
            directory: unless_here(self.directory),
            variables: self.variables,
            ..arguments.compile.config()
        })
    }
}

/// An empty path stands for the working directory.
pub fn unless_here(directory: PathBuf) -> PathBuf {
    if env::current_dir().is_ok_and(|here| here == directory) { PathBuf::new() } else { directory }
}
