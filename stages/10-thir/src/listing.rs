//! Shows THIR as a tree, one node and its type to a line.

use base::{Listing, Printer};
use hir::{BindingMode, HirLookups};
use query::Cx;
use types::thir::*;
use types::*;

pub fn listing(cx: &Cx, thir: &Thir) -> Listing {
    let mut out = Printer::default();
    for (&def, body) in &thir.bodies {
        let title = generic_path(cx, def);
        out.noisy(cx.noise_at(body.origin.node), |out| {
            out.at(body.origin, |out| out.heading(title).newline());
            out.indented(|out| {
                for param in &body.params {
                    pattern_line(cx, out, "Parameter ", param);
                }
                expr(cx, out, &body.value);
            });
        });
    }
    out.finish()
}

fn expr(cx: &Cx, out: &mut Printer, node: &Expr) {
    let noise = cx.noise_at(node.origin.node);
    let print = |out: &mut Printer| {
        let (kind, detail) = describe(cx, node);
        out.keyword(kind);
        if !detail.is_empty() {
            out.plain(" ").name(detail);
        }
        out.plain(": ").ty(node.ty).newline();
    };
    out.at(node.origin, |out| out.noisy(noise, print));
    // The user's own code inside a macro is not indented for nodes that are hidden.
    match noise {
        Some(_) => base::with_stack(|| children(cx, out, node)),
        None => out.indented(|out| children(cx, out, node)),
    }
}

fn children(cx: &Cx, out: &mut Printer, node: &Expr) {
    if let ExprKind::Block(statements, tail) = &node.kind {
        for inner in statements {
            statement(cx, out, inner);
        }
        if let Some(tail) = tail {
            expr(cx, out, tail);
        }
    } else if let ExprKind::Match(scrutinee, arms) = &node.kind {
        expr(cx, out, scrutinee);
        for arm in arms {
            under_pattern(cx, out, "Arm ", &arm.pat, [arm.guard.as_ref(), Some(&arm.body)]);
        }
    } else {
        for child in node.children() {
            expr(cx, out, child);
        }
    }
}

fn statement(cx: &Cx, out: &mut Printer, statement: &Stmt) {
    match statement {
        Stmt::Expr(inner) => expr(cx, out, inner),
        Stmt::Let(local) => {
            let parts = [local.init.as_ref(), local.otherwise.as_ref()];
            under_pattern(cx, out, "Let ", &local.pat, parts);
        }
    }
}

/// A line for a pattern, with the expressions that go with it underneath.
fn under_pattern(cx: &Cx, out: &mut Printer, title: &str, pat: &Pat, parts: [Option<&Expr>; 2]) {
    pattern_line(cx, out, title, pat);
    out.indented(|out| {
        for part in parts.into_iter().flatten() {
            expr(cx, out, part);
        }
    });
}

/// The name of a node's kind, and what more there is to say of it.
fn describe(cx: &Cx, node: &Expr) -> (&'static str, String) {
    let plain = |kind| (kind, String::new());
    let sign = |mutability| if mutability == Mutability::Mut { "mut" } else { "" }.to_owned();
    match node.kind {
        ExprKind::Variable(_, name) => ("Variable", name.to_string()),
        ExprKind::Static(def) => ("Static", def.name().to_string()),
        ExprKind::Field(_, index) => ("Field", index.to_string()),
        ExprKind::Scalar(bits) => ("Literal", scalar_literal(node.ty, bits)),
        ExprKind::Bytes(memory) => ("Literal", memory.literal(node.ty)),
        ExprKind::ConstParam(constant) => ("ConstParam", constant.to_string()),
        ExprKind::Const(id) => ("Const", item_path(cx, id.def, id.args)),
        ExprKind::Borrow { mutability, .. } => ("Borrow", sign(mutability)),
        ExprKind::RawBorrow(mutability, _) => ("RawBorrow", sign(mutability)),
        ExprKind::Adt { variant, .. } => ("Adt", variant_name(cx, node.ty, variant)),
        ExprKind::Unary(op, _) => ("Unary", format!("{op:?}")),
        ExprKind::Binary(op, ..) => ("Binary", format!("{op:?}")),
        ExprKind::AssignOp(op, ..) => ("AssignOp", format!("{op:?}")),
        ExprKind::Coerce(coercion, _) => ("Coerce", format!("{coercion:?}")),
        ExprKind::Let(ref pat, _) => ("Let", pattern(cx, pat)),
        ExprKind::Index(..) => plain("Index"),
        ExprKind::Deref(_) => plain("Deref"),
        ExprKind::Function => plain("Function"),
        ExprKind::Tuple(_) => plain("Tuple"),
        ExprKind::Array(_) => plain("Array"),
        ExprKind::Repeat(..) => plain("Repeat"),
        ExprKind::Closure(..) => plain("Closure"),
        ExprKind::TaskContext => plain("TaskContext"),
        ExprKind::Yield => plain("Yield"),
        ExprKind::Cast(_) => plain("Cast"),
        ExprKind::Call(..) => plain("Call"),
        ExprKind::Assign(..) => plain("Assign"),
        ExprKind::NeverToAny(_) => plain("NeverToAny"),
        ExprKind::Scope(_) => plain("Scope"),
        ExprKind::Block(..) => plain("Block"),
        ExprKind::If { .. } => plain("If"),
        ExprKind::Match(..) => plain("Match"),
        ExprKind::Loop(_) => plain("Loop"),
        ExprKind::Break(..) => plain("Break"),
        ExprKind::Continue(_) => plain("Continue"),
        ExprKind::Return(_) => plain("Return"),
    }
}

