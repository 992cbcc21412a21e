//! The one place that knows every stage up to codegen units.

use base::{IndexSet, StageId};
use query::{Provide, Providers};

use crate::turns;

/// The pipeline. The order does not matter to the table, but it is the order of the data.
const STAGES: &[(StageId, Provide)] = &[
    (StageId::Lex, lex::provide),
    (StageId::Parse, parse::provide),
    (StageId::Expand, expand::provide),
    (StageId::Resolve, resolve::provide),
    (StageId::Lower, lower::provide),
    (StageId::Signatures, signatures::provide),
    (StageId::Traits, traits::provide),
    (StageId::Items, items::provide),
    (StageId::Typeck, typeck::provide),
    (StageId::Thir, thir::provide),
    (StageId::BuildMir, build_mir::provide),
    (StageId::Borrowck, borrowck::provide),
    (StageId::Lint, lint::provide),
    (StageId::Drops, drops::provide),
    (StageId::Coroutines, coroutines::provide),
    (StageId::Layout, layout::provide),
    (StageId::Interpret, interpret::provide),
    (StageId::Optimize, optimize::provide),
    (StageId::Mono, mono::provide),
];

pub(crate) fn providers() -> Providers {
    let mut providers = Providers::default();
    for &(stage, provide) in STAGES {
        providers.add_stage(stage, provide);
    }
    providers.add_stage(StageId::Expand, turns::provide);
    providers
}

/// The MIR passes, in the order in which each first runs.
pub fn pass_names() -> Vec<&'static str> {
    let names: IndexSet<&str> = optimize::pass_names().into_iter().collect();
    names.into_iter().collect()
}
