//! The actions that can fail.
//!
//! In places the grammar takes more than Rust allows, because a looser rule has no conflict or
//! because a mistake is common enough to deserve its own message. The action then objects.

use base::{Diagnostic, Span};
use syntax::BadLiteral;
use syntax::ast::*;
use syntax::token::{Group, Token, TokenTree};

use super::{Builder, Purpose, UNASSIGNED, param, with_attributes};
use crate::errors::{parsed as errors, range_without_end};
use crate::terminal::{Located, Terminal};

impl Builder<'_> {
    /// Objects to something that did parse. A macro may match such a thing and never use it.
    pub(super) fn refuse(&self, error: Diagnostic) {
        if self.purpose == Purpose::Build {
            self.report(error);
        }
    }

    pub fn literal(&self, token: Token) -> ExprKind {
        match Literal::decode(token) {
            Ok(literal) => ExprKind::Literal(literal),
            Err(BadLiteral::Meaningless(message)) => {
                ExprKind::Refused(Box::new(errors::meaningless_literal(message, token.span)))
            }
            // The lexer has reported it.
            Err(BadLiteral::Misspelt(_) | BadLiteral::NoDigits) => ExprKind::Error,
        }
    }

    pub fn tuple_index(&self, index: Token) -> Ident {
        if !matches!(
            Literal::decode(index),
            Ok(Literal::Integer(_, None) | Literal::Float(_, None))
        ) {
            self.refuse(errors::suffixed_field_number(index.span));
        }
        Ident { name: index.text, span: index.span }
    }

    pub fn attribute(
        &self,
        inside: &Group,
        is_inner: bool,
        left: usize,
        right: usize,
    ) -> Attribute {
        let span = self.span(left, right);
        let meta = Meta::parse(&inside.trees).unwrap_or_else(|| {
            self.refuse(errors::malformed_attribute(span));
            let path = vec![Ident::new("doc", span)];
            Meta { path, args: MetaArgs::None, is_unsafe: false, span }
        });
        Attribute { meta, is_inner, is_settled: false, span }
    }

    pub fn abi(&self, written: &TokenTree) -> Ident {
        let span = written.span();
        if let Some(&token) = written.unwrapped().token()
            && let Ok(Literal::Str(name)) = Literal::decode(token)
        {
            return Ident { name, span };
        }
        self.refuse(errors::abi_is_no_string(span));
        Ident::new("C", span)
    }

    pub fn with_arguments(&self, mut path: Path, args: GenericArgs) -> Path {
        let (GenericArgs::Angled { span, .. } | GenericArgs::Parenthesized { span, .. }) = args;
        path.span = path.span.to(span);
        let last = path.segments.last_mut().expect("the grammar puts a name before arguments");
        if last.args.replace(Box::new(args)).is_some() {
            self.refuse(errors::second_generic_arguments(span));
        }
        path
    }

    /// The `Item` of `Item = T`, which is parsed as a path because it starts like a type.
    pub fn only_segment(&self, mut path: Path) -> PathSegment {
        if path.segments.len() > 1 || path.is_global || path.qualifier.is_some() {
            self.refuse(errors::path_as_associated_name(path.span));
        }
        path.segments.pop().expect("a path has a segment")
    }

    pub fn ambiguous_plus(&self, left: usize, right: usize) -> TyKind {
        self.refuse(errors::reference_before_plus(self.span(left, right)));
        TyKind::Error
    }

    /// `*u8`. Only one word is missing, so the rest of the program can still be checked.
    pub fn bare_pointer(&self, star: Span, pointee: Box<Ty>) -> TyKind {
        self.refuse(errors::bare_pointer(star));
        TyKind::Pointer(Mutability::Not, pointee)
    }

    /// In `Fn() -> dyn A + B`, a reader could not tell whose bound `B` is.
    pub fn output(&self, ty: Box<Ty>, right: usize) -> Box<Ty> {
        let mut last = &*ty;
        while let TyKind::Reference(_, _, pointee) | TyKind::Pointer(_, pointee) = &last.kind {
            last = pointee;
        }
        let is_fragment = matches!(self.terminals[right - 1].terminal, Terminal::TyFragment(_));
        if matches!(last.kind, TyKind::Dyn(_) | TyKind::Impl(_))
            && self.is_at(right, "+")
            && !is_fragment
        {
            self.refuse(errors::ambiguous_plus_after_output(last.span));
        }
        ty
    }

    /// `right` is where the attribute ends.
    pub fn attributed(&self, attribute: Attribute, right: usize, operand: Box<Expr>) -> Box<Expr> {
        if self.is_at(right, "..") || self.is_at(right, "..=") {
            self.refuse(errors::attribute_on_open_range(attribute.span));
        }
        with_attributes(vec![attribute], operand)
    }

    pub fn parenthesized_bound(&self, bound: Bound) -> Bound {
        if let Bound::Outlives(lifetime) = bound {
            self.refuse(errors::parenthesized_lifetime(lifetime.ident.span));
        }
        bound
    }

    pub fn range(
        &self,
        start: Option<Box<Expr>>,
        inclusive: bool,
        end: Option<Box<Expr>>,
        right: usize,
    ) -> ExprKind {
        if inclusive && end.is_none() {
            self.refuse(range_without_end(self.span(right - 1, right)));
            return ExprKind::Error;
        }
        ExprKind::Range { start, end, inclusive }
    }

    /// In `if return x { .. }`, Rust reads `x { .. }` as a struct literal, which leaves no body.
    pub fn return_in_condition(&self, value: Box<Expr>, right: usize) -> ExprKind {
        let mut last = &*value;
        while let ExprKind::Binary { right: operand, .. }
        | ExprKind::Unary(_, operand)
        | ExprKind::Borrow(_, operand) = &last.kind
        {
            last = operand;
        }
        let is_fragment = matches!(
            self.terminals[right - 1].terminal,
            Terminal::ExprFragment(_) | Terminal::PathFragment(_)
        );
        if matches!(last.kind, ExprKind::Path(_)) && !is_fragment {
            self.refuse(errors::struct_literal_after_return(last.span));
        }
        ExprKind::Return(Some(value))
    }

    pub fn struct_literal(
        &self,
        left: usize,
        path: Path,
        fields: Vec<FieldInit>,
        rest: StructRest,
    ) -> ExprKind {
        self.check_path_can_go_on(left);
        ExprKind::Struct { path: Box::new(path), fields, rest }
    }

    pub fn macro_expr(&self, left: usize, path: Path, arguments: &Group) -> ExprKind {
        self.check_path_can_go_on(left);
        ExprKind::MacroCall(self.macro_call(path, arguments))
    }

    /// A `$name:path` is a whole expression, to which nothing can be added, unless it starts a
    /// statement.
    fn check_path_can_go_on(&self, position: usize) {
        let Located { terminal: Terminal::PathFragment(_), span, .. } = self.terminals[position]
        else {
            return;
        };
        let mut earlier = self.terminals[..position].iter().rev().map(|located| located.terminal);
        let before = earlier.find(|terminal| !matches!(terminal, Terminal::Attribute(_)));
        let starts_statement = matches!(
            before.expect("the start terminal comes first"),
            Terminal::Fixed("{" | "}" | ";" | "start stmt" | "start stmts")
                | Terminal::InnerAttribute(_)
                | Terminal::BracedMacroArguments(_)
                | Terminal::BlockFragment(_)
                | Terminal::ItemFragment(_)
                | Terminal::StmtFragment(_)
        );
        if !starts_statement {
            self.refuse(errors::path_fragment_goes_on(span));
        }
    }

    pub fn macro_call(&self, path: Path, arguments: &Group) -> Box<MacroCall> {
        if path.qualifier.is_some() || path.segments.iter().any(|segment| segment.args.is_some()) {
            self.refuse(errors::types_in_macro_path(path.span));
        }
        let span = path.span.to(arguments.span);
        Box::new(MacroCall { id: UNASSIGNED, path, arguments: arguments.clone(), span })
    }

    pub fn without_inner_attributes(&self, body: (Vec<Attribute>, Box<Block>)) -> Box<Block> {
        let (attributes, block) = body;
        if let Some(first) = attributes.first() {
            self.refuse(errors::inner_attribute_in_block(first.span));
        }
        block
    }

    /// In `#[cfg(unix)] a = 1;` the attribute is on `a`, which is an operand and no statement.
    pub fn stmt(
        &self,
        attributes: Vec<Attribute>,
        kind: StmtKind,
        left: usize,
        right: usize,
    ) -> Stmt {
        let mut stmt = Stmt::new(kind, self.span(left, right));
        if let StmtKind::Let(local) = &stmt.kind
            && (matches!(local.pat.kind, PatKind::Or(_)) || self.is_at(left + 1, "|"))
        {
            self.refuse(errors::alternatives_after_let(local.pat.span));
        }

        // One terminal is a `$e:expr`, which takes the attribute as a whole.
        let is_fragment = right == left + 1;
        if let Some(first) = attributes.first()
            && let StmtKind::Expr(expr) = &mut stmt.kind
            && starts_with_operand(expr)
            && !is_fragment
        {
            expr.kind = ExprKind::Refused(Box::new(errors::attribute_on_operand(first.span)));
            return stmt;
        }
        stmt.attributes_mut().splice(..0, attributes);
        stmt
    }

    pub fn param_without_type(&self, name: Ident) -> Param {
        self.refuse(errors::parameter_without_type(name, name.span));
        param(Pat::new(PatKind::Wildcard, name.span), Ty::new(TyKind::Error, name.span))
    }

    /// `$e:expr` can stand where a pattern does, if it is one that a pattern could have been.
    pub fn expr_as_pattern(&self, expr: Box<Expr>) -> Box<Pat> {
        let span = expr.span;
        let kind = match expr.kind {
            ExprKind::Literal(_) => PatKind::Literal(expr),
            ExprKind::Unary(UnaryOp::Neg, ref operand)
                if matches!(operand.kind, ExprKind::Literal(_)) =>
            {
                PatKind::Literal(expr)
            }
            ExprKind::Path(path) => PatKind::Path(path),
            ExprKind::MacroCall(call) => PatKind::MacroCall(call),
            ExprKind::Refused(error) => PatKind::Refused(error),
            ExprKind::Error => PatKind::Error,
            _ => {
                self.refuse(errors::expression_as_pattern(span));
                PatKind::Error
            }
        };
        Pat::new(kind, span)
    }
}

fn starts_with_operand(expr: &Expr) -> bool {
    matches!(
        expr.kind,
        ExprKind::Binary { .. }
            | ExprKind::Assign { .. }
            | ExprKind::Cast(..)
            | ExprKind::Range { start: Some(_), .. }
    )
}
