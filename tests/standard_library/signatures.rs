//! Whatever our signatures and impls allow, Rust's allow too.
//!
//! Each function is called from a function with our signature:
//!
//! ```text
//! const fn probe<'a, T>(a0: &'a Vec<T>) -> usize { <Vec<T>>::len(a0) }
//! ```
//!
//! rustc refuses that if the function is missing, unstable, `unsafe` or not `const`, if it has a
//! bound that ours lacks, or if its result does not live as long as ours says.

use base::{DefId, IndexSet};
use hir::*;

use crate::complaints::{expect_none, expect_only};
use crate::printer::Printer;
use crate::probes::{Probe, refused};
use crate::support::rustc;
use crate::surface::{Surface, with_surface};

/// A type that no path names, and that may still have public methods. A user can get none.
const UNNAMED_WITH_METHODS: [&str; 1] = ["Argument"];

/// The name of a probe that only mentions a function, and so leaves its type arguments unknown.
const MENTION: &str = "only_mentions";

/// The ends of the subjects that rustc refuses, and that we know of.
const UNLIKE_FUNCTIONS: [&str; 5] = [
    // No function can pass its arguments on to these. cutaway refuses that too.
    "Drop::<>>::drop",
    "intrinsics::transmute",
    "Index::<P0>>::index",
    "IndexMut::<P0>>::index_mut",
    // It needs `Step`, which no probe can name.
    "RangeInclusive<P0>>::iter",
];

#[test]
fn each_function_and_constant_is_usable_in_rust_as_we_declare_it() {
    let probes = with_surface(|surface| {
        let mut probes = Vec::new();
        for def in surface.all(&[DefKind::Fn, DefKind::Const]) {
            let path = surface.path_of(def).unwrap();
            probes.push(probe(Printer::new(surface), None, &surface.cx.item(def), path));
        }
        for def in surface.all(&[DefKind::Trait]) {
            probes.extend(trait_members(surface, def));
        }
        for block in impls(surface) {
            probes.extend(inherent_members(surface, &block));
        }
        probes
    });
    assert!(probes.len() > 3000, "only {} functions were found", probes.len());
    let mut refused = refused(rustc, "", &probes);
    let is_about_arguments = |it: &str| ["E0277", "E0282", "E0283", "E0284"].contains(&&it[..5]);
    refused.retain(|_, complaint| !(complaint.contains(MENTION) && is_about_arguments(complaint)));
    expect_only(&refused, &UNLIKE_FUNCTIONS);
}

#[test]
fn each_impl_is_one_that_rust_has() {
    let probes: Vec<Probe> =
        with_surface(|surface| impls(surface).filter_map(|it| impl_probe(surface, &it)).collect());
    assert!(probes.len() > 3000, "only {} impls were found", probes.len());
    expect_none(&refused(rustc, "", &probes));
}

#[test]
fn each_public_field_is_public_in_rust() {
    let probes: Vec<Probe> = with_surface(|surface| {
        let structs = surface.all(&[DefKind::Struct, DefKind::Union]).into_iter();
        structs.flat_map(|def| field_probes(surface, def)).collect()
    });
    assert!(probes.iter().any(|probe| probe.subject == "std::ops::Range.start"));
    expect_none(&refused(rustc, "", &probes));
}

/// A bound gives its trait's methods, and those of each supertrait, whatever is in scope.
#[test]
fn no_member_is_offered_through_a_supertrait_that_has_no_path() {
    with_surface(|surface| {
        let mut traits = IndexSet::from_iter(surface.all(&[DefKind::Trait]));
        let mut next = 0;
        while let Some(&def) = traits.get_index(next) {
            let item = surface.cx.item(def);
            let is_hidden = surface.path_of(def).is_none();
            assert!(!is_hidden || offered(surface, &item).is_empty(), "`{def}` has members");
            for bound in &item.as_trait().unwrap().supertraits {
                if let Bound::Trait(bound) = bound {
                    traits.extend(bound.path.res.as_trait());
                }
            }
            next += 1;
        }
    });
}

fn impls(surface: &Surface) -> impl Iterator<Item = std::sync::Arc<Item>> {
    let owners = surface.cx.owners(DefId::library()).to_vec();
    owners.into_iter().map(|def| surface.cx.item(def)).filter(|item| item.as_impl().is_some())
}

/// The members of a trait or an impl that a user's crate can use.
fn offered(surface: &Surface, container: &Item) -> Vec<std::sync::Arc<Item>> {
    let members = container.members().iter().map(|member| surface.cx.item(member.def));
    members.filter(|it| it.visibility == Visibility::Public && !it.attributes.unstable).collect()
}

