//! How long the programs in `benches/programs/` run, when each compiler has built them.
//!
//! `cargo bench --bench against_rustc -- run`

use std::path::Path;
use std::process::Command;

use crate::{Bench, CUTAWAY, DEBUG, OPTIMIZED, compile, measure, output_of};

pub fn compare(bench: &Bench) {
    for (way, flags) in [("run -O", OPTIMIZED), ("run debug", DEBUG)] {
        let programs = glob::glob("benches/programs/*.rs").unwrap();
        let ratios: Vec<f64> =
            programs.filter_map(|program| runs(bench, way, flags, &program.unwrap())).collect();
        summarize(way, &ratios);
    }
}

/// The ratio of the two times, unless the row is left out.
fn runs(bench: &Bench, way: &str, flags: &[&str], program: &Path) -> Option<f64> {
    let name = format!("{way}, {}", program.file_stem()?.display());
    if !name.contains(&bench.filter) {
        return None;
    }
    let [ours, theirs] = [CUTAWAY, "rustc"].map(|compiler| {
        measure(compile(compiler, program, flags));
        Command::new(output_of(compiler)).output().unwrap().stdout
    });
    assert!(ours == theirs, "{name}: the two programs print different things");
    bench.row(&name, || [CUTAWAY, "rustc"].map(|compiler| Command::new(output_of(compiler))))
}

fn summarize(way: &str, ratios: &[f64]) {
    let Some(worst) = ratios.iter().copied().reduce(f64::max) else { return };
    let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
    for (what, ratio) in [("geometric mean", mean), ("worst", worst)] {
        println!("{:56} {ratio:6.2}", format!("{way}, {what}"));
    }
}
