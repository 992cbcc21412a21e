//! cutaway as other programs use it: as a library, and through cargo.

mod library;
#[path = "../support/project.rs"]
mod project;
mod tools;

use project::{Project, has_in_order, lacks};

/// The library as the `cutaway` command has compiled it. Each program would compile its own.
fn sysroot() -> String {
    Project::new("").run("cutaway --print sysroot").trim().to_owned()
}
