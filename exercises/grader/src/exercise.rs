//! An exercise, as its folder describes it.
//!
//! ```text
//! exercise.toml    what it is, its hints, and how its starter is made from the compiler's source
//! statement.md     what the student is asked to do
//! cases.toml       how it is marked
//! starter.rs       for `extend`, which has no source to start from
//! harness.rs       for a file or a crate that is built without its stage
//! ```

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::case::{self, Case, Question};
use crate::source_file::{Address, SourceFile};
use crate::starter::{self, Anchor, Edit, Hole};
use crate::{Sources, files};

/// The book's chapters, in order.
pub const CHAPTERS: [&str; 21] = [
    "tour",
    "tokens",
    "parsing",
    "macros",
    "names",
    "hir",
    "types",
    "traits",
    "patterns",
    "mir",
    "borrows",
    "drops",
    "interpreting",
    "optimising",
    "mono",
    "llvm",
    "linking",
    "registers",
    "queries",
    "tools",
    "rustc",
];

/// In a `bug` exercise, the student's program that shows the fault.
pub const EXPOSING_FILE: &str = "exposes.rs";

/// In the order in which a chapter's exercises are offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Predict,
    Write,
    Bug,
    Extend,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Predict, Kind::Write, Kind::Bug, Kind::Extend];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Predict => "predict",
            Kind::Write => "write",
            Kind::Bug => "bug",
            Kind::Extend => "extend",
        }
    }

    /// Whether the answer can be had from the compiler, or from its source.
    pub(crate) fn is_practice(self) -> bool {
        self != Kind::Extend
    }
}

/// What is compiled with the student's file.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Build {
    /// The rest of its stage, whose providers then replace the compiler's.
    Stage,
    /// Nothing. The file, or the harness, has a `provide` of its own.
    File,
    /// The rest of its crate and no compiler. The harness has a `run_case`.
    Unit,
}

