//! A library that is not written in Rust, as `-l` or `#[link]` asks for it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NativeLibrary {
    /// What follows the linker's `-l`.
    pub name: String,
    /// Link every object of the archive, and not only those that define a missing symbol.
    pub is_linked_whole: bool,
}

impl NativeLibrary {
    /// `modifiers` is a list such as `+whole-archive,-bundle`.
    pub fn new(name: &str, is_static: bool, modifiers: &str) -> NativeLibrary {
        let has = |wanted| modifiers.split(',').any(|modifier| modifier == wanted);

        // After a `:`, the linker takes the name of a file as it is.
        let name = if has("+verbatim") {
            format!(":{name}")
        } else if is_static {
            format!(":lib{name}.a")
        } else {
            name.to_owned()
        };
        NativeLibrary { name, is_linked_whole: has("+whole-archive") }
    }
}