fn variant_name(cx: &Cx, ty: Ty, variant: u32) -> String {
    let TyKind::Adt(def, _) = ty.kind() else { return String::new() };
    cx.adt_def(def).variants[variant as usize].def.name().to_string()
}

fn pattern_line(cx: &Cx, out: &mut Printer, title: &str, pat: &Pat) {
    let print = |out: &mut Printer| {
        out.keyword(title).name(pattern(cx, pat)).plain(": ").ty(pat.ty).newline();
    };
    out.at(pat.id, |out| out.noisy(cx.noise_at(pat.id), print));
}

/// A pattern as Rust source.
pub(crate) fn pattern(cx: &Cx, pat: &Pat) -> String {
    let all = |pats: &[Pat]| pats.iter().map(|pat| pattern(cx, pat)).collect::<Vec<_>>();
    let bound =
        |bits: Option<u128>| bits.map_or(String::new(), |bits| scalar_literal(pat.ty, bits));
    match &pat.kind {
        PatKind::Wild => "_".to_owned(),
        PatKind::Binding(binding, None) => binding_pattern(binding),
        PatKind::Binding(binding, Some(inner)) => {
            format!("{} @ {}", binding_pattern(binding), pattern(cx, inner))
        }
        PatKind::Fields { variant, fields } => {
            fields_pattern(cx, pat.ty, variant.unwrap_or(0), fields)
        }
        // A string literal has its `&` built in.
        PatKind::Deref(inner) if matches!(inner.kind, PatKind::Text(_)) => pattern(cx, inner),
        PatKind::Deref(inner) => {
            let is_mutable = matches!(pat.ty.kind(), TyKind::Ref(_, Mutability::Mut, _));
            format!("&{}{}", if is_mutable { "mut " } else { "" }, pattern(cx, inner))
        }
        PatKind::Scalar(bits) => scalar_literal(pat.ty, *bits),
        PatKind::Range { start, end, inclusive } => {
            format!("{}{}{}", bound(*start), if *inclusive { "..=" } else { ".." }, bound(*end))
        }
        PatKind::Text(memory) => memory.literal(pat.ty),
        PatKind::Slice { before, rest, after } => {
            let rest = rest.as_deref().map(|rest| {
                if rest.kind == PatKind::Wild {
                    "..".to_owned()
                } else {
                    format!("{} @ ..", pattern(cx, rest))
                }
            });
            format!("[{}]", [all(before), Vec::from_iter(rest), all(after)].concat().join(", "))
        }
        PatKind::Or(alternatives) => all(alternatives).join(" | "),
    }
}

fn binding_pattern(binding: &Binding) -> String {
    let mode = match binding.mode {
        BindingMode::Value(Mutability::Not) => "",
        BindingMode::Value(Mutability::Mut) => "mut ",
        BindingMode::Ref(Mutability::Not) => "ref ",
        BindingMode::Ref(Mutability::Mut) => "ref mut ",
    };
    format!("{mode}{}", binding.name)
}

fn fields_pattern(cx: &Cx, ty: Ty, variant: u32, fields: &[(u32, Pat)]) -> String {
    if let TyKind::Tuple(elements) = ty.kind() {
        let comma = if elements.len() == 1 { "," } else { "" };
        return format!("({}{comma})", by_position(cx, elements.len(), fields));
    }
    let TyKind::Adt(def, _) = ty.kind() else { base::bug!("`{ty}` has no fields to match") };
    let variant = &cx.adt_def(def).variants[variant as usize];
    let name = variant.def.name();
    match variant.shape {
        VariantShape::Unit => name.to_string(),
        VariantShape::Tuple => format!("{name}({})", by_position(cx, variant.fields.len(), fields)),
        VariantShape::Named => format!("{name} {{ {} }}", by_name(cx, variant, fields)),
    }
}

/// Each of `count` fields, with a `_` for those that are left out.
fn by_position(cx: &Cx, count: usize, fields: &[(u32, Pat)]) -> String {
    let mut parts = vec!["_".to_owned(); count];
    for (index, pat) in fields {
        parts[*index as usize] = pattern(cx, pat);
    }
    parts.join(", ")
}

/// The fields that have more than a `_`, with a `..` for the others.
fn by_name(cx: &Cx, variant: &VariantDef, fields: &[(u32, Pat)]) -> String {
    let mut parts = Vec::new();
    for (index, pat) in fields.iter().filter(|(_, pat)| pat.kind != PatKind::Wild) {
        parts.push(format!("{}: {}", variant.fields[*index as usize].name, pattern(cx, pat)));
    }
    if parts.len() < variant.fields.len() {
        parts.push("..".to_owned());
    }
    parts.join(", ")
}
