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

use base::{Diagnostic, Span, Symbol};
use query::Cx;
use syntax::ast::*;
use syntax::built_in;
use syntax::visit::{self, Visitor};
use syntax::visit_mut::MutVisitor;

use crate::collect::{Collector, Surroundings};
use crate::errors::derive as errors;
use crate::expander::Expander;
use crate::quote::{Quote, Tokens};
use subject::Subject;

/// One entry of a `#[derive(..)]`.
pub(crate) struct Request {
    /// The trait's own name, whatever it was imported as.
    name: Symbol,
    span: Span,
}

/// What the item's `#[derive]`s ask for. The macro calls in the item must still be there.
pub(crate) fn requests(expander: &mut Expander, item: &Item) -> Vec<Request> {
    let mut requests = Vec::new();
    for attribute in item.attributes.iter().filter(|attribute| attribute.meta.is("derive")) {
        match entries(attribute, item) {
            Err(error) => expander.cx.emit(error),
            Ok(entries) => {
                for Meta { path, span, .. } in entries {
                    if let Some(name) = expander.resolver.resolve_derive(item.id, &path) {
                        requests.push(Request { name, span });
                    }
                }
            }
        }
    }
    if let ItemKind::Enum(_, variants) = &item.kind {
        let derives_default = requests.iter().any(|request| request.name == "Default");
        check_default_markers(expander.cx, variants, derives_default);
    }
    requests
}

fn check_default_markers(cx: &Cx, variants: &[Variant], derives_default: bool) {
    for variant in variants {
        let markers = variant.attributes.iter().filter(|attribute| attribute.meta.is("default"));
        for (position, marker) in markers.enumerate() {
            if !derives_default {
                cx.emit(errors::default_without_derive(marker.span));
            } else if position > 0 {
                cx.emit(errors::repeated_default(marker.span));
            }
        }
    }
}

fn entries(attribute: &Attribute, item: &Item) -> Result<Vec<Meta>, Diagnostic> {
    let are_paths = |list: &Vec<Meta>| list.iter().all(|entry| entry.args == MetaArgs::None);
    let Some(entries) = attribute.meta.list().filter(are_paths) else {
        return Err(errors::malformed(attribute.span));
    };
    // Validation refuses it on anything else.
    let (ItemKind::Struct(generics, _)
    | ItemKind::Union(generics, _)
    | ItemKind::Enum(generics, _)) = &item.kind
    else {
        return Ok(Vec::new());
    };
    let is_type = |param: &GenericParam| matches!(param.kind, GenericParamKind::Type { .. });
    // A list of procedural derives has been emptied by now, and those have no such limit.
    if !entries.is_empty() && generics.params.iter().any(is_type) {
        let mut calls = TypeMacros(None);
        visit_field_types(&mut calls, item);
        if let Some(call) = calls.0 {
            return Err(errors::macro_in_field_type(call));
        }
    }
    Ok(entries)
}

/// The impls, collected and ready to go beside `item`.
pub(crate) fn impls(expander: &mut Expander, item: &Item, requests: &[Request]) -> Vec<Item> {
    if requests.is_empty() {
        return Vec::new();
    }
    let cx = expander.cx;
    let derives_copy = requests.iter().any(|request| request.name == "Copy");
    let mut impls = Vec::new();
    for request in requests {
        let quote = Quote::new(cx, expander.expansion_without_macro(request.name, request.span));
        match derive(cx, request, &Subject::new(item, quote, derives_copy)) {
            Ok(derived) => impls.push(derived),
            Err(error) => cx.emit(error),
        }
    }

    let mut fragment = Fragment::Items(impls);
    let surroundings = Surroundings::of_crate(&expander.options);
    Collector::new(expander, surroundings).visit_fragment(&mut fragment);
    expander.resolver.collect_expansion(item.id, &fragment);
    let Fragment::Items(impls) = fragment else { base::bug!("a fragment keeps its kind") };
    impls
}

