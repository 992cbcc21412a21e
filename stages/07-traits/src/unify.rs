//! Unification: makes two types equal by binding the variables in them.
//!
//! ```text
//! (Vec<?0>, u8)  =  (Vec<bool>, ?1)        binds ?0 to bool, and ?1 to u8
//! ?0             =  Vec<?0>                fails: no finite type contains itself
//! ```
//!
//! Lifetimes never make it fail. They are the borrow checker's business.

use types::*;

use crate::InferCx;

/// The two types cannot be made equal.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch;

type Unified = Result<(), Mismatch>;

fn require(condition: bool) -> Unified {
    if condition { Ok(()) } else { Err(Mismatch) }
}

impl InferCx<'_> {
    /// Makes the types equal, or fails and changes nothing.
    pub fn unify(&mut self, a: Ty, b: Ty) -> Unified {
        self.commit_if_ok(|this| this.unify_types(a, b))
    }

    pub fn unify_args(&mut self, a: GenericArgs, b: GenericArgs) -> Unified {
        self.commit_if_ok(|this| this.unify_arg_lists(a, b))
    }

    pub fn can_unify(&mut self, a: Ty, b: Ty) -> bool {
        self.probe(|this| this.unify_types(a, b).is_ok())
    }

    fn unify_types(&mut self, a: Ty, b: Ty) -> Unified {
        use TyKind::*;
        let (a, b) = (self.shallow(a), self.shallow(b));
        match (a.kind(), b.kind()) {
            _ if a == b => Ok(()),
            // `return f(n - 1)` says nothing about the type that `f` hides.
            _ if self.hidden_behind(a).is_some_and(|hidden| self.shallow(hidden) == b) => Ok(()),
            _ if self.hidden_behind(b).is_some_and(|hidden| self.shallow(hidden) == a) => Ok(()),
            (_, Infer(var)) if b.is_unknown() => self.bind_checked(var, b, a),
            (Infer(var), _) => self.bind_checked(var, a, b),
            (_, Infer(var)) => self.bind_checked(var, b, a),
            (Error, _) | (_, Error) => {
                self.poison(a);
                self.poison(b);
                Ok(())
            }
            (Tuple(a), Tuple(b)) => self.unify_lists(a, b),
            (Slice(a), Slice(b)) => self.unify_types(a, b),
            (Array(a, a_length), Array(b, b_length)) => {
                self.unify_types(a, b)?;
                self.unify_consts(a_length, b_length)
            }
            (Ref(a_region, a_mut, a), Ref(b_region, b_mut, b)) => {
                require(a_mut == b_mut)?;
                self.unify_regions(a_region, b_region);
                self.unify_types(a, b)
            }
            (RawPtr(a_mut, a), RawPtr(b_mut, b)) => {
                require(a_mut == b_mut)?;
                self.unify_types(a, b)
            }
            (Adt(a_def, a), Adt(b_def, b))
            | (FnDef(a_def, a), FnDef(b_def, b))
            | (Closure(a_def, a), Closure(b_def, b))
            | (Projection(a_def, a), Projection(b_def, b))
            | (Opaque(a_def, a), Opaque(b_def, b)) => {
                require(a_def == b_def)?;
                self.unify_arg_lists(a, b)
            }
            (FnPtr(a), FnPtr(b)) => {
                let (a, b) = (a.erased(), b.erased());
                require((a.is_unsafe, a.abi, a.variadic) == (b.is_unsafe, b.abi, b.variadic))?;
                self.unify_lists(a.inputs, b.inputs)?;
                self.unify_types(a.output, b.output)
            }
            (Dyn(a, a_region), Dyn(b, b_region)) => {
                self.unify_regions(a_region, b_region);
                self.unify_dyns(a.erased(), b.erased())
            }
            _ => match (self.hidden_behind(a), self.hidden_behind(b)) {
                (Some(hidden), _) => self.unify_types(hidden, b),
                (_, Some(hidden)) => self.unify_types(a, hidden),
                _ => Err(Mismatch),
            },
        }
    }

    /// Binds `var`, whose type is `var_ty`, if `ty` is something that it may become.
    fn bind_checked(&mut self, var: InferVar, var_ty: Ty, ty: Ty) -> Unified {
        require(match var.kind {
            _ if ty.kind() == TyKind::Error => true,
            InferKind::Int => ty.is_integral(),
            InferKind::Float => ty.is_float(),
            InferKind::Any => !self.occurs_in(var_ty, ty),
        })?;
        self.bind(var, self.forget_regions(ty));
        Ok(())
    }

    fn occurs_in(&self, var: Ty, ty: Ty) -> bool {
        let mut found = false;
        if ty.has_infer() {
            self.resolve(ty).walk(|part| found |= part == var);
        }
        found
    }

    /// Turns the unknown parts of a type into errors, so that nobody asks for annotations on them.
    pub fn poison(&mut self, ty: Ty) {
        self.resolve(ty).walk(|part| {
            if let TyKind::Infer(var) = self.shallow(part).kind() {
                self.bind(var, Ty::error());
            }
        });
    }

    pub fn unify_consts(&mut self, a: Const, b: Const) -> Unified {
        let (a, b) = (self.shallow_const(a), self.shallow_const(b));
        match (a.kind(), b.kind()) {
            _ if a == b => {}
            (ConstKind::Infer(var), _) => self.bind_const(var, b),
            (_, ConstKind::Infer(var)) => self.bind_const(var, a),
            (ConstKind::Error, _) | (_, ConstKind::Error) => {}
            _ => return Err(Mismatch),
        }
        Ok(())
    }

    fn unify_lists(&mut self, a: List<Ty>, b: List<Ty>) -> Unified {
        require(a.len() == b.len())?;
        a.iter().zip(b).try_for_each(|(a, b)| self.unify_types(a, b))
    }

    fn unify_arg_lists(&mut self, a: GenericArgs, b: GenericArgs) -> Unified {
        a.iter().zip(b).try_for_each(|pair| match pair {
            (GenericArg::Type(a), GenericArg::Type(b)) => {
                base::with_stack(|| self.unify_types(a, b))
            }
            (GenericArg::Const(a), GenericArg::Const(b)) => self.unify_consts(a, b),
            (GenericArg::Lifetime(a), GenericArg::Lifetime(b)) => {
                self.unify_regions(a, b);
                Ok(())
            }
            _ => Err(Mismatch),
        })
    }

    fn unify_dyns(&mut self, a: DynTy, b: DynTy) -> Unified {
        require(a.principal == b.principal && a.auto_traits == b.auto_traits)?;
        self.unify_arg_lists(a.args, b.args)?;
        let types =
            |bounds: DynTy| bounds.projections.iter().map(|projection| projection.ty).collect();
        self.unify_lists(types(a), types(b))
    }
}
