//! Has cargo build all that one crate needs, and learns how it would compile the crate itself.

use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{fs, thread};

use base::{Edition, IndexSet, Symbol};
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, Metadata, Package, PackageId, Target};
use native::{BuildTool, Config, Upstream};
use session::Fallible;

use super::choosing::is_library;
use super::description::{Description, WANTED_BUILD_SCRIPT, unless_here};
use super::membership::Member;
use super::progress::Progress;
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
    package_flags: PackageFlags,
    flags: Flags,
}

/// What one run of cargo has told.
#[derive(Default)]
struct Report {
    description: Option<Description>,
    errors: Vec<CompilerMessage>,
    /// The manifests and sources of the packages that are the user's own.
    files: IndexSet<PathBuf>,
    complaints: String,
}

pub struct Built {
    /// If a dependency has failed, this says so to whatever needs it.
    pub config: Config,
    /// That dependency, if it is a library of this workspace.
    pub broken_library: Option<Crate>,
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

    /// What is known without building anything, which is enough for tokens and the AST.
    pub fn unbuilt(&self) -> Config {
        let directory = &self.workspace.workspace_root;
        let root = self.target.src_path.strip_prefix(directory).unwrap_or(&self.target.src_path);
        let edition = Edition::ALL.into_iter().find(|it| it.year() == self.target.edition.as_str());
        let mut config = Config {
            directory: unless_here(directory.into()),
            crate_name: Some(self.target.name.replace('-', "_")),
            edition: edition.unwrap_or(Edition::E2024),
            opt_level: if self.package_flags.release { 3 } else { 0 },
            ..Config::new(root.as_str())
        };
        self.flags.apply_to(&mut config);
        config
    }

    pub fn build(&self) -> Built {
        self.build_with(Progress::shown)
    }

    fn build_with(&self, progress: fn(&mut Command) -> Progress) -> Built {
        let mut report = Report::default();
        let (mut config, failure) = match self.ask_cargo(progress, &mut report) {
            Ok(config) => (config, None),
            Err(failure) => (self.unbuilt(), Some(failure)),
        };

        let workspace_manifest = self.workspace.workspace_root.join("Cargo.toml");
        report.files.extend([workspace_manifest.into(), self.package.manifest_path.clone().into()]);
        let files = report.files.into_iter().collect();
        config.upstream = Some(Upstream::new(Arc::new(self.clone()), files, failure));
        Built { config, broken_library: report.errors.first().and_then(|it| self.library_of(it)) }
    }

    fn ask_cargo(
        &self,
        progress: fn(&mut Command) -> Progress,
        report: &mut Report,
    ) -> Fallible<Config> {
        let mut cargo = self.command()?;
        let progress = progress(&mut cargo);
        report.listen_to(&mut cargo, progress, self.workspace.workspace_root.as_std_path())?;
        let Some(description) = report.description.take() else {
            return Err(errors::not_built(&self.target, &report.errors, &report.complaints));
        };

        // A profile asks for these for a debugger and for speed. They would change what stages show.
        let mut config =
            Config { debug_info: false, incremental: None, ..description.into_config(&cargo)? };
        self.flags.apply_to(&mut config);
        Ok(config)
    }

    fn command(&self) -> Fallible<Command> {
        let mut cargo = cargo::command(&cargo::own_directory(&self.workspace))?;
        cargo.env("CARGO_TERM_COLOR", "never");
        cargo.arg(if self.target.is_custom_build() { "build" } else { "rustc" });
        cargo.arg("--message-format=json").args(self.package_flags.for_cargo());
        cargo.args(["--profile", self.profile()]);
        cargo.arg("--manifest-path").arg(self.workspace.workspace_root.join("Cargo.toml"));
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
        let is_for_tests = self.member.as_ref().is_some_and(|member| member.is_for_tests);
        match (is_for_tests || self.flags.test, self.package_flags.release) {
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
        is_library(&target).then(|| Crate { package, target, member: None, ..self.clone() })
    }
}

impl BuildTool for Crate {
    /// The viewer has the screen by now.
    fn configure(self: Arc<Self>) -> Config {
        self.build_with(|_| Progress::hidden()).config
    }
}

impl Report {
    /// `root` is the workspace's folder, from which the paths of its members' files start.
    fn listen_to(&mut self, cargo: &mut Command, progress: Progress, root: &Path) -> Fallible<()> {
        cargo.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = cargo.spawn().map_err(errors::no_cargo)?;
        let stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let stderr = child.stderr.take().expect("it is piped");

        thread::scope(|scope| {
            let complaints = scope.spawn(|| progress.follow(stderr));
            for message in Message::parse_stream(stdout).map_while(Result::ok) {
                self.note(message, root);
            }
            self.complaints = complaints.join().expect("reading does not panic");
        });
        child.wait().map_err(errors::no_cargo)?;
        Ok(())
    }

    fn note(&mut self, message: Message, root: &Path) {
        match message {
            Message::TextLine(line) => {
                if let Ok(description) = serde_json::from_str(&line) {
                    self.description = Some(description);
                }
            }
            Message::CompilerArtifact(artifact) if is_the_users(&artifact.package_id) => {
                self.files.insert(artifact.manifest_path.clone().into());
                self.files.extend(sources_of(&artifact).iter().map(|file| root.join(file)));
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                self.files.insert(said.target.src_path.clone().into());
                self.files.extend(said.message.spans.iter().map(|span| root.join(&span.file_name)));
                self.errors.push(said);
            }
            _ => {}
        }
    }
}

/// Nobody edits a package that came from a registry or from git.
fn is_the_users(package: &PackageId) -> bool {
    package.repr.starts_with("path+")
}

/// The files that a dependency was compiled from. Beside `libNAME.rmeta`, `NAME.d` lists them.
fn sources_of(artifact: &Artifact) -> Vec<String> {
    if artifact.target.is_custom_build() {
        return vec![artifact.target.src_path.to_string()];
    }
    let mut sources = Vec::new();
    for output in &artifact.filenames {
        let name = output.file_stem().and_then(|stem| stem.strip_prefix("lib")).unwrap_or_default();
        let rules = fs::read_to_string(output.with_file_name(format!("{name}.d")));
        let inputs = rules.iter().flat_map(|it| it.lines()).filter_map(|it| it.strip_suffix(':'));
        sources.extend(inputs.map(|input| input.replace("\\ ", " ")));
    }
    sources
}
