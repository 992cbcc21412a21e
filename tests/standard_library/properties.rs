//! What a type's private fields decide: auto traits, niches, variance and the drop check.
//!
//! Each type is tried with one parameter at a time replaced by a type that lacks something, and
//! both compilers must give the same answer.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use hir::{DefKind, GenericParamKind, HirLookups};

use crate::probes::{Probe, refused};
use crate::support::{cutaway, rustc};
use crate::surface::{Surface, with_surface};

/// `Arg<T>` meets the bounds that the library's types have, and is otherwise like `T`.
const SHARED: &str = include_str!("arguments.txt");

/// Arguments that each lack an auto trait.
const LACKING: [&str; 5] = ["NotSend", "NotSync", "NotUnpin", "NotUnwindSafe", "NotRefUnwindSafe"];

struct Generic {
    path: String,
    params: Vec<Param>,
}

#[derive(Clone, Copy)]
enum Param {
    Lifetime,
    Type,
    /// A function that tests the type before it.
    Test,
    /// One for which `Arg` will not do, and what to give it.
    Fixed(&'static str),
}

impl Generic {
    /// The type with `replacement` at one position, and a plain argument at the others.
    fn with(&self, position: Option<usize>, replacement: &str, lifetime: &str) -> String {
        let mut arguments: Vec<String> = Vec::new();
        for (index, param) in self.params.iter().enumerate() {
            let is_replaced = position == Some(index);
            arguments.push(match *param {
                Param::Lifetime if is_replaced => replacement.to_owned(),
                Param::Lifetime => lifetime.to_owned(),
                Param::Type if is_replaced => format!("Arg<{replacement}>"),
                Param::Type => "Arg<u64>".to_owned(),
                Param::Test => format!("Test<{}>", arguments[index - 1]),
                Param::Fixed(argument) => argument.to_owned(),
            });
        }
        format!("{}<{}>", self.path, arguments.join(", "))
    }

    fn plain(&self) -> String {
        self.with(None, "", "'static")
    }

    fn positions(&self, is_wanted: fn(&Param) -> bool) -> impl Iterator<Item = usize> {
        (0..self.params.len()).filter(move |&index| is_wanted(&self.params[index]))
    }

    fn type_positions(&self) -> impl Iterator<Item = usize> {
        self.positions(|param| matches!(param, Param::Type))
    }

