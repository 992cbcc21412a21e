//! What is said when no crate can be chosen, or cargo cannot build what it needs.

use std::fmt::Display;

use base::{Diagnostic, Level};
use cargo_metadata::{CompilerMessage, Package, Target};
use session::Failure;

use super::{Crate, PackageFlags};

fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}

fn listed(names: impl IntoIterator<Item = impl Display>) -> String {
    names.into_iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}

pub fn nothing_to_open() -> Failure {
    let message = "no file was named, and there is no `Cargo.toml` here or in a folder above";
    Failure::usage(error(message).help("name a `.rs` file, or go to a cargo package"))
}

pub fn no_package() -> Failure {
    Failure::usage(error("there is no `Cargo.toml` here or in a folder above"))
}

pub fn not_in_a_package(file: &str) -> Failure {
    let problem = error(format!("`{file}` is not a file of any crate that these flags choose"))
        .note("flags such as `--bin`, `--features` and `--release` are for a cargo package")
        .help("for a lone file, use `-O` to optimise and `--cfg` for a feature");
    Failure::usage(problem)
}

pub fn left_out(file: base::Symbol) -> Failure {
    let problem = error(format!("`{file}` was not compiled: a `cfg` or a macro leaves it out"));
    problem.help("if its `mod` needs a feature, turn that on with `--features`").into()
}

pub fn no_such_package(name: &str, members: &[&Package]) -> Failure {
    let members = listed(members.iter().map(|member| &member.name));
    let problem =
        error(format!("no member of the workspace, and no dependency, is called `{name}`"));
    Failure::usage(problem.help(format!("the members are {members}")))
}

pub fn several_versions(name: &str, found: &[&Package]) -> Failure {
    let choices = listed(found.iter().map(|it| format!("-p {}@{}", it.name, it.version)));
    let problem = error(format!("there are several packages called `{name}`"));
    Failure::usage(problem.help(format!("choose one of {choices}")))
}

pub fn no_such_crate(flags: &PackageFlags, packages: &[&Package]) -> Failure {
    let (what, is_alike): (String, fn(&Target) -> bool) = match (&flags.bin, &flags.example) {
        (Some(name), _) => (format!("executable called `{name}`"), Target::is_bin),
        (_, Some(name)) => (format!("example called `{name}`"), Target::is_example),
        (None, None) if flags.lib => ("library".to_owned(), |_| false),
        (None, None) => ("library, and no executable with these features,".to_owned(), |_| false),
    };
    let searched = listed(packages.iter().map(|package| &package.name));
    let mut problem = error(format!("there is no {what} in {searched}"));

    let targets = packages.iter().flat_map(|package| &package.targets);
    let others = listed(targets.filter(|it| is_alike(it)).map(|target| &target.name));
    if !others.is_empty() {
        problem = problem.help(format!("choose one of {others}"));
    }
    Failure::usage(problem)
}

pub fn several_crates(crates: &[Crate]) -> Failure {
    let is_one_package = crates.iter().all(|it| it.package.id == crates[0].package.id);
    let choice = |it: &Crate| {
        let target = it.flag_for_target().replace('=', " ");
        if is_one_package { target } else { format!("-p {} {target}", it.package.name) }
    };
    let problem = error("there are several crates here that could be meant");
    Failure::usage(problem.help(format!("choose one of {}", listed(crates.iter().map(choice)))))
}

pub fn no_cargo(cause: impl Display) -> Failure {
    error(format!("cannot run cargo: {cause}")).help("install Rust with rustup").into()
}

pub fn no_own_path(cause: impl Display) -> Failure {
    error(format!("cannot tell cargo where cutaway is: {cause}")).into()
}

pub fn no_metadata(cause: cargo_metadata::Error) -> Failure {
    let said = match cause {
        cargo_metadata::Error::Io(cause) => return no_cargo(cause),
        cargo_metadata::Error::CargoMetadata { stderr } => stderr,
        other => other.to_string(),
    };
    let problem = error("cargo cannot read the package").note(said.trim());
    problem.help("to take one file alone, name it and add `--crate-name NAME`").into()
}

pub fn strange_flags(cause: clap::Error) -> Failure {
    error("cargo would give the crate flags that cutaway does not take")
        .note(cause.to_string())
        .into()
}

/// The compiler's errors say more than cargo's, if there are any.
pub fn not_built(target: &Target, errors: &[CompilerMessage], complaints: &str) -> Failure {
    let Some(first) = errors.first() else {
        let message = format!("cargo could not build what `{}` needs", target.name);
        return error(message).note(complaints.trim()).into();
    };

    let culprit = if first.target.is_custom_build() {
        format!("the build script `{}`", first.target.src_path)
    } else {
        format!("the library `{}`", first.target.name)
    };
    let mut problem = error(format!("`{}` needs {culprit}, which has errors", target.name));
    for text in errors.iter().filter_map(|said| said.message.rendered.as_deref()) {
        problem = problem.note(text.trim_end());
    }
    problem.into()
}
