//! Runs cargo, and gathers what it says: JSON on its standard output, and progress on the other.

use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

use base::IndexSet;
use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Artifact, CompilerMessage, Message, Metadata, PackageId};
use session::Fallible;

use super::description::Description;
use super::errors;
use super::progress::Progress;

/// What one run of cargo has told.
#[derive(Default)]
pub struct Report {
    pub description: Option<Description>,
    pub errors: Vec<CompilerMessage>,
    /// The manifests and sources of the packages that are the user's own.
    pub files: IndexSet<PathBuf>,
    pub complaints: String,
}

impl Report {
    pub fn listen_to(
        &mut self,
        cargo: &mut Command,
        progress: Progress,
        workspace: &Metadata,
    ) -> Fallible<()> {
        cargo.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = cargo.spawn().map_err(errors::no_cargo)?;
        let stdout = BufReader::new(child.stdout.take().expect("it is piped"));
        let stderr = child.stderr.take().expect("it is piped");

        thread::scope(|scope| {
            let complaints = scope.spawn(|| progress.follow(stderr));
            for message in Message::parse_stream(stdout).map_while(Result::ok) {
                self.note(message, workspace);
            }
            self.complaints = complaints.join().expect("reading does not panic");
        });
        child.wait().map_err(errors::no_cargo)?;
        Ok(())
    }

    fn note(&mut self, message: Message, workspace: &Metadata) {
        // The paths of its members' files start from here.
        let root = workspace.workspace_root.as_std_path();
        let is_written_by_hand = |file: &PathBuf| !file.starts_with(&workspace.target_directory);
        match message {
            Message::TextLine(line) => {
                if let Ok(description) = serde_json::from_str(&line) {
                    self.description = Some(description);
                }
            }
            Message::CompilerArtifact(artifact) if is_the_users(&artifact.package_id) => {
                self.files.insert(artifact.manifest_path.clone().into());
                let sources = sources_of(&artifact).into_iter().map(|file| root.join(file));
                self.files.extend(sources.filter(is_written_by_hand));
            }
            Message::CompilerMessage(said) if said.message.level == DiagnosticLevel::Error => {
                self.files.insert(said.target.src_path.clone().into());
                let blamed = said.message.spans.iter().map(|span| root.join(&span.file_name));
                self.files.extend(blamed.filter(is_written_by_hand));
                self.errors.push(said);
            }
            _ => {}
        }
    }
}

/// Nobody edits a package that came from a registry or from git.
pub fn is_the_users(package: &PackageId) -> bool {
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
