//! `@FILE` stands for the lines of that file, one argument to a line. cargo writes one when a
//! command is too long for the system.

use std::ffi::OsString;
use std::fs;

use clap::error::{Error, ErrorKind};

/// What follows `--` is left as it is, since it is for the program that `run` starts.
pub fn expand(mut given: impl Iterator<Item = OsString>) -> Result<Vec<OsString>, Error> {
    let mut expanded = Vec::from_iter(given.next());
    while let Some(argument) = given.next() {
        if let Some(path) = argument.to_str().and_then(|text| text.strip_prefix('@')) {
            expanded.extend(read(path)?.lines().map(OsString::from));
        } else if argument == "--" {
            expanded.push(argument);
            expanded.extend(given.by_ref());
        } else {
            expanded.push(argument);
        }
    }
    Ok(expanded)
}

fn read(path: &str) -> Result<String, Error> {
    fs::read_to_string(path).map_err(|cause| {
        Error::raw(ErrorKind::Io, format!("cannot read the arguments in `{path}`: {cause}\n"))
    })
}
