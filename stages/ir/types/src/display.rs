//! Types as text, for messages and listings. A definition goes by its last name, and a lifetime
//! is shown only if it has one.

use std::fmt::{self, Debug, Display, Formatter};

use base::DefId;
use hir::{HirLookups, HirQueries};

use crate::*;

/// The items with `, ` between them.
fn commas<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// The arguments worth showing, and then `extra`, in angle brackets; or nothing.
fn angled(args: &[GenericArg], extra: impl IntoIterator<Item = String>) -> String {
    let unnamed = |arg: &&GenericArg| matches!(arg, GenericArg::Lifetime(r) if !r.has_name());
    let shown = args.iter().filter(|arg| !unnamed(arg)).map(GenericArg::to_string);
    let inside = commas(shown.chain(extra));
    if inside.is_empty() { inside } else { format!("<{inside}>") }
}

/// A path to `def` without its crate, and its arguments after `::`.
fn value_path(def: DefId, args: &[GenericArg]) -> String {
    let path = def.to_string();
    let path = path.split_once("::").map_or(path.as_str(), |(_, rest)| rest);
    format!("{path}{}", turbofish(args))
}

/// The arguments worth showing as `::<..>`, or nothing.
fn turbofish(args: &[GenericArg]) -> String {
    let args = angled(args, []);
    if args.is_empty() { args } else { format!("::{args}") }
}

impl Region {
    pub fn has_name(self) -> bool {
        self == Region::Static || matches!(self, Region::Param(param) if param.name != "'_")
    }
}

impl Display for Region {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Region::Static => f.write_str("'static"),
            Region::Param(param) => write!(f, "{}", param.name),
            Region::Bound { .. } | Region::Var(_) | Region::Erased => f.write_str("'_"),
        }
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind() {
            TyKind::Bool => f.write_str("bool"),
            TyKind::Char => f.write_str("char"),
            TyKind::Int(int) => f.write_str(int.name()),
            TyKind::Float(float) => f.write_str(hir::Primitive::Float(float).name()),
            TyKind::Str => f.write_str("str"),
            TyKind::Never => f.write_str("!"),
            TyKind::Tuple(elements) if elements.len() == 1 => write!(f, "({},)", elements[0]),
            TyKind::Tuple(elements) => write!(f, "({})", commas(elements)),
            TyKind::Array(element, length) => write!(f, "[{element}; {length}]"),
            TyKind::Slice(element) => write!(f, "[{element}]"),
            TyKind::Ref(region, mutability, pointee) => {
                let region = if region.has_name() { format!("{region} ") } else { String::new() };
                let mutability = if mutability == Mutability::Mut { "mut " } else { "" };
                write!(f, "&{region}{mutability}{pointee}")
            }
            TyKind::RawPtr(Mutability::Not, pointee) => write!(f, "*const {pointee}"),
            TyKind::RawPtr(Mutability::Mut, pointee) => write!(f, "*mut {pointee}"),
            TyKind::Adt(def, args) => write!(f, "{}{}", def.name(), angled(&args, [])),
            TyKind::FnDef(def, args) => write!(f, "{{fn {}}}", value_path(def, &args)),
            TyKind::FnPtr(sig) => write!(f, "{}", sig.0),
            TyKind::Closure(def, _) => f.write_str(&value_path(def, &[])),
            TyKind::Dyn(bounds, _) => write!(f, "dyn {}", bounds.0),
            TyKind::Projection(assoc, args) => {
                let of_trait = assoc.parent().unwrap_or(assoc).name();
                write!(f, "<{} as {of_trait}{}>::{}", args[0], angled(&args[1..], []), assoc.name())
            }
            TyKind::Opaque(def, args) => f.write_str(&value_path(def, &args)),
            TyKind::Param(param) => write!(f, "{}", param.name),
            TyKind::Infer(var) => f.write_str(match var.kind {
                InferKind::Any => "_",
                InferKind::Int => "{integer}",
                InferKind::Float => "{float}",
            }),
            TyKind::Error => f.write_str("{error}"),
        }
    }
}

