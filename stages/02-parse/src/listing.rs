//! Shows the AST as a tree: one node a line, with its children indented below it.

use base::{Class, Listing, Printer, Prints, Span};
use query::Cx;
use syntax::ast::*;
use syntax::token::TokenTree;
use syntax::visit::{self, Visitor};

pub fn listing(_cx: &Cx, krate: &Crate) -> Listing {
    let mut tree = TreePrinter::default();
    tree.visit_items(&krate.items);
    tree.out.finish()
}

#[derive(Default)]
struct TreePrinter {
    out: Printer,
}

/// What a node is called, and the word or two of its own that its children do not show.
type Label = (&'static str, String);

impl Prints for TreePrinter {
    fn printer(&mut self) -> &mut Printer {
        &mut self.out
    }
}

impl TreePrinter {
    fn node(&mut self, span: Span, (kind, detail): Label, children: impl FnOnce(&mut Self)) {
        let class = if kind.contains("Literal") { Class::Literal } else { Class::Name };
        self.out.at(span, |out| out.keyword(kind).plain(" ").text(class, detail).newline());
        self.indented(children);
    }

    fn attributes(&mut self, attributes: &[Attribute]) {
        for attribute in attributes {
            self.node(attribute.span, with("Attribute", attribute.meta.name()), |_| {});
        }
    }
}

impl<'ast> Visitor<'ast> for TreePrinter {
    fn visit_item(&mut self, item: &'ast Item) {
        self.node(item.span, item_label(item), |tree| {
            tree.attributes(&item.attributes);
            visit::walk_item(tree, item);
        });
    }

    fn visit_visibility(&mut self, visibility: &'ast Visibility) {
        match visibility {
            Visibility::Inherited => {}
            Visibility::Public(span) => self.node(*span, bare("Pub"), |_| {}),
            Visibility::Restricted(path) => self.node(path.span, with("Pub", path), |_| {}),
        }
    }

    fn visit_use_tree(&mut self, import: &'ast UseTree) {
        let prefix = &import.prefix;
        let label = match import.kind {
            UseTreeKind::Single { rename: Some(name) } => {
                with("Single", format!("{prefix} as {name}"))
            }
            UseTreeKind::Single { rename: None } => with("Single", prefix),
            UseTreeKind::Glob => with("Glob", prefix),
            UseTreeKind::Nested(_) => with("Nested", prefix),
        };
        self.node(import.span, label, |tree| visit::walk_use_tree(tree, import));
    }

    fn visit_param(&mut self, param: &'ast Param) {
        self.node(param.span, bare("Param"), |tree| visit::walk_param(tree, param));
    }

    fn visit_field_def(&mut self, field: &'ast FieldDef) {
        let label = field.name.map_or(bare("Field"), |name| with("Field", name));
        self.node(field.span, label, |tree| visit::walk_field_def(tree, field));
    }

    fn visit_variant(&mut self, variant: &'ast Variant) {
        let label = with("Variant", variant.name);
        self.node(variant.span, label, |tree| visit::walk_variant(tree, variant));
    }

    fn visit_generic_param(&mut self, param: &'ast GenericParam) {
        let label = with("GenericParam", param.name);
        self.node(param.span, label, |tree| visit::walk_generic_param(tree, param));
    }

    fn visit_where_predicate(&mut self, predicate: &'ast WherePredicate) {
        self.node(predicate.span, bare("Where"), |tree| {
            visit::walk_where_predicate(tree, predicate)
        });
    }

    fn visit_bound(&mut self, bound: &'ast Bound) {
        let label = match bound {
            Bound::Trait(TraitBound { is_maybe: true, path, .. }) => {
                with("Bound", format!("?{path}"))
            }
            Bound::Trait(bound) => with("Bound", &bound.path),
            Bound::Outlives(_) => bare("Outlives"),
            Bound::Use(..) => bare("Captures"),
        };
        self.node(bound.span(), label, |tree| visit::walk_bound(tree, bound));
    }

    fn visit_generic_arg(&mut self, arg: &'ast GenericArg) {
        let (GenericArg::Equals(name, _) | GenericArg::Bounded(name, _)) = arg else {
            visit::walk_generic_arg(self, arg);
            return;
        };
        let label = with("Associated", name.ident);
        self.node(name.ident.span, label, |tree| visit::walk_generic_arg(tree, arg));
    }

    fn visit_lifetime(&mut self, lifetime: &'ast Lifetime) {
        self.node(lifetime.ident.span, with("Lifetime", lifetime.ident), |_| {});
    }

    fn visit_label(&mut self, label: &'ast Lifetime) {
        self.node(label.ident.span, with("Label", label.ident), |_| {});
    }

    fn visit_ty(&mut self, ty: &'ast Ty) {
        self.node(ty.span, ty_label(&ty.kind), |tree| visit::walk_ty(tree, ty));
    }

    fn visit_pat(&mut self, pat: &'ast Pat) {
        self.node(pat.span, pat_label(&pat.kind), |tree| visit::walk_pat(tree, pat));
    }

    fn visit_expr(&mut self, expr: &'ast Expr) {
        match &expr.kind {
            ExprKind::Block { .. } | ExprKind::MacroCall(_) => visit::walk_expr(self, expr),
            kind => self.node(expr.span, expr_label(kind), |tree| visit::walk_expr(tree, expr)),
        }
    }

    fn visit_arm(&mut self, arm: &'ast Arm) {
        self.node(arm.span, bare("Arm"), |tree| visit::walk_arm(tree, arm));
    }

    fn visit_block(&mut self, block: &'ast Block) {
        let label = with("Block", if block.is_unsafe { "unsafe" } else { "" });
        self.node(block.span, label, |tree| visit::walk_block(tree, block));
    }

    fn visit_stmt(&mut self, stmt: &'ast Stmt) {
        let walk = |tree: &mut Self| visit::walk_stmt(tree, stmt);
        match stmt.kind {
            StmtKind::Let(_) => self.node(stmt.span, bare("Let"), walk),
            StmtKind::Semi(_) | StmtKind::MacroCall { has_semicolon: true, .. } => {
                self.node(stmt.span, bare("Semi"), walk)
            }
            StmtKind::Item(_) | StmtKind::Expr(_) | StmtKind::MacroCall { .. } => walk(self),
        }
    }

    fn visit_macro_call(&mut self, call: &'ast MacroCall) {
        let text = format!("{}!{}", call.path, TokenTree::Group(call.arguments.clone()));
        self.node(call.span, with("MacroCall", text), |_| {});
    }
}

fn bare(kind: &'static str) -> Label {
    (kind, String::new())
}

fn with(kind: &'static str, detail: impl ToString) -> Label {
    (kind, detail.to_string())
}

fn mutable(kind: &'static str, mutability: Mutability) -> Label {
    with(kind, if mutability == Mutability::Mut { "mut" } else { "" })
}

fn range(kind: &'static str, has_start: bool, inclusive: bool, has_end: bool) -> Label {
    let start = if has_start { "_" } else { "" };
    let dots = if inclusive { "..=" } else { ".." };
    let end = if has_end { "_" } else { "" };
    with(kind, format!("{start}{dots}{end}"))
}

fn with_fields(kind: &'static str, path: &Path, names: impl Iterator<Item = Ident>) -> Label {
    let names: Vec<&str> = names.map(|name| name.name.as_str()).collect();
    with(kind, format!("{path} {{ {} }}", names.join(", ")))
}

fn item_label(item: &Item) -> Label {
    match &item.kind {
        ItemKind::Impl(block) => {
            block.of_trait.as_ref().map_or(bare("Impl"), |path| with("Impl", path))
        }
        kind => with(item_kind(kind), item.name),
    }
}

fn item_kind(kind: &ItemKind) -> &'static str {
    match kind {
        ItemKind::Fn(_) => "Fn",
        ItemKind::Struct(..) => "Struct",
        ItemKind::Union(..) => "Union",
        ItemKind::Enum(..) => "Enum",
        ItemKind::Trait(_) => "Trait",
        ItemKind::Impl(_) => "Impl",
        ItemKind::TypeAlias { .. } => "TypeAlias",
        ItemKind::Const { .. } => "Const",
        ItemKind::Static { .. } => "Static",
        ItemKind::Module { .. } => "Module",
        ItemKind::Use(_) => "Use",
        ItemKind::ExternCrate { .. } => "ExternCrate",
        ItemKind::ExternBlock { .. } => "ExternBlock",
        ItemKind::MacroRules(_) => "MacroRules",
        ItemKind::MacroCall(_) => "MacroItem",
        ItemKind::Refused(_) => "Refused",
    }
}

