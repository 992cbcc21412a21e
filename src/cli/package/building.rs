//! Has cargo build all that one crate needs, and learns how it would compile the crate itself.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::SystemTime;

use base::{Edition, Symbol};
use cargo_metadata::{CompilerMessage, Metadata, Package, Target};
use native::{BuildTool, Config, Upstream};
use session::{Failure, Fallible};

use super::choosing::is_library;
use super::description::{WANTED_BUILD_SCRIPT, unless_here};
use super::membership::Member;
use super::progress::Progress;
use super::report::{Report, is_the_users};
use super::{PackageFlags, Request, cargo, errors};
use crate::cli::flags::Flags;

/// One crate of one package, and how the user wants it built.
#[derive(Clone)]
pub struct Crate {
    pub(super) package: Package,
    pub(super) target: Target,
    pub(super) is_default_run: bool,
    /// The file to open it at.
    member: Option<Member>,
    workspace: Arc<Metadata>,
    pub(super) package_flags: PackageFlags,
    flags: Flags,
}

pub struct Built {
    /// If a dependency has failed, this says so to whatever needs it.
    pub config: Config,
    /// That dependency, if it is a library of this workspace.
    pub broken_library: Option<Crate>,
    /// Why cargo has failed, if that is not for an error in some crate.
    refusal: Option<Failure>,
}

impl Crate {
    pub(super) fn new(
        all: &Metadata,
        package: &Package,
        target: &Target,
        request: &Request,
    ) -> Crate {
        Crate {
            package: package.clone(),
            target: target.clone(),
            is_default_run: package.default_run.as_ref() == Some(&target.name),
            member: None,
            workspace: Arc::new(all.clone()),
            package_flags: request.package.clone(),
            flags: request.flags.clone(),
        }
    }

    pub(super) fn at(self, member: Member) -> Crate {
        Crate { member: Some(member), ..self }
    }

    /// The compiler's name for the file that was asked for, unless that is the root.
    pub fn file_in(&self, config: &Config) -> Option<Symbol> {
        let root = self.target.src_path.as_std_path();
        let path = self.member.as_ref().map(|member| &member.path).filter(|&path| path != root)?;
        let from_root = path.strip_prefix(root.parent()?).unwrap_or(path);
        Some(Symbol::new(&Path::new(&config.input).parent()?.join(from_root).to_string_lossy()))
    }

    pub fn may_leave_file_out(&self) -> bool {
        self.member.as_ref().is_some_and(|member| member.is_doubtful)
    }

    pub fn is_a_library(&self) -> bool {
        is_library(&self.target) && !self.is_with_tests()
    }

    fn is_with_tests(&self) -> bool {
        self.flags.test || self.member.as_ref().is_some_and(|member| member.is_for_tests)
    }

    /// What is known without building anything, which is enough for tokens and the AST.
    pub fn unbuilt(&self) -> Config {
        let directory = &self.workspace.workspace_root;
        let root = self.target.src_path.strip_prefix(directory).unwrap_or(&self.target.src_path);
        let edition = Edition::of_year(self.target.edition.as_str());
        let mut config = Config {
            directory: unless_here(directory.into()),
            crate_name: Some(self.target.name.replace('-', "_")),
            crate_types: vec![if self.is_a_library() { "lib" } else { "bin" }.to_owned()],
            edition: edition.unwrap_or(Edition::E2024),
            opt_level: if self.package_flags.release { 3 } else { 0 },
            ..Config::new(root.as_str())
        };
        self.flags.apply_to(&mut config);
        config
    }

    /// Fails only if there is no error in some crate to show for it.
    pub fn build(&self) -> Fallible<Built> {
        let mut built = self.build_with(Progress::shown);
        built.refusal.take().map_or(Ok(built), Err)
    }

    fn build_with(&self, progress: fn(&mut Command) -> Progress) -> Built {
        let began_at = SystemTime::now();
        let mut report = Report::default();
        let (mut config, failure) = match self.ask_cargo(progress, &mut report) {
            Ok(config) => (config, None),
            Err(failure) => (self.unbuilt(), Some(failure)),
        };

        let workspace_manifest = self.workspace.workspace_root.join("Cargo.toml");
        report.files.extend([workspace_manifest.into(), self.package.manifest_path.clone().into()]);
        let tool = Arc::new(self.clone());
        config.upstream = Some(Upstream::new(tool, report.files, began_at, failure.clone()));

        match report.errors.first() {
            Some(error) => Built { config, broken_library: self.library_of(error), refusal: None },
            None => Built { config, broken_library: None, refusal: failure },
        }
    }

