//! `--emit dep-info`: what a build read, so that cargo or make knows when to run it again.
//!
//! ```text
//! app: src/main.rs src/my\ notes.txt
//!
//! src/main.rs:
//! src/my\ notes.txt:
//!
//! # env-dep:GREETING=hello
//! ```
//!
//! With the empty rules, make does not stop at an input that has been deleted.

use std::path::{Path, PathBuf};

use crate::{Compiler, Emit};

impl Compiler {
    pub(crate) fn dep_info(&self, outputs: &[(Emit, PathBuf)]) -> String {
        let word = |path: &Path| path.to_string_lossy().replace(' ', "\\ ");
        let inputs: Vec<String> =
            self.project.files.found().iter().map(|path| word(path)).collect();
        let mut text = String::new();
        for (_, output) in outputs {
            text += &format!("{}: {}\n\n", word(output), inputs.join(" "));
        }
        text.extend(inputs.iter().map(|input| format!("{input}:\n")));
        for (name, value) in self.project.files.variables.borrow().iter() {
            let setting = value.map_or(name.to_string(), |value| format!("{name}={value}"));
            let escaped = setting.replace('\\', "\\\\").replace('\n', "\\n").replace('\r', "\\r");
            text += &format!("\n# env-dep:{escaped}");
        }
        text + "\n"
    }
}
