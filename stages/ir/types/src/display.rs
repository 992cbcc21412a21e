//! Types as text, for messages and listings. A struct or a trait goes by its last name, and a
//! lifetime is shown only if it has one.
//!
//! ```text
//! {}                        {:?}
//! HashMap<u8, char>         HashMap<u8, char, RandomState>
//! dyn Fn(u8) -> bool        dyn Fn<(u8,), Output = bool>
//! Parser::next::{closure}   {impl}#1::next::{closure}
//! ```
//!
//! `Display` writes a type as a programmer would, which takes [queries](Cx::for_printing). `Debug`
//! spells out what the compiler holds and asks nothing, so it is what goes into an executable.

use std::fmt::{self, Debug, Display, Formatter};

use base::DefId;
use hir::HirLookups;
use query::Cx;

use crate::*;

/// Writes types: as a programmer would if it has a context, and spelled out if not.
#[derive(Clone, Copy)]
pub(crate) struct TypeWriter<'cx>(pub Option<&'cx Cx>);

impl TypeWriter<'_> {
    pub fn ty(self, ty: Ty) -> String {
        match ty.kind() {
            TyKind::Bool => "bool".to_owned(),
            TyKind::Char => "char".to_owned(),
            TyKind::Int(int) => int.name().to_owned(),
            TyKind::Float(float) => hir::Primitive::Float(float).name().to_owned(),
            TyKind::Str => "str".to_owned(),
            TyKind::Never => "!".to_owned(),
            TyKind::Tuple(elements) if elements.len() == 1 => format!("({},)", self.list(elements)),
            TyKind::Tuple(elements) => format!("({})", self.list(elements)),
            TyKind::Array(element, length) => format!("[{}; {length}]", self.ty(element)),
            TyKind::Slice(element) => format!("[{}]", self.ty(element)),
            TyKind::Ref(region, mutability, pointee) => {
                let region = if region.has_name() { format!("{region} ") } else { String::new() };
                let mutability = if mutability == Mutability::Mut { "mut " } else { "" };
                format!("&{region}{mutability}{}", self.pointee(pointee))
            }
            TyKind::RawPtr(Mutability::Not, pointee) => format!("*const {}", self.pointee(pointee)),
            TyKind::RawPtr(Mutability::Mut, pointee) => format!("*mut {}", self.pointee(pointee)),
            TyKind::Adt(def, args) => {
                let written = &args[..self.count_before_defaults(def, args)];
                format!("{}{}", def.name(), self.angled(written, []))
            }
            TyKind::FnDef(def, args) => format!("{{fn {}}}", self.path(def, args)),
            TyKind::FnPtr(sig) => self.signature(sig.0),
            TyKind::Closure(def, _) => self.closure(def),
            TyKind::Coroutine(def, _) => self.coroutine(def),
            TyKind::Dyn(bounds, _) => format!("dyn {}", self.dyn_bounds(bounds.0)),
            TyKind::Projection(assoc, args) => self.projection(assoc, args),
            TyKind::Opaque(def, args) => self.opaque(def, args),
            TyKind::Param(param) => param.name.to_string(),
            TyKind::Infer(var) => match var.kind {
                InferKind::Any => "_".to_owned(),
                InferKind::Int => "{integer}".to_owned(),
                InferKind::Float => "{float}".to_owned(),
            },
            TyKind::Error => "{error}".to_owned(),
        }
    }

    fn list(self, types: List<Ty>) -> String {
        types.iter().map(|ty| self.ty(ty)).collect::<Vec<_>>().join(", ")
    }

    /// `&dyn Debug + Send` is not Rust. It needs parentheses.
    fn pointee(self, ty: Ty) -> String {
        if let TyKind::Dyn(Binder(bounds), _) = ty.kind()
            && bounds.principal.iter().count() + bounds.auto_traits.len() > 1
            && self.0.is_some()
        {
            return format!("({})", self.ty(ty));
        }
        self.ty(ty)
    }

    fn arg(self, arg: GenericArg) -> String {
        match arg {
            GenericArg::Lifetime(region) => region.to_string(),
            GenericArg::Type(ty) => self.ty(ty),
            GenericArg::Const(constant) => constant.to_string(),
        }
    }

    /// The arguments worth showing, and then `extra`, in angle brackets; or nothing.
    pub fn angled(self, args: &[GenericArg], extra: impl IntoIterator<Item = String>) -> String {
        let unnamed = |arg: &&GenericArg| matches!(arg, GenericArg::Lifetime(r) if !r.has_name());
        let shown = args.iter().filter(|arg| !unnamed(arg)).map(|&arg| self.arg(arg));
        let inside = shown.chain(extra).collect::<Vec<_>>().join(", ");
        if inside.is_empty() { inside } else { format!("<{inside}>") }
    }

    /// How many arguments must be written. Those after them are their parameters' defaults.
    fn count_before_defaults(self, def: DefId, args: GenericArgs) -> usize {
        let Some(cx) = self.0 else { return args.len() };
        let generics = cx.generics_of(def);
        let is_default = |&(param, &arg): &(&GenericParam, &GenericArg)| {
            param.has_default
                && param.kind == GenericParamKind::Type
                && arg == cx.type_of(param.def).substitute(args).into()
        };
        let pairs = generics.params.iter().zip(&args[..]);
        args.len() - pairs.rev().take_while(is_default).count()
    }

    fn signature(self, sig: FnSig) -> String {
        let safety = if sig.is_unsafe { "unsafe " } else { "" };
        let abi = match sig.abi {
            Abi::Rust => String::new(),
            foreign => format!("extern {:?} ", foreign.name()),
        };
        let dots = if sig.variadic { ", ..." } else { "" };
        format!("{safety}{abi}fn({}{dots}){}", self.list(sig.inputs), self.result(sig.output))
    }

    fn result(self, ty: Ty) -> String {
        if ty.is_unit() { String::new() } else { format!(" -> {}", self.ty(ty)) }
    }

    /// What follows the colon of a bound: `From<u8>`, `Iterator<Item = u8>` or `Fn(u8) -> bool`.
    pub fn bound(self, trait_ref: TraitRef, equations: &[DynProjection]) -> String {
        let TraitRef { def, args } = trait_ref;
        if let Some(inputs) = self.inputs_of_call(trait_ref) {
            let result = equations.first().map(|output| self.result(output.ty));
            return format!("{}({}){}", def.name(), self.list(inputs), result.unwrap_or_default());
        }

        let written = &args[1..self.count_before_defaults(def, args)];
        let equations =
            equations.iter().map(|it| format!("{} = {}", it.assoc.name(), self.ty(it.ty)));
        format!("{}{}", def.name(), self.angled(written, equations))
    }

    /// The parameters, if this is one of the `Fn` traits and they are known.
    fn inputs_of_call(self, trait_ref: TraitRef) -> Option<List<Ty>> {
        CallTrait::named(self.0?, trait_ref.def)?;
        let TyKind::Tuple(inputs) = trait_ref.args.type_at(1).kind() else { return None };
        Some(inputs)
    }

    fn dyn_bounds(self, bounds: DynTy) -> String {
        let mut written = Vec::new();
        if let Some(def) = bounds.principal {
            // `Self` is not printed, so any type can stand in.
            let args = [Ty::error().into()].into_iter().chain(bounds.args).collect();
            written.push(self.bound(TraitRef { def, args }, &bounds.projections));
        }
        written.extend(bounds.auto_traits.iter().map(|def| def.name().to_string()));
        written.join(" + ")
    }

    /// `<T as Family>::Member<bool>`: the trait's arguments come first, and then the type's own.
    fn projection(self, assoc: DefId, args: GenericArgs) -> String {
        let def = assoc.parent().expect("an associated type is inside its trait");
        let count = self.0.map_or(args.len(), |cx| cx.generics_of(assoc).parent_count);
        let qualifier = self.qualifier(TraitRef { def, args: args.prefix(count) });
        format!("{qualifier}::{}{}", assoc.name(), self.angled(&args[count..], []))
    }

    /// `<u8 as Display>`
    pub fn qualifier(self, trait_ref: TraitRef) -> String {
        format!("<{} as {}>", self.ty(trait_ref.self_ty()), self.bound(trait_ref, &[]))
    }

    /// `{impl Iterator<Item = u8> from evens}`. Two functions never return the same one.
    fn opaque(self, def: DefId, args: GenericArgs) -> String {
        let Some(cx) = self.0 else { return self.path(def, args) };
        let promises = cx.item_bounds(def).substitute(args);

        let mut traits = Vec::new();
        let mut equations = Vec::new();
        let is_itself = |ty: Ty| ty.as_alias().is_some_and(|(alias, _)| alias == def);
        for Binder(promise) in promises {
            match promise {
                PredicateKind::Trait(bound) if is_itself(bound.self_ty()) => traits.push(bound),
                PredicateKind::Projection { assoc, args, ty } if is_itself(args.type_at(0)) => {
                    equations.push(DynProjection { assoc, ty });
                }
                PredicateKind::Trait(_)
                | PredicateKind::Projection { .. }
                | PredicateKind::TypeOutlives(..)
                | PredicateKind::RegionOutlives(..)
                | PredicateKind::ConstHasType(..) => {}
            }
        }
        traits.retain(|bound| !cx.is_lang_item(bound.def, hir::LangItem::Sized));

        let with_its_equations = |&bound: &TraitRef| {
            let family = cx.supertrait_defs(bound.def);
            let mut own = equations.clone();
            own.retain(|it| family.iter().any(|of_trait| it.assoc.is_within(of_trait)));
            self.bound(bound, &own)
        };
        let bounds = traits.iter().map(with_its_equations).collect::<Vec<_>>().join(" + ");
        let bounds = if bounds.is_empty() { "Sized" } else { &bounds };
        format!("{{impl {bounds} from {}}}", short_path(cx, cx.function_returning(def)))
    }

    fn closure(self, def: DefId) -> String {
        self.0.map_or_else(|| self.path(def, List::empty()), |cx| short_path(cx, def))
    }

    /// An `async` closure and the future that it gives have one `DefId`.
    fn coroutine(self, def: DefId) -> String {
        let name = self.closure(def);
        let is_of_closure = hir::Asyncness::of(def) == Some(hir::Asyncness::Closure);
        if is_of_closure { format!("{name}::{{future}}") } else { name }
    }

    fn path(self, def: DefId, args: GenericArgs) -> String {
        if let Some(cx) = self.0 {
            return item_path(cx, def, args);
        }
        let path = def.to_string();
        let path = path.split_once("::").map_or(path.as_str(), |(_, rest)| rest);
        format!("{path}{}", self.turbofish(&args))
    }

    /// The arguments worth showing as `::<..>`, or nothing.
    pub fn turbofish(self, args: &[GenericArg]) -> String {
        let args = self.angled(args, []);
        if args.is_empty() { args } else { format!("::{args}") }
    }
}

