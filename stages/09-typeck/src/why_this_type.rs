//! Says what decided the type of a variable. That may be a line which has not been checked yet, so
//! the sentence is written last, from what [`InferCx::decisions_on`] remembers.

use base::{Claim, Effect, Fact, HirId, Outcome};
use hir::{Expr, ExprKind, HirLookups, PatKind};
use query::Cx;
use traits::{Decider, Decision, Goal, InferCx};
use types::*;

use crate::checker::Checker;
use crate::control_flow::explicit_ref_binding;

impl Checker<'_> {
    /// For a `let` that has just been checked, if its pattern is a plain variable of type `ty`.
    pub fn explain_variable(&mut self, local: &hir::Let, ty: Ty, annotation: Option<Ty>) {
        let pat = &local.pat;
        let PatKind::Binding { name, .. } = pat.kind else { return };
        if !self.cx.journal().is_on() || explicit_ref_binding([pat]).is_some() {
            return;
        }
        // The variables inside `println!` are not the programmer's.
        if self.cx.noise_at(pat.id).is_some() {
            return;
        }

        let so_far = self.infer.resolve(ty);
        let variable = pat.id;
        let initializer = local.init.as_ref().map(|init| self.initializer_in_words(init));
        self.infer.explain(variable, Outcome::Applied, move |infer| {
            let ty = infer.resolve(ty);
            let decisions = infer.decisions_on(so_far);
            if decisions.is_empty() && ty.has_error() {
                return Claim::from(format!("an error leaves the type of `{name}` unknown"));
            }
            let source = if decisions.is_empty() {
                on_the_spot(annotation, initializer)
            } else {
                format!("but here it was only `{so_far}`: {}", one_by_one(infer, &decisions))
            };

            let mut facts = vec![Effect::DecidesType(so_far.to_string()).by(variable)];
            facts.extend(decisions.iter().filter_map(|decision| fact_of(decision, variable)));
            Claim { sentence: format!("`{name}` is `{ty}`, {source}"), facts }
        });
    }

    /// In a chain of calls it is the last that gives the type, and a quote might end before it.
    fn initializer_in_words(&self, init: &Expr) -> String {
        if let ExprKind::MethodCall { .. } = init.kind
            && let Some(&(method, _)) = self.results.resolutions.get(init.id)
        {
            return format!("what `{}` returns here", short_path(self.cx, method));
        }
        code_in_words(self.cx, init.id)
    }
}

fn fact_of(&Decision { decider, ty }: &Decision, variable: HirId) -> Option<Fact> {
    if ty.has_error() {
        return None;
    }
    match decider {
        Decider::Code(at) | Decider::Goal(at, _) => {
            Some(Effect::DecidesType(ty.to_string()).by(at))
        }
        Decider::Fallback => Some(Effect::LeavesTypeToDefault.by(variable)),
        Decider::LastChecks => None,
    }
}

/// For a type that the `let` itself has settled.
fn on_the_spot(annotation: Option<Ty>, initializer: Option<String>) -> String {
    match (annotation, initializer) {
        (None, None) => "and nothing says more".to_owned(),
        (None, Some(value)) => format!("the type of {value}"),
        (Some(written), Some(value)) if written.has_infer() => {
            format!("as its annotation says, with the `_` of `{written}` from {value}")
        }
        (Some(_), _) => "as its annotation says".to_owned(),
    }
}

fn one_by_one(infer: &InferCx, decisions: &[Decision]) -> String {
    let mut clauses = Vec::new();
    for (position, &Decision { decider, ty }) in decisions.iter().enumerate() {
        // After a mistake, what is still unknown is given up, and not decided.
        if ty.has_error() {
            clauses.push("an error left the rest unknown".to_owned());
            break;
        }
        let is_last = position + 1 == decisions.len();
        let outcome =
            if is_last { "decided the rest".to_owned() } else { format!("made it `{ty}`") };
        clauses.push(clause(infer, decider, &outcome));
    }
    clauses.join("; then ")
}

fn clause(infer: &InferCx, decider: Decider, outcome: &str) -> String {
    let cx = infer.cx;
    match decider {
        Decider::Goal(at, Goal::Trait(bound)) => {
            // It may be just the argument that is usually left out which was decided.
            let bound = infer.resolve(bound).with_defaults();
            format!("{} needs `{bound}`, and proving that {outcome}", quoted(cx, at))
        }
        Decider::Goal(at, Goal::Projection(projection, _)) => {
            let projection = infer.resolve(projection);
            format!("{} needs the type `{projection}`, which {outcome}", quoted(cx, at))
        }
        Decider::Code(at) | Decider::Goal(at, Goal::ClosureKind(..) | Goal::ConstHasType(..)) => {
            format!("{} {outcome}", quoted(cx, at))
        }
        Decider::Fallback => format!("no use said more, so a default {outcome}"),
        Decider::LastChecks => format!("the checks at the end of the function {outcome}"),
    }
}

/// A node's source in backticks, if the programmer wrote it, and where it is.
fn quoted(cx: &Cx, node: HirId) -> String {
    let code = code_in_words(cx, node);
    let whereabouts = Whereabouts::of(cx, node);
    if whereabouts.is_written() { format!("{code} {whereabouts}") } else { code }
}
