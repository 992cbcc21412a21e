//! The actions that can fail.
//!
//! In places the grammar takes more than Rust allows, because a looser rule has no conflict or
//! because a mistake is common enough to deserve its own message. The action then objects.

use base::{Diagnostic, Span};
use syntax::ast::*;
use syntax::token::{Group, Token};

use super::{Builder, Input, Purpose, unboxed};

impl Builder<'_> {
    /// Objects to something that did parse. A macro may match such a thing and never use it.
    pub(super) fn refuse(&self, error: Diagnostic) {
        if self.purpose == Purpose::Build {
            self.report(error);
        }
    }

    pub fn literal(&self, token: Token) -> ExprKind {
        Literal::decode(token).map(ExprKind::Literal).unwrap_or_else(|message| {
            let code = message.ends_with("has no digits").then(|| "E0768".to_owned());
            self.refuse(Diagnostic { code, ..Diagnostic::error(token.span, message) });
            ExprKind::Error
        })
    }

    pub fn tuple_index(&self, index: Token) -> Ident {
        if !index.text.as_str().bytes().all(|byte| byte.is_ascii_digit()) {
            self.refuse(Diagnostic::error(index.span, "a field's number is only decimal digits"));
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
            let error = Diagnostic::error(span, "this attribute is malformed");
            self.refuse(error.note("one looks like `name`, `name(..)` or `name = value`"));
            let path = vec![Ident::new("doc", span)];
            Meta { path, args: MetaArgs::None, is_unsafe: false, span }
        });
        Attribute { meta, is_inner, span }
    }

    pub fn abi(&self, name: Option<Token>, left: usize, right: usize) -> Ident {
        let implied = || Ident::new("C", self.span(left, right));
        let Some(token) = name else { return implied() };
        if let Ok(Literal::Str(name)) = Literal::decode(token) {
            return Ident { name, span: token.span };
        }
        self.refuse(Diagnostic::error(token.span, "an ABI is named by a plain string"));
        implied()
    }

    pub fn with_arguments(&self, mut path: Path, args: GenericArgs) -> Path {
        let (GenericArgs::Angled { span, .. } | GenericArgs::Parenthesized { span, .. }) = args;
        path.span = path.span.to(span);
        let last = path.segments.last_mut().expect("the grammar puts a name before arguments");
        if last.args.replace(Box::new(args)).is_some() {
            self.refuse(Diagnostic::error(span, "this name already has generic arguments"));
        }
        path
    }

    /// The `Item` of `Item = T`, which is parsed as a path because it starts like a type.
    pub fn only_segment(&self, mut path: Path) -> PathSegment {
        if path.segments.len() > 1 || path.is_global || path.qualifier.is_some() {
            self.refuse(Diagnostic::error(path.span, "an associated item is named by one word"));
        }
        path.segments.pop().expect("a path has a segment")
    }

    pub fn missing_dyn(&self, left: usize, right: usize) -> TyKind {
        let error =
            Diagnostic::coded("E0782", self.span(left, right), "a sum of traits is not a type");
        self.refuse(error.help("put `dyn` or `impl` before it"));
        TyKind::Error
    }

    pub fn ambiguous_plus(&self, left: usize, right: usize) -> TyKind {
        let message = "a reference cannot be the left side of `+`";
        let error = Diagnostic::coded("E0178", self.span(left, right), message);
        self.refuse(error.help("put the sum in parentheses: `&(dyn A + B)`"));
        TyKind::Error
    }

    pub fn three_dot_range(&self, dots: Span) -> PatKind {
        self.refuse(Diagnostic::coded("E0783", dots, "an inclusive range is written `..=`"));
        PatKind::Error
    }

    pub fn range(
        &self,
        start: Option<Box<Expr>>,
        inclusive: bool,
        end: Option<Box<Expr>>,
        left: usize,
        right: usize,
    ) -> Box<Expr> {
        let span = self.span(left, right);
        if inclusive && end.is_none() {
            let message = "`..=` includes its end, so it needs one";
            self.refuse(Diagnostic::coded("E0586", self.span(right - 1, right), message));
            return Expr::new(ExprKind::Error, span);
        }
        Expr::new(ExprKind::Range { start, end, inclusive }, span)
    }

    /// The inputs before any `...`, and whether there is one.
    pub fn inputs<T>(&self, inputs: Vec<Input<T>>) -> (Vec<T>, bool) {
        let (mut given, count) = (Vec::new(), inputs.len());
        for (number, input) in (1..).zip(inputs) {
            match input {
                Input::Given(input) => given.push(input),
                Input::Variadic(_) if number == count => return (given, true),
                Input::Variadic(span) => self.refuse(Diagnostic::error(span, "`...` must be last")),
            }
        }
        (given, false)
    }

    pub fn fn_pointer(
        &self,
        binder: Option<Vec<GenericParam>>,
        is_unsafe: bool,
        abi: Option<Ident>,
        inputs: Vec<Input<Box<Ty>>>,
        output: Option<Box<Ty>>,
    ) -> TyKind {
        let (inputs, is_variadic) = self.inputs(inputs);
        let (binder, inputs) = (binder.unwrap_or_default(), unboxed(inputs));
        TyKind::FnPointer(Box::new(FnPointer {
            binder,
            is_unsafe,
            abi,
            inputs,
            is_variadic,
            output,
        }))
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
            ExprKind::Error => PatKind::Error,
            _ => {
                self.refuse(Diagnostic::error(span, "this expression cannot be used as a pattern"));
                PatKind::Error
            }
        };
        Pat::new(kind, span)
    }
}
