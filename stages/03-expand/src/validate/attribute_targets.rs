//! Checks that each built-in attribute is on something that it can describe.
//!
//! Most misplaced attributes are ignored. Rust refuses only a few, and even those it once let pass
//! on fields, arms and macros, where it therefore still does.

use base::{CrateType, Diagnostic};
use query::InputQueries;
use syntax::ast::{self, Attribute, Item, ItemKind, Meta};

use self::Target::*;
use super::Validator;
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
            _ => OtherItem,
        }
    }

    pub fn admits(self, meta: &Meta) -> Result<(), Diagnostic> {
        let name = meta.name();
        let is_function = matches!(self, Function | Method | Signature);
        let is_data = matches!(self, Struct | Enum | Union);
        let is_let_pass = matches!(self, Field | Arm | MacroDefinition);
        let only_for = |fits: bool, what: &str| {
            if fits {
                return Ok(());
            }
            Err(Diagnostic::error(meta.span, format!("`#[{name}]` is only for {what}")))
        };
        let coded = |code: &str, error| Diagnostic::with_code(error, code);

        match name.as_str() {
            "allow" | "deny" | "expect" | "forbid" | "warn" => Ok(()),
            _ if self == Param => {
                Err(Diagnostic::error(meta.span, "a parameter can have only `cfg` and lint levels"))
            }
            "export_name" | "inline" | "non_exhaustive" | "repr" | "test" | "track_caller"
                if self == MacroCall =>
            {
                Ok(())
            }
            "automatically_derived" | "macro_export" | "path" => only_for(self != Crate, "items"),
            "collapse_debuginfo" => only_for(self == MacroDefinition, "macros"),
            "debugger_visualizer" => only_for(matches!(self, Crate | Module), "modules"),
            "default" => only_for(self == Variant, "variants"),
            "derive" if !is_data => {
                let message = "only a struct, an enum or a union can derive";
                Err(Diagnostic::coded("E0774", meta.span, message))
            }
            "deprecated" if matches!(self, GenericParam | FieldUse) => {
                Err(useless_deprecated(meta))
            }
            "export_name" => {
                let has_symbol = matches!(self, Function | Method | Static);
                only_for(has_symbol || is_let_pass, "functions and statics")
            }
            "inline" => {
                let is_let_pass = matches!(self, Field | Arm | AssociatedConst);
                only_for(is_function || self == Closure || is_let_pass, "functions")
            }
            "no_mangle" => only_for(self != Closure, "functions that have a name"),
            "non_exhaustive" => {
                let can_grow = matches!(self, Struct | Enum | Variant);
                only_for(can_grow || is_let_pass, "structs, enums and variants")
            }
            "repr" if meta.list().is_some_and(|hints| hints.is_empty()) => Ok(()),
            "repr" => {
                only_for(is_data, "structs, enums and unions").map_err(|it| coded("E0517", it))
            }
            "test" => only_for(self == Function, "functions that are not in an impl or a trait"),
            "track_caller" if self == Closure => {
                only_for(false, "named functions in stable Rust").map_err(|it| coded("E0658", it))
            }
            "track_caller" => only_for(is_function || is_let_pass, "functions"),
            _ => Ok(()),
        }
    }
}

fn useless_deprecated(meta: &Meta) -> Diagnostic {
    Diagnostic::lint(
        "useless_deprecated",
        meta.span,
        "nothing can use this, so none would be warned",
    )
}

impl Validator<'_> {
    pub(super) fn check_unmangled_name(&self, item: &Item) {
        if let Some(meta) = Attribute::find(&item.attributes, "no_mangle")
            && !item.name.name.as_str().is_ascii()
        {
            self.coded("E0754", meta.span, "a name must be ASCII to be a symbol as it is");
        }
    }

    pub(super) fn check_main(&self, krate: &ast::Crate) {
        let is_main =
            |item: &&Item| item.name.name == "main" && matches!(item.kind, ItemKind::Fn(_));
        if self.cx.options().crate_type == CrateType::Executable
            && let Some(main) = krate.items.iter().find(is_main)
            && let Some(meta) = Attribute::find(&main.attributes, "track_caller")
        {
            self.error(meta.span, "no Rust code calls `main`, so it has no caller to track");
        }
    }
}
