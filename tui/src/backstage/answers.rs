//! What the viewer can ask of the compiler, and the plain data that comes back.

use std::cmp::Reverse;
use std::sync::Arc;

use base::listing::Step;
use base::{DefId, Diagnostic, HashMap, IndexSet, Level, Listing, Span, Symbol};
use native::{Against, Compiler};
use session::Failure;
use show::{Function, View};

use super::problems::{Problem, line_around, locate_all};
use super::running::{Moment, Projector, Seek};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Question {
    Source(Symbol),
    View(View),
    /// The tokens or the AST of a file other than the root.
    OfFile(View, Symbol),
    /// `borrows` as a graph, or with the rights of a variable.
    Borrows(show::Selection),
    /// `llvm` or `asm`, of the whole program or of one function.
    Code(View, show::Selection),
    /// The steps of a stage, for one function.
    Steps(View, String),
    /// A stage that shows the program running, after a move.
    Moment(Seek),
    /// A stage for one function or for all, beside the same for something else.
    Comparison(View, show::Selection, Other),
    Outline,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Other {
    /// Only the compiler's thread knows what that was.
    LastSave,
    Given(Against),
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
    pub moment: Option<Moment>,
    /// Where each link in the page leads.
    pub definitions: HashMap<DefId, Span>,
    /// For a source file, the line at which to begin reading it.
    pub beginning: Option<Span>,
}

/// The shape of the program as a whole.
#[derive(Default)]
pub(crate) struct Outline {
    pub functions: Vec<Function>,
    /// The nodes of the syntax tree, each before those inside it.
    pub nodes: Vec<Span>,
    /// A use of a name, and its definition.
    pub references: Vec<(Span, Span)>,
    /// Each place that names a variable.
    pub variables: Vec<(Span, Symbol)>,
    pub diagnostics: Arc<Listing>,
    /// The errors, and then the warnings.
    pub problems: Vec<Problem>,
    /// The queries that the last edit made run again.
    pub reruns: Vec<&'static str>,
}

impl Outline {
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    /// Whether `file` is one of the crate's own.
    pub fn has_file(&self, file: Symbol) -> bool {
        self.nodes.binary_search_by_key(&file.as_str(), |node| node.file.as_str()).is_ok()
    }

    pub fn has_error_in(&self, view: View) -> bool {
        self.errors().any(|error| error.view() == Some(view))
    }
}

/// `last_save` is the program as it was before its last edit, if it has had one.
pub(super) fn answer(
    compiler: &Compiler,
    projector: &mut Projector,
    question: &Question,
    last_save: Option<&Against>,
) -> Answer {
    let found = match question {
        Question::Outline => return Answer::Outline(Arc::new(outline(compiler))),
        Question::Source(file) => source_page(compiler, *file),
        Question::View(view) => view_page(compiler, *view),
        Question::OfFile(view, file) => {
            let selection = show::Selection { file: Some(*file), ..Default::default() };
            selected_page(compiler, *view, &selection)
        }
        Question::Borrows(selection) => selected_page(compiler, View::Borrows, selection),
        Question::Code(view, selection) => selected_page(compiler, *view, selection),
        Question::Comparison(view, selection, other) => {
            let against = if let Other::Given(against) = other { Some(against) } else { last_save };
            Ok(comparison_page(compiler, *view, selection, against))
        }
        Question::Moment(seek) => projector.page(*seek),
        Question::Steps(view, function) => steps_page(compiler, *view, function),
    };
    Answer::Page(Arc::new(found.unwrap_or_else(|failure| failed_page(compiler, &failure))))
}

fn source_page(compiler: &Compiler, file: Symbol) -> Result<Page, Failure> {
    let session = compiler.session();
    let listing = show::source_listing(session, file)?;
    let beginning = show::beginning(session, file).and_then(|token| line_around(session, token));
    Ok(Page { beginning: beginning.map(|line| line.span), ..page(compiler, listing, Vec::new()) })
}

fn view_page(compiler: &Compiler, view: View) -> Result<Page, Failure> {
    let all = show::Selection::default();
    let listing = show::listing(compiler.session(), view, &all)?;
    let steps = show::steps(compiler.session(), view, &all)?;
    Ok(page(compiler, listing, steps))
}

fn selected_page(
    compiler: &Compiler,
    view: View,
    selection: &show::Selection,
) -> Result<Page, Failure> {
    let listing = show::listing(compiler.session(), view, selection)?;
    Ok(page(compiler, listing, Vec::new()))
}

fn comparison_page(
    compiler: &Compiler,
    view: View,
    selection: &show::Selection,
    against: Option<&Against>,
) -> Page {
    let no_save =
        || Diagnostic::new(Level::Error, "the program has not been saved since it was opened");
    let against = against.ok_or_else(|| Failure::usage(no_save()));

    match against.and_then(|against| compiler.compare(view, selection, against, false)) {
        Ok(diff) => page(compiler, diff, Vec::new()),
        // The program's own warnings are beside the point here.
        Err(failure) => {
            let listing =
                show::diagnostics_listing(compiler.session(), &[failure.diagnostic().clone()]);
            Page { listing: Arc::new(listing), has_failed: true, ..Page::default() }
        }
    }
}

/// The source files as the compiler has read them.
pub(crate) fn as_it_is(compiler: &Compiler) -> Against {
    let names = compiler.input_names().into_iter().filter(|name| name.as_str().ends_with(".rs"));
    let sources = names.filter_map(|name| {
        let file = compiler.session().file(name).ok()?;
        Some((name.to_string(), file.text.as_bytes().to_vec()))
    });
    Against::Earlier(sources.collect())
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
pub(super) fn page(compiler: &Compiler, listing: Listing, steps: Vec<Step>) -> Page {
    let listings = steps.iter().map(|step| &step.listing).chain([&listing]);
    let segments = listings.flat_map(|it| &it.lines).flat_map(|line| &line.segments);
    let links: IndexSet<DefId> = segments.filter_map(|segment| segment.link).collect();

    let mut definitions = HashMap::default();
    for link in links {
        if let Some(span) = show::definition(compiler.session(), link) {
            definitions.insert(link, span);
        }
    }
    Page { listing: Arc::new(listing), steps, definitions, ..Page::default() }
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
    // Before the listings below ask queries of their own.
    let reruns = session.cx().reruns();

    let mut nodes: Vec<Span> = show::syntax_nodes(session);
    nodes.sort_by_key(|span| (span.file.as_str(), span.start, Reverse(span.end)));
    nodes.dedup();
    Outline {
        functions: show::functions(session).unwrap_or_default(),
        nodes,
        references: show::references(session),
        variables: show::variables(session),
        diagnostics: Arc::new(show::diagnostics_listing(session, &found)),
        problems: locate_all(session, found),
        reruns,
    }
}
