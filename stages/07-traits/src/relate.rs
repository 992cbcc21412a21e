//! The one relation between types: makes two equal, or one a subtype of the other.
//!
//! It walks down both together. Where it meets a variable it binds it, which is *unification*:
//!
//! ```text
//! (Vec<?0>, u8)  =  (Vec<bool>, ?1)        binds ?0 to bool, and ?1 to u8
//! ?0             =  Vec<?0>                fails: no finite type contains itself
//! ```
//!
//! Where it meets two lifetimes it notes which must outlive which, as the [`Variance`] there says:
//!
//! ```text
//! &'1 &'2 u8        into   &'3 &'4 u8             '1: '3   '2: '4
//! &'1 mut &'2 u8    into   &'3 mut &'4 u8         '1: '3   '2: '4   '4: '2
//! ```
//!
//! Lifetimes never make the walk itself fail. Type checking takes no such notes, and the borrow
//! checker judges them once it has them all.

use types::Variance::{Bivariant, Contravariant, Covariant, Invariant};
use types::*;

use crate::{InferCx, RegionKind};

/// The two types have different shapes.
#[derive(Clone, Copy, Debug)]
pub struct Mismatch;

type Related = Result<(), Mismatch>;

fn require(condition: bool) -> Related {
    if condition { Ok(()) } else { Err(Mismatch) }
}

