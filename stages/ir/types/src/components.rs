//! The parts of a type that decide how long it can live.
//!
//! ```text
//! Vec<(&'a str, T::Item)>        'a  and  T::Item
//! ```
//!
//! A type outlives a lifetime exactly when each of these does.

use crate::*;

impl Ty {
    /// Whether nothing is known of what is inside this type.
    pub fn is_abstract(self) -> bool {
        matches!(self.kind(), TyKind::Param(_) | TyKind::Projection(..) | TyKind::Opaque(..))
    }
}

/// The lifetimes in something, and the types in it that cannot be taken apart.
pub fn components(of: impl Foldable) -> Vec<GenericArg> {
    let mut found = Components(Vec::new());
    of.fold(&mut found);
    found.0
}

/// A folder that changes nothing, and collects what it meets.
struct Components(Vec<GenericArg>);

impl Folder for Components {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        use TyKind::*;
        if !ty.has_regions() && !ty.has_params() && !ty.has_erased_regions() {
            return ty;
        }
        match ty.kind() {
            Param(_) | Projection(..) | Opaque(..) => self.0.push(ty.into()),
            // A closure holds what it captures, and nothing of its signature.
            Closure(_, args) => {
                ClosureArgs(args).captures_tuple().fold(self);
            }
            Coroutine(_, args) => {
                CoroutineArgs(args).captures_tuple().fold(self);
            }
            // A function's lifetimes are chosen at each call.
            FnDef(_, args) => {
                for arg in args.types() {
                    arg.fold(self);
                }
            }
            Tuple(_) | Array(..) | Slice(_) | Ref(..) | RawPtr(..) | Adt(..) | FnPtr(_)
            | Dyn(..) => {
                ty.fold_parts(self);
            }
            Bool | Char | Int(_) | Float(_) | Str | Never | Infer(_) | Error => {}
        }
        ty
    }

    /// `for<'a> fn(&'a u8)` holds no reference, so its `'a` does not count.
    fn fold_region(&mut self, region: Region) -> Region {
        if !matches!(region, Region::Bound { .. }) {
            self.0.push(GenericArg::Lifetime(region));
        }
        region
    }
}
