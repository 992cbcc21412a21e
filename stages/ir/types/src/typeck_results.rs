//! What type checking learned about one body, as tables beside its HIR.

use base::{DefId, HirId, IndexMap, Origin, Symbol, bug};
use hir::BindingMode;
use serde::{Deserialize, Serialize};

use crate::{FnSig, Foldable, Folder, GenericArgs, Mutability, TraitRef, Ty};

/// Every type here is normalized and has its free lifetimes erased. The body's closures and
/// `const` blocks share these tables.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypeckResults {
    /// The type of each expression before its adjustments, and of the value that each pattern
    /// matches after its implicit dereferences.
    pub types: NodeMap<Ty>,
    /// The type of each variable, under the id that `Res::Local` uses.
    pub variables: NodeMap<Ty>,
    /// The definition, with its arguments, that a node stands for or calls:
    ///
    /// - a path: the function, constant, static, const parameter, struct or variant;
    /// - a struct expression, or a struct or tuple-struct pattern: the struct or variant;
    /// - a method call: the method;
    /// - an operator, `a[i]`, `*a` or `f(x)` that is not built in: the trait's method. Its
    ///   operands' adjustments take the references that the method wants.
    pub resolutions: NodeMap<(DefId, GenericArgs)>,
    /// The implicit steps between an expression and its use, in order.
    pub adjustments: NodeMap<Vec<Adjustment>>,
    /// The position of the field in each field access, field initialiser and field pattern.
    pub field_indices: NodeMap<u32>,
    /// How each binding binds, after the default binding mode has been applied.
    pub binding_modes: NodeMap<BindingMode>,
    /// The reference types that a pattern looks through before it matches, outermost first.
    pub pattern_derefs: NodeMap<Vec<Ty>>,
    /// The one table whose types have lifetimes, and are not normalized.
    pub annotations: NodeMap<Annotation>,
    /// What each closure captures, in the order of its fields.
    pub captures: IndexMap<DefId, Vec<Capture>>,
    /// The type behind each `impl Trait` that the function returns.
    pub hidden_types: IndexMap<DefId, Ty>,
    /// Goals such as `Send` of the body's own futures. What those hold is known only from MIR.
    pub goals_on_futures: Vec<(Origin, TraitRef)>,
    /// The body is wrong, and the tables may have gaps. Later stages skip it.
    pub has_errors: bool,
}

/// A table over the nodes of one owner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NodeMap<T>(IndexMap<u32, T>);

/// Something that the programmer wrote in a body, and that bears on lifetimes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Annotation {
    /// The type of a variable, of a `let` that takes its value apart, or of a cast.
    Type(Ty),
    /// The parameters and the result of a closure.
    Signature(FnSig),
    /// The arguments in a path, and the type before its last segment: `Parser::<'a>::new`. That of
    /// a function which is called on the spot is filed under the call.
    Path { def: DefId, args: GenericArgs, self_ty: Option<Ty> },
}

