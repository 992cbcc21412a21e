//! Notes the libraries in which the names of an extern block are to be found, for the linker.
//!
//! ```text
//! #[link(name = "z")]                       -lz
//! #[link(name = "z", kind = "static")]      -l:libz.a
//! ```

use syntax::ast::{Item, Meta};

pub fn named_by(block: &Item) -> impl Iterator<Item = String> {
    let links = block.attributes.iter().filter(|attribute| attribute.meta.is("link"));
    links.filter_map(|attribute| library(&attribute.meta))
}

fn library(link: &Meta) -> Option<String> {
    let settings = link.list()?;
    let setting = |key| Some(settings.iter().find(|entry| entry.is(key))?.string()?.as_str());
    let name = setting("name")?;

    // After a `:`, the linker takes the name of a file as it is.
    if setting("modifiers").is_some_and(|modifiers| modifiers.contains("+verbatim")) {
        Some(format!(":{name}"))
    } else if setting("kind") == Some("static") {
        Some(format!(":lib{name}.a"))
    } else {
        Some(name.to_owned())
    }
}
