//! Checks the rules that every body must keep, so that a faulty stage or pass is caught where it
//! goes wrong, and not by a crash three stages later.

use query::Cx;
use types::*;

use crate::*;

/// Stops the compiler if `body` breaks a rule. `after` names who last changed it.
pub fn validate(cx: &Cx, env: TypingEnv, body: &Body, after: &str) {
    if let Err(problem) = check_body(cx, env, body) {
        base::bug!("broken MIR in `{}` after {after}: {problem}", body.def);
    }
}

/// The first rule that `body` breaks.
pub fn check_body(cx: &Cx, env: TypingEnv, body: &Body) -> Result<(), String> {
    if body.has_errors {
        return Ok(());
    }
    let validator = Validator { cx, env: env.revealed(), body };
    for (block, data) in body.blocks.iter_enumerated() {
        validator.block(data).map_err(|problem| format!("in {block}, {problem}"))?;
    }
    for promoted in &body.promoted {
        check_body(cx, env, promoted)?;
    }
    Ok(())
}

struct Validator<'a> {
    cx: &'a Cx,
    env: TypingEnv,
    body: &'a Body,
}

type Checked = Result<(), String>;

fn require(holds: bool, problem: &str) -> Checked {
    if holds { Ok(()) } else { Err(problem.to_owned()) }
}

impl Validator<'_> {
    fn block(&self, data: &BasicBlockData) -> Checked {
        let mut locals: Vec<Local> =
            data.statements.iter().filter_map(Statement::marked_local).collect();
        data.visit_places(|place, _| locals.extend(place.locals()));
        require(locals.iter().all(|&local| local < self.body.locals.len()), "a local is missing")?;
        for statement in &data.statements {
            if let StatementKind::Assign(place, value) = &statement.kind {
                self.assignment(*place, value)?;
            }
        }
        self.edges(data)?;
        self.terminator(data)
    }

    fn assignment(&self, place: Place, value: &Rvalue) -> Checked {
        let locals = &self.body.locals;
        match *value {
            // The amount of a shift may be any integer.
            Rvalue::Binary(BinOp::Shl | BinOp::Shr, ..) => {}
            Rvalue::Binary(_, left, right) => self.same_type(left.ty(locals), right.ty(locals))?,
            Rvalue::Aggregate(_, ref fields) => {
                let overlaps = fields.iter().any(|field| field.place() == Some(place));
                require(!overlaps, "an aggregate is built on top of one of its own fields")?;
            }
            Rvalue::Use(_) | Rvalue::Repeat(..) | Rvalue::Ref(..) | Rvalue::RawPtr(..) => {}
            Rvalue::Len(_) | Rvalue::Cast(..) | Rvalue::Unary(..) | Rvalue::Discriminant(_) => {}
        }
        value.ty(locals).map_or(Ok(()), |ty| self.same_type(ty, place.ty(locals)))
    }

    /// Unwinding leads into cleanup blocks, and nothing leads out of them.
    fn edges(&self, data: &BasicBlockData) -> Checked {
        let kind = &data.terminator.kind;
        for successor in kind.successors() {
            let target = self.body.blocks.get(successor).ok_or("a jump has no target")?;
            require(successor != START_BLOCK, "a jump goes to the start block")?;
            let unwinds = kind.unwind() == Some(UnwindAction::Cleanup(successor));
            require(target.is_cleanup == (data.is_cleanup || unwinds), "an edge mixes up cleanup")?;
        }
        let may_unwind = kind.unwind().is_some_and(|action| action != UnwindAction::Terminate);
        require(!(data.is_cleanup && may_unwind), "a cleanup block unwinds again")
    }

    fn terminator(&self, data: &BasicBlockData) -> Checked {
        let locals = &self.body.locals;
        match &data.terminator.kind {
            TerminatorKind::Return => require(!data.is_cleanup, "a cleanup block returns"),
            TerminatorKind::UnwindResume => require(data.is_cleanup, "nothing is unwinding"),
            TerminatorKind::Assert { condition, .. } => {
                self.same_type(condition.ty(locals), Ty::bool())
            }
            TerminatorKind::SwitchInt { value, cases, .. } => self.switch(*value, cases),
            TerminatorKind::Call { callee, args, .. } => self.call(*callee, args),
            TerminatorKind::Goto { .. } | TerminatorKind::Drop { .. } => Ok(()),
            TerminatorKind::Unreachable => Ok(()),
            TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {
                require(self.body.kind == BodyKind::Coroutine, "only a coroutine can be suspended")
            }
        }
    }

    fn switch(&self, value: Operand, cases: &Cases) -> Checked {
        let distinct: base::HashSet<u128> = cases.iter().map(|&(bits, _)| bits).collect();
        require(distinct.len() == cases.len(), "a switch lists a value twice")?;

        let kind = value.ty(&self.body.locals).kind();
        let is_integer = matches!(kind, TyKind::Int(_) | TyKind::Bool | TyKind::Char);
        require(is_integer, "a switch is not on an integer")
    }

    fn call(&self, callee: Operand, args: &[Operand]) -> Checked {
        let locals = &self.body.locals;
        let sig = self.cx.callable_sig(self.env, callee.ty(locals));
        let sig = sig.ok_or("what is called is not a function")?;

        let count_fits = args.len() == sig.inputs.len() || sig.variadic;
        require(count_fits, "a call has the wrong number of arguments")?;
        for (arg, input) in args.iter().zip(sig.inputs) {
            self.same_type(arg.ty(locals), input)?;
        }
        Ok(())
    }

    fn same_type(&self, found: Ty, expected: Ty) -> Checked {
        // A subtype will do, and the borrow checker has seen to it that this is one.
        let revealed = |ty: Ty| self.cx.normalize(self.env, ty).erase_all_regions();
        if found == expected || revealed(found) == revealed(expected) {
            return Ok(());
        }
        Err(format!("a `{found}` stands where a `{expected}` belongs"))
    }
}
