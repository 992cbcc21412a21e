//! A program that can be edited and asked again, and the statements that it is made of.

use std::fs;
use std::ops::Range;

use base::{DefId, Edition, Reason, Span};
use hir::{ExprKind, HirLookups, HirQueries};
use native::{Compiler, Config};
use query::Cx;
use serde_json::Value;
use session::Fallible;
use show::{Selection, View};

/// Nothing after it runs, and it has whatever type is wanted.
pub const STOP: &str = "loop {};";

pub struct Program {
    pub path: String,
    pub text: String,
    pub statements: Vec<Statement>,
    compiler: Compiler,
}

/// A statement, or the expression at the end of a block.
pub struct Statement {
    pub function: DefId,
    pub bytes: Range<usize>,
    /// Where the next one starts, or the block ends. `None` if this gives the block its value.
    pub next: Option<usize>,
}

/// These bytes give way to this text.
pub type Edit = (Range<usize>, String);

pub fn insertion(at: usize, text: &str) -> Edit {
    (at..at, text.to_owned())
}

/// An experiment edits one file, so a program must be all in it. And it is for any machine.
fn is_suitable(text: &str) -> bool {
    !text.contains("include!(") && !text.contains("//@ only:")
}

impl Program {
    pub fn all() -> impl Iterator<Item = Program> {
        let paths = glob::glob("tests/programs/*/*.rs").unwrap().map(Result::unwrap);
        paths.filter(|path| is_suitable(&fs::read_to_string(path).unwrap())).map(|path| {
            let path = path.display().to_string();
            let text = fs::read_to_string(&path).unwrap();
            let compiler =
                Compiler::new(Config { edition: edition_of(&text), ..Config::new(&path) });
            compiler.session().check().unwrap_or_else(|_| panic!("{path} should be valid"));

            let statements =
                compiler.session().guarded(|cx| Ok(statements(cx, &path))).ok().unwrap();
            Program { text, path, statements, compiler }
        })
    }

    /// From now on, the questions are about the original with these edits, which do not overlap.
    pub fn edit(&mut self, mut edits: Vec<Edit>) {
        let mut text = self.text.clone();
        edits.sort_by_key(|(bytes, _)| bytes.start);
        for (bytes, new) in edits.into_iter().rev() {
            text.replace_range(bytes, &new);
        }
        self.compiler.set_source(&self.path, text.into_bytes());
    }

    pub fn reasons(&self, view: View, selection: &Selection) -> Vec<Reason> {
        let listing = self.expect(show::listing(self.compiler.session(), view, selection));
        listing.lines.into_iter().flat_map(|line| line.reasons).collect()
    }

    /// Every entry of one list, such as `loans`, in the JSON of `borrows`.
    pub fn borrows(&self, list: &str, selection: &Selection) -> Vec<Value> {
        let json = self.expect(show::json(self.compiler.session(), View::Borrows, selection));
        let bodies = json["output"].as_object().unwrap().values();
        bodies.flat_map(|body| body[list].as_array().unwrap().clone()).collect()
    }

    fn expect<T>(&self, answer: Fallible<T>) -> T {
        answer.unwrap_or_else(|failure| {
            panic!("{}: {:?} {:?}", self.path, failure.diagnostic(), self.compiler.diagnostics())
        })
    }

    pub fn error_codes(&self) -> Vec<String> {
        let _verdict = self.compiler.session().check();
        let errors = self.compiler.diagnostics().into_iter().filter(|it| it.is_error());
        errors.map(|error| error.code.unwrap_or_default()).collect()
    }

    pub fn variables(&self) -> Vec<String> {
        let names = show::variables(self.compiler.session()).into_iter();
        let names: base::IndexSet<String> = names.map(|(_, name)| name.to_string()).collect();
        names.into_iter().collect()
    }

    /// Selects the function that `statement` is in, to save the time for the others.
    pub fn function_of(&self, statement: &Statement) -> Selection {
        let name = statement.function.name().to_string();
        let functions = show::functions(self.compiler.session()).unwrap_or_default();
        let is_a_function = functions.iter().any(|it| it.path.rsplit("::").next() == Some(&name));
        Selection { function: is_a_function.then_some(name), ..Selection::default() }
    }

    /// The position of the smallest statement that has all of `span` in it.
    pub fn statement_around(&self, span: Span) -> Option<usize> {
        let bytes = self.bytes_of(span)?;
        let around = (0..self.statements.len()).filter(|&position| {
            let outer = &self.statements[position].bytes;
            outer.start <= bytes.start && bytes.end <= outer.end
        });
        around.min_by_key(|&position| self.statements[position].bytes.len())
    }

    /// `None` for what is in a macro's definition, or in another file.
    pub fn bytes_of(&self, span: Span) -> Option<Range<usize>> {
        written_bytes(span, &self.path)
    }

    pub fn begins_its_line(&self, statement: &Statement) -> bool {
        self.text[..statement.bytes.start].trim_end_matches(' ').ends_with('\n')
    }

    pub fn line_at(&self, offset: usize) -> u32 {
        1 + self.text[..offset].matches('\n').count() as u32
    }
}

fn edition_of(program: &str) -> Edition {
    let older = [("2015", Edition::E2015), ("2018", Edition::E2018), ("2021", Edition::E2021)];
    let chosen = older.into_iter().find(|(year, _)| program.contains(&format!("--edition {year}")));
    chosen.map_or(Edition::E2024, |(_, edition)| edition)
}

fn written_bytes(span: Span, path: &str) -> Option<Range<usize>> {
    let is_written = span.expansion().is_none() && span.file == path;
    is_written.then_some(span.start as usize..span.end as usize)
}

fn statements(cx: &Cx, path: &str) -> Vec<Statement> {
    let mut found = Vec::new();
    for &function in cx.owners(cx.local_crate()).iter() {
        let Some(body) = cx.hir_body(function) else { continue };
        let source_map = cx.source_map(function);
        body.value.walk(&mut |expr| {
            let source = source_map.nodes[expr.id.index as usize];
            if let ExprKind::Block(block) = &expr.kind
                && source.desugaring.or(source.sugar).is_none()
                && let Some(whole) = written_bytes(source.span, path)
            {
                found.extend(statements_of(cx, function, block, whole.end - 1));
            }
        });
    }
    found
}

fn statements_of(
    cx: &Cx,
    function: DefId,
    block: &hir::Block,
    closing_brace: usize,
) -> Vec<Statement> {
    let nodes = block.statements.iter().map(|it| it.id).chain(block.tail.iter().map(|it| it.id));
    let spans = nodes.map(|node| cx.span_of(node.into()).unwrap().source_call_site());
    let mut all: Vec<Range<usize>> = spans.map(|it| it.start as usize..it.end as usize).collect();
    // One macro call may give several.
    all.dedup();

    let end = block.tail.is_none().then_some(closing_brace);
    let nexts = all.iter().skip(1).map(|next| Some(next.start)).chain([end]);
    all.iter()
        .zip(nexts)
        .map(|(bytes, next)| Statement { function, bytes: bytes.clone(), next })
        .collect()
}