fn ty_label(kind: &TyKind) -> Label {
    match kind {
        TyKind::Path(path) => with("PathType", path),
        TyKind::Reference(_, mutability, _) => mutable("ReferenceType", *mutability),
        TyKind::Pointer(mutability, _) => mutable("PointerType", *mutability),
        TyKind::Tuple(_) => bare("TupleType"),
        TyKind::Paren(_) => bare("ParenType"),
        TyKind::Slice(_) => bare("SliceType"),
        TyKind::Array(..) => bare("ArrayType"),
        TyKind::FnPointer(_) => bare("FnPointerType"),
        TyKind::Dyn(_) => bare("DynType"),
        TyKind::Impl(_) => bare("ImplType"),
        TyKind::Never => bare("NeverType"),
        TyKind::Infer => bare("InferredType"),
        TyKind::MacroCall(_) => bare("MacroType"),
        TyKind::Refused(_) => bare("Refused"),
        TyKind::Error => bare("Error"),
    }
}

fn pat_label(kind: &PatKind) -> Label {
    match kind {
        PatKind::Wildcard => bare("Wildcard"),
        PatKind::Rest => bare("Rest"),
        PatKind::Binding { mode, name, .. } => with("Binding", format!("{}{name}", mode.prefix())),
        PatKind::Literal(_) => bare("LiteralPat"),
        PatKind::Range { start, end, inclusive } => {
            range("RangePat", start.is_some(), *inclusive, end.is_some())
        }
        PatKind::Path(path) => with("PathPat", path),
        PatKind::TupleStruct(path, _) => with("TupleStructPat", path),
        PatKind::Struct { path, fields, .. } => {
            with_fields("StructPat", path, fields.iter().map(|field| field.name))
        }
        PatKind::Tuple(_) => bare("TuplePat"),
        PatKind::Slice(_) => bare("SlicePat"),
        PatKind::Reference(mutability, _) => mutable("ReferencePat", *mutability),
        PatKind::Or(_) => bare("OrPat"),
        PatKind::Paren(_) => bare("ParenPat"),
        PatKind::MacroCall(_) => bare("MacroPat"),
        PatKind::Refused(_) => bare("Refused"),
        PatKind::Error => bare("Error"),
    }
}

