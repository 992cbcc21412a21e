//! Settles a crate's name and type, from the flags and from `#![crate_name]` and `#![crate_type]`.
//!
//! Every `DefId` starts with the crate's name, so this must come before the first query. The root
//! file is parsed for it in a session of its own, and only if it might hold such an attribute.

use std::rc::Rc;

use base::{Diagnostic, Symbol};
use syntax::SyntaxQueries;
use syntax::ast::Meta;

use crate::failure::{Fallible, error};
use crate::files::Files;
use crate::session::Session;
use crate::{Config, stages};

impl Config {
    /// rustc's. cutaway builds the first three, and checks the next three as libraries.
    pub const CRATE_TYPES: [&str; 7] =
        ["bin", "lib", "rlib", "dylib", "cdylib", "staticlib", "proc-macro"];
}

pub(crate) fn settle(config: &mut Config, files: &Rc<Files>) -> Fallible<()> {
    let has_types = !config.crate_types.is_empty();
    for meta in crate_attributes(config, files) {
        let wrong = |message: String| Err(Diagnostic::error(meta.span, message).into());
        let Some(value) = meta.string().map(Symbol::as_str) else {
            return wrong(format!("expected `{} = \"..\"`", meta.name()));
        };
        if meta.is("crate_name") {
            let name = config.crate_name.get_or_insert(value.to_owned());
            if name != value {
                return wrong(format!("the crate has been named `{name}` already"));
            }
        } else if !Config::CRATE_TYPES.contains(&value) {
            return wrong(format!("the crate types are {}", Config::CRATE_TYPES.join(", ")));
        } else if !has_types {
            config.crate_types.push(value.to_owned());
        }
    }
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || c == '_');
    match &config.crate_name {
        Some(name) if name.is_empty() || !is_name(name) => {
            let error = error(format!("`{name}` cannot be the name of a crate"));
            Err(error.note("a name is made of letters, digits and `_`").into())
        }
        _ if config.crate_types.iter().any(|it| it == "proc-macro") => {
            Err(error("unsupported: procedural macros").into())
        }
        _ => Ok(()),
    }
}

/// A syntax error is left for the real session to find again.
fn crate_attributes(config: &Config, files: &Rc<Files>) -> Vec<Meta> {
    const NAMES: [&str; 2] = ["crate_name", "crate_type"];
    let root = Symbol::new(&config.input);
    let text = String::from_utf8(files.peek(root).unwrap_or_default()).unwrap_or_default();
    if !NAMES.iter().any(|name| text.contains(name)) {
        return Vec::new();
    }
    let session = Session::new(stages::providers(), config.options(), files);
    let attributes = session.guarded(|cx| Ok(cx.parse_file(root).attributes.clone()));
    let metas = attributes.into_iter().flatten().map(|attribute| attribute.meta);
    metas.filter(|meta| NAMES.iter().any(|name| meta.is(name))).collect()
}
