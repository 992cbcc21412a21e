//! Checks that each built-in attribute is on something that it can describe.
//!
//! Most misplaced attributes are ignored. Rust refuses only a few, and even those it once let pass
//! on fields, arms and macros, where it therefore still does.

use base::{CrateType, Diagnostic};
use query::InputQueries;
use syntax::ast::{self, Attribute, Item, ItemKind, Meta};

use self::Target::*;
use super::Validator;
use crate::errors::attributes as errors;
use crate::placement::Container;

/// What an attribute is on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Target {
    Crate,
    Module,
    /// One that is in a module or a block.
    Function,
    Method,
    /// A function with no body, in a trait or an extern block.
    Signature,
    Static,
    AssociatedConst,
    Struct,
    Enum,
    Union,
    MacroDefinition,
    MacroCall,
    OtherItem,
    Variant,
    Field,
    /// A field of a struct literal or of a pattern.
    FieldUse,
    Param,
    GenericParam,
    Arm,
    Closure,
    /// A `let`, or any expression but a closure.
    Statement,
}

impl Target {
    pub fn of_item(item: &Item, container: Container) -> Target {
        match &item.kind {
            ItemKind::Fn(function) if function.body.is_none() => Signature,
            ItemKind::Fn(_) if container.is_associated() => Method,
            ItemKind::Fn(_) => Function,
            ItemKind::Static { .. } if container != Container::ExternBlock => Static,
            ItemKind::Const { .. } if container.is_associated() => AssociatedConst,
            ItemKind::Struct(..) => Struct,
            ItemKind::Enum(..) => Enum,
            ItemKind::Union(..) => Union,
            ItemKind::Module { .. } => Module,
            ItemKind::MacroRules(_) => MacroDefinition,
            ItemKind::Trait(_)
            | ItemKind::Impl(_)
            | ItemKind::TypeAlias { .. }
            | ItemKind::Const { .. }
            | ItemKind::Static { .. }
            | ItemKind::Use(_)
            | ItemKind::ExternCrate { .. }
            | ItemKind::ExternBlock { .. }
            | ItemKind::MacroCall(_)
            | ItemKind::Refused(_) => OtherItem,
        }
    }

    pub fn admits(self, meta: &Meta) -> Result<(), Diagnostic> {
        let is_function = matches!(self, Function | Method | Signature);
        let is_data = matches!(self, Struct | Enum | Union);
        let is_let_pass = matches!(self, Field | Arm | MacroDefinition);
        let only_for =
            |fits: bool, what| if fits { Ok(()) } else { Err(errors::only_for(what, meta)) };

        match meta.name().as_str() {
            "allow" | "deny" | "expect" | "forbid" | "warn" => Ok(()),
            _ if self == Param => Err(errors::on_parameter(meta.span)),
            "export_name" | "inline" | "non_exhaustive" | "repr" | "test" | "track_caller"
                if self == MacroCall =>
            {
                Ok(())
            }
            "automatically_derived" | "macro_export" | "path" => only_for(self != Crate, "items"),
            "collapse_debuginfo" => only_for(self == MacroDefinition, "macros"),
            "debugger_visualizer" => only_for(matches!(self, Crate | Module), "modules"),
            "default" => only_for(self == Variant, "variants"),
            "derive" if !is_data => Err(errors::misplaced_derive(meta.span)),
            "deprecated" if matches!(self, GenericParam | FieldUse) => {
                Err(errors::useless_deprecated(meta.span))
            }
            "export_name" => {
                let has_symbol = matches!(self, Function | Method | Static);
                only_for(has_symbol || is_let_pass, "functions and statics")
            }
            "global_allocator" => only_for(self == Static, "statics"),
            "inline" => {
                let is_let_pass = matches!(self, Field | Arm | AssociatedConst);
                only_for(is_function || self == Closure || is_let_pass, "functions")
            }
            "naked" => only_for(matches!(self, Function | Method), "functions that have a body"),
            "no_mangle" => only_for(self != Closure, "functions that have a name"),
            "non_exhaustive" => {
                let can_grow = matches!(self, Struct | Enum | Variant);
                only_for(can_grow || is_let_pass, "structs, enums and variants")
            }
            "panic_handler" if self != Function => Err(errors::misplaced_panic_handler(meta.span)),
            "repr" if meta.list().is_some_and(|hints| hints.is_empty()) => Ok(()),
            "repr" if !is_data => Err(errors::misplaced_repr(meta)),
            "target_feature" => only_for(
                matches!(self, Function | Method) || is_let_pass,
                "functions that have a body",
            ),
            "test" => only_for(self == Function, "functions that are not in an impl or a trait"),
            "used" => only_for(self == Static, "statics"),
            "track_caller" if self == Closure => Err(errors::track_caller_on_closure(meta)),
            "track_caller" => only_for(is_function || is_let_pass, "functions"),
            _ => Ok(()),
        }
    }
}

impl Validator<'_> {
    pub(super) fn check_unmangled_name(&self, item: &Item) {
        if let Some(meta) = Attribute::find(&item.attributes, "no_mangle")
            && !item.name.name.as_str().is_ascii()
        {
            self.report(errors::non_ascii_symbol(meta.span));
        }
    }

    pub(super) fn check_main(&self, krate: &ast::Crate) {
        let is_main =
            |item: &&Item| item.name.name == "main" && matches!(item.kind, ItemKind::Fn(_));
        if self.cx.options().crate_type == CrateType::Executable
            && let Some(main) = krate.items.iter().find(is_main)
            && let Some(meta) = Attribute::find(&main.attributes, "track_caller")
        {
            self.report(errors::track_caller_on_main(meta.span));
        }
    }
}