fn trait_members(surface: &Surface, def: DefId) -> Vec<Probe> {
    let declaration = surface.cx.item(def);
    let mut probes = Vec::new();
    for member in offered(surface, &declaration) {
        let mut printer = Printer::new(surface);
        let arguments = printer.turbofish(&declaration.generics);
        let of_trait = format!("{}{arguments}", surface.path_of(def).unwrap());
        let name = member.def.name();
        if let ItemKind::Type { .. } = member.kind {
            probes.push(Probe::new(&member.def.to_string(), type_exists(surface, def, name)));
            continue;
        }
        let container = Container { item: &declaration, of_trait: Some(&of_trait) };
        probes.push(probe(
            printer,
            Some(container),
            &member,
            &format!("<This as {of_trait}>::{name}"),
        ));
    }
    probes
}

/// The bounds of an alias are not checked, so any arguments will do for the trait.
fn type_exists(surface: &Surface, def: DefId, name: base::Symbol) -> String {
    let path = surface.path_of(def).unwrap();
    let count = surface.cx.item(def).generics.params.len();
    if surface.cx.is_lang_item(def, LangItem::FnOnce) {
        return format!("type Probe<This: {path}()> = This::{name};");
    }
    format!("type Probe<This> = <This as {path}<{}>>::{name};", "u8, ".repeat(count))
}

fn inherent_members(surface: &Surface, block: &Item) -> Vec<Probe> {
    let Some(Impl { of_trait: None, self_ty, .. }) = block.as_impl() else { return Vec::new() };
    // These types have no path in `std`, but only in `proc_macro` and in `core`.
    let path = block.def.to_string();
    if path.starts_with("std::proc_macro::") || path.starts_with("std::panic_info::") {
        return Vec::new();
    }
    let mut probes = Vec::new();
    for member in offered(surface, block) {
        let mut printer = Printer::new(surface);
        let Some(written) = printer.ty(self_ty) else {
            let TyKind::Path(QPath::Resolved(_, Path { res: Res::Def(_, ty), .. })) = self_ty.kind
            else {
                panic!("the type of `{}` cannot be written", member.def)
            };
            assert!(
                UNNAMED_WITH_METHODS.contains(&ty.name().as_str()),
                "`{}` is public",
                member.def
            );
            continue;
        };
        let path = format!("<{written}>::{}", member.def.name());
        printer.self_ty = if written.starts_with("dyn") { written + " + 'static" } else { written };
        probes.push(probe(
            printer,
            Some(Container { item: block, of_trait: None }),
            &member,
            &path,
        ));
    }
    probes
}

/// The trait or the impl around a member.
#[derive(Clone, Copy)]
struct Container<'a> {
    item: &'a Item,
    /// For a trait, the bound that `Self` meets.
    of_trait: Option<&'a str>,
}

/// Uses a function or a constant. Where its signature names an unstable trait, which no probe
/// can repeat, this only asks whether it exists.
fn probe(mut printer: Printer, container: Option<Container>, item: &Item, path: &str) -> Probe {
    let code = full_use(&mut printer, container, item, path);
    let code = code.unwrap_or_else(|| mention(&mut printer, container, path));
    Probe::new(path, code)
}

fn full_use(
    printer: &mut Printer,
    container: Option<Container>,
    item: &Item,
    path: &str,
) -> Option<String> {
    let (params, predicates) = generics(printer, container, Some(item))?;
    // An argument of the impl's type brings the bounds that its header implies.
    let mut inputs = Vec::new();
    if container.is_some() {
        inputs.push(format!("_: *const ({})", printer.self_ty));
    }
    let Some(function) = item.as_fn() else {
        let ItemKind::Const(ty) = &item.kind else { return None };
        let (inputs, ty) = (inputs.join(", "), printer.ty(ty)?);
        return Some(format!(
            "fn probe<{params}>({inputs}) -> {ty} where {predicates} {{ {path} }}"
        ));
    };

    let mut arguments = Vec::new();
    for (position, ty) in function.decl.inputs.iter().enumerate() {
        inputs.push(format!("a{position}: {}", printer.ty(ty)?));
        arguments.push(format!("a{position}"));
    }
    let output = match function.decl.output.kind {
        TyKind::Never => "!".to_owned(),
        _ => printer.ty(&function.decl.output)?,
    };
    let keyword = if function.is_const { "const fn" } else { "fn" };
    let block = if function.decl.is_unsafe { "unsafe" } else { "" };
    let call = format!("{path}{}({})", printer.turbofish(&item.generics), arguments.join(", "));
    let signature = format!("{keyword} probe<{params}>({}) -> {output}", inputs.join(", "));
    let features = features_of(item);
    Some(format!("{features}{signature} where {predicates} {{ {block} {{ {call} }} }}"))
}

