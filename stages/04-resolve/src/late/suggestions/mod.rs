//! Mends a path that names the wrong kind of thing, or nothing. It runs only once there is an error.
//!
//! ```text
//! println("hello")        =>      println!("hello")
//! String.new()            =>      String::new()
//! Point(1, 2)             =>      Point { x: 1, y: 2 }
//! ```

mod declarations;
mod missing_names;
mod search;

use base::{DefId, Edit, Suggestion};
use hir::editing::text_at;
use hir::{Binding, DefKind, Res, VariantShape};
use syntax::ast::{self, ExprKind, ItemKind};

use self::missing_names::translate_type;
use super::{Expected, Late};
use crate::errors::help;

impl Late<'_, '_> {
    /// `path` names `found`, which is not the kind of thing that is needed.
    pub(super) fn mend_wrong_kind(
        &self,
        path: &ast::Path,
        found: Binding,
        expected: Expected,
    ) -> Option<Suggestion> {
        let (_, after) = self.text_around(path.span);
        match (found.res, expected) {
            (Res::Def(DefKind::Macro, _), Expected::Type) => {
                translate_type(path.segments.last()?.ident)
            }
            (Res::Def(DefKind::Macro, _), _) => {
                let edit = after.starts_with(['(', '[']).then(|| Edit::after(path.span, "!"));
                if fits_macro(path.segments.last()?.ident.name.as_str(), &after) {
                    return Some(help::surely_call_macro(path, edit));
                }
                Some(help::call_macro(path, edit))
            }
            (_, Expected::UnitPattern) if found.shape == Some(VariantShape::Tuple) => {
                Some(help::match_fields(Edit::after(path.span, "(..)")))
            }
            (_, Expected::TuplePattern) if found.shape == Some(VariantShape::Unit) => {
                let fields = path.span.last_byte().part(1, after.find(')')? + 1);
                Some(help::match_no_fields(Edit::remove(fields)))
            }
            (_, Expected::Type | Expected::Struct)
                if path.as_ident().is_some_and(|it| it.name == "self") =>
            {
                self.container().map(|_| Suggestion::other_name(path.span, "Self"))
            }
            (Res::Def(DefKind::Variant, _), Expected::Type) => {
                let [.., of_enum, _] = &path.segments[..] else { return None };
                Some(help::name_the_enum(Edit::suffix(path.span, of_enum.ident.span, "")))
            }
            (Res::Primitive(_), Expected::Value) if after.starts_with('(') => self.cast(path),
            // In a condition, the parser has taken its fields for a block.
            (Res::Def(DefKind::Struct, _), Expected::Value)
                if after.trim_start().starts_with('{') =>
            {
                None
            }
            (Res::Def(DefKind::Struct, def), Expected::Value) if !after.starts_with('.') => {
                self.build_struct(path, def).or_else(|| call_constructor(path, &after))
            }
            (Res::Def(DefKind::Enum, def), Expected::Value) if !after.starts_with('.') => {
                let ItemKind::Enum(_, variants) = &self.written_item(def)?.kind else {
                    return None;
                };
                Some(help::choose_variant(Edit::after(
                    path.span,
                    format!("::{}", variants.first()?.name),
                )))
            }
            (_, Expected::Value) => use_path_separator(path, found, &after),
            _ => None,
        }
    }

    /// `f64(count)`
    fn cast(&self, ty: &ast::Path) -> Option<Suggestion> {
        let (call, [value]) = self.call_of(ty)? else { return None };
        let value = self.as_operand(value);
        if ty.to_string() == "str" {
            return Some(help::call_as_method(Edit::replace(call, format!("{value}.to_string()"))));
        }
        Some(help::cast(Edit::replace(call, format!("({value} as {ty})"))))
    }

    /// The text of `expr`, in parentheses unless a `.` could follow it.
    fn as_operand(&self, expr: &ast::Expr) -> String {
        use ExprKind::{Call, Field, Index, Literal, MethodCall, Path};
        let text = text_at(self.resolver.cx, expr.span);
        let is_whole = matches!(
            expr.kind,
            Path(_) | Literal(_) | Field(..) | Index(..) | Call(..) | MethodCall { .. }
        );
        if is_whole { text } else { format!("({text})") }
    }

    /// `Point(1, 2)` or `Point`, for a struct that has named fields.
    fn build_struct(&self, path: &ast::Path, def: DefId) -> Option<Suggestion> {
        let ItemKind::Struct(_, declared) = &self.written_item(def)?.kind else { return None };
        if declared.shape != ast::Shape::Named {
            // Its constructor is hidden by its private fields.
            let private = declared.fields.iter().filter(|field| field.visibility.span().is_none());
            return Some(help::publish_fields(private.map(|it| Edit::before(it.ty.span, "pub "))));
        }

        let (whole, args) = self.call_of(path).unwrap_or((path.span, &[]));
        let mut values = args.iter().map(|arg| text_at(self.resolver.cx, arg.span));
        let mut fields = Vec::new();
        for field in &declared.fields {
            fields.push(format!(
                "{}: {}",
                field.name?,
                values.next().unwrap_or("todo!()".to_owned())
            ));
        }
        let edit = Edit::suffix(whole, path.span, format!(" {{ {} }}", fields.join(", ")));
        Some(help::name_fields(edit))
    }
}

/// `Vec()` or `String("Ada")`
fn call_constructor(path: &ast::Path, after: &str) -> Option<Suggestion> {
    let takes_text = path.to_string() == "String" && !after.starts_with("()");
    let function = if takes_text { "::from" } else { "::new" };
    after.starts_with('(').then(|| help::call_constructor(Edit::after(path.span, function)))
}

/// `String.new()`. With no call, `Point.x` wants a value, and `Point::x` would be no better.
fn use_path_separator(path: &ast::Path, found: Binding, after: &str) -> Option<Suggestion> {
    let member = after.strip_prefix('.')?;
    let is_call = member.trim_start_matches(is_in_name).starts_with('(');
    let is_constant_or_variant = member.starts_with(char::is_uppercase);
    let is_module = matches!(found.res, Res::Def(DefKind::Module, _));
    let dot = path.span.last_byte().part(1, 1);
    (is_call || is_constant_or_variant || is_module)
        .then(|| help::use_path_separator(Edit::replace(dot, "::")))
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether the text `after` the name of a well-known macro starts with arguments that it takes.
fn fits_macro(name: &str, after: &str) -> bool {
    match name {
        "vec" => after.starts_with('['),
        "print" | "println" | "eprint" | "eprintln" | "format" | "panic" => {
            let string = after.strip_prefix("(\"").and_then(|rest| rest.split_once('"'));
            string.is_some_and(|(text, rest)| text.contains('{') || rest.starts_with(')'))
        }
        _ => false,
    }
}
