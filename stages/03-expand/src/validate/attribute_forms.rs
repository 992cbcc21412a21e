//! Checks what follows the name of each built-in attribute.
//!
//! ```text
//! #[cold]       #[link_name = "sin"]       #[deprecated(since = "1.2", note = "use `g`")]
//! ```
//!
//! `repr` and `derive` are checked where they are read, in lowering and in [`derive`](crate::derive).

use base::{Diagnostic, Symbol};
use query::{Cx, InputQueries};
use syntax::ast::{Meta, MetaArgs};

use super::Target;
use super::attributes::TOOLS;
use crate::module_files::{directory_of, file_name};

type Checked = Result<(), Diagnostic>;

/// These have lints, and no attributes.
const LINTING_TOOLS: [&str; 2] = ["rustc", "rustdoc"];

pub(super) fn check(cx: &Cx, meta: &Meta, target: Target) -> Checked {
    let is_word = meta.args == MetaArgs::None;
    match meta.name().as_str() {
        "automatically_derived"
        | "cold"
        | "default"
        | "no_builtins"
        | "no_mangle"
        | "non_exhaustive"
        | "track_caller" => word(meta),
        "crate_name" | "crate_type" | "path" => text(meta).map(drop),
        "allow" | "deny" | "expect" | "forbid" | "warn" => lint_level(meta),
        "recursion_limit" | "type_length_limit" => limit(meta),
        "collapse_debuginfo" => one_of(meta, &["external", "no", "yes"]),
        "debugger_visualizer" => debugger_visualizer(cx, meta),
        "export_name" => export_name(meta),
        "link" => link(meta),
        "link_name" => link_name(meta),
        "windows_subsystem" => text_among(meta, &["console", "windows"]).map(drop),

        // Each of the rest may also stand alone.
        _ if is_word => Ok(()),
        "deprecated" => text_or_settings(meta, &["note", "since"]),
        "doc" => doc(meta),
        "ignore" if meta.string().is_some() => Ok(()),
        "inline" if meta.string().is_none() => one_of(meta, &["always", "never"]),
        "ignore" | "inline" | "test" => {
            let message = format!("`#[{}]` cannot be written like this", meta.name());
            Err(Diagnostic::lint("ill_formed_attribute_input", meta.span, message))
        }
        "macro_export" => macro_export(meta),
        "macro_use" => macro_use(meta, target),
        "must_use" => text(meta).map(drop),
        "should_panic" => text_or_settings(meta, &["expected"]),
        _ => Ok(()),
    }
}

// ---- The shapes

fn word(meta: &Meta) -> Checked {
    if meta.args != MetaArgs::None {
        let message = format!("`{}` takes nothing after its name", meta.name());
        return Err(Diagnostic::coded("E0565", meta.span, message));
    }
    Ok(())
}

fn text(meta: &Meta) -> Result<Symbol, Diagnostic> {
    meta.string().ok_or_else(|| malformed(meta, format!("`{} = \"..\"`", meta.name())))
}

fn text_among(meta: &Meta, choices: &[&str]) -> Result<Symbol, Diagnostic> {
    let chosen = text(meta)?;
    if !choices.contains(&chosen.as_str()) {
        return Err(malformed(meta, any_of(choices)));
    }
    Ok(chosen)
}

fn list(meta: &Meta) -> Result<Vec<Meta>, Diagnostic> {
    meta.list().ok_or_else(|| malformed(meta, format!("`{}(..)`, with names inside", meta.name())))
}

fn only_entry(meta: &Meta) -> Result<Meta, Diagnostic> {
    let Ok([only]) = <[Meta; 1]>::try_from(list(meta)?) else {
        let message = format!("`{}(..)` takes exactly one entry", meta.name());
        return Err(Diagnostic::coded("E0805", meta.span, message));
    };
    Ok(only)
}

/// `name(choice)`
fn one_of(meta: &Meta, choices: &[&str]) -> Checked {
    let entry = only_entry(meta)?;
    if entry.args != MetaArgs::None || !choices.iter().any(|choice| entry.is(choice)) {
        return Err(malformed(meta, any_of(choices)));
    }
    Ok(())
}

/// The entries of `name(key = "text", ..)`, with each key at most once.
fn settings(meta: &Meta, keys: &[&str]) -> Result<Vec<Meta>, Diagnostic> {
    let entries = list(meta)?;
    for (position, entry) in entries.iter().enumerate() {
        if !keys.iter().any(|key| entry.is(key)) {
            return Err(malformed(entry, any_of(keys)));
        }
        text(entry)?;
        if entries[..position].iter().any(|earlier| earlier.name() == entry.name()) {
            let message = format!("`{}` is given twice", entry.name());
            return Err(Diagnostic::coded("E0538", entry.span, message));
        }
    }
    Ok(entries)
}

fn text_or_settings(meta: &Meta, keys: &[&str]) -> Checked {
    match meta.args {
        MetaArgs::List(_) if meta.literal().is_some() => {
            let message = format!("expected {}, and not a literal", any_of(keys));
            Err(Diagnostic::coded("E0565", meta.span, message))
        }
        MetaArgs::List(_) => settings(meta, keys).map(drop),
        MetaArgs::None | MetaArgs::Value(_) => text(meta).map(drop),
    }
}

fn malformed(meta: &Meta, expected: String) -> Diagnostic {
    Diagnostic::coded("E0539", meta.span, format!("expected {expected}"))
}