impl Foldable for Annotation {
    fn fold(self, folder: &mut impl Folder) -> Annotation {
        match self {
            Annotation::Type(ty) => Annotation::Type(ty.fold(folder)),
            Annotation::Signature(sig) => Annotation::Signature(sig.fold(folder)),
            Annotation::Path { def, args, self_ty } => {
                let self_ty = self_ty.map(|ty| ty.fold(folder));
                Annotation::Path { def, args: args.fold(folder), self_ty }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adjustment {
    pub kind: Adjust,
    /// The type after this step.
    pub target: Ty,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Adjust {
    /// `!` becomes any type.
    NeverToAny,
    /// `*e`, on a reference, a raw pointer or a `Box`.
    Deref,
    /// `*Deref::deref(&e)` or `*DerefMut::deref_mut(&mut e)`.
    OverloadedDeref(Mutability),
    /// `&e` or `&mut e`. A two-phase borrow is only reserved until the call that it is made for.
    Borrow {
        mutability: Mutability,
        two_phase: bool,
    },
    /// `&raw const e` or `&raw mut e`.
    RawBorrow(Mutability),
    Pointer(PointerCoercion),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PointerCoercion {
    /// A function's own type to a function pointer.
    ReifyFnPointer,
    /// A closure that captures nothing to a function pointer.
    ClosureFnPointer,
    /// `fn` to `unsafe fn`.
    UnsafeFnPointer,
    /// `*mut T` to `*const T`.
    MutToConstPointer,
    /// A pointer, or a struct around one, gains or changes its length or vtable.
    Unsize,
}

/// One field of a closure: a variable of the enclosing body, or a part of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    pub variable: HirId,
    pub name: Symbol,
    /// The steps from the variable to the part, each with the type that it gives.
    pub path: Vec<(CaptureStep, Ty)>,
    /// The type of the captured place. The field is that, or a reference to it.
    pub ty: Ty,
    pub mode: CaptureMode,
    /// The use inside the closure that decided the mode.
    pub used_at: HirId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CaptureStep {
    Deref,
    /// Of a struct, a tuple, or an enum with one variant.
    Field(u32),
}

/// Ordered from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CaptureMode {
    SharedRef,
    MutableRef,
    Value,
}

impl Capture {
    /// The captured place as it would be written: `item.count`, or `*name`. `resolve` gives what is
    /// known of a type that may still be being inferred.
    pub fn place_in_source(
        &self,
        cx: &query::Cx,
        variable: Ty,
        resolve: impl Fn(Ty) -> Ty,
    ) -> String {
        let mut ty = variable;
        let mut text = self.name.to_string();
        for &(step, next_ty) in &self.path {
            // A field is reached through a pointer with no `*`.
            let whole = text.trim_start_matches('*');
            text = match (step, resolve(ty).kind()) {
                (CaptureStep::Deref, _) => format!("*{text}"),
                (CaptureStep::Field(index), crate::TyKind::Adt(def, _)) => {
                    let adt = crate::SignatureQueries::adt_def(cx, def);
                    format!("{whole}.{}", adt.variants[0].fields[index as usize].name)
                }
                (CaptureStep::Field(index), _) => format!("{whole}.{index}"),
            };
            ty = next_ty;
        }
        text
    }
}

impl TypeckResults {
    pub fn type_of(&self, node: HirId) -> Ty {
        self.types.get(node).copied().unwrap_or_else(|| bug!("{node:?} should have a type"))
    }

    pub fn adjustments_of(&self, expr: HirId) -> &[Adjustment] {
        self.adjustments.get(expr).map_or(&[], Vec::as_slice)
    }

    /// The type of an expression after its adjustments.
    pub fn adjusted_type_of(&self, expr: HirId) -> Ty {
        self.adjustments_of(expr).last().map_or_else(|| self.type_of(expr), |last| last.target)
    }
}

impl Capture {
    /// The type of the closure's field.
    pub fn field_ty(&self) -> Ty {
        match self.mode {
            CaptureMode::SharedRef => self.ty.reference(Mutability::Not),
            CaptureMode::MutableRef => self.ty.reference(Mutability::Mut),
            CaptureMode::Value => self.ty,
        }
    }
}

impl<T> Default for NodeMap<T> {
    fn default() -> Self {
        NodeMap(IndexMap::default())
    }
}

impl<T> NodeMap<T> {
    pub fn get(&self, node: HirId) -> Option<&T> {
        self.0.get(&node.index)
    }

    pub fn get_mut(&mut self, node: HirId) -> Option<&mut T> {
        self.0.get_mut(&node.index)
    }

    pub fn insert(&mut self, node: HirId, value: T) {
        self.0.insert(node.index, value);
    }

    pub fn remove(&mut self, node: HirId) -> Option<T> {
        self.0.swap_remove(&node.index)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.0.values()
    }

    /// Every entry, given the owner that the table is about.
    pub fn iter_mut(&mut self, owner: DefId) -> impl Iterator<Item = (HirId, &mut T)> {
        self.0.iter_mut().map(move |(&index, value)| (HirId { owner, index }, value))
    }
}
