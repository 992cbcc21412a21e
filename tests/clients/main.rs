//! cutaway as other programs use it: as a library, through cargo, and on their files.

mod cargo;
mod crates;
mod doctests;
mod files;
mod futures;
mod harness;
mod installation;
mod library;
mod macros;
mod packages;
mod popular;
#[path = "../support/project.rs"]
mod project;
mod targets;
mod tools;
#[allow(dead_code)]
#[path = "../support/variants.rs"]
mod variants;

use project::{Project, has_in_order, lacks, text_of};

/// The library as the `cutaway` command has compiled it. Each program would compile its own.
fn sysroot() -> String {
    Project::new("").run("cutaway --print sysroot").trim().to_owned()
}