fn write_methods(name: Symbol, subject: &Subject) -> Result<Tokens, Diagnostic> {
    match name.as_str() {
        "Clone" => methods::clone(subject),
        "Copy" => Ok(Tokens::new()),
        "Debug" => methods::debug(subject),
        "Default" => methods::default(subject),
        "Eq" => methods::eq(subject),
        "Hash" => methods::hash(subject),
        "Ord" => methods::ord(subject),
        "PartialEq" => methods::partial_eq(subject),
        "PartialOrd" => methods::partial_ord(subject),
        other => base::bug!("the resolver should not have found a derive `{other}`"),
    }
}

fn derive(cx: &Cx, request: &Request, subject: &Subject) -> Result<Item, Diagnostic> {
    let Request { name, span } = *request;
    let Subject { item, quote, .. } = *subject;
    if subject.is_union() && !matches!(name.as_str(), "Clone" | "Copy" | "Eq") {
        return Err(errors::not_for_unions(name, span));
    }

    // The impl is written as text, without generics.
    let module = built_in::module_of_derive(name.as_str()).expect("the resolver found it");
    let generics = item.kind.generics().expect("a data type has generics");
    let template =
        format!("#[automatically_derived] impl $crate::{module}::{name} for $0 {{ $1 }}");
    let mut derived = quote.item(&template, &[&subject.ty(), &write_methods(name, subject)?]);

    // Those are copied from the type's own tree.
    let ItemKind::Impl(block) = &mut derived.kind else { base::bug!("the template is an impl") };
    let own_trait = block.of_trait.as_ref().expect("the template names a trait");
    block.generics = bounded_generics(item, generics, &required_traits(name, own_trait, subject));
    cx.journal()
        .applied(span, || format!("`#[derive({name})]` on `{}` writes this impl", item.name));
    Ok(derived)
}

/// What the impl of `name` asks of each type parameter.
fn required_traits(name: Symbol, own_trait: &Path, subject: &Subject) -> Vec<Path> {
    // The default of an enum is a variant without fields, which asks nothing of the parameters.
    if name == "Default" && subject.is_enum() {
        return Vec::new();
    }
    let mut traits = vec![own_trait.clone()];
    if subject.copies_fields() && name != "Default" && name != "Copy" {
        // Only the path is wanted, and an impl is the shortest item that has one.
        let copy = subject.quote.item("impl $crate::marker::Copy for Self {}", &[]);
        if let ItemKind::Impl(copy) = copy.kind {
            traits.extend(copy.of_trait);
        }
    }
    traits
}

/// The type's generics, with `traits` required of each `T`, and of each `T::Item` in a field.
fn bounded_generics(item: &Item, generics: &Generics, traits: &[Path]) -> Generics {
    // The parameters of an impl have no defaults.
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
    if traits.is_empty() {
        return bounded;
    }

    // `T: Clone` says nothing of `T::Item`.
    let mut projections = Projections { generics, found: Vec::new() };
    visit_field_types(&mut projections, item);
    for ty in projections.found {
        let span = ty.span;
        let bounds = traits.iter().map(bound).collect();
        let kind = WherePredicateKind::Type { binder: Vec::new(), ty: Box::new(ty), bounds };
        bounded.predicates.push(WherePredicate { id: NodeId::UNASSIGNED, kind, span });
    }
    bounded
}

fn bound(path: &Path) -> Bound {
    Bound::Trait(TraitBound {
        id: NodeId::UNASSIGNED,
        binder: Vec::new(),
        is_maybe: false,
        path: path.clone(),
        span: path.span,
    })
}

fn visit_field_types<'ast>(visitor: &mut impl Visitor<'ast>, item: &'ast Item) {
    if let ItemKind::Struct(_, fields) | ItemKind::Union(_, fields) = &item.kind {
        visitor.visit_fields(fields);
    } else if let ItemKind::Enum(_, variants) = &item.kind {
        for variant in variants {
            visitor.visit_fields(&variant.fields);
        }
    }
}

/// Finds a macro call in a type. Rust's derives could not see a `T::Name` inside one.
struct TypeMacros(Option<Span>);

impl Visitor<'_> for TypeMacros {
    fn visit_macro_call(&mut self, call: &MacroCall) {
        self.0 = Some(call.span);
    }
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
