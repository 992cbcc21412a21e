//! The solver by itself. Most programs here are only a way to write types and bounds down.

mod many_impls;
mod normalizing;
mod solver;
mod unification;

use base::DefId;
use cutaway_traits::{Goal, InferCx};
use hir::{HirLookups, LangItem};
use query::Cx;
use types::*;

/// The function `question` of a program, with a new variable for each of its generic parameters.
struct Question<'cx> {
    infer: InferCx<'cx>,
    def: DefId,
    args: GenericArgs,
}

impl<'cx> Question<'cx> {
    fn new(cx: &'cx Cx) -> Question<'cx> {
        let def = testing::item(cx, "question");
        let mut infer = InferCx::new(cx, TypingEnv::monomorphic());
        let args = infer.fresh_args(def);
        Question { infer, def, args }
    }

    fn inputs(&self) -> List<Ty> {
        self.infer.cx.fn_sig(self.def).inputs.substitute(self.args)
    }

    /// A line for each type and constant, with what its variable has become.
    fn bindings(&self) -> String {
        let generics = self.infer.cx.generics_of(self.def);
        let pairs = generics.params.iter().zip(self.infer.resolve(self.args));
        let shown = pairs.filter(|(param, _)| !param.is_lifetime());
        shown.map(|(param, value)| format!("{} = {value}\n", param.name)).collect()
    }

    /// Works through the list, and gives a line for each goal that is false or still waits.
    fn solve(&mut self) -> String {
        let mut lines = String::new();
        for unsolved in self.infer.solve_pending() {
            lines += &self.line("false", unsolved.obligation.goal);
        }
        for waiting in self.infer.pending() {
            lines += &self.line("waits", waiting.goal);
        }
        lines
    }

    fn line(&self, state: &str, goal: Goal) -> String {
        match self.infer.resolve(goal) {
            // Every parameter has this bound.
            Goal::Trait(bound) if self.infer.cx.is_lang_item(bound.def, LangItem::Sized) => {
                String::new()
            }
            Goal::Trait(bound) => format!("{state}: {bound}\n"),
            Goal::Projection(projection, ty) => format!("{state}: {projection} == {ty}\n"),
            Goal::ClosureKind(closure, kind) => format!("{state}: {closure} is {kind:?}\n"),
            Goal::ConstHasType(constant, ty) => format!("{state}: {constant} is a {ty}\n"),
        }
    }
}
mod failures;