    fn lifetime_positions(&self) -> impl Iterator<Item = usize> {
        self.positions(|param| matches!(param, Param::Lifetime))
    }
}

fn types(surface: &Surface) -> Vec<Generic> {
    let kinds = [DefKind::Struct, DefKind::Enum, DefKind::Union, DefKind::TypeAlias];
    let generic = |def| {
        let path = surface.path_of(def).unwrap().replace("r#", "");
        let item = surface.cx.item(def);
        let params = item.generics.params.iter().map(|param| match param.kind {
            GenericParamKind::Lifetime => Param::Lifetime,
            GenericParamKind::Const { .. } => Param::Fixed("2"),
            GenericParamKind::Type { .. } => type_param(&path, param.def.name().as_str()),
        });
        Generic { params: params.collect(), path }
    };
    surface.all(&kinds).into_iter().map(generic).collect()
}

fn type_param(path: &str, name: &str) -> Param {
    match name {
        "P" if path.starts_with("std::str::") => Param::Fixed("char"),
        "P" if path.contains("Split") => Param::Test,
        "I" if path.ends_with("DecodeUtf16") => Param::Fixed("std::ops::Range<u16>"),
        _ if path == "std::num::NonZero" => Param::Fixed("u8"),
        _ => Param::Type,
    }
}

#[test]
fn auto_traits_and_niches_are_rusts() {
    let mut program = format!("{SHARED}\nfn main() {{\n");
    for ty in with_surface(types) {
        program += &format!("describe!({});\n", ty.plain());
        for position in ty.type_positions() {
            for lacking in LACKING {
                program +=
                    &format!("describe!({});\n", ty.with(Some(position), lacking, "'static"));
            }
        }
    }
    program += "}";

    let [theirs, ours] = [rustc, cutaway].map(|compiler| facts_printed(compiler(), &program));
    assert!(theirs.contains("std::rc::Rc<Arg<u64>> has a niche"));
    insta::assert_snapshot!(differences(&theirs, &ours));
}

fn facts_printed(mut compiler: Command, program: &str) -> BTreeSet<String> {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("facts.rs"), program).unwrap();
    compiler.current_dir(&directory).args(["facts.rs", "--edition", "2024", "-A", "warnings"]);
    let compiled = compiler.output().unwrap();
    assert!(compiled.status.success(), "{}", String::from_utf8_lossy(&compiled.stderr));
    let printed = Command::new(directory.path().join("facts")).output().unwrap().stdout;
    String::from_utf8(printed).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn variance_is_rusts() {
    let mut probes = Vec::new();
    let mut add = |long: String, short: String| {
        let code = format!("fn probe<'s, 'l: 's>(it: {long}) -> {short} {{ it }}");
        probes.push(Probe::new(&format!("{long} can be shortened"), code));
    };
    for ty in with_surface(types) {
        for at in ty.lifetime_positions().map(Some) {
            add(ty.with(at, "'l", "'s"), ty.with(at, "'s", "'s"));
        }
        for at in ty.type_positions().map(Some) {
            add(ty.with(at, "&'l u8", "'s"), ty.with(at, "&'s u8", "'s"));
        }
    }
    let [theirs, ours] = [rustc, cutaway].map(|compiler| accepted(compiler, &probes));
    assert!(theirs.contains("std::vec::Vec<Arg<&'l u8>> can be shortened"));
    assert!(!theirs.contains("std::cell::Cell<Arg<&'l u8>> can be shortened"));
    insta::assert_snapshot!(differences(&theirs, &ours));
}

#[test]
fn the_drop_check_is_rusts() {
    let mut probes = Vec::new();
    let mut add = |ty: String| {
        let make = format!("fn make<'a>(_: &'a u8) -> {ty} {{ loop {{}} }}");
        let outlive = "fn probe() { let it; let lender = 0; it = make(&lender); }";
        probes.push(Probe::new(
            &format!("{ty} may be dropped after 'a"),
            format!("{make} {outlive}"),
        ));
    };
    for ty in with_surface(types) {
        for at in ty.lifetime_positions().map(Some) {
            add(ty.with(at, "'a", "'a"));
        }
        for at in ty.type_positions().map(Some) {
            add(ty.with(at, "&'a u8", "'a"));
            add(ty.with(at, "ReadsOnDrop<'a>", "'a"));
        }
    }
    let [theirs, ours] = [rustc, cutaway].map(|compiler| accepted(compiler, &probes));
    assert!(theirs.contains("std::vec::Vec<Arg<&'a u8>> may be dropped after 'a"));
    assert!(!theirs.contains("std::vec::Vec<Arg<ReadsOnDrop<'a>>> may be dropped after 'a"));
    insta::assert_snapshot!(differences(&theirs, &ours));
}

fn accepted(compiler: fn() -> Command, probes: &[Probe]) -> BTreeSet<String> {
    let refused = refused(compiler, SHARED, probes);
    let subjects = probes.iter().map(|probe| probe.subject.clone());
    subjects.filter(|subject| !refused.contains_key(subject)).collect()
}

fn differences(theirs: &BTreeSet<String>, ours: &BTreeSet<String>) -> String {
    let only_ours = ours.difference(theirs).map(|fact| format!("only with cutaway: {fact}\n"));
    let only_theirs = theirs.difference(ours).map(|fact| format!("only with rustc: {fact}\n"));
    only_ours.chain(only_theirs).collect()
}