impl Display for FnSig {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let safety = if self.is_unsafe { "unsafe " } else { "" };
        let abi = match self.abi {
            Abi::Rust => String::new(),
            foreign => format!("extern {:?} ", foreign.name()),
        };
        let dots = if self.variadic { ", ..." } else { "" };
        write!(f, "{safety}{abi}fn({}{dots})", commas(self.inputs))?;
        if self.output.is_unit() { Ok(()) } else { write!(f, " -> {}", self.output) }
    }
}

impl Display for DynTy {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let projections = self.projections.iter().map(|p| format!("{} = {}", p.assoc.name(), p.ty));
        let principal =
            self.principal.map(|def| def.name().to_string() + &angled(&self.args, projections));
        let auto_traits = self.auto_traits.iter().map(|def| def.name().to_string());
        f.write_str(&principal.into_iter().chain(auto_traits).collect::<Vec<_>>().join(" + "))
    }
}

/// The bits of a scalar of type `ty`, as a literal without a suffix.
pub fn scalar_literal(ty: Ty, bits: u128) -> String {
    use TyKind::*;
    match ty.kind() {
        Bool => (bits != 0).to_string(),
        Char => format!("{:?}", char::from_u32(bits as u32).unwrap_or_default()),
        Int(int) if int.is_signed() => int.sign_extend(bits).to_string(),
        Float(FloatTy::F32) => format!("{:?}", f32::from_bits(bits as u32)),
        Float(FloatTy::F64) => format!("{:?}", f64::from_bits(bits as u64)),
        Int(_) | Str | Never | Tuple(_) | Array(..) | Slice(_) | Ref(..) | RawPtr(..) | Adt(..)
        | FnDef(..) | FnPtr(_) | Closure(..) | Dyn(..) | Projection(..) | Opaque(..) | Param(_)
        | Infer(_) | Error => bits.to_string(),
    }
}

impl Display for Const {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ConstKind::Value(ty, bits) => f.write_str(&scalar_literal(ty, bits)),
            ConstKind::Param(param) => write!(f, "{}", param.name),
            ConstKind::Unevaluated(def) => write!(f, "{}", def.name()),
            ConstKind::Infer(_) => f.write_str("_"),
            ConstKind::Error => f.write_str("{error}"),
        }
    }
}

impl Display for GenericArg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            GenericArg::Lifetime(region) => Display::fmt(region, f),
            GenericArg::Type(ty) => Display::fmt(ty, f),
            GenericArg::Const(constant) => Display::fmt(constant, f),
        }
    }
}

impl TraitRef {
    /// `Trait<A, B>`, without `Self`.
    pub fn trait_name(self) -> String {
        format!("{}{}", self.def.name(), angled(&self.args[1..], []))
    }
}

impl Display for TraitRef {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.self_ty(), self.trait_name())
    }
}

impl Display for Predicate {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.0 {
            PredicateKind::Trait(trait_ref) => write!(f, "{trait_ref}"),
            PredicateKind::Projection { assoc, args, ty } => {
                write!(f, "{} == {ty}", Ty::new(TyKind::Projection(assoc, args)))
            }
            PredicateKind::TypeOutlives(ty, region) => write!(f, "{ty}: {region}"),
            PredicateKind::RegionOutlives(longer, shorter) => write!(f, "{longer}: {shorter}"),
        }
    }
}

