//! `#[derive]`: writes the impl that anyone would write for a type, field by field.
//!
//! ```text
//! #[derive(Clone)]                impl<T: Clone> Clone for Pair<T> {
//! struct Pair<T>(T, u8);    =>        fn clone(&self) -> Self {
//!                                         Pair(self.0.clone(), self.1.clone())
//!                                     }
//!                                 }
//! ```
//!
//! A derive sees only syntax. It cannot know which bounds the fields really need, so it asks that
//! every type parameter have the trait, and leaves the rest to the type checker.

mod methods;
mod subject;

use base::Diagnostic;
use query::Cx;
use syntax::ast::*;
use syntax::visit::{self, Visitor};

use crate::expander::Expander;
use crate::quote::{self, Quote, Tokens};
use subject::Subject;

type WriteMethods = fn(&Subject) -> Result<Tokens, Diagnostic>;

/// Each trait that can be derived, its module in the library, and what writes its methods.
const DERIVES: [(&str, &str, WriteMethods); 9] = [
    ("Clone", "clone", methods::clone),
    ("Copy", "marker", |_| Ok(Tokens::new())),
    ("Debug", "fmt", methods::debug),
    ("Default", "default", methods::default),
    ("PartialEq", "cmp", methods::partial_eq),
    ("Eq", "cmp", methods::eq),
    ("PartialOrd", "cmp", methods::partial_ord),
    ("Ord", "cmp", methods::ord),
    ("Hash", "hash", methods::hash),
];

pub(crate) fn derived_impls(expander: &mut Expander, item: &Item) -> Vec<Item> {
    let cx = expander.cx;
    let requests = requests(cx, item);
    let derives_copy = requests.iter().any(|request| request.name() == "Copy");
    let derive = |request: &Meta| {
        let quote = Quote::new(cx, expander.expansion_without_macro(request.name(), request.span));
        derive(cx, request, &Subject::new(item, quote, derives_copy))
            .map_err(|error| cx.emit(error))
            .ok()
    };
    requests.iter().filter_map(derive).collect()
}

/// The traits named in all of the item's `#[derive]`s.
fn requests(cx: &Cx, item: &Item) -> Vec<Meta> {
    let is_data =
        matches!(item.kind, ItemKind::Struct(..) | ItemKind::Enum(..) | ItemKind::Union(..));
    let mut requests = Vec::new();
    for Attribute { meta, span, .. } in
        item.attributes.iter().filter(|attribute| attribute.meta.is("derive"))
    {
        match meta.list().filter(|list| list.iter().all(|entry| entry.args == MetaArgs::None)) {
            Some(list) if is_data => requests.extend(list),
            Some(_) => cx.emit(Diagnostic::coded(
                "E0774",
                *span,
                "only a struct, an enum or a union can derive",
            )),
            None => cx.emit(Diagnostic::coded("E0777", *span, "`derive` takes a list of traits")),
        }
    }
    requests
}

fn derive(cx: &Cx, request: &Meta, subject: &Subject) -> Result<Item, Diagnostic> {
    let (name, quote, item) = (request.name(), subject.quote, subject.item);
    let Some((_, module, write_methods)) = DERIVES.iter().find(|(known, ..)| name == *known) else {
        let error =
            Diagnostic::error(request.span, format!("there is no derive macro called `{name}`"));
        return Err(error.suggest(name.as_str(), DERIVES.map(|(known, ..)| known)));
    };
    if subject.is_union() && !matches!(name.as_str(), "Clone" | "Copy" | "Eq") {
        let message = format!("a union cannot derive `{name}`: nobody knows which field it holds");
        return Err(Diagnostic::error(request.span, message));
    }
    let generics = item.kind.generics().expect("a data type has generics");
    let params = quote.join(",", generics.params.iter().map(|param| quote::name(param.name)));
    let arguments = if params.is_empty() { params } else { quote.with("<$0>", &[&params]) };
    let self_ty = [quote::name(item.name), arguments].concat();
    let template =
        format!("#[automatically_derived] impl $crate::{module}::{name} for $0 {{ $1 }}");
    let mut derived = quote.item(&template, &[&self_ty, &write_methods(subject)?]);
    let ItemKind::Impl(block) = &mut derived.kind else { base::bug!("the template is an impl") };

    // The default of an enum is a variant without fields, which asks nothing of the parameters.
    let needs_trait = !(name == "Default" && subject.is_enum());
    let mut traits = Vec::from_iter(block.of_trait.clone().filter(|_| needs_trait));
    if subject.copies_fields() && name != "Default" && name != "Copy" {
        let copy = quote.item("impl $crate::marker::Copy for Self {}", &[]);
        if let ItemKind::Impl(copy) = copy.kind {
            traits.extend(copy.of_trait);
        }
    }
    block.generics = bounded_generics(item, generics, &traits);
    cx.journal().applied(request.span, || {
        format!("`{name}` is derived from the fields of `{}`", item.name)
    });
    Ok(derived)
}

/// The type's generics, with `traits` required of each `T`, and of each `T::Item` in a field.
fn bounded_generics(item: &Item, generics: &Generics, traits: &[Path]) -> Generics {
    let id = NodeId::UNASSIGNED;
    let bound = |path: &Path| {
        Bound::Trait(TraitBound {
            id,
            binder: Vec::new(),
            is_maybe: false,
            path: path.clone(),
            span: path.span,
        })
    };
    let mut projections = Projections { generics, found: Vec::new() };
    match &item.kind {
        ItemKind::Struct(_, fields) | ItemKind::Union(_, fields) => {
            projections.visit_fields(fields)
        }
        ItemKind::Enum(_, variants) => {
            variants.iter().for_each(|variant| projections.visit_fields(&variant.fields))
        }
        _ => {}
    }
    let mut bounded = generics.clone();
    for param in &mut bounded.params {
        param.attributes.clear();
        match &mut param.kind {
            GenericParamKind::Lifetime => {}
            GenericParamKind::Const { default, .. } => *default = None,
            GenericParamKind::Type { default } => {
                *default = None;
                param.bounds.extend(traits.iter().map(bound));
            }
        }
    }
    for ty in projections.found.into_iter().filter(|_| !traits.is_empty()) {
        let (span, bounds) = (ty.span, traits.iter().map(bound).collect());
        let kind = WherePredicateKind::Type { binder: Vec::new(), ty: Box::new(ty), bounds };
        bounded.predicates.push(WherePredicate { id, kind, span });
    }
    bounded
}

/// Finds the types that are written `T::Name`, where `T` is a parameter.
struct Projections<'a> {
    generics: &'a Generics,
    found: Vec<Ty>,
}

impl Visitor<'_> for Projections<'_> {
    fn visit_ty(&mut self, ty: &Ty) {
        if let TyKind::Path(Path { qualifier: None, segments, .. }) = &ty.kind
            && let [first, _, ..] = segments.as_slice()
            && self.generics.params.iter().any(|param| param.name.name == first.ident.name)
        {
            self.found.push(ty.clone());
        }
        base::with_stack(|| visit::walk_ty(self, ty));
    }
}
