//! Starts cargo, with cutaway as its compiler and a target directory of cutaway's own.

use std::env;
use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use cargo_metadata::{Metadata, MetadataCommand};
use clap::Args;
use session::{Failure, Fallible};

use super::{PackageFlags, errors, membership};

/// Which packages cargo is to describe.
pub enum Reach {
    Members,
    /// Those that a build for this target has. cargo must resolve and fetch them.
    Dependencies(&'static base::Target),
}

/// The cargo that has started cutaway, if one has.
fn program() -> PathBuf {
    env::var_os("CARGO").unwrap_or("cargo".into()).into()
}

pub fn is_installed() -> bool {
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).any(|folder| folder.join(program()).is_file())
}

pub fn metadata(manifest: &Path, flags: &PackageFlags, reach: Reach) -> Fallible<Metadata> {
    let mut command = MetadataCommand::new();
    command.cargo_path(program()).manifest_path(manifest).env("CARGO_TERM_COLOR", "never");
    match reach {
        Reach::Members => command.no_deps(),
        Reach::Dependencies(target) => {
            let platform = format!("--filter-platform={}", target.triple);
            command.other_options([flags.for_cargo(), vec![platform]].concat())
        }
    };
    command.exec().map_err(errors::no_metadata)
}

/// cargo would build everything again each time that it met the other compiler's work.
pub fn own_directory(workspace: &Metadata) -> PathBuf {
    workspace.target_directory.join("cutaway").into()
}

pub fn command(directory: &Path) -> Fallible<Command> {
    let cutaway = env::current_exe().map_err(errors::no_own_path)?;
    let mut cargo = Command::new(program());
    cargo.env("RUSTC", &cutaway).env("RUSTDOC", &cutaway);
    // A wrapper such as sccache knows only rustc.
    cargo.env("RUSTC_WRAPPER", "").env("RUSTC_WORKSPACE_WRAPPER", "");
    cargo.env("CARGO_TARGET_DIR", directory).env("CARGO_BUILD_BUILD_DIR", directory);
    Ok(cargo)
}

#[derive(Args)]
#[command(disable_help_flag = true)]
pub struct PassedOn {
    /// Arguments for cargo
    #[arg(allow_hyphen_values = true, trailing_var_arg = true)]
    args: Vec<OsString>,
}

/// Becomes `cargo SUBCOMMAND ARGS`, and so returns only if it cannot.
pub fn pass_on(subcommand: &str) -> Failure {
    match command_for(subcommand) {
        Ok(mut cargo) => errors::no_cargo(cargo.exec()),
        Err(failure) => failure,
    }
}

fn command_for(subcommand: &str) -> Fallible<Command> {
    // These are taken as they were typed, since clap drops a `--` that comes first.
    let arguments: Vec<OsString> = env::args_os().skip(2).collect();
    let nearest = || membership::manifest_above(&env::current_dir().ok()?);
    let manifest = named_manifest(&arguments).or_else(nearest).ok_or_else(errors::no_package)?;

    let workspace = metadata(&manifest, &PackageFlags::default(), Reach::Members)?;
    let mut cargo = command(&own_directory(&workspace))?;
    cargo.arg(subcommand).args(arguments);
    Ok(cargo)
}

fn named_manifest(arguments: &[OsString]) -> Option<PathBuf> {
    let mut for_cargo = arguments.iter().take_while(|&word| word != "--");
    while let Some(word) = for_cargo.next() {
        if word == "--manifest-path" {
            return for_cargo.next().map(PathBuf::from);
        }
        if let Some(path) = word.to_str().and_then(|it| it.strip_prefix("--manifest-path=")) {
            return Some(path.into());
        }
    }
    None
}
