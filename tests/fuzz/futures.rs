//! Writes a random program of `async` functions, and the `.await`s in them.
//!
//! The bodies are those of any function, but an expression may stop halfway, and a statement may
//! make a future and abandon it. `executor.rs` defines the futures that are written by hand.

use crate::generator::{Function, Generator, Ty, observation};

/// More polls than most futures need.
const PATIENT: usize = 1000;

/// A module `seedN`, whose `pub fn start` runs it.
pub fn program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let mut text = format!("mod seed{seed} {{\nuse super::*;\n");

    generator.may_await = true;
    for statements in [0, 2, 3] {
        text += &generator.function(statements);
    }

    // The last function is dropped unpolled, twice midway, and finished.
    text += "pub fn start() {\n";
    let few = generator.below(4);
    let several = 2 + generator.below(12);
    for (position, polls) in [(0, PATIENT), (1, few), (2, 0), (2, 1), (2, several), (2, PATIENT)] {
        let function = generator.functions[position].clone();
        text += &generator.driven(&function, polls);
    }
    text + "}\n}\n"
}

impl Generator {
    fn driven(&mut self, function: &Function, polls: usize) -> String {
        let arguments = self.opaque_arguments(function);
        let seen = observation("v", function.output);
        format!("drive({polls}, {}({arguments}), |v| {{ {seen} }});\n", function.name)
    }

    /// An expression that has an `.await` at or near its top.
    pub fn awaited(&mut self, ty: Ty, depth: usize) -> String {
        match self.below(10) {
            0..=3 => format!("{}.await", self.future(ty, depth)),
            4 => self.guarded(ty, depth),
            5 => self.lent_to_a_closure(ty, depth),
            6 => {
                let polls = self.below(3);
                let future = self.future(ty, depth);
                format!("give_up({polls}, {future}).await.unwrap_or({})", self.leaf(ty))
            }
            7 => {
                let left = self.future(ty, depth);
                let right = self.future(ty, depth);
                format!("race({left}, {right}).await")
            }
            _ => {
                let template = self.one_of(&[
                    "($loud, pause(1).await, $T).2",
                    "first($T, later($T).await)",
                    "(match $loud { Loud(0) => $T, _ => later($T).await })",
                    "(if let Some(kept) = later($option).await.map(Loud) { $T } else { $T })",
                ]);
                self.fill(template, ty, depth)
            }
        }
    }

    /// An expression for a future of `ty`. It may borrow any variable, but changes none.
    fn future(&mut self, ty: Ty, depth: usize) -> String {
        match self.below(7) {
            0 => self.block_with_statements(ty, depth),
            1 => format!("Box::pin({})", self.future(ty, depth)),
            2 => {
                let body = self.fill("{ pause(1).await; pick($bool, given, $T) }", ty, depth);
                format!("(async |given: {}| {body})({})", ty.name(), self.leaf(ty))
            }
            _ => {
                let template = self.one_of(&[
                    "later($T)",
                    "ready($T)",
                    "(async { $T })",
                    "(async move { pause(1).await; $T })",
                    "(async { let kept = $loud; pause(2).await; $T })",
                ]);
                self.fill(template, ty, depth)
            }
        }
    }

    /// It owns all that it uses, so it can wait while other statements run.
    fn block_with_statements(&mut self, ty: Ty, depth: usize) -> String {
        let given_ty = self.any_type();
        let given = self.leaf(given_ty);

        let outer = std::mem::take(&mut self.variables);
        let outer_output = std::mem::replace(&mut self.output, ty);
        let block = self.scoped(|this| {
            this.movable_from = 0;
            let name = this.declare(given_ty);
            let statements = this.statements(1, depth.min(1));
            let result = this.expression(ty, depth);
            format!("({{ let mut {name} = {given}; async move {{\n{statements}{result} }} }})")
        });
        self.variables = outer;
        self.output = outer_output;
        block
    }

    fn guarded(&mut self, ty: Ty, depth: usize) -> String {
        let (scrutinee, pattern) = self.one_of(&[
            ("$option", "Some(n)"),
            ("$shape", "Shape::Line(n) | Shape::Rect(_, n)"),
            ("$loud", "Loud(n)"),
            ("($loud, $pair)", "(ref lent, Pair { high, .. })"),
            ("Some($loud)", "Some(bound)"),
        ]);
        let scrutinee = self.fill(scrutinee, ty, depth);

        // A guard may run once for each side of a `|`, so it moves nothing.
        let guard = self.scoped(|this| {
            this.movable_from = this.variables.len();
            this.future(Ty::Bool, depth)
        });
        let arms = self.fill("$T, _ => $T", ty, depth);
        format!("(match {scrutinee} {{ {pattern} if {guard}.await => {arms} }})")
    }

    /// An `async` closure, called through one of the three traits.
    fn lent_to_a_closure(&mut self, ty: Ty, depth: usize) -> String {
        let argument = self.leaf(ty);
        let caller = self.one_of(&["call_once", "call_twice", "call_shared"]);
        let capture = self.one_of(&["", "move "]);
        self.scoped(|this| {
            if caller != "call_once" {
                this.movable_from = this.variables.len();
            }
            let name = this.declare(ty);
            let body = this.expression(ty, depth);
            let closure = format!("|{name}: {}| {{ pause(1).await; {body} }}", ty.name());
            format!("{caller}({argument}, async {capture}{closure}).await")
        })
    }

    pub fn statement_with_a_future(&mut self, depth: usize) -> String {
        match (self.below(4), self.variable(|_| true)) {
            (0, Some(target)) => self.assignment_by_a_future(target),
            (1, _) => self.future_in_a_variable(depth),
            _ => format!("pause({}).await;", 1 + self.below(2)),
        }
    }

    /// The future borrows a variable, and may be dropped before or after it writes.
    fn assignment_by_a_future(&mut self, target: usize) -> String {
        let name = self.variables[target].name.clone();
        let value = self.scoped(|this| {
            this.movable_from = this.variables.len();
            this.expression(this.variables[target].ty, 1)
        });

        let body = format!("{{ pause(1).await; {name} = {value}; pause(1).await; }}");
        let polls = self.below(4);
        match self.below(2) {
            0 => format!("give_up({polls}, async {body}).await;"),
            _ => format!("give_up({polls}, call_twice((), async |()| {body})).await;"),
        }
    }

    fn future_in_a_variable(&mut self, depth: usize) -> String {
        let ty = self.any_type();
        let future = self.block_with_statements(ty, depth.min(1));
        let meanwhile = self.scoped(|this| this.statements(1, 0));

        let seen = observation("v", ty);
        let fate = match self.below(5) {
            0 => String::new(),
            1 => "drop(waiting);".to_owned(),
            2 => "let mut pinned = pin!(waiting); give_up(1, pinned.as_mut()).await;".to_owned(),
            3 => format!("if {} {{ let v = waiting.await; {seen} }}", self.leaf(Ty::Bool)),
            _ => format!("let v = waiting.await; {seen}"),
        };
        format!("{{ let waiting = {future};\n{{ {meanwhile}}} {fate} pause(1).await; }}")
    }
}
