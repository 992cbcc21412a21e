//! Mends a name that means nothing where it stands, but would with something beside it.
//!
//! ```text
//! count           =>      self.count
//! total = 1;      =>      let total = 1;
//! len(list)       =>      list.len()
//! list::len()     =>      list.len()
//! double          =>      f64
//! ```

use base::{Edit, Suggestion, Symbol};
use hir::Namespace;
use syntax::ast::{self, ExprKind, Ident, Item, ItemKind};

use crate::errors::help;
use crate::late::{Expected, Late};

/// What other languages call a type, and what Rust does.
#[rustfmt::skip]
const TYPES: &[(&str, &str)] = &[
    ("int", "i32"), ("Int", "i32"), ("Integer", "i32"), ("integer", "i32"), ("uint", "u32"),
    ("long", "i64"), ("short", "i16"), ("byte", "u8"), ("size_t", "usize"), ("number", "f64"),
    ("int32", "i32"), ("int64", "i64"), ("float32", "f32"), ("float64", "f64"),
    ("float", "f64"), ("Float", "f64"), ("double", "f64"), ("Double", "f64"),
    ("boolean", "bool"), ("Boolean", "bool"), ("Bool", "bool"), ("Char", "char"), ("void", "()"),
    ("string", "String"), ("vec", "Vec"), ("List", "Vec"), ("ArrayList", "Vec"), ("Vector", "Vec"), ("vector", "Vec"),
];

/// The same for values.
#[rustfmt::skip]
const VALUES: &[(&str, &str)] = &[
    ("True", "true"), ("False", "false"), ("TRUE", "true"), ("FALSE", "false"),
    ("null", "None"), ("NULL", "None"), ("nil", "None"), ("nullptr", "None"),
    ("printf", "print!"), ("puts", "println!"),
];

/// What other languages have as functions, and Rust as methods.
const METHODS: &[&str] = &[
    "len",
    "abs",
    "sqrt",
    "pow",
    "min",
    "max",
    "round",
    "floor",
    "ceil",
    "sin",
    "cos",
    "to_string",
];

impl Late<'_, '_> {
    /// Nothing is called `name`, which is the first segment of `path`.
    pub(in crate::late) fn mend_missing_name(
        &self,
        path: &ast::Path,
        name: Ident,
        expected: Expected,
    ) -> Option<Suggestion> {
        if path.segments.len() > 1 {
            let separator = name.span.last_byte().part(1, "::".len());
            let of_variable =
                self.variables_spelled(name).next().map(|_| Edit::replace(separator, "."));
            return of_variable.map(help::use_dot).or_else(|| translate_type(name));
        }
        match expected {
            Expected::Type => translate_type(name)
                .or_else(|| self.reach_member(name))
                .or_else(|| self.declare_type_parameter(name)),
            Expected::Value => translate(name, VALUES)
                .or_else(|| self.print_with_macro(name))
                .or_else(|| self.reach_member(name))
                .or_else(|| self.declare_variable(name))
                .or_else(|| self.call_as_method(path, name))
                .or_else(|| self.mark_as_label(name))
                .or_else(|| self.other_letter(name)),
            Expected::Trait | Expected::Struct | Expected::TuplePattern | Expected::UnitPattern => {
                None
            }
        }
    }

    /// `console.log("hello")`
    fn print_with_macro(&self, name: Ident) -> Option<Suggestion> {
        let (_, after) = self.text_around(name.span);
        let callee = format!("{name}{}", after.split('(').next()?);
        let is_it = ["System.out.println", "console.log", "fmt.Println", "Console.WriteLine"]
            .contains(&callee.as_str());
        is_it.then(|| Suggestion::other_name(name.span.part(0, callee.len()), "println!"))
    }

    /// A field, a method or a constant of the type whose impl this is.
    fn reach_member(&self, name: Ident) -> Option<Suggestion> {
        let receiver = Ident { name: Symbol::new("self"), ..name };
        let has_self = self.variables_spelled(receiver).next().is_some();
        if has_self && name.name == "this" {
            return Some(Suggestion::other_name(name.span, "self"));
        }

        // In `"{count}"` only a name can stand, and in `Point { count }` it is the field's name too.
        let (before, after) = self.text_around(name.span);
        let is_in_string = before.ends_with('{') && after.starts_with(['}', ':']);
        let label =
            if self.shorthands.contains(&name.span) { format!("{name}: ") } else { String::new() };
        let through = |way: &str| (!is_in_string).then(|| Edit::before(name.span, label + way));

        let container = self.container()?;
        if has_self && !after.starts_with('(') && self.has_field(container, name) {
            return Some(help::reach_through_self("field", through("self.")));
        }
        let member = self.members_beside(container).find(|member| member.name.name == name.name)?;
        if matches!(&member.kind, ItemKind::Fn(function) if function.has_self()) {
            has_self.then(|| help::reach_through_self("method", through("self.")))
        } else {
            Some(help::reach_through_type(through("Self::")))
        }
    }

