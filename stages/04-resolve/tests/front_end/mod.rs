//! The compiler as far as the stage under test, with the real library as a dependency.
//!
//! The tests of lowering use this too. Each test crate supplies `provide` and `run_stage`.

use std::sync::{Arc, OnceLock};

use base::{CrateType, DefId, Options, SourceFile};
use query::{Cx, Metadata, Providers};

const LIBRARY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../library/lib.rs");

/// A compiler for the crate `test`, whose one file holds `source`.
pub fn compiler(source: &str) -> Cx {
    let options =
        Options { dependencies: vec![DefId::library()], ..Options::new("test", "test.rs") };
    let cx = without_library(options, source.to_owned());
    cx.add_dependency(
        Metadata::open(DefId::library(), &library().into()).expect("fresh metadata opens"),
    );
    cx
}

/// Checks each line of `code | rule | program`. The code is the one error that rustc gives:
/// `error` if that has no code, and `ok` if there is none.
pub fn check_cases(cases: &str) {
    let mut failures = Vec::new();
    for case in cases.lines() {
        let [expected, rule, source] = case.splitn(3, " | ").collect::<Vec<_>>()[..] else {
            panic!("a case has three columns: {case}");
        };
        let cx = compiler(source);
        crate::run_stage(&cx);
        let errors = cx.diagnostics();
        let codes: Vec<_> = errors.iter().map(|it| it.code.as_deref().unwrap_or("error")).collect();
        let found = if codes.is_empty() { "ok".to_owned() } else { codes.join(" ") };
        if found != expected.trim() {
            let messages: Vec<_> = errors.iter().map(|error| &error.message).collect();
            failures.push(format!("{rule}: expected {expected}, found {found} {messages:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn library() -> &'static [u8] {
    static METADATA: OnceLock<Vec<u8>> = OnceLock::new();
    METADATA.get_or_init(|| {
        let options = Options { crate_type: CrateType::Library, ..Options::new("std", LIBRARY) };
        let cx = without_library(options, String::new());
        // The Unicode tables are missing, since the driver writes them. No test here needs them.
        cx.encode_metadata()
    })
}

fn without_library(options: Options, source: String) -> Cx {
    let mut providers = Providers::default();
    providers.set::<query::options>(move |_, ()| Arc::new(options.clone()));
    providers.set::<query::source_file>(move |_, name| {
        let text = match name.as_str() {
            "test.rs" => source.clone(),
            path => std::fs::read_to_string(path).map_err(|error| error.to_string())?,
        };
        Ok(Arc::new(SourceFile::new(name, &text)))
    });
    for provide in [lex::provide, parse::provide, expand::provide, crate::provide] {
        provide(&mut providers);
    }
    Cx::new(providers)
}
