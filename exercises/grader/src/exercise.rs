//! An exercise, as its folder describes it.
//!
//! ```text
//! exercise.toml    what it is, its hints, and how its starter is made from the compiler's source
//! statement.md     what the student is asked to do
//! cases.toml       how it is marked
//! starter.rs       for `extend`, which has no source to start from
//! harness.rs       for a file or a crate that is built without its stage
//! ```

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::case::{self, Case};
use crate::files::{self, Version};
use crate::starter::{self, Edit, Hole};

/// The book's chapters, in order.
pub const CHAPTERS: [&str; 20] = [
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
        ["predict", "write", "bug", "extend"][self as usize]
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exercise {
    #[serde(rename = "version")]
    _version: Version,
    pub title: String,
    pub chapter: String,
    pub kind: Kind,
    pub summary: String,
    pub hints: [String; 3],
    /// The stage at which the viewer opens.
    pub view: Option<String>,
    /// The compiler's file that the starter is made from.
    pub source: Option<PathBuf>,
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
}

impl Exercise {
    pub fn load(folder: &Path) -> Result<Exercise> {
        let harness = folder.join("harness.rs");
        let exercise = Exercise {
            name: files::name_of(folder),
            folder: folder.to_owned(),
            cases: case::load(&folder.join("cases.toml"))?,
            harness: harness.exists().then(|| files::read(&harness)).transpose()?,
            ..files::read_toml(&folder.join("exercise.toml"))?
        };
        exercise.check().with_context(|| format!("in `{}`", folder.display()))?;
        Ok(exercise)
    }

    pub fn check(&self) -> Result<()> {
        case::check_name(&self.name)?;
        ensure!(CHAPTERS.contains(&&*self.chapter), "the chapters are {}", CHAPTERS.join(", "));
        let is_from_source = matches!(self.kind, Kind::Write | Kind::Bug);
        ensure!(self.source.is_some() == is_from_source, "`source` goes with `write` and `bug`");
        ensure!(self.hole.is_empty() != (self.kind == Kind::Write), "`hole` goes with `write`");
        ensure!(self.fault.is_some() == (self.kind == Kind::Bug), "`fault` goes with `bug`");
        ensure!(self.cases.iter().any(|case| !case.guard), "no case earns anything");
        for (position, case) in self.cases.iter().enumerate() {
            let name = &case.name;
            let is_new = self.cases[..position].iter().all(|earlier| earlier.name != *name);
            ensure!(is_new, "two cases are called `{name}`");
            let is_question = self.kind == Kind::Predict;
            ensure!(case.question.is_some() == is_question, "`question` goes with `predict`");
        }
        Ok(())
    }

    pub fn build(&self) -> Build {
        self.build.unwrap_or(if self.source.is_some() { Build::Stage } else { Build::File })
    }

    /// The name of the file that the student edits.
    pub fn answer_file(&self) -> String {
        match (&self.source, self.kind) {
            (Some(source), _) => files::name_of(source),
            (None, Kind::Predict) => "answers.toml".to_owned(),
            (None, _) => "answer.rs".to_owned(),
        }
    }

    /// The file as the compiler has it, given the root of the compiler's source.
    pub fn shipped_text(&self, root: &Path) -> Result<String> {
        files::read(&root.join(self.source.as_ref().context("the exercise has no `source`")?))
    }

    pub fn starter(&self, root: &Path) -> Result<String> {
        let text = match (self.kind, &self.fault) {
            (Kind::Predict, _) => Ok(self.answer_sheet(false)),
            (Kind::Extend, _) => files::read(&self.folder.join("starter.rs")),
            (_, Some(fault)) => fault.apply(&self.shipped_text(root)?),
            (_, None) => starter::cut(&self.shipped_text(root)?, &self.hole),
        };
        text.with_context(|| format!("cannot make the starter of `{}`", self.name))
    }

    /// The questions of a `predict` exercise, each above a line for its answer.
    pub fn answer_sheet(&self, is_filled: bool) -> String {
        let entries = self.cases.iter().filter_map(|case| {
            let question = case.question.as_ref()?;
            let answer = toml::Value::from(if is_filled { &question.answer[..] } else { "" });
            let text = question.text.trim().replace('\n', "\n# ");
            Some(format!("# cases/{0}.rs: {text}\n{0} = {answer}\n", case.name))
        });
        entries.collect::<Vec<_>>().join("\n")
    }

    /// The flags with which a case is compiled.
    pub fn flags_of<'a>(&'a self, case: &'a Case) -> impl Iterator<Item = &'a String> {
        self.flags.iter().chain(&case.flags)
    }
}
