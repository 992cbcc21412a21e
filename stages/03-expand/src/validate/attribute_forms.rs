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
use crate::errors::attributes as errors;
use crate::errors::module_files::unreadable;
use crate::module_files::file_beside;

type Checked = Result<(), Diagnostic>;

/// These have lints, and no attributes.
const LINTING_TOOLS: [&str; 2] = ["rustc", "rustdoc"];

pub(super) fn check(cx: &Cx, meta: &Meta, target: Target) -> Checked {
    let is_word = meta.args == MetaArgs::None;
    match meta.name().as_str() {
        "automatically_derived"
        | "cold"
        | "default"
        | "global_allocator"
        | "naked"
        | "no_builtins"
        | "no_implicit_prelude"
        | "no_main"
        | "no_mangle"
        | "no_std"
        | "non_exhaustive"
        | "panic_handler"
        | "track_caller"
        | "used" => word(meta),
        "crate_name" | "crate_type" | "path" => text(meta).map(drop),
        "allow" | "deny" | "expect" | "forbid" | "warn" => lint_level(meta),
        "recursion_limit" | "type_length_limit" => limit(meta),
        "collapse_debuginfo" => one_of(meta, &["external", "no", "yes"]),
        "debugger_visualizer" => debugger_visualizer(cx, meta),
        "export_name" => export_name(meta),
        "link" => link(meta),
        "link_name" => link_name(meta),
        "link_section" => link_section(meta),
        "target_feature" => target_feature(meta),
        "windows_subsystem" => text_among(meta, &["console", "windows"]).map(drop),

        // Each of the rest may also stand alone.
        _ if is_word => Ok(()),
        "deprecated" => text_or_settings(meta, &["note", "since"]),
        "doc" => doc(meta),
        "ignore" if meta.string().is_some() => Ok(()),
        "inline" if meta.string().is_none() => one_of(meta, &["always", "never"]),
        "ignore" | "inline" | "test" => Err(errors::ill_formed(meta.name(), meta.span)),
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
        return Err(errors::unwanted_arguments(meta.name(), meta.span));
    }
    Ok(())
}

fn text(meta: &Meta) -> Result<Symbol, Diagnostic> {
    meta.string().ok_or_else(|| errors::expected_text(meta))
}

fn text_among(meta: &Meta, choices: &[&str]) -> Result<Symbol, Diagnostic> {
    let chosen = text(meta)?;
    if !choices.contains(&chosen.as_str()) {
        return Err(errors::expected_one_of(choices, meta.span));
    }
    Ok(chosen)
}

fn list(meta: &Meta) -> Result<Vec<Meta>, Diagnostic> {
    meta.list().ok_or_else(|| errors::expected_list(meta))
}

fn only_entry(meta: &Meta) -> Result<Meta, Diagnostic> {
    let Ok([only]) = <[Meta; 1]>::try_from(list(meta)?) else {
        return Err(errors::not_one_entry(meta.name(), meta.span));
    };
    Ok(only)
}

/// `name(choice)`
fn one_of(meta: &Meta, choices: &[&str]) -> Checked {
    let entry = only_entry(meta)?;
    if entry.args != MetaArgs::None || !choices.iter().any(|choice| entry.is(choice)) {
        return Err(errors::expected_one_of(choices, meta.span));
    }
    Ok(())
}

/// The entries of `name(key = "text", ..)`, with each key at most once.
fn settings(meta: &Meta, keys: &[&str]) -> Result<Vec<Meta>, Diagnostic> {
    let entries = list(meta)?;
    for (position, entry) in entries.iter().enumerate() {
        if !keys.iter().any(|key| entry.is(key)) {
            return Err(errors::expected_one_of(keys, entry.span));
        }
        text(entry)?;
        if entries[..position].iter().any(|earlier| earlier.name() == entry.name()) {
            return Err(errors::repeated_key(entry.name(), entry.span));
        }
    }
    Ok(entries)
}

fn text_or_settings(meta: &Meta, keys: &[&str]) -> Checked {
    match meta.args {
        MetaArgs::List(_) if meta.literal().is_some() => {
            Err(errors::literal_for_key(keys, meta.span))
        }
        MetaArgs::List(_) => settings(meta, keys).map(drop),
        MetaArgs::None | MetaArgs::Value(_) => text(meta).map(drop),
    }
}

