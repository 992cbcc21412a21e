//! What the viewer can ask of the compiler, and the plain data that comes back.

use std::cmp::Reverse;
use std::sync::Arc;

use base::listing::Step;
use base::{DefId, Diagnostic, HashMap, IndexSet, Listing, Span, Symbol};
use native::Compiler;
use session::Failure;
use show::{Function, View};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Source(Symbol),
    View(View),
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
        Question::Source(file) => source_page(compiler, *file),
        Question::View(view) => view_page(compiler, *view),
        Question::Steps(view, function) => steps_page(compiler, *view, function),
    };
    Answer::Page(Arc::new(found.unwrap_or_else(|failure| failed_page(compiler, &failure))))
}

fn source_page(compiler: &Compiler, file: Symbol) -> Result<Page, Failure> {
    Ok(page(compiler, show::source_listing(compiler.session(), file)?, Vec::new()))
}

fn view_page(compiler: &Compiler, view: View) -> Result<Page, Failure> {
    let all = show::Selection::default();
    let listing = show::listing(compiler.session(), view, &all)?;
    let steps = show::steps(compiler.session(), view, &all)?;
    Ok(page(compiler, listing, steps))
}

fn steps_page(compiler: &Compiler, view: View, function: &str) -> Result<Page, Failure> {
    let one = show::Selection { function: Some(function.to_owned()), ..Default::default() };
    Ok(page(compiler, Listing::default(), show::steps(compiler.session(), view, &one)?))
}

fn failed_page(compiler: &Compiler, failure: &Failure) -> Page {
    let listing = show::diagnostics_listing(compiler.session(), &problems(compiler, Some(failure)));
    Page { listing: Arc::new(listing), has_failed: true, ..Page::default() }
}

/// Each link is looked up now, since the viewer's thread cannot ask the compiler when it is followed.
fn page(compiler: &Compiler, listing: Listing, steps: Vec<Step>) -> Page {
    let listings = steps.iter().map(|step| &step.listing).chain([&listing]);
    let segments = listings.flat_map(|it| &it.lines).flat_map(|line| &line.segments);
    let links: IndexSet<DefId> = segments.filter_map(|segment| segment.link).collect();

    let mut definitions = HashMap::default();
    for link in links {
        if let Some(span) = show::definition(compiler.session(), link) {
            definitions.insert(link, span);
        }
    }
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
    let session = compiler.session();
    let failure = session.check().err();
    let found = problems(compiler, failure.as_ref());
    let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count();
    // Before the listings below ask queries of their own.
    let reruns = session.cx().reruns();

    let mut nodes: Vec<Span> = show::syntax_nodes(session);
    nodes.sort_by_key(|span| (span.file.as_str(), span.start, Reverse(span.end)));
    nodes.dedup();
    Outline {
        functions: show::functions(session).unwrap_or_default(),
        nodes,
        references: show::references(session),
        diagnostics: Arc::new(show::diagnostics_listing(session, &found)),
        errors,
        warnings: found.len() - errors,
        reruns,
    }
}
