//! Writes a type out, where nothing else decides it.
//!
//! ```text
//! let list = Vec::new();          =>      let list: Vec</* Type */> = Vec::new();
//! words.collect().len()           =>      words.collect::<Vec<_>>().len()
//! 2.0.sqrt()                      =>      2.0_f64.sqrt()
//! ```

use base::{Anchor, Diagnostic, Edge, Edit, HirId, Part, Suggestion};
use hir::editing::Declarer;
use hir::{Expr, ExprKind, HirLookups, PathSegment, QPath};
use traits::suggestions::Speller;
use types::*;

use crate::checker::Checker;
use crate::errors::help;

const GAP: &str = "/* Type */";

impl Checker<'_> {
    /// `error` is about a type that is not known.
    pub fn mend_unknown_type(&self, error: &Diagnostic) -> Option<Suggestion> {
        let Anchor::Origin(at) = error.labels.first()?.anchor else { return None };
        self.annotate_variable(at.node).or_else(|| self.annotate_first_call())
    }

    fn annotate_variable(&self, variable: HirId) -> Option<Suggestion> {
        let written = self.written();
        let [declaration] = written.declarations(variable) else { return None };
        if declaration.whole.id != variable {
            return None;
        }
        let init = match declaration.declarer {
            Declarer::Let(local) if local.ty.is_none() => local.init.as_ref(),
            Declarer::ClosureParameter => None,
            Declarer::Let(_) | Declarer::Parameter(_) | Declarer::Match(_) => return None,
        };

        match init.map(|init| &init.kind) {
            Some(ExprKind::MethodCall { method, .. }) if method.name == "collect" => {
                let ty = self.usual_collection(init?);
                return Some(help::choose_collection(Edit::after(variable, format!(": {ty}"))));
            }
            // It is the closure's parameters that need a type.
            Some(ExprKind::Closure(closure)) => {
                let is_unknown =
                    |param: &&hir::Pat| self.type_so_far(param.id).is_some_and(Ty::is_unknown);
                return self.annotate_variable(closure.params.iter().find(is_unknown)?.id);
            }
            Some(_) | None => {}
        }
        let ty = self.infer.resolve(*self.results.variables.get(variable)?);
        let ty = Speller { gap: Some(GAP), ..self.speller() }.ty(ty)?;
        Some(help::annotate(Edit::after(variable, format!(": {ty}"))))
    }

    /// What the call `collect` is most likely to make: text that is reversed, or else a `Vec`.
    fn usual_collection(&self, collect: &Expr) -> &'static str {
        let is_of_characters =
            self.written().text(collect).is_some_and(|text| text.contains(".chars().rev()"));
        if is_of_characters { "String" } else { "Vec<_>" }
    }

    fn annotate_first_call(&self) -> Option<Suggestion> {
        let mut found = None;
        self.body.value.walk(&mut |expr| {
            if found.is_none() {
                found = self.annotate_call(expr);
            }
        });
        found
    }

    /// Gives generic arguments to a function or a method, if nothing has decided one of them.
    fn annotate_call(&self, expr: &Expr) -> Option<Suggestion> {
        let &(def, args) = self.results.resolutions.get(expr.id)?;
        let args = self.infer.resolve(args);
        if !args.types().any(Ty::is_unknown) {
            return None;
        }
        self.written().span(expr)?;

        let generics = self.cx.generics_of(def);
        let is_written = |param: &&GenericParam| !param.implicit && !param.is_lifetime();
        let is_unknown =
            |param: &GenericParam| args[param.index as usize].as_type().is_some_and(Ty::is_unknown);
        let own: Vec<bool> =
            generics.own_params().iter().filter(is_written).map(is_unknown).collect();
        let segment = match &expr.kind {
            ExprKind::MethodCall { method, .. } if own.contains(&true) => method,
            ExprKind::Path(QPath::Resolved(None, path)) if own.contains(&true) => {
                path.segments.last()?
            }
            // `Default::default()`
            ExprKind::Path(QPath::Resolved(None, path)) if self.cx.container_of(def).is_some() => {
                let of_trait = path.segment_from_end(1)?;
                return Some(help::name_the_type(Edit::between(
                    Edge::Start(expr.id.into()),
                    Edge::End(of_trait.id.into()),
                    GAP,
                )));
            }
            // `Vec::new()`
            ExprKind::Path(QPath::TypeRelative(ty, _)) => {
                let is_bare = |path: &hir::Path| path.segments.iter().all(|it| it.args.is_empty());
                let hir::TyKind::Path(QPath::Resolved(None, path)) = &ty.kind else { return None };
                return is_bare(path).then(|| {
                    help::add_generic_arguments(Edit::after(ty.id, format!("::<{GAP}>")))
                });
            }
            _ => return None,
        };
        if !segment.args.is_empty() {
            return None;
        }

        let name = segment.id.part(Part::Name);
        if segment.name == "collect" {
            return Some(help::choose_collection(Edit::after(
                name,
                format!("::<{}>", self.usual_collection(expr)),
            )));
        }
        let arguments: Vec<&str> =
            own.iter().map(|&is_unknown| if is_unknown { GAP } else { "_" }).collect();
        Some(help::add_generic_arguments(Edit::after(
            name,
            format!("::<{}>", arguments.join(", ")),
        )))
    }

    /// A method is called on a number that could still be of several types.
    pub fn decide_number(&self, ty: Ty, method: &PathSegment) -> Option<Suggestion> {
        let name = self.speller().ty(ty)?;
        let written = self.written();

        // The first literal that has a say in the type decides it for all.
        let mut first = None;
        self.body.value.walk(&mut |expr| {
            if matches!(expr.kind, ExprKind::Literal(_)) && self.type_so_far(expr.id) == Some(ty) {
                first = first.take().or(written.text(expr).map(|text| (expr, text)));
            }
        });
        let Some((literal, text)) = first else {
            let receiver = self.receiver_of(method.id)?;
            return Some(help::decide_number(written.wrap(
                receiver,
                "(",
                &format!(" as {name})"),
            )?));
        };
        let digits = text.trim_start_matches('(').trim_end_matches(')');
        let zero = if digits.ends_with('.') { "0" } else { "" };
        let typed = text.replace(digits, &format!("{digits}{zero}_{name}"));
        Some(help::decide_number(vec![Edit::replace(written.span(literal)?, typed)]))
    }
}