fn any_of(choices: &[&str]) -> String {
    choices.iter().map(|choice| format!("`{choice}`")).collect::<Vec<_>>().join(" or ")
}

// ---- The attributes with rules of their own

fn lint_level(meta: &Meta) -> Checked {
    let message = format!("`{}` takes a list of lints, and then perhaps a `reason`", meta.name());
    let malformed = || Diagnostic::coded("E0452", meta.span, &message);
    let mut lints = meta.list().ok_or_else(malformed)?;
    lints.pop_if(|last| last.is("reason") && last.string().is_some());

    for lint in lints {
        if lint.args != MetaArgs::None {
            return Err(malformed());
        }
        if let [tool, _, ..] = lint.path[..]
            && !TOOLS.iter().chain(&LINTING_TOOLS).any(|known| tool.name == *known)
        {
            let error =
                Diagnostic::coded("E0710", tool.span, format!("no tool is called `{tool}`"));
            return Err(error.suggest(tool.name.as_str(), TOOLS));
        }
    }
    Ok(())
}

fn limit(meta: &Meta) -> Checked {
    if text(meta)?.as_str().parse::<u64>().is_err() {
        let message = "the limit is a number in quotes, such as `\"256\"`";
        return Err(Diagnostic::error(meta.span, message));
    }
    Ok(())
}

fn debugger_visualizer(cx: &Cx, meta: &Meta) -> Checked {
    settings(meta, &["gdb_script_file", "natvis_file"])?;
    let relative = text(&only_entry(meta)?)?;
    let file = file_name(&directory_of(meta.span.source_call_site().file).join(relative.as_str()));
    match cx.file_bytes(file) {
        Ok(_) => Ok(()),
        Err(cause) => Err(Diagnostic::error(meta.span, format!("cannot read {file}: {cause}"))),
    }
}

/// rustdoc reads the rest.
fn doc(meta: &Meta) -> Checked {
    const UNSTABLE: [&str; 4] = ["auto_cfg", "cfg", "masked", "notable_trait"];
    for entry in meta.list().unwrap_or_default() {
        if UNSTABLE.iter().any(|name| entry.is(name)) {
            let message = format!("`doc({})` is not part of stable Rust", entry.name());
            return Err(Diagnostic::coded("E0658", entry.span, message));
        }
    }
    Ok(())
}

fn export_name(meta: &Meta) -> Checked {
    let symbol = text(meta)?.as_str();
    if symbol.starts_with("llvm.") {
        return Err(Diagnostic::unsupported(
            meta.span,
            "a symbol that starts `llvm.`, as LLVM's own do",
        ));
    }
    if symbol.contains('\0') {
        return Err(Diagnostic::coded("E0648", meta.span, "a NUL would end the symbol's name"));
    }
    Ok(())
}

fn link_name(meta: &Meta) -> Checked {
    if text(meta)?.as_str().starts_with("llvm.") {
        let message = "linking to an intrinsic of LLVM is not part of stable Rust";
        return Err(Diagnostic::coded("E0658", meta.span, message));
    }
    Ok(())
}

fn link(meta: &Meta) -> Checked {
    let entries = settings(meta, &["kind", "modifiers", "name", "wasm_import_module"])?;
    let entry = |key| entries.iter().find(|entry| entry.is(key));

    let mut is_static = false;
    if let Some(kind) = entry("kind") {
        let chosen = text_among(kind, &["dylib", "framework", "raw-dylib", "static"])?;
        if chosen == "framework" || chosen == "raw-dylib" {
            let message = format!("Linux has no libraries of the kind `{chosen}`");
            return Err(Diagnostic::coded("E0455", kind.span, message));
        }
        is_static = chosen == "static";
    }
    if let Some(modifiers) = entry("modifiers") {
        link_modifiers(modifiers, is_static)?;
    }
    match entry("name") {
        Some(name) if text(name)? == "" => {
            Err(Diagnostic::coded("E0454", name.span, "a library's name cannot be empty"))
        }
        None if entry("wasm_import_module").is_none() => {
            Err(Diagnostic::coded("E0459", meta.span, "`link` needs the `name` of a library"))
        }
        _ => Ok(()),
    }
}

fn link_modifiers(meta: &Meta, is_static: bool) -> Checked {
    for modifier in text(meta)?.as_str().split(',') {
        let problem = match modifier.strip_prefix(['+', '-']) {
            Some("verbatim") => continue,
            Some("bundle" | "whole-archive") if is_static => continue,
            Some("bundle" | "whole-archive") => "is only for a library of the kind `static`",
            _ => "is not `+` or `-`, and then `bundle`, `verbatim` or `whole-archive`",
        };
        return Err(Diagnostic::error(meta.span, format!("the modifier `{modifier}` {problem}")));
    }
    Ok(())
}

fn macro_export(meta: &Meta) -> Checked {
    list(meta)?;
    one_of(meta, &["local_inner_macros"]).map_err(|error| {
        Diagnostic::lint("invalid_macro_export_arguments", meta.span, error.message)
    })
}

fn macro_use(meta: &Meta, target: Target) -> Checked {
    if target == Target::Module {
        return Err(Diagnostic::error(meta.span, "on a module, `macro_use` takes all its macros"));
    }
    list(meta)?.iter().try_for_each(word)
}