/// The `version` of an `exercise.toml`.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "u32")]
enum Format {
    /// Version 1 names the compiler's file by its path, in `source`.
    ByPath,
    /// Version 2 names it by `stage` and `file`.
    ByStage,
}

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(number: u32) -> Result<Format, String> {
        match number {
            1 => Ok(Format::ByPath),
            2 => Ok(Format::ByStage),
            _ => Err(format!("the file has version {number}, and this cutaway reads 1 and 2")),
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    version: Format,
    pub title: String,
    pub chapter: String,
    pub kind: Kind,
    pub summary: String,
    pub hints: [String; 3],
    /// The view at which the viewer opens.
    pub view: Option<String>,
    stage: Option<String>,
    file: Option<PathBuf>,
    #[serde(rename = "source")]
    numbered_path: Option<PathBuf>,
    build: Option<Build>,
    /// The one lint whose warnings are judged.
    pub lint: Option<String>,
    /// For every case.
    #[serde(default)]
    pub flags: Vec<String>,
    #[serde(default)]
    pub hole: Vec<Hole>,
    pub fault: Option<Edit>,
    #[serde(default)]
    pub wrong: Vec<Edit>,

    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub folder: PathBuf,
    #[serde(skip)]
    pub cases: Vec<Case>,
    #[serde(skip)]
    pub harness: Option<String>,
    /// For `write` and `bug`: the compiler's file, once [`Exercise::make_starter`] has found it.
    #[serde(skip)]
    pub source: Option<SourceFile>,
    /// What the student is given to edit.
    #[serde(skip)]
    pub starter: String,
}

impl Exercise {
    /// Reads all that does not depend on the compiler's source.
    pub fn load(folder: &Path) -> Result<Exercise> {
        let mut exercise: Exercise = files::read_toml(&folder.join("exercise.toml"))?;
        exercise.name = files::name_of(folder);
        exercise.folder = folder.to_owned();
        exercise.cases = case::load(&folder.join("cases.toml"))?;
        let harness = folder.join("harness.rs");
        if harness.exists() {
            exercise.harness = Some(files::read(&harness)?);
        }

        exercise.check().with_context(|| format!("in `{}`", folder.display()))?;
        Ok(exercise)
    }

    pub fn check(&self) -> Result<()> {
        case::check_name(&self.name)?;
        ensure!(CHAPTERS.contains(&&*self.chapter), "the chapters are {}", CHAPTERS.join(", "));
        self.check_keys_fit_the_kind()?;
        self.check_cases()
    }

    fn check_keys_fit_the_kind(&self) -> Result<()> {
        let is_from_source = matches!(self.kind, Kind::Write | Kind::Bug);
        let keys = match self.version {
            Format::ByPath => "`source` goes",
            Format::ByStage => "`stage` and `file` go",
        };
        ensure!(self.address()?.is_some() == is_from_source, "{keys} with `write` and `bug`");
        ensure!(self.hole.is_empty() != (self.kind == Kind::Write), "`hole` goes with `write`");
        ensure!(self.fault.is_some() == (self.kind == Kind::Bug), "`fault` goes with `bug`");
        Ok(())
    }

    fn check_cases(&self) -> Result<()> {
        ensure!(self.cases.iter().any(|case| !case.guard), "no case earns anything");
        let asks_questions = self.kind == Kind::Predict;
        let mut names = BTreeSet::new();
        for Case { name, question, .. } in &self.cases {
            ensure!(names.insert(name), "two cases are called `{name}`");
            ensure!(question.is_some() == asks_questions, "`question` goes with `predict`");
        }
        Ok(())
    }

    /// Where `exercise.toml` says that the compiler's file is, in either version's words.
    pub fn address(&self) -> Result<Option<Address>> {
        match (self.version, &self.numbered_path, &self.stage, &self.file) {
            (_, None, None, None) => Ok(None),
            (Format::ByPath, Some(path), None, None) => Address::from_numbered_path(path).map(Some),
            (Format::ByStage, None, Some(stage), Some(file)) => {
                Ok(Some(Address { stage: stage.clone(), file: file.clone() }))
            }
            (Format::ByPath, ..) => bail!("`stage` and `file` need `version = 2`, and no `source`"),
            (Format::ByStage, ..) => {
                bail!("version 2 takes both `stage` and `file`, and no `source`")
            }
        }
    }

    /// Fails if the compiler no longer has what the exercise is cut from.
    pub fn make_starter(&mut self, sources: &Sources) -> Result<()> {
        self.starter = match self.kind {
            Kind::Predict => self.answer_sheet(|_| ""),
            Kind::Extend => files::read(&self.folder.join("starter.rs"))?,
            Kind::Write | Kind::Bug => {
                self.source = Some(self.find_source(sources)?);
                match &self.fault {
                    Some(fault) => fault.apply(self.shipped_text())?,
                    None => starter::cut(self.shipped_text(), &self.hole)?,
                }
            }
        };
        Ok(())
    }

    fn find_source(&self, sources: &Sources) -> Result<SourceFile> {
        let address = self.address()?.expect("the exercise has been checked");
        let mut anchors: Vec<Anchor> = self.hole.iter().map(Hole::anchor).collect();
        anchors.extend(self.fault.as_ref().map(Edit::anchor));
        let source = SourceFile::find(sources, &address, &anchors)?;

        // Such a file says where other modules are, so it cannot be read from a student's folder.
        let file = &source.address.file;
        let has_modules = file.ends_with("mod.rs") || file.ends_with("lib.rs");
        ensure!(
            !has_modules || self.build() == Build::File,
            "it would be cut from {}, and a student cannot be given a `mod.rs` or a `lib.rs`",
            source.address
        );
        Ok(source)
    }

    pub fn build(&self) -> Build {
        self.build.unwrap_or(match self.kind {
            Kind::Write | Kind::Bug => Build::Stage,
            Kind::Predict | Kind::Extend => Build::File,
        })
    }

    /// The name of the file that a student who starts today edits.
    pub fn answer_file(&self) -> String {
        match (&self.source, self.kind) {
            (Some(source), _) => files::name_of(&source.address.file),
            (None, Kind::Predict) => "answers.toml".to_owned(),
            (None, _) => "answer.rs".to_owned(),
        }
    }

    /// The file of a `write` or `bug` exercise, as the compiler has it.
    pub fn shipped_text(&self) -> &str {
        &self.source.as_ref().expect("the starter has been made from a source").text
    }

    /// The questions of a `predict` exercise, each above a line with what `answer` gives for it.
    pub fn answer_sheet(&self, answer: impl Fn(&Question) -> &str) -> String {
        let mut entries = Vec::new();
        for Case { name, question, .. } in &self.cases {
            let Some(question) = question else { continue };
            let text = question.text.trim().replace('\n', "\n# ");
            let answer = toml::Value::from(answer(question));
            entries.push(format!("# cases/{name}.rs: {text}\n{name} = {answer}\n"));
        }
        entries.join("\n")
    }

    /// The flags with which a case is compiled.
    pub fn flags_of<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = &'a String> {
        self.flags.iter().chain(&case.flags)
    }
}
