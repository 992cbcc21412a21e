//! Random types, whose sizes, alignments, niches and offsets must be those that rustc gives them.
//!
//! Each seed makes one program of fifty types, which prints what it finds out about them.
//! `LAYOUT_SEEDS=0..40 cargo test --workspace --test layouts -- --nocapture` tries more.

#[expect(dead_code, reason = "it is shared with other suites")]
mod support;

use std::fmt::Write;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;

const TYPES_IN_A_PROGRAM: usize = 50;

#[rustfmt::skip]
const LEAVES: &[&str] = &[
    "u8", "u8", "u16", "u32", "u64", "u128", "f32", "f64", "bool", "bool", "char", "()", "[u64; 0]",
    "&'static u8", "&'static str", "&'static dyn Send", "*const u8", "fn()", "Box<u8>", "Box<[u8]>",
    "String", "Vec<u16>", "std::rc::Rc<u8>", "std::num::NonZeroU8", "std::num::NonZeroU32",
    "std::cmp::Ordering", "std::convert::Infallible", "std::time::Duration",
];

/// A niche shows in how many more variants an enum around the type can have before it grows.
const PRELUDE: &str = "#![allow(warnings)]
use std::mem::{align_of, offset_of, size_of};
enum Three<T> { A, Value(T), B, C }
enum Beside<T> { Value(T), Small(u8) }
fn report<T>(name: &str) {
    let nested = (size_of::<Option<T>>(), size_of::<Option<Option<T>>>());
    let others = (size_of::<Three<T>>(), size_of::<Beside<T>>(), size_of::<Result<T, [u8; 5]>>());
    println!(\"{name}: {} {} {nested:?} {others:?}\", size_of::<T>(), align_of::<T>());
}
";

#[test]
fn every_layout_is_rustcs() {
    let seeds = env::var("LAYOUT_SEEDS").unwrap_or("0..4".to_owned());
    let (first, end) = seeds.split_once("..").expect("the seeds are a range, such as 0..100");
    let mut differences = Vec::new();
    let mut count = 0;
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let program = Generator::program(seed);
        let theirs = output_of(support::rustc(), &program);
        let ours = output_of(support::cutaway(), &program);
        assert_eq!(ours.lines().count(), theirs.lines().count());

        // A type is made of earlier ones, so only the first difference is news.
        if let Some((ours, theirs)) = ours.lines().zip(theirs.lines()).find(|(a, b)| a != b) {
            let path = format!("{}/layouts_{seed}.rs", env!("CARGO_TARGET_TMPDIR"));
            fs::write(&path, program).unwrap();
            differences.push(format!("{path}\n  cutaway: {ours}\n  rustc:   {theirs}"));
        }
        count += TYPES_IN_A_PROGRAM;
    }
    println!("{count} types");
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

fn output_of(mut compiler: Command, program: &str) -> String {
    let directory = tempfile::tempdir().unwrap();
    let source = directory.path().join("types.rs");
    let executable = directory.path().join("types");
    fs::write(&source, program).unwrap();

    let built =
        compiler.arg(source).args(["--edition", "2024", "-o"]).arg(&executable).output().unwrap();
    assert!(built.status.success(), "{program}\n{}", String::from_utf8_lossy(&built.stderr));
    String::from_utf8(Command::new(executable).output().unwrap().stdout).unwrap()
}

struct Generator {
    rng: Rng,
    /// The types so far, each with whether `repr(align)` may be inside it.
    declared: Vec<(String, bool)>,
    /// Whether the type being made may have `repr(align)` inside it, which `packed` forbids.
    is_overaligned: bool,
    items: String,
    reports: String,
}

impl Generator {
    fn program(seed: u64) -> String {
        let mut generator = Generator {
            rng: Rng::with_seed(seed),
            declared: Vec::new(),
            is_overaligned: false,
            items: PRELUDE.to_owned(),
            reports: String::new(),
        };
        for number in 0..TYPES_IN_A_PROGRAM {
            generator.declare(&format!("T{number}"));
        }
        format!("{}fn main() {{\n{}}}\n", generator.items, generator.reports)
    }

    fn declare(&mut self, name: &str) {
        self.is_overaligned = false;
        let item = match self.rng.u8(..10) {
            0..4 => self.structure(name),
            4..8 => self.enumeration(name),
            8 => self.numbered_enumeration(name),
            _ => format!("type {name} = {};", self.ty(0)),
        };
        writeln!(self.items, "{item}").unwrap();
        writeln!(self.reports, "report::<{name}>({item:?});").unwrap();
        self.declared.push((name.to_owned(), self.is_overaligned));
    }

    fn structure(&mut self, name: &str) -> String {
        let fields = self.fields(6);
        for index in 0..fields.len() {
            let offset = format!("offset_of!({name}, {index})");
            writeln!(self.reports, "println!(\"{offset}: {{}}\", {offset});").unwrap();
        }
        let repr = match self.rng.u8(..12) {
            0 => "#[repr(C)] ",
            1 if !self.is_overaligned => "#[repr(packed(2))] ",
            2 => "#[repr(align(16))] ",
            _ => "",
        };
        self.is_overaligned |= repr.contains("align");
        format!("{repr}struct {name}({});", fields.join(", "))
    }

    fn enumeration(&mut self, name: &str) -> String {
        let count = self.rng.usize(1..6);
        let variants: Vec<String> =
            (0..count).map(|it| format!("V{it}({})", self.fields(4).join(", "))).collect();
        let repr = match self.rng.u8(..14) {
            0 => "#[repr(C)] ",
            1 => "#[repr(u8)] ",
            2 => "#[repr(align(8))] ",
            _ => "",
        };
        self.is_overaligned |= repr.contains("align");
        format!("{repr}enum {name} {{ {} }}", variants.join(", "))
    }

    fn numbered_enumeration(&mut self, name: &str) -> String {
        let (repr, range) = match self.rng.u8(..4) {
            0 => ("#[repr(u8)] ", 0..256),
            1 => ("#[repr(i8)] ", -128..128),
            2 => ("", 0..256),
            _ => ("", -300..300),
        };
        let values: std::collections::BTreeSet<i32> =
            (0..3).map(|_| self.rng.i32(range.clone())).collect();
        let variants = values.iter().enumerate().map(|(it, value)| format!("V{it} = {value}"));
        format!("{repr}enum {name} {{ {} }}", variants.collect::<Vec<_>>().join(", "))
    }

    fn fields(&mut self, limit: usize) -> Vec<String> {
        (0..self.rng.usize(..limit)).map(|_| self.ty(1)).collect()
    }

    fn ty(&mut self, depth: u32) -> String {
        let choices = if depth > 2 { 10 } else { 18 };
        match self.rng.u8(..choices) {
            7..10 if !self.declared.is_empty() => {
                let (name, is_overaligned) =
                    self.declared[self.rng.usize(..self.declared.len())].clone();
                self.is_overaligned |= is_overaligned;
                name
            }
            0..10 => (*self.rng.choice(LEAVES).unwrap()).to_owned(),
            10..12 => format!("Option<{}>", self.ty(depth + 1)),
            12 => format!("Result<{}, {}>", self.ty(depth + 1), self.ty(depth + 1)),
            13 => format!("({}, {})", self.ty(depth + 1), self.ty(depth + 1)),
            14 => {
                format!("({}, {}, {})", self.ty(depth + 1), self.ty(depth + 1), self.ty(depth + 1))
            }
            15..17 => format!("[{}; {}]", self.ty(depth + 1), self.rng.u8(..5)),
            _ => format!("std::cell::Cell<{}>", self.ty(depth + 1)),
        }
    }
}