fn for_people(write: impl FnOnce(TypeWriter) -> String) -> String {
    Cx::for_printing(|cx| write(TypeWriter(cx)))
}

/// Gives a type `Display`, which is for people, by the method of `TypeWriter` that writes it.
macro_rules! displayed_by {
    ($($ty:ty => $method:ident),*) => {$(
        impl Display for $ty {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                f.write_str(&for_people(|writer| writer.$method(*self)))
            }
        }
    )*};
}

displayed_by!(Ty => ty, GenericArg => arg, FnSig => signature, DynTy => dyn_bounds);

impl Debug for Ty {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&TypeWriter(None).ty(*self))
    }
}

impl Debug for GenericArg {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&TypeWriter(None).arg(*self))
    }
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
        | FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..) | Dyn(..) | Projection(..)
        | Opaque(..) | Param(_) | Infer(_) | Error => bits.to_string(),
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

impl Debug for Const {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl TraitRef {
    /// `Trait<A, B>`, without `Self`.
    pub fn trait_name(self) -> String {
        for_people(|writer| writer.bound(self, &[]))
    }

    /// `u32: Add<u32>`, where `Display` leaves out the argument because it is the default.
    pub fn with_defaults(self) -> String {
        for_people(|writer| {
            if writer.inputs_of_call(self).is_some() {
                return self.to_string();
            }
            format!("{}: {}{}", self.self_ty(), self.def.name(), writer.angled(&self.args[1..], []))
        })
    }

    /// `<T as Trait<A, B>>`, with every argument, as `Debug` would write a type.
    pub fn spelled_out(self) -> String {
        TypeWriter(None).qualifier(self)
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
            PredicateKind::ConstHasType(constant, ty) => write!(f, "const {constant}: {ty}"),
        }
    }
}