/// Debug output is for people too: the derived form would be pages long.
macro_rules! debug_as_display {
    ($($ty:ty),*) => {$(
        impl Debug for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Ty, Const, GenericArg);

/// A function or a constant as a programmer would name it: `Vec<u8>::push`,
/// `<i32 as Display>::fmt`, `main::{closure}`, `swap::<u8>`.
pub fn item_path(cx: &query::Cx, def: DefId, args: GenericArgs) -> String {
    let owner = cx.owner_of(def);
    let generics = cx.generics_of(owner);
    let own_args =
        &args[generics.parent_count.min(args.len())..generics.params.len().min(args.len())];
    // What follows the owner's name, as the `::{closure}` of `main::{closure}`.
    let inner = def.to_string().split_off(owner.to_string().len());

    let Some(container) = cx.container_of(owner) else {
        return value_path(owner, own_args) + &inner;
    };
    let prefix = container_path(cx, &container, args.prefix(generics.parent_count));
    format!("{prefix}::{}{}{inner}", owner.name(), turbofish(own_args))
}

/// What stands before the name of a member: `Vec<u8>`, or `<i32 as Display>`.
fn container_path(cx: &query::Cx, container: &hir::Item, args: GenericArgs) -> String {
    let trait_ref = if container.as_trait().is_some() {
        Some(TraitRef { def: container.def, args })
    } else {
        cx.impl_trait_ref(container.def).map(|trait_ref| trait_ref.substitute(args))
    };
    match trait_ref {
        Some(trait_ref) => format!("<{} as {}>", trait_ref.self_ty(), trait_ref.trait_name()),
        None => cx.type_of(container.def).substitute(args).to_string(),
    }
}

/// The [`item_path`] of a definition with its own parameters for arguments: `Vec<T>::push`.
pub fn generic_path(cx: &query::Cx, def: DefId) -> String {
    item_path(cx, def, cx.generics_of(cx.owner_of(def)).identity())
}

impl Instance {
    /// This instance as a programmer would name it.
    pub fn describe(self, cx: &query::Cx) -> String {
        match self {
            Instance::Item(def, args) | Instance::Intrinsic(def, args) => item_path(cx, def, args),
            Instance::Virtual(def, args) => format!("{} (virtual)", item_path(cx, def, args)),
            Instance::Shim(shim) => match shim {
                Shim::DropGlue(ty) => format!("drop_in_place::<{ty}>"),
                Shim::Clone(ty) => format!("<{ty} as Clone>::clone"),
                Shim::Constructor(def, args) => item_path(cx, def, args),
                Shim::CallFunction(ty, kind) => format!("<{ty} as {kind:?}>::{{call}}"),
                Shim::CallClosureOnce(ty) => format!("<{ty} as FnOnce>::call_once"),
                Shim::ClosureAsFunction(ty) => format!("{ty} (as a function)"),
                Shim::MethodInPlace(def, args) => {
                    format!("{} (in place)", item_path(cx, def, args))
                }
                Shim::Reify(def, args) => format!("{} (as a pointer)", item_path(cx, def, args)),
            },
        }
    }
}

/// The path of a definition as its author would say it: `shapes::Circle::area`, where the compiler
/// has `shapes::{impl}#1::area`.
pub fn user_path(cx: &query::Cx, def: DefId) -> String {
    let mut segments: Vec<String> = def.ancestors().map(|part| user_segment(cx, part)).collect();
    segments.reverse();
    segments.join("::")
}

/// The end of that path, which is enough to know a function by: `Circle::area`, `spawn`.
pub fn short_path(cx: &query::Cx, function: DefId) -> String {
    match cx.container_of(function) {
        Some(container) => format!("{}::{}", user_segment(cx, container.def), function.name()),
        None => function.name().to_string(),
    }
}

/// An impl has no name, and goes by that of its type. A closure has only its number.
fn user_segment(cx: &query::Cx, def: DefId) -> String {
    if def.name() == "{closure}" && def.number() > 0 {
        return format!("{}#{}", def.name(), def.number());
    }
    let is_impl = cx.owned_item(def).is_some_and(|item| item.as_impl().is_some());
    if !is_impl {
        return def.name().to_string();
    }
    let self_ty = cx.type_of(def);
    if let TyKind::Adt(adt, _) = self_ty.kind() {
        adt.name().to_string()
    } else {
        self_ty.to_string()
    }
}
