//! The two ways in which a newer compiler can leave an exercise behind, and a short form of what
//! rustc says when it does.

use std::fmt;

use crate::exercise::Exercise;

/// An exercise that cannot be done with this compiler. The rest of its course can.
#[derive(Clone, Debug)]
pub struct Unavailable(String);

impl Unavailable {
    /// The function to cut, or the text of the fault, is gone.
    pub fn no_starter(exercise: &Exercise, cause: &anyhow::Error) -> Unavailable {
        Unavailable(format!(
            "cannot make the starter of `{}`: {cause:#}\n\
             Its author can mend `{}` to fit today's source. Until then, use the cutaway that it \
             was written for.",
            exercise.name,
            exercise.folder.join("exercise.toml").display(),
        ))
    }

    /// A stub, a fault, a harness or a `starter.rs` uses something that is gone.
    pub fn broken_starter(exercise: &Exercise, rustc_said: &str) -> Unavailable {
        Unavailable(format!(
            "the starter of `{}` does not compile with this cutaway\n\n{}\n\n\
             Its author can mend it in `{}`. Until then, use the cutaway that it was written for.",
            exercise.name,
            first_error(rustc_said),
            exercise.folder.display(),
        ))
    }
}

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for Unavailable {}

/// rustc ends each error with an empty line.
pub fn first_error(rustc_said: &str) -> &str {
    let mut paragraphs = rustc_said.split("\n\n");
    paragraphs.find(|paragraph| paragraph.starts_with("error")).unwrap_or(rustc_said).trim_end()
}
