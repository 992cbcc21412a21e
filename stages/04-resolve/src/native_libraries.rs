//! Notes the libraries in which the names of an extern block are to be found, for the linker.
//!
//! ```text
//! #[link(name = "z")]                       -lz
//! #[link(name = "z", kind = "static")]      -l:libz.a
//! ```

use base::NativeLibrary;
use syntax::ast::{Item, Meta};

pub fn named_by(block: &Item) -> impl Iterator<Item = NativeLibrary> {
    let links = block.attributes.iter().filter(|attribute| attribute.meta.is("link"));
    links.filter_map(|attribute| library(&attribute.meta))
}

fn library(link: &Meta) -> Option<NativeLibrary> {
    let settings = link.list()?;
    let setting = |key| Some(settings.iter().find(|entry| entry.is(key))?.string()?.as_str());
    let is_static = setting("kind") == Some("static");
    Some(NativeLibrary::new(setting("name")?, is_static, setting("modifiers").unwrap_or_default()))
}
