//! Starts a new exercise as a copy of a small one of the same kind, so that it is sound at once.

use std::path::Path;

use anyhow::{Result, ensure};

use crate::exercise::Kind;
use crate::terminal::say;
use crate::{Sources, case, files};

/// The course's own answers to `extend` exercises may be withheld, so this kind has its own model.
const EXTEND: [(&str, &str); 6] = [
    ("course/NAME/exercise.toml", include_str!("../../model/course/no-sevens/exercise.toml")),
    ("course/NAME/statement.md", include_str!("../../model/course/no-sevens/statement.md")),
    ("course/NAME/cases.toml", include_str!("../../model/course/no-sevens/cases.toml")),
    ("course/NAME/starter.rs", include_str!("../../model/course/no-sevens/starter.rs")),
    ("answers/NAME.rs", include_str!("../../model/answers/no-sevens.rs")),
    ("answers/NAME.toml", include_str!("../../model/answers/no-sevens.toml")),
];

pub fn scaffold(sources: &Sources, course: &Path, name: &str, kind: Kind) -> Result<()> {
    case::check_name(name)?;
    let model = match kind {
        Kind::Extend => EXTEND.map(|(path, text)| (path.to_owned(), text.to_owned())).into(),
        Kind::Predict => copy_of(sources, "token-count")?,
        Kind::Write => copy_of(sources, "scan-literals")?,
        Kind::Bug => copy_of(sources, "cfg-fault")?,
    };
    let place = |path: &str| course.join(path.replace("NAME", name));

    // Nothing is written unless all of it can be.
    files::require_empty(&place("course/NAME"))?;
    for (path, _) in &model {
        ensure!(!place(path).exists(), "`{}` is there already", place(path).display());
    }

    for (path, text) in &model {
        files::write(&place(path), text)?;
        say(format!("Wrote {}", place(path).display()));
    }
    say("It is a working example. Change it, and prove it with `cutaway learn verify --course`.");
    Ok(())
}

/// The files of one of cutaway's own exercises, each with its path and its text.
fn copy_of(sources: &Sources, model: &str) -> Result<Vec<(String, String)>> {
    let mut copies = Vec::new();
    for path in files::entries(&sources.exercises().join("course").join(model))? {
        copies.push((format!("course/NAME/{}", files::name_of(&path)), files::read(&path)?));
    }
    Ok(copies)
}
