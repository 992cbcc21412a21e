//! What the viewer can ask of the compiler, and the plain data that comes back.

use std::cmp::Reverse;
use std::sync::Arc;

use base::listing::Step;
use base::{DefId, Diagnostic, HashMap, IndexSet, Listing, Span, Symbol};
use native::Compiler;
use session::Failure;
use show::{Function, Selection, View};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Source(Symbol),
    Stage(View),
    /// The steps of a stage, for one function.
    Steps(View, String),
    Outline,
}

pub(crate) enum Answer {
    Page(Arc<Page>),
    Outline(Arc<Outline>),
}

#[derive(Default)]
pub(crate) struct Page {
    /// The errors, if the compiler did not get this far.
    pub listing: Arc<Listing>,
    pub has_failed: bool,
    pub steps: Vec<Step>,
    /// Where each link in the page leads.
    pub definitions: HashMap<DefId, Span>,
}

/// The shape of the program as a whole.
#[derive(Default)]
pub(crate) struct Outline {
    pub functions: Vec<Function>,
    /// The nodes of the syntax tree, each before those inside it.
    pub nodes: Vec<Span>,
    /// A use of a name, and its definition.
    pub references: Vec<(Span, Span)>,
    pub diagnostics: Arc<Listing>,
    pub errors: usize,
    pub warnings: usize,
    /// The queries that the last edit made run again.
    pub reruns: Vec<&'static str>,
}

pub(crate) fn answer(compiler: &Compiler, question: &Question) -> Answer {
    let found = match question {
        Question::Outline => return Answer::Outline(Arc::new(outline(compiler))),
        Question::Source(file) => {
            show::source_listing(compiler.session(), *file).map(|it| (it, Vec::new()))
        }
        Question::Stage(stage) => {
            let all = Selection::default();
            show::listing(compiler.session(), *stage, &all)
                .and_then(|it| Ok((it, show::steps(compiler.session(), *stage, &all)?)))
        }
        Question::Steps(stage, function) => {
            let one = Selection { function: Some(function.clone()), ..Selection::default() };
            show::steps(compiler.session(), *stage, &one).map(|steps| (Listing::default(), steps))
        }
    };
    Answer::Page(Arc::new(match found {
        Ok((listing, steps)) => page(compiler, listing, steps),
        Err(failure) => {
            let listing =
                show::diagnostics_listing(compiler.session(), &problems(compiler, Some(&failure)));
            Page { listing: Arc::new(listing), has_failed: true, ..Page::default() }
        }
    }))
}

fn page(compiler: &Compiler, listing: Listing, steps: Vec<Step>) -> Page {
    let listings = steps.iter().map(|step| &step.listing).chain([&listing]);
    let segments = listings.flat_map(|it| &it.lines).flat_map(|line| &line.segments);
    let links: IndexSet<DefId> = segments.filter_map(|segment| segment.link).collect();
    let definitions = links
        .into_iter()
        .filter_map(|def| Some((def, show::definition(compiler.session(), def)?)))
        .collect();
    Page { listing: Arc::new(listing), has_failed: false, steps, definitions }
}

/// Errors first. A failure usually only counts them, so it is listed only if there are none.
fn problems(compiler: &Compiler, failure: Option<&Failure>) -> Vec<Diagnostic> {
    let mut found = compiler.diagnostics();
    if !found.iter().any(Diagnostic::is_error) || matches!(failure, Some(Failure::Bug(_))) {
        found.extend(failure.map(|failure| failure.diagnostic().clone()));
    }
    found.sort_by_key(|diagnostic| !diagnostic.is_error());
    found
}

fn outline(compiler: &Compiler) -> Outline {
    let failure = compiler.session().check().err();
    let (found, reruns) = (problems(compiler, failure.as_ref()), compiler.session().cx().reruns());
    let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let mut nodes: Vec<Span> = show::syntax_nodes(compiler.session());
    nodes.sort_by_key(|span| (span.file.as_str(), span.start, Reverse(span.end)));
    nodes.dedup();
    Outline {
        functions: show::functions(compiler.session()).unwrap_or_default(),
        nodes,
        references: show::references(compiler.session()),
        diagnostics: Arc::new(show::diagnostics_listing(compiler.session(), &found)),
        errors,
        warnings: found.len() - errors,
        reruns,
    }
}