/// The attributes that make a call of `function` safe, as far as the processor goes.
fn features_of(function: &Item) -> String {
    let needed = function.attributes.features.names(native::HOST);
    needed.map(|name| format!("#[target_feature(enable = \"{name}\")] ")).collect()
}

fn mention(printer: &mut Printer, container: Option<Container>, path: &str) -> String {
    let params = container.map_or(&[][..], |it| &it.item.generics.params);
    let mut params = printer.declare(&params.iter().collect::<Vec<_>>()).unwrap();
    if let Some(of_trait) = container.and_then(|it| it.of_trait) {
        params.push(format!("This: {of_trait}"));
    }
    format!("fn {MENTION}<{}>() {{ {path}; }}", params.join(", "))
}

/// The parameters of a probe, and its `where` clause.
fn generics(
    printer: &mut Printer,
    container: Option<Container>,
    item: Option<&Item>,
) -> Option<(String, String)> {
    let all: Vec<&Generics> =
        container.map(|it| it.item).into_iter().chain(item).map(|it| &it.generics).collect();
    let params: Vec<&GenericParam> = all.iter().flat_map(|it| &it.params).collect();
    let mut params = printer.declare(&params)?;
    let mut predicates = Vec::new();
    for predicate in all.iter().flat_map(|it| &it.predicates) {
        predicates.push(printer.predicate(predicate)?);
    }
    if let Some(of_trait) = container.and_then(|it| it.of_trait) {
        params.push("This".to_owned());
        predicates.push(format!("This: {of_trait}"));
    }
    Some((params.join(", "), predicates.join(", ")))
}

/// `needs` asks for the impl, and `has` offers it only what our impl assumes.
fn impl_probe(surface: &Surface, block: &Item) -> Option<Probe> {
    let Some(Impl { of_trait: Some(of_trait), self_ty, negative: false, .. }) = block.as_impl()
    else {
        return None;
    };
    // Whether a type has a destructor of its own is no promise. A bound such as `Self: Iterator`
    // stands for others, which rustc would not work out from it.
    let is_drop = surface.cx.is_lang_item(of_trait.res.as_trait()?, LangItem::Drop);
    if is_drop || !block.generics.predicates.iter().all(is_on_a_parameter) {
        return None;
    }
    let mut printer = Printer::new(surface);
    printer.self_ty = printer.ty(self_ty)?;
    let (ty, bound) = (printer.self_ty.clone(), printer.path(of_trait)?);
    let (params, predicates) = generics(&mut printer, None, Some(block))?;
    let arguments = printer.turbofish(&block.generics);

    // An argument with each type of the header brings the bounds that the header implies.
    let mut header = format!("*mut ({ty}),");
    for argument in &of_trait.segment_from_end(0)?.args {
        if let GenericArg::Type(ty) = argument {
            header += &format!("*mut ({}),", printer.ty(ty)?);
        }
    }
    let signature = format!("<{params}>(it: ({header}))");
    let needs = format!("fn needs{signature} where {ty}: {bound}, {predicates} {{}}");
    let has = format!("fn has{signature} where {predicates} {{ needs{arguments}(it) }}");
    Some(Probe::new(&format!("{ty}: {bound}"), format!("{needs} {has}")))
}

fn is_on_a_parameter(predicate: &WherePredicate) -> bool {
    let WherePredicate::Type { ty, .. } = predicate else { return true };
    match &ty.kind {
        TyKind::Path(QPath::Resolved(None, path)) => {
            matches!(path.res, Res::Def(DefKind::TyParam, _))
        }
        TyKind::Path(_) => true,
        _ => false,
    }
}

fn field_probes(surface: &Surface, def: DefId) -> Vec<Probe> {
    let (item, path) = (surface.cx.item(def), surface.path_of(def).unwrap());
    let ItemKind::Adt(adt) = &item.kind else { return Vec::new() };
    let public = adt.variants[0].fields.iter().filter(|it| it.visibility == Visibility::Public);
    let ty = format!("{path}<{}>", "u8, ".repeat(item.generics.params.len()));
    let probe = |field: &Field| {
        let code = format!("fn probe(it: {ty}) {{ it.{}; }}", field.name);
        Probe::new(&format!("{path}.{}", field.name), code)
    };
    public.map(probe).collect()
}
