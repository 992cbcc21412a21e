//! Starts a new exercise as a copy of a small one of the same kind, so that it is sound at once.

use std::path::Path;

use anyhow::Result;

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
    let made = match kind {
        Kind::Extend => EXTEND.map(|(path, text)| (path.to_owned(), text.to_owned())).into(),
        Kind::Predict => copy_of(sources, "token-count")?,
        Kind::Write => copy_of(sources, "scan-literals")?,
        Kind::Bug => copy_of(sources, "cfg-fault")?,
    };
    let made: Vec<_> = made
        .into_iter()
        .map(|(path, text)| (course.join(path.replace("NAME", name)), text))
        .collect();
    files::require_empty(&course.join("course").join(name))?;
    for (path, _) in &made {
        anyhow::ensure!(!path.exists(), "`{}` is there already", path.display());
    }
    for (path, text) in &made {
        files::write(path, text)?;
        say(format!("Wrote {}", path.display()));
    }
    say("It is a working example. Change it, and prove it with `cutaway learn verify --course`.");
    Ok(())
}

fn copy_of(sources: &Sources, model: &str) -> Result<Vec<(String, String)>> {
    let paths = files::entries(&sources.exercises().join("course").join(model))?;
    let copy =
        |path: &Path| Ok((format!("course/NAME/{}", files::name_of(path)), files::read(path)?));
    paths.iter().map(|path| copy(path)).collect()
}
