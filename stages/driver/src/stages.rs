//! The one place that knows every stage.

use mir::Artifact;
use mir::unit::CodegenUnit;
use query::Providers;

use crate::Failure;

/// The pipeline. The order does not matter to the table, but it is the order of the data.
const STAGES: &[fn(&mut Providers)] = &[
    lex::provide,
    parse::provide,
    expand::provide,
    resolve::provide,
    lower::provide,
    signatures::provide,
    traits::provide,
    items::provide,
    typeck::provide,
    thir::provide,
    build_mir::provide,
    borrowck::provide,
    lint::provide,
    drops::provide,
    interpret::provide,
    optimize::provide,
    mono::provide,
    llvm::provide,
    link::provide,
];

pub(crate) fn providers() -> Providers {
    let mut providers = Providers::default();
    STAGES.iter().for_each(|provide| provide(&mut providers));
    providers
}

/// Finds out whether there is an LLVM to be had, by compiling nothing.
pub fn try_llvm() -> Result<(), Failure> {
    Ok(llvm::compile(&CodegenUnit::default(), Artifact::Object).map(drop)?)
}

/// The MIR passes, in the order in which each first runs.
pub fn pass_names() -> Vec<&'static str> {
    let names: base::IndexSet<&str> = optimize::pass_names().into_iter().collect();
    names.into_iter().collect()
}
