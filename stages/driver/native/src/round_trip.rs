//! Each stage's output is plain data: it comes back from its JSON unchanged.

use std::fmt::Debug;

use hir::HirQueries;
use mir::MirQueries;
use mir::unit::MonoQueries;
use query::InputQueries;
use serde::Serialize;
use serde::de::DeserializeOwned;
use syntax::SyntaxQueries;
use types::TypeckQueries;
use types::thir::ThirQueries;

use crate::{Compiler, Config};

#[track_caller]
fn round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(output: &T) {
    let json = serde_json::to_string(output).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&json).unwrap(), output);
}

#[test]
fn every_output_survives_json() {
    let compiler = Compiler::new(Config::new("../../../examples/tour.rs"));
    compiler.session.check().unwrap();
    let cx = compiler.session.cx();
    let root = cx.options().root_file;
    round_trip(&cx.tokens(root));
    round_trip(&cx.parse_file(root));
    round_trip(&cx.resolved().krate);
    round_trip(&cx.resolved().names);
    for &owner in cx.owners(cx.local_crate()).iter() {
        round_trip(&cx.owned_item(owner));
        if let Some(body) = cx.hir_body(owner) {
            round_trip(&body);
            round_trip(&cx.typeck(owner));
            round_trip(&cx.thir_body(owner));
        }
    }
    for &body in cx.mir_bodies().iter() {
        round_trip(&cx.built_mir(body));
        round_trip(&borrowck::story(cx, body, None));
        round_trip(&cx.elaborated_mir(body));
        round_trip(&optimize::trace(cx, body));
    }
    round_trip(&cx.mono_items());
    round_trip(&cx.partition());
    for unit in compiler.session.units(false).unwrap() {
        round_trip(&unit);
    }
    round_trip(&compiler.project.link_job(cx, "bin", "".as_ref(), "tour".into()).unwrap());
}
