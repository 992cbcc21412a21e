//! What a student is told of a file that an upgrade has left behind.

use super::work::Work;
use crate::errors::first_error;
use crate::exercise::Kind;

/// Under the list, if any exercise in it has a new starter.
pub const IN_LIST: &str = "\
* cutaway has changed since you got this file. Your file and score stay, and the new starter is
  beside it as FILE.new. `cutaway learn reset NAME` takes that, and keeps a copy and your score.";

/// Before the marks of a file that compiles, though its starter has changed.
pub fn still_compiles(work: &Work) -> String {
    format!(
        "cutaway has changed since you got {}, which still compiles. You can go on with it.\n{}",
        work.file(),
        how_to_take_the_starter(work)
    )
}

/// In place of rustc's errors, which are in the file `log`.
pub fn does_not_compile(work: &Work, errors: &str, log: &str) -> String {
    let mut notice = format!(
        "cutaway has changed since you got {}, and it does not compile with this one.\n\
         Your file and your score stay as they are.\n\n",
        work.file()
    );
    // Where the compiler's file has changed, the errors are in lines that the student never wrote.
    if !work.age().has_new_starter || work.exercise.kind == Kind::Extend {
        notice += "You can mend it where it is. The first error may come of the change:\n\n";
        notice += &format!("{}\n\n", first_error(errors));
    }
    format!("{notice}{}\nAll that rustc said is in {log}", how_to_take_the_starter(work))
}

/// After a hint, which may name what only the new starter has.
pub fn about_hints(work: &Work) -> String {
    format!(
        "cutaway has changed since you got {}. The hints are for {}",
        work.file(),
        work.offer_path()
    )
}

fn how_to_take_the_starter(work: &Work) -> String {
    format!(
        "Today's starter is {}. To work in that:\n\n    cutaway learn reset {}\n\n\
         That keeps your score, and a copy of your file from which to bring over what you wrote.",
        work.offer_path(),
        work.exercise.name
    )
}