fn expr_label(kind: &ExprKind) -> Label {
    match kind {
        ExprKind::Literal(literal) => with("Literal", literal),
        ExprKind::Path(path) => with("Path", path),
        ExprKind::Paren(_) => bare("Paren"),
        ExprKind::Tuple(_) => bare("Tuple"),
        ExprKind::Array(_) => bare("Array"),
        ExprKind::Repeat(..) => bare("Repeat"),
        ExprKind::Struct { path, fields, .. } => {
            with_fields("Struct", path, fields.iter().map(|field| field.name))
        }
        ExprKind::Call(..) => bare("Call"),
        ExprKind::MethodCall { method, .. } => with("MethodCall", method.ident),
        ExprKind::Field(_, name) => with("Field", name),
        ExprKind::Index(..) => bare("Index"),
        ExprKind::Unary(op, _) => with("Unary", op.symbol()),
        ExprKind::Borrow(mutability, _) => mutable("Borrow", *mutability),
        ExprKind::RawBorrow(mutability, _) => mutable("RawBorrow", *mutability),
        ExprKind::Binary { op, .. } => with("Binary", op.symbol()),
        ExprKind::Assign { op, .. } => {
            with("Assign", format!("{}=", op.map_or("", BinaryOp::symbol)))
        }
        ExprKind::Cast(..) => bare("Cast"),
        ExprKind::Range { start, end, inclusive } => {
            range("Range", start.is_some(), *inclusive, end.is_some())
        }
        ExprKind::Try(_) => bare("Try"),
        ExprKind::Let(..) => bare("LetTest"),
        ExprKind::If { .. } => bare("If"),
        ExprKind::Match(..) => bare("Match"),
        ExprKind::Loop { .. } => bare("Loop"),
        ExprKind::While { .. } => bare("While"),
        ExprKind::For { .. } => bare("For"),
        ExprKind::Block { .. } => bare("Block"),
        ExprKind::ConstBlock(_) => bare("ConstBlock"),
        ExprKind::Closure(closure) => with("Closure", if closure.is_move { "move" } else { "" }),
        ExprKind::Break(..) => bare("Break"),
        ExprKind::Continue(_) => bare("Continue"),
        ExprKind::Return(_) => bare("Return"),
        ExprKind::Underscore => bare("Underscore"),
        ExprKind::Async { .. } => bare("Async"),
        ExprKind::Await(_) => bare("Await"),
        ExprKind::MacroCall(_) => bare("MacroCall"),
        ExprKind::Refused(_) => bare("Refused"),
        ExprKind::Error => bare("Error"),
    }
}
