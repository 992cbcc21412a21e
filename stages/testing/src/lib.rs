//! Text in, text out: what the stages' own tests are written with.
//!
//! ```text
//! #[test]
//! fn a_reference_to_an_array_becomes_a_slice() {
//!     let program = "fn f(a: &[u8; 2]) -> &[u8] { a }";
//!     insta::assert_snapshot!(testing::reasons(View::Types, program));
//! }
//! ```
//!
//! Each function compiles `program` as a library called `test`, so it needs no `main`, and gives the
//! program, a line of dashes and the result. All of it happens in memory, with the real standard
//! library, which is checked once for each test binary. There is no back end, so of the views from
//! `mono` on only `layouts` can be shown; [`answer`] asks the others' queries.
//!
//! This crate depends on every stage. So a stage names it under `[dev-dependencies]`, and uses it
//! from its `tests/` folder and not from `src/`.

use std::fmt::Display;
use std::rc::Rc;
use std::sync::LazyLock;

use base::{CrateType, DefId, Listing, Options};
use bytes::Bytes;
use hir::HirQueries;
use query::{Cx, Metadata};
use session::{OneFile, Session, Setup};
use show::ErrorFormat;
pub use show::{MirForm, Selection, View};

/// The errors in a program, one on each line, or `accepted`.
pub fn verdict(program: &str) -> String {
    let session = session(program);
    let is_accepted = session.check().is_ok();
    report(&session, program, if is_accepted { "accepted" } else { "" })
}

/// The [`verdict`], and then the notes of all its errors.
pub fn verdict_with_notes(program: &str) -> String {
    let session = session(program);
    let is_accepted = session.check().is_ok();
    let mut said = report(&session, program, if is_accepted { "accepted" } else { "" });
    for note in session.diagnostics().iter().flat_map(|diagnostic| &diagnostic.notes) {
        said = format!("{}\nnote: {note}", said.trim_end());
    }
    said
}

/// The errors in a program as a terminal shows them, with each label under its line of source.
pub fn errors_in_full(program: &str) -> String {
    let session = session(program);
    assert!(session.check().is_err(), "the program should have an error: {program}");
    let diagnostics = session.diagnostics();
    let errors = diagnostics.iter().filter(|found| found.is_error());
    errors.map(|error| show::render(&session, error, ErrorFormat::Human, false)).collect()
}

/// A view of a program as `cutaway show` prints it, and then any errors.
pub fn listing(view: View, program: &str) -> String {
    shown(view, &Selection::default(), program, |listing| {
        for line in &mut listing.lines {
            line.reasons.clear();
        }
    })
}

/// The same with the reasons, as `--why` adds them.
pub fn reasons(view: View, program: &str) -> String {
    selected(view, &Selection::default(), program)
}

/// The same for a part of a view, or another form of it.
pub fn selected(view: View, selection: &Selection, program: &str) -> String {
    shown(view, selection, program, |_| {})
}

/// What `ask` makes of the queries about a program that has no errors.
pub fn answer<Answer: Display>(program: &str, ask: impl FnOnce(&Cx) -> Answer) -> String {
    let session = session(program);
    assert!(session.check().is_ok(), "{}", report(&session, program, ""));
    let cx = session.cx();
    let answer = cx.lend_for_printing(|| ask(cx).to_string());
    report(&session, program, &answer)
}

/// What `ask` makes of the queries when nothing has been checked. Only the stages that it asks
/// about are run.
pub fn unchecked<Answer>(program: &str, ask: impl FnOnce(&Cx) -> Answer) -> Answer {
    let Ok(answer) = session(program).with_queries(ask) else {
        panic!("the compiler crashed on: {program}")
    };
    answer
}

/// Checks each line of `code | rule | program`, running only the stages that `ask` needs. The code
/// is that of the one error that rustc gives: `error` if that has none, and `ok` for no error.
pub fn check_cases(cases: &str, ask: fn(&Cx)) {
    let mut failures = Vec::new();
    for case in cases.lines() {
        let [expected, rule, program] = case.splitn(3, " | ").collect::<Vec<_>>()[..] else {
            panic!("a case has three columns: {case}");
        };
        let errors = unchecked(program, |cx| {
            ask(cx);
            cx.diagnostics()
        });

        let codes: Vec<_> =
            errors.iter().map(|error| error.code.as_deref().unwrap_or("error")).collect();
        let found = if codes.is_empty() { "ok".to_owned() } else { codes.join(" ") };
        if found != expected.trim() {
            let messages: Vec<_> = errors.iter().map(|error| &error.message).collect();
            failures.push(format!("{rule}: expected {expected}, found {found} {messages:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

/// The one item of the program that is called `name`.
pub fn item(cx: &Cx, name: &str) -> DefId {
    let owners = cx.owners(cx.local_crate());
    let named: Vec<DefId> = owners.iter().copied().filter(|def| def.name() == name).collect();
    assert_eq!(named.len(), 1, "one item should be called `{name}`");
    named[0]
}

fn shown(
    view: View,
    selection: &Selection,
    program: &str,
    edit: impl FnOnce(&mut Listing),
) -> String {
    let session = session(program);
    let mut listing = show::listing(&session, view, selection).unwrap_or_default();
    listing.lines.retain(|line| line.noise.is_none());
    edit(&mut listing);
    report(&session, program, &listing.to_string())
}

fn report(session: &Session, program: &str, result: &str) -> String {
    let mut text = format!("{}\n---\n", program.trim());
    for line in result.lines() {
        text += &format!("{line}\n");
    }
    for error in session.diagnostics().iter().filter(|found| found.is_error()) {
        text += &show::render(session, error, ErrorFormat::Short, false);
    }
    text
}

fn session(program: &str) -> Session {
    let mut options = Options {
        crate_type: CrateType::Library,
        dependencies: vec![DefId::library()],
        validate_mir: true,
        ..Options::new("test", OneFile::NAME)
    };
    options.cfg = session::built_in_cfg(&options, true);
    let setup = Setup::new(options, Rc::new(OneFile::new(program.trim())));
    Session::new(Setup { dependencies: Box::new(|_| Ok(vec![library()])), ..setup })
}

fn library() -> Metadata {
    static BYTES: LazyLock<Bytes> = LazyLock::new(|| {
        let setup = session::library::setup(Rc::new(OneFile::new("")), base::Target::DEFAULT);
        let session = Session::new(setup);
        session.metadata().expect("the library has no errors").into()
    });
    Metadata::open(DefId::library(), &BYTES).expect("it has just been written")
}
