//! Edits a program at random, and holds a compiler that has seen every version to the answers of
//! one that sees only the last. A failure names its seed.

use std::path::Path;

use native::{Compiler, Config, Emit};
use show::ErrorFormat;

use crate::Project;

const SEEDS: u64 = 4;
const EDITS: usize = 25;

/// The program is one choice from each row. The last choice in a row may break it.
const CHOICES: &[&[&str]] = &[
    &["", "// A comment.", "\n\n", "#![allow(unused)]"],
    &["const N: usize = 2;", "const N: usize = M + 1;", "const N: usize = 5;"],
    &["const M: usize = 3;", "const M: usize = 1;", "const M: usize = N;"],
    &["type Id = u8;", "type Id = u64;", "type Id = i16;"],
    &["struct P { id: Id, v: [u8; N] }", "#[repr(C)] struct P { v: [u8; N], id: Id }"],
    &["", "impl Drop for P { fn drop(&mut self) { println!(\"bye\") } }"],
    &[
        "trait T { fn f(&self) -> u32 { 1 } }",
        "trait T { fn g(&self) {} fn f(&self) -> u32 { 2 } }",
    ],
    &[
        "impl T for P {}",
        "impl T for P { fn f(&self) -> u32 { self.id as u32 } }",
        "impl<X> T for X {}",
        "",
    ],
    &["static S: u32 = 7;", "static S: u32 = N as u32;", "const S: u32 = 8;"],
    &["macro_rules! m { ($e:expr) => { $e + 1 } }", "macro_rules! m { ($e:expr) => { $e * 3 } }"],
    &[
        "mod a { pub fn h(n: u32) -> u32 { n + 1 } }",
        "mod a { #[inline] pub fn h(n: u32) -> u32 { n + 2 } }",
        "mod a { pub fn h<X: Copy>(n: X) -> X { let c = || n; c() } }",
        "mod a { pub use self::b::h; mod b { pub fn h(n: u32) -> u32 { n / 2 } } }",
        "mod a { fn h(n: u32) -> u32 { n } }",
    ],
    &[
        "fn k(p: &P) -> impl Copy + Into<u64> { p.v[0] }",
        "fn k(p: &P) -> u32 { m!(p.v.len() as u32) }",
        "fn k(p: &P) -> u32 { let mut x = 1; let r = &x; x = 2; *r + x }",
    ],
    &["fn main() { let p = P { id: 4, v: [9; N] };"],
    &["let d: &dyn T = &p;", "let d = &p;", "let d = &p; let unused = 1;", "let d = (&p;"],
    &["println!(\"{} {} {}\", d.f(), a::h(m!(S)), Into::<u64>::into(k(&p))); }"],
];

/// A linear congruential generator.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }
}

/// The diagnostics as they are printed, and the executable if there is one.
fn build(compiler: &mut Compiler, output: &Path) -> (String, Option<Vec<u8>>) {
    let outcome = compiler.build(&[Emit::Link], Some(output));
    let render = |found| show::render(compiler.session(), found, ErrorFormat::Human, false);
    let diagnostics: String = compiler.diagnostics().iter().map(render).collect();
    assert!(!matches!(outcome, Err(session::Failure::Bug(_))), "{diagnostics}");
    (diagnostics, outcome.ok().map(|()| std::fs::read(output).unwrap()))
}

#[test]
fn an_incremental_result_equals_a_clean_one() {
    let (mut built, mut refused) = (0, 0);
    for seed in 0..SEEDS {
        let project = Project::new("");
        let clean = Config {
            sysroot: Some(project.run("cutaway --print sysroot").trim().into()),
            codegen_units: Some(Config::INCREMENTAL_UNITS),
            debug_info: seed % 2 == 1,
            opt_level: if seed % 4 < 2 { 0 } else { 2 },
            ..Config::new(project.path("app.rs").to_string_lossy())
        };
        let cached = Config { incremental: Some(project.path("cache")), ..clean.clone() };
        let (mut veteran, mut random) = (Compiler::new(cached), Random(seed));
        let (mut chosen, mut last_good) = (vec![0; CHOICES.len()], vec![0; CHOICES.len()]);
        for edit in 0..EDITS {
            let row = random.below(CHOICES.len());
            chosen[row] = (chosen[row] + 1 + random.below(2)) % CHOICES[row].len();
            let lines: Vec<_> = CHOICES.iter().zip(&chosen).map(|(row, &it)| row[it]).collect();
            project.write("app.rs", &lines.join("\n"));
            veteran.reload();
            let found = build(&mut veteran, &project.path("app"));
            let expected = build(&mut Compiler::new(clean.clone()), &project.path("app"));
            let place = format!("seed {seed}, edit {edit}:\n{}", lines.join("\n"));
            assert_eq!(found.0, expected.0, "{place}");
            assert!(found.1 == expected.1, "the executables differ at {place}");
            if expected.1.is_some() {
                built += 1;
                last_good.clone_from(&chosen);
            } else {
                refused += 1;
                // Mostly undo a mistake, or few versions would get as far as the linker.
                if random.below(3) > 0 {
                    chosen.clone_from(&last_good);
                }
            }
        }
    }
    assert!(built >= 30 && refused >= 10, "{built} built, {refused} refused");
}
