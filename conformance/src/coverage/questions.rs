//! Writes a line of Rust that compiles only if the library has an item, as it is documented.
//!
//! A function is called from one with the same signature, so its bounds, its types and its
//! being `const` are all asked about:
//!
//! ```text
//! const fn probe<'this, T>(a0: &'this Vec<T>) -> usize { <Vec<T>>::len(a0) }
//! ```

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::header::{Header, enclosed, name_of_param, split};
use super::probes::Probe;

/// No program can write a bound on these unstable traits. A type that has one stands in.
const STAND_INS: [(&str, &str); 8] = [
    ("::Pattern", "char"),
    ("::ZeroablePrimitive", "u8"),
    ("::Step", "u8"),
    ("::GetDisjointMutIndex", "usize"),
    ("::FnPtr", "fn()"),
    ("::Try<Output = ()>", "Option<()>"),
    ("::CloneToUninit", "u8"),
    ("Thin", "u8"),
];

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(::|')?\w+").expect("it is a pattern"));

/// A lifetime that is left out, or one that follows a `&`.
static LIFETIME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"&'\w+|&|'_").expect("it is a pattern"));

pub fn import(path: &str) -> Probe {
    let (module, name) = path.rsplit_once("::").expect("the path starts at a crate");
    Probe::new(path, format!("use {module}::r#{name};"))
}

/// What every question may use.
pub const SHARED: &str = "extern crate alloc; extern crate proc_macro; trait Distinct {}";

/// Two of these conflict if two names are one type.
pub fn distinct_type(path: &str, declaration: &Header) -> Probe {
    let names = declaration.params.iter().map(|param| name_of_param(param));
    let arguments = names.collect::<Vec<_>>().join(", ");
    let code = Scope::of(declaration).write(|params, predicates, _| {
        format!("impl<{params}> Distinct for {path}<{arguments}> where {predicates} {{}}")
    });
    Probe::new(path, code)
}

/// What to ask if rustc refuses a question.
pub fn weakened(probe: &Probe) -> Probe {
    // Some types have pages under two paths.
    if probe.code.contains("Distinct for") {
        return import(&probe.subject);
    }
    // The pages leave `T: Sized` out of a method, even where its impl says `T: ?Sized`.
    Probe::new(&probe.subject, probe.code.replace("?std::marker::Sized", "Sized"))
}

/// A function or a constant.
pub fn free_item(path: &str, declaration: &str) -> Probe {
    Probe::new(path, use_of(path, Scope::default(), declaration))
}

pub fn inherent_member(block: &Header, declaration: &str) -> Probe {
    let ty = name_lifetimes(&block.rest, "'elided");
    let mut scope = Scope::of(block);
    scope.params.push("'elided".to_owned());
    scope.self_ty = Some(ty.clone());

    let name = Header::parse(declaration).name().to_owned();
    let subject = format!("{}::{name}", block.rest);
    Probe::new(&subject, use_of(&format!("<{ty}>::{name}"), scope, declaration))
}

pub fn trait_member(path: &str, of_trait: &Header, declaration: &str) -> Probe {
    let bound = format!("{path}<{}>", of_trait.arguments().join(", "));
    let scope = Scope {
        params: [&of_trait.params[..], &["This".to_owned()]].concat(),
        predicates: vec![format!("This: {bound}")],
        self_ty: Some("This".to_owned()),
    };

    let name = Header::parse(declaration).name().to_owned();
    let member = format!("<This as {bound}>::{name}");
    Probe::new(&format!("{path}::{name}"), use_of(&member, scope, declaration))
}

/// `needs` asks for the impl and its types, and `has` offers only what the impl assumes.
/// That a type has a destructor, or lacks a trait, is not asked.
pub fn trait_impl(block: &Header, members: &[String]) -> Option<Probe> {
    let header = name_lifetimes(&block.rest.replace("(T₁, T₂, …, Tₙ)", "(T,)"), "'elided");
    let [of_trait, ty] = &split(&header, " for ")[..] else { return None };
    if of_trait.starts_with('!') || of_trait == "std::ops::Drop" {
        return None;
    }

    let mut scope = Scope::of(block);
    scope.params.push("'elided".to_owned());
    scope.self_ty = Some(ty.clone());
    let (path, arguments) = match of_trait.find('<') {
        Some(at) => (&of_trait[..at], split(enclosed(&of_trait[at..]).0, ",")),
        None => (&of_trait[..], Vec::new()),
    };

    // An argument with each type of the header brings the bounds that the header implies.
    let pointer = |ty: &String| format!("*mut ({ty}), ");
    let types: String = [ty].into_iter().chain(&arguments).map(pointer).collect();
    let associated = members.iter().filter_map(|member| member.strip_prefix("type "));
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).chain(associated).collect();
    let goal = format!("{ty}: {path}<{}>", arguments.join(", "));

    let code = scope.write(|params, predicates, turbofish| {
        let signature = format!("<{params}>(it: ({types})) where {predicates}");
        format!("fn needs{signature} {goal} {{}} fn has{signature} {{ needs::<{turbofish}>(it) }}")
    });
    Some(Probe::new(&format!("impl {}", block.rest), code))
}

