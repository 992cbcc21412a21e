//! The back half of the compiler, through the `cutaway` command.

mod caches;
mod code;
mod comparing;
#[cfg(feature = "cranelift")]
mod cranelift;
mod debugger;
mod edits;
mod linking;
#[cfg(target_arch = "x86_64")]
mod optimized_code;
mod profiles;
#[path = "../support/project.rs"]
mod project;
mod queries;
mod runtime;
mod targets;
mod units;

use std::path::PathBuf;

use project::{Project, has_in_order, lacks, text_of};

/// Three modules, a generic function and an `#[inline]` one. It prints `9 12`.
const SHAPES: &str = "\
mod small {
    #[inline]
    pub fn double(n: u32) -> u32 { n * 2 }
    pub fn same<T>(value: T) -> T { value }
}
mod square {
    pub fn area(side: u32) -> u32 { crate::small::double(side * side) / 2 }
    pub fn around(side: u32) -> u32 { side * 4 }
}
fn main() {
    let side = small::same(small::double(1) + 1);
    println!(\"{} {}\", square::area(side), square::around(side));
}
";

impl Project {
    fn files_in(&self, directory: &str) -> Vec<PathBuf> {
        let entries = self.path(directory).read_dir().expect("the directory exists");
        entries.map(|entry| entry.expect("it is readable").path()).collect()
    }

    /// Builds with `flags`, and gives the units that the back end was handed.
    #[track_caller]
    fn compiled_units(&self, flags: &str) -> Vec<String> {
        self.run(&format!("cutaway app.rs --timings {flags}"));
        let trace: serde_json::Value =
            serde_json::from_slice(&self.read("app.trace.json")).unwrap();
        let names = trace["traceEvents"].as_array().unwrap().iter().map(|event| &event["name"]);
        names.filter_map(|name| Some(name.as_str()?.strip_prefix("unit ")?.to_owned())).collect()
    }
}