impl InferCx<'_> {
    /// Makes the types equal, or fails and changes nothing.
    pub fn unify(&mut self, a: Ty, b: Ty) -> Related {
        self.relate(a, b, Invariant)
    }

    /// With `Covariant`, an `a` must be able to stand in for a `b`. A failure changes nothing.
    pub fn relate(&mut self, a: Ty, b: Ty, variance: Variance) -> Related {
        self.commit_if_ok(|this| this.relate_types(a, b, variance))
    }

    /// [`unify`](Self::unify), for two lists of arguments of one item.
    pub fn unify_args(&mut self, a: GenericArgs, b: GenericArgs) -> Related {
        self.commit_if_ok(|this| this.equate_args(a, b))
    }

    /// Whether the types could be made equal. Nothing is changed.
    pub fn can_unify(&mut self, a: Ty, b: Ty) -> bool {
        self.probe(|this| this.relate_types(a, b, Invariant).is_ok())
    }

    /// The walk itself. If it fails half way, its caller must undo what it has bound.
    fn relate_types(&mut self, a: Ty, b: Ty, variance: Variance) -> Related {
        use TyKind::*;
        let (a, b) = (self.shallow(a), self.shallow(b));
        // Types are interned, so this also settles `bool`, `u8`, `T` and all others with no parts.
        if a == b || variance == Bivariant {
            return Ok(());
        }

        match (a.kind(), b.kind()) {
            // The variable becomes the other type itself, which satisfies any variance.
            (Infer(_), _) | (_, Infer(_)) => self.bind_either(a, b),
            (Tuple(a), Tuple(b)) => self.relate_lists(a, b, variance),
            (Slice(a), Slice(b)) => self.relate_types(a, b, variance),
            (Array(a, a_length), Array(b, b_length)) => {
                self.relate_types(a, b, variance)?;
                self.unify_consts(a_length, b_length)
            }
            (Ref(a_region, a_mut, a), Ref(b_region, b_mut, b)) if a_mut == b_mut => {
                self.relate_regions(a_region, b_region, variance);
                self.relate_types(a, b, variance.behind(a_mut))
            }
            (RawPtr(a_mut, a), RawPtr(b_mut, b)) if a_mut == b_mut => {
                self.relate_types(a, b, variance.behind(a_mut))
            }
            (Adt(def, a), Adt(other, b)) if def == other => self.relate_adts(def, a, b, variance),
            (FnDef(def, a), FnDef(other, b))
            | (Closure(def, a), Closure(other, b))
            | (Coroutine(def, a), Coroutine(other, b))
            | (Projection(def, a), Projection(other, b))
            | (Opaque(def, a), Opaque(other, b))
                if def == other =>
            {
                self.equate_args(a, b)
            }
            (FnPtr(a), FnPtr(b)) => self.relate_binders(a, b, variance, Self::relate_signatures),
            (Dyn(a, a_region), Dyn(b, b_region)) => {
                self.relate_regions(a_region, b_region, variance);
                self.relate_binders(a, b, variance, Self::relate_objects)
            }
            // A mistake has been reported, and must not cause a second message.
            (Error, _) | (_, Error) => {
                self.poison(a);
                self.poison(b);
                Ok(())
            }
            // The shapes differ. That is a mismatch, unless one of them is an `impl Trait`.
            (
                Bool | Char | Int(_) | Float(_) | Str | Never | Param(_) | Tuple(_) | Slice(_)
                | Array(..) | Ref(..) | RawPtr(..) | Adt(..) | FnDef(..) | Closure(..)
                | Coroutine(..) | Projection(..) | Opaque(..) | FnPtr(_) | Dyn(..),
                _,
            ) => self.relate_hidden_types(a, b, variance),
        }
    }

    /// Binds whichever of the two is a variable. Of `{integer}` and `?0`, it must be `?0`, which may
    /// become any type.
    fn bind_either(&mut self, a: Ty, b: Ty) -> Related {
        let binds_b = match (a.kind(), b.kind()) {
            _ if b.is_unknown() => true,
            // Of two numbers the older stays, since more obligations may be waiting for it.
            (TyKind::Infer(a), TyKind::Infer(b)) => a.kind == b.kind && a.index < b.index,
            (TyKind::Infer(_), _) => false,
            _ => true,
        };
        let (var, ty) = if binds_b { (b, a) } else { (a, b) };

        // In `fn f(n: u8) -> impl Copy`, a variable stands for the type that the `impl` hides.
        // `return f(n - 1)` says only that this type is itself, so there is nothing to bind.
        if self.hidden_behind(ty).is_some_and(|hidden| self.shallow(hidden) == var) {
            return Ok(());
        }
        self.bind_checked(var, ty)
    }

    /// Binds the variable `var_ty`, if `ty` is something that it may become.
    fn bind_checked(&mut self, var_ty: Ty, ty: Ty) -> Related {
        let TyKind::Infer(var) = var_ty.kind() else { base::bug!("`{var_ty}` is no variable") };
        let may_become = match var.kind {
            InferKind::Int => ty.is_integral(),
            InferKind::Float => ty.is_float(),
            InferKind::Any => self.is_known_to_lack(ty, var) || !self.occurs_in(var_ty, ty),
        };
        require(may_become || ty.kind() == TyKind::Error)?;

        // A variable from outside a `for<'a>` must not come to mention that `'a`.
        let value = self.as_named_by(var, ty);
        self.bind(var, value);
        Ok(())
    }

    /// The *occurs check*: whether the unbound variable `var` is a part of `value`.
    pub fn occurs_in(&self, var: Ty, value: impl Foldable) -> bool {
        value.has_infer() && self.resolve(value).any_part(|part| part == var)
    }

    /// Turns the unknown parts of a type into errors, so that nobody asks for annotations on them.
    pub fn poison(&mut self, ty: Ty) {
        self.resolve(ty).walk(|part| {
            if let TyKind::Infer(var) = self.shallow(part).kind() {
                self.bind(var, Ty::error());
            }
        });
    }

    /// Makes two constants equal, such as the lengths of two arrays.
    pub fn unify_consts(&mut self, a: Const, b: Const) -> Related {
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

    fn relate_lists(&mut self, a: List<Ty>, b: List<Ty>, variance: Variance) -> Related {
        require(a.len() == b.len())?;
        for (a, b) in a.iter().zip(b) {
            self.relate_types(a, b, variance)?;
        }
        Ok(())
    }

    /// Each argument is related as the type uses it: `Vec<T>` is covariant, `Cell<T>` invariant.
    fn relate_adts(
        &mut self,
        def: base::DefId,
        a: GenericArgs,
        b: GenericArgs,
        variance: Variance,
    ) -> Related {
        // With lifetimes erased, a subtype is the same type.
        if variance == Invariant || !self.tracks_regions() {
            return self.equate_args(a, b);
        }
        for (index, &inner) in self.cx.variances_of(def).iter().enumerate() {
            self.relate_arg(a[index], b[index], variance.then(inner))?;
        }
        Ok(())
    }

    fn equate_args(&mut self, a: GenericArgs, b: GenericArgs) -> Related {
        for (a, b) in a.iter().zip(b) {
            self.relate_arg(a, b, Invariant)?;
        }
        Ok(())
    }

    fn relate_arg(&mut self, a: GenericArg, b: GenericArg, variance: Variance) -> Related {
        match (a, b) {
            (GenericArg::Type(a), GenericArg::Type(b)) => {
                base::with_stack(|| self.relate_types(a, b, variance))
            }
            (GenericArg::Const(a), GenericArg::Const(b)) => self.unify_consts(a, b),
            (GenericArg::Lifetime(a), GenericArg::Lifetime(b)) => {
                self.relate_regions(a, b, variance);
                Ok(())
            }
            _ => Err(Mismatch),
        }
    }

    /// A function can stand in for another if it accepts more, and promises more.
    fn relate_signatures(&mut self, a: FnSig, b: FnSig, variance: Variance) -> Related {
        require((a.is_unsafe, a.abi, a.variadic) == (b.is_unsafe, b.abi, b.variadic))?;
        self.relate_lists(a.inputs, b.inputs, variance.then(Contravariant))?;
        self.relate_types(a.output, b.output, variance)
    }

    /// Nothing is known of how a trait uses its arguments, so they must be equal.
    fn relate_objects(&mut self, a: DynTy, b: DynTy, _: Variance) -> Related {
        require(a.principal == b.principal && a.auto_traits == b.auto_traits)?;
        self.equate_args(a.args, b.args)?;
        let fixed_types = |bounds: DynTy| bounds.projections.iter().map(|it| it.ty).collect();
        self.relate_lists(fixed_types(a), fixed_types(b), Invariant)
    }

    /// One `for<'a> ..` stands in for another if, whatever lifetimes are chosen for the second,
    /// some can be chosen for the first. For `for<'a> fn(&'a u8)` in place of `fn(&'static u8)`,
    /// `'a` is left *open*, and `'static` will do for it. The other way round, `'a` is a
    /// *placeholder*, of which nothing is known, and the note that it outlives `'static` is false.
    fn relate_binders<T: Foldable + PartialEq>(
        &mut self,
        a: Binder<T>,
        b: Binder<T>,
        variance: Variance,
        relate_inside: fn(&mut Self, T, T, Variance) -> Related,
    ) -> Related {
        // Nobody is taking notes on lifetimes, so the `for<'a>` itself can go.
        if !self.tracks_regions() {
            return relate_inside(self, a.erased(), b.erased(), variance);
        }
        // Only free lifetimes differ. Each bound one is chosen for its twin in the same position.
        let bind_alike = a.erase_regions() == b.erase_regions();
        if bind_alike {
            return relate_inside(self, a.0, b.0, variance);
        }

        // To be equal is more than to be a subtype both ways: the insides must be equal too.
        // `fn(&'a u8, &'a u8)` and `fn(&'a u8, &'b u8)` stand in for each other, and are two types.
        let inside = if variance == Invariant { Invariant } else { Covariant };
        let mut stands_in = |supplied: Binder<T>, expected: Binder<T>| {
            let expected = self.instantiate(expected, RegionKind::Placeholder);
            let supplied = self.instantiate(supplied, RegionKind::Open);
            relate_inside(self, supplied, expected, inside)
        };
        if matches!(variance, Covariant | Invariant) {
            stands_in(a, b)?;
        }
        if matches!(variance, Contravariant | Invariant) {
            stands_in(b, a)?;
        }
        Ok(())
    }

    /// Inside the function that returns it, an `impl Trait` is also the type behind it.
    fn relate_hidden_types(&mut self, a: Ty, b: Ty, variance: Variance) -> Related {
        if let Some(hidden) = self.look_behind(a) {
            self.relate_types(hidden, b, variance)
        } else if let Some(hidden) = self.look_behind(b) {
            self.relate_types(a, hidden, variance)
        } else {
            Err(Mismatch)
        }
    }
}