    fn ask_cargo(
        &self,
        progress: fn(&mut Command) -> Progress,
        report: &mut Report,
    ) -> Fallible<Config> {
        let mut cargo = self.command()?;
        let progress = progress(&mut cargo);
        report.listen_to(&mut cargo, progress, &self.workspace)?;
        let Some(description) = report.description.take() else {
            return Err(errors::not_built(&self.target, &report.errors, &report.complaints));
        };

        // A profile asks for these for a debugger and for speed. They would change what stages show.
        let mut config =
            Config { debug_info: false, incremental: None, ..description.into_config(&cargo)? };
        // A build script or a macro is for this machine, whatever `--target` says. cargo knows which.
        let target = config.target;
        self.flags.apply_to(&mut config);
        config.target = target;
        Ok(config)
    }

    fn command(&self) -> Fallible<Command> {
        let mut cargo = cargo::command(&cargo::own_directory(&self.workspace))?;
        cargo.env("CARGO_TERM_COLOR", "never");
        cargo.arg(if self.target.is_custom_build() { "build" } else { "rustc" });
        cargo.arg("--message-format=json").args(self.package_flags.for_cargo());
        cargo.args(["--profile", self.profile()]);
        cargo.args(self.flags.target.map(|target| format!("--target={}", target.triple)));
        cargo.arg("--manifest-path").arg(self.manifest_for_cargo());
        cargo.args(["--package", &self.package_spec()]);

        if self.target.is_custom_build() {
            // With a setting that no real build has, cargo never takes the script to be fresh.
            let (profile, name) = (self.profile(), &self.package.name);
            cargo.arg(format!("--config=profile.{profile}.package.{name}.codegen-units=251"));
            cargo.env(WANTED_BUILD_SCRIPT, &self.target.src_path);
        } else {
            cargo.args([&self.flag_for_target(), "--", "--describe-crate"]);
        }
        Ok(cargo)
    }

    /// A dependency is built as the workspace has it. A member is built as from its own folder,
    /// since with cargo's first resolver that is the package which `--features` is about.
    fn manifest_for_cargo(&self) -> PathBuf {
        if self.workspace.workspace_members.contains(&self.package.id) {
            self.package.manifest_path.clone().into()
        } else {
            self.workspace.workspace_root.join("Cargo.toml").into()
        }
    }

    /// An id ends with the version, which the user may edit while their crate is open.
    fn package_spec(&self) -> String {
        match self.package.id.repr.rsplit_once('#') {
            Some((place, _)) if is_the_users(&self.package.id) => {
                format!("{place}#{}", self.package.name)
            }
            Some(_) | None => self.package.id.repr.clone(),
        }
    }

    /// In the profiles `test` and `bench`, `cargo rustc` builds a crate with its tests.
    fn profile(&self) -> &'static str {
        match (self.is_with_tests(), self.package_flags.release) {
            (false, false) => "dev",
            (false, true) => "release",
            (true, false) => "test",
            (true, true) => "bench",
        }
    }

    pub(super) fn flag_for_target(&self) -> String {
        match self.target.kind.first() {
            Some(kind) if !is_library(&self.target) => format!("--{kind}={}", self.target.name),
            Some(_) | None => "--lib".to_owned(),
        }
    }

    fn library_of(&self, error: &CompilerMessage) -> Option<Crate> {
        let members = self.workspace.workspace_packages();
        let package = members.into_iter().find(|member| member.id == error.package_id)?.clone();
        let target = error.target.clone();
        let mut package_flags = self.package_flags.clone();
        package_flags.share_features(&package, &[&self.package]);
        let library = Crate { package, target, package_flags, member: None, ..self.clone() };
        is_library(&library.target).then_some(library)
    }
}

impl BuildTool for Crate {
    /// The viewer has the screen by now.
    fn configure(self: Arc<Self>) -> Config {
        self.build_with(|_| Progress::hidden()).config
    }
}
