//! Settles a crate's name and type, from the flags and from `#![crate_name]` and `#![crate_type]`.
//!
//! Every `DefId` starts with the crate's name, so this must come before the first query. The root
//! file is parsed for it in a session of its own, and only if it might hold such an attribute.

use std::rc::Rc;

use base::{Diagnostic, Symbol};
use session::{Failure, Fallible, Session, Setup};
use syntax::SyntaxQueries;
use syntax::ast::Meta;

use crate::files::Files;
use crate::{Config, errors, processor_flags};

impl Config {
    /// rustc's. cutaway only checks a `dylib`, as a library.
    pub const CRATE_TYPES: [&str; 7] =
        ["bin", "lib", "rlib", "dylib", "cdylib", "staticlib", "proc-macro"];
}

pub(crate) fn settle(config: &mut Config, files: &Rc<Files>) -> Fallible<()> {
    // `--crate-type` wins over the attribute.
    let types_are_given = !config.crate_types.is_empty();
    for meta in crate_attributes(config, files) {
        let Some(value) = meta.string().map(Symbol::as_str) else {
            return Err(errors::attribute_without_string(meta.span, meta.name()).into());
        };
        if meta.is("crate_name") {
            let name = config.crate_name.get_or_insert(value.to_owned());
            if name != value {
                return Err(errors::named_twice(meta.span, name).into());
            }
        } else if !Config::CRATE_TYPES.contains(&value) {
            return Err(errors::unknown_crate_type(meta.span).into());
        } else if !types_are_given {
            config.crate_types.push(value.to_owned());
        }
    }
    processor_flags::check(config).map_err(Failure::usage)?;
    Ok(check(config)?)
}

fn check(config: &Config) -> Result<(), Diagnostic> {
    if let Some(name) = &config.crate_name
        && (name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_'))
    {
        return Err(errors::bad_crate_name(name));
    }
    if config.is_macro_crate() && config.crate_types.len() > 1 {
        return Err(errors::macro_crate_of_two_types());
    }
    Ok(())
}

/// A syntax error is left for the real session to find again.
fn crate_attributes(config: &Config, files: &Rc<Files>) -> Vec<Meta> {
    const NAMES: [&str; 2] = ["crate_name", "crate_type"];
    let root = Symbol::new(&config.input);
    let text = String::from_utf8(files.peek(root).unwrap_or_default()).unwrap_or_default();
    if !NAMES.iter().any(|name| text.contains(name)) {
        return Vec::new();
    }
    let session = Session::new(Setup::new(config.options(), files.clone()));
    let attributes = session.guarded(|cx| Ok(cx.parse_file(root).attributes.clone()));
    let metas = attributes.into_iter().flatten().map(|attribute| attribute.meta);
    metas.filter(|meta| NAMES.iter().any(|name| meta.is(name))).collect()
}