    fn has_field(&self, container: &Item, name: Ident) -> bool {
        let ItemKind::Impl(block) = &container.kind else { return false };
        let declaration = self.type_of_impl(block).and_then(|def| self.written_item(def));
        let Some(Item { kind: ItemKind::Struct(_, fields), .. }) = declaration else {
            return false;
        };
        fields.fields.iter().any(|field| field.name.is_some_and(|field| field.name == name.name))
    }

    /// The members of a trait, or those of an impl and of the root's earlier impls for its type.
    fn members_beside<'i>(&'i self, container: &'i Item) -> impl Iterator<Item = &'i Item> {
        let mut lists = Vec::new();
        if let ItemKind::Trait(declaration) = &container.kind {
            lists.push(&declaration.items);
        } else if let ItemKind::Impl(own) = &container.kind {
            lists.push(&own.items);
            for item in &self.krate.items {
                if let ItemKind::Impl(other) = &item.kind
                    && self.type_of_impl(other).is_some_and(|ty| self.type_of_impl(own) == Some(ty))
                {
                    lists.push(&other.items);
                }
            }
        }
        lists.into_iter().flatten()
    }

    /// `total = 1;` or `if Some(n) = maybe {}`
    fn declare_variable(&self, name: Ident) -> Option<Suggestion> {
        let assignment = self.find_expr(|expr| {
            matches!(&expr.kind, ExprKind::Assign { op: None, left, .. } if left.span.contains(name.span))
        })?;
        let ExprKind::Assign { left, .. } = &assignment.kind else { return None };
        let (before, _) = self.text_around(left.span);
        let before = before.trim_end();

        let is_declaration = match left.kind {
            ExprKind::Path(_) | ExprKind::Tuple(_) => {
                before.ends_with([';', '{', '}'])
                    || before.lines().next_back().is_some_and(|line| line.contains("//"))
            }
            ExprKind::Call(..) | ExprKind::Struct { .. } => {
                before.ends_with("if") || before.ends_with("while")
            }
            _ => false,
        };
        is_declaration.then(|| help::declare_variable(Edit::before(left.span, "let ")))
    }

    /// `len(list)`, or `area(shape)` where some impl has a method `area`.
    fn call_as_method(&self, path: &ast::Path, name: Ident) -> Option<Suggestion> {
        let is_it = |member: &Item| {
            member.name.name == name.name
                && matches!(&member.kind, ItemKind::Fn(it) if it.has_self())
        };
        let has_it = |item: &Item| matches!(&item.kind, ItemKind::Impl(block) if block.items.iter().any(is_it));
        if !METHODS.contains(&name.name.as_str()) && !self.krate.items.iter().any(has_it) {
            return None;
        }

        let (call, [first, others @ ..]) = self.call_of(path)? else { return None };
        let receiver = if let ExprKind::Borrow(_, place) = &first.kind { place } else { first };
        let start = format!("{}.{name}(", self.as_operand(receiver));
        let rest = others.first().map_or(call.last_byte(), |second| second.span);
        Some(help::call_as_method(Edit::prefix(call, rest, start)))
    }

    /// Any letter is one slip away from any other, so the latest variable of one letter is taken.
    fn other_letter(&self, name: Ident) -> Option<Suggestion> {
        let is_letter = |name: &Symbol| name.as_str().len() == 1;
        let latest = self.rib_names(Namespace::Value).into_iter().rfind(is_letter)?;
        is_letter(&name.name).then(|| Suggestion::other_name(name.span, latest.as_str()))
    }

    /// `break outer`
    fn mark_as_label(&self, name: Ident) -> Option<Suggestion> {
        let label = format!("'{name}");
        self.label_names()
            .contains(&label.as_str())
            .then(|| Suggestion::other_name(name.span, &label))
    }
}

fn translate(name: Ident, table: &[(&str, &str)]) -> Option<Suggestion> {
    let &(_, ours) = table.iter().find(|&&(theirs, _)| name.name == theirs)?;
    Some(Suggestion::other_name(name.span, ours))
}

pub(super) fn translate_type(name: Ident) -> Option<Suggestion> {
    translate(name, TYPES)
}