fn use_of(path: &str, mut scope: Scope, declaration: &str) -> String {
    let item = Header::parse(declaration);
    // An argument of the impl's type brings the bounds that its header implies.
    let mut inputs = Vec::from_iter(scope.self_ty.iter().map(|ty| format!("_: *const ({ty})")));
    scope.params.extend(item.params.clone());
    scope.predicates.extend(item.predicates.clone());

    let (output, body) = if item.start.starts_with("type ") {
        inputs.push(format!("_: *const {path}"));
        (String::new(), String::new())
    } else if let Some(ty) = item.rest.strip_prefix(": ") {
        let ty = split(ty, " = ").swap_remove(0);
        (format!("-> {}", name_lifetimes(&ty, "'static")), path.to_owned())
    } else {
        scope.params.push("'this".to_owned());
        call(path, &item, &mut inputs)
    };

    let keyword = if item.start.contains("const ") { "const fn" } else { "fn" };
    let inputs = inputs.join(", ");
    scope.write(|params, predicates, _| {
        format!("{keyword} probe<{params}>({inputs}) {output} where {predicates} {{ {body} }}")
    })
}

/// Adds the function's parameters to `inputs`. Gives its result's type, and a call of it.
fn call(path: &str, function: &Header, inputs: &mut Vec<String>) -> (String, String) {
    let (declared, output) = enclosed(&function.rest);
    let mut types: Vec<String> = split(declared, ",").iter().map(|it| type_of(it)).collect();

    // The result borrows from the first parameter that leaves a lifetime out.
    let mut output = output.to_owned();
    if name_lifetimes(&output, "'this") != output {
        let lender = types.iter_mut().find(|ty| LIFETIME.is_match(ty));
        let mut lifetime = "'this".to_owned();
        if let Some(lender) = lender {
            *lender = name_lifetimes(lender, "'this");
            lifetime = LIFETIME.find(lender).map_or("", |it| it.as_str()).replace('&', "");
        }
        output = name_lifetimes(&output, &lifetime);
    }

    let mut arguments = String::new();
    for (position, ty) in types.iter().enumerate() {
        inputs.push(format!("a{position}: {ty}"));
        arguments += &format!("a{position}, ");
    }
    let call = format!("{path}::<{}>({arguments})", function.arguments().join(", "));
    let block = if function.start.contains("unsafe ") { "unsafe" } else { "" };
    (output, format!("{block} {{ {call} }}"))
}

/// The type of a parameter, which may be `&mut self`.
fn type_of(parameter: &str) -> String {
    match &split(parameter, ": ")[..] {
        [_, ty] => ty.clone(),
        _ => parameter.replace("self", "Self"),
    }
}

fn name_lifetimes(ty: &str, name: &str) -> String {
    let named = LIFETIME.replace_all(ty, |found: &Captures| match &found[0] {
        "&" => format!("&{name} "),
        "'_" => name.to_owned(),
        written => written.to_owned(),
    });
    named.into_owned()
}

/// The generics around a use.
#[derive(Default)]
struct Scope {
    params: Vec<String>,
    predicates: Vec<String>,
    self_ty: Option<String>,
}

impl Scope {
    fn of(block: &Header) -> Scope {
        Scope { params: block.params.clone(), predicates: block.predicates.clone(), self_ty: None }
    }

    /// `code` is given the parameters, the predicates, and the parameters as arguments.
    fn write(mut self, code: impl Fn(&str, &str, &str) -> String) -> String {
        let allocators = self.take_params_with("::Allocator");
        let mut replacements = Vec::new();
        for (bound, stand_in) in STAND_INS {
            replacements.extend(self.take_params_with(bound).into_iter().map(|it| (it, stand_in)));
        }

        self.params.sort_by_key(|param| !param.starts_with('\''));
        let generics = Header { params: self.params, ..Header::default() };
        let predicates: String = self.predicates.iter().map(|it| format!("{it}, ")).collect();
        let mut code =
            code(&generics.params.join(", "), &predicates, &generics.arguments().join(", "));

        if let Some(ty) = &self.self_ty {
            let ty = if ty.starts_with("dyn ") { format!("({ty} + 'static)") } else { ty.clone() };
            code = replace_word(&code, "Self", &ty);
        }
        for (param, stand_in) in replacements {
            code = replace_word(&code, &param, stand_in);
        }
        // Stable Rust has one allocator, which is never written.
        for allocator in allocators {
            code = code.replace(&format!(", {allocator}>"), ">");
        }
        code
    }

    /// Takes out the parameters that have this bound, and every predicate about them.
    fn take_params_with(&mut self, bound: &str) -> Vec<String> {
        let bounded = self.predicates.iter().filter(|predicate| predicate.contains(bound));
        let names = bounded.filter_map(|predicate| predicate.split_once(": "));
        let names: Vec<String> = names.map(|(name, _)| name.to_owned()).collect();

        let is_about = |predicate: &str, name: &String| {
            let subject = predicate.split(": ").next().unwrap_or(predicate);
            WORD.find_iter(subject).any(|word| word.as_str() == name)
        };
        self.predicates.retain(|predicate| !names.iter().any(|name| is_about(predicate, name)));
        self.params.retain(|param| !names.contains(param));
        names
    }
}

fn replace_word(code: &str, word: &str, replacement: &str) -> String {
    let replace =
        |found: &Captures| if &found[0] == word { replacement } else { &found[0] }.to_owned();
    WORD.replace_all(code, replace).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_is_called_without_its_allocator_and_lends_from_self() {
        let block = Header::parse("impl<T, A> Vec<T, A> where A: std::alloc::Allocator,");
        let probe = inherent_member(&block, "pub const fn pick(&self, key: &u8) -> &T");
        let signature =
            "const fn probe<'elided, 'this, T>(_: *const (Vec<T>), a0: &'this Vec<T>, a1: &u8)";
        assert!(probe.code.starts_with(signature), "{}", probe.code);
        assert!(probe.code.contains("-> &'this T"));
    }
}