// ---- The attributes with rules of their own

fn lint_level(meta: &Meta) -> Checked {
    let mut lints = meta.list().ok_or_else(|| errors::malformed_lint_level(meta))?;
    lints.pop_if(|last| last.is("reason") && last.string().is_some());

    for lint in lints {
        if lint.args != MetaArgs::None {
            return Err(errors::malformed_lint_level(meta));
        }
        if let [tool, _, ..] = lint.path[..]
            && !TOOLS.iter().chain(&LINTING_TOOLS).any(|known| tool.name == *known)
        {
            return Err(errors::unknown_lint_tool(tool, TOOLS));
        }
    }
    Ok(())
}

fn limit(meta: &Meta) -> Checked {
    if text(meta)?.as_str().parse::<u64>().is_err() {
        return Err(errors::malformed_limit(meta.span));
    }
    Ok(())
}

fn debugger_visualizer(cx: &Cx, meta: &Meta) -> Checked {
    settings(meta, &["gdb_script_file", "natvis_file"])?;
    let relative = text(&only_entry(meta)?)?;
    let file = file_beside(meta.span, relative);
    match cx.file_bytes(file) {
        Ok(_) => Ok(()),
        Err(cause) => Err(unreadable(file, &cause, meta.span)),
    }
}

/// rustdoc reads the rest.
fn doc(meta: &Meta) -> Checked {
    const UNSTABLE: [&str; 4] = ["auto_cfg", "cfg", "masked", "notable_trait"];
    for entry in meta.list().unwrap_or_default() {
        if UNSTABLE.iter().any(|name| entry.is(name)) {
            return Err(errors::unstable_doc(entry.name(), entry.span));
        }
    }
    Ok(())
}

fn export_name(meta: &Meta) -> Checked {
    let symbol = text(meta)?.as_str();
    if symbol.starts_with("llvm.") {
        return Err(errors::symbol_of_llvm(meta.span));
    }
    if symbol.contains('\0') {
        return Err(errors::nul_in_symbol(meta.span));
    }
    Ok(())
}

fn link_name(meta: &Meta) -> Checked {
    if text(meta)?.as_str().starts_with("llvm.") {
        return Err(errors::link_to_intrinsic(meta.span));
    }
    Ok(())
}

fn link_section(meta: &Meta) -> Checked {
    if text(meta)?.as_str().contains('\0') {
        return Err(errors::nul_in_section(meta.span));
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
            return Err(errors::foreign_link_kind(chosen, kind.span));
        }
        is_static = chosen == "static";
    }
    if let Some(modifiers) = entry("modifiers") {
        link_modifiers(modifiers, is_static)?;
    }
    match entry("name") {
        Some(name) if text(name)? == "" => Err(errors::empty_library_name(name.span)),
        None if entry("wasm_import_module").is_none() => {
            Err(errors::missing_library_name(meta.span))
        }
        _ => Ok(()),
    }
}

fn link_modifiers(meta: &Meta, is_static: bool) -> Checked {
    for modifier in text(meta)?.as_str().split(',') {
        match modifier.strip_prefix(['+', '-']) {
            Some("verbatim") => {}
            Some("bundle" | "whole-archive") if is_static => {}
            Some("bundle" | "whole-archive") => {
                return Err(errors::modifier_needs_static(modifier, meta.span));
            }
            _ => return Err(errors::unknown_modifier(modifier, meta.span)),
        }
    }
    Ok(())
}

fn macro_export(meta: &Meta) -> Checked {
    list(meta)?;
    one_of(meta, &["local_inner_macros"])
        .map_err(|error| errors::invalid_export_arguments(error, meta.span))
}

fn macro_use(meta: &Meta, target: Target) -> Checked {
    if target == Target::Module {
        return Err(errors::macro_use_list_on_module(meta.span));
    }
    list(meta)?.iter().try_for_each(word)
}

/// The names themselves are checked in lowering.
fn target_feature(meta: &Meta) -> Checked {
    let enables = |entry: &Meta| entry.is("enable") && entry.string().is_some();
    if meta.list().is_some_and(|entries| entries.iter().all(enables)) {
        Ok(())
    } else {
        Err(errors::malformed_features(meta.span))
    }
}
