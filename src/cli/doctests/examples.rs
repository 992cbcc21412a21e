//! Finds the blocks of Rust in a crate's documentation, after its macros have run.

use base::{Edition, Span, Symbol, Target};
use hir::HirQueries;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd};
use query::{Cx, InputQueries};
use syntax::ast::{Attribute, FieldDef, Item, ItemKind, Meta, Variant};
use syntax::visit::{self, Visitor};

pub struct Example {
    pub file: Symbol,
    /// That of the fence above the code.
    pub line: u32,
    /// The path of what it documents, which for the crate itself is empty.
    item: String,
    pub code: String,
    pub tags: Tags,
    /// The text inside each `#![doc(test(attr(..)))]` around it.
    pub attributes: Vec<String>,
}

/// What the words after the opening fence say.
#[derive(Default)]
pub struct Tags {
    pub expectation: Expectation,
    pub is_ignored: bool,
    pub has_harness: bool,
    pub edition: Option<Edition>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Expectation {
    #[default]
    Succeeds,
    Panics,
    Compiles,
    IsRefused,
}

impl Example {
    /// rustdoc's, so that the same filter chooses the same examples.
    pub fn name(&self) -> String {
        let space = if self.item.is_empty() { "" } else { " " };
        format!("{} - {}{space}(line {})", self.file, self.item, self.line)
    }
}

pub fn of_crate(cx: &Cx) -> Vec<Example> {
    let krate = &cx.resolved().krate;
    let mut finder = Finder { cx, path: Vec::new(), attributes: Vec::new(), found: Vec::new() };
    finder.inside(None, &krate.attributes, |finder| finder.visit_items(&krate.items));
    finder.found.sort_by_key(Example::name);
    finder.found
}

struct Finder<'a> {
    cx: &'a Cx,
    path: Vec<Symbol>,
    attributes: Vec<String>,
    found: Vec<Example>,
}

impl<'ast> Visitor<'ast> for Finder<'_> {
    fn visit_item(&mut self, item: &'ast Item) {
        self.inside(name_of(self.cx, item), &item.attributes, |finder| {
            visit::walk_item(finder, item)
        });
    }

    fn visit_variant(&mut self, variant: &'ast Variant) {
        let name = Some(variant.name.name);
        self.inside(name, &variant.attributes, |finder| visit::walk_variant(finder, variant));
    }

    fn visit_field_def(&mut self, field: &'ast FieldDef) {
        self.inside(field.name.map(|name| name.name), &field.attributes, |_| {});
    }
}

/// An impl goes by its type, as in `Stack<T,N>`.
fn name_of(cx: &Cx, item: &Item) -> Option<Symbol> {
    let ItemKind::Impl(block) = &item.kind else {
        return Some(item.name.name).filter(|name| !name.as_str().is_empty());
    };
    let written = block.self_ty.span;
    let file = cx.source_file(written.file).ok()?;
    Some(Symbol::new(&file.snippet(written).replace(char::is_whitespace, "")))
}

impl Finder<'_> {
    /// Reads the documentation of one node, and then lets `walk` go below it.
    fn inside(
        &mut self,
        name: Option<Symbol>,
        attributes: &[Attribute],
        walk: impl FnOnce(&mut Self),
    ) {
        let outside = (self.path.len(), self.attributes.len());
        self.path.extend(name);
        let docs: Vec<&Attribute> = attributes.iter().filter(|it| it.meta.is("doc")).collect();
        for given in docs.iter().flat_map(|doc| attributes_for_examples(&doc.meta)) {
            let file = self.cx.source_file(given.span.file);
            self.attributes.extend(file.map(|file| file.snippet(given.span).replace('\n', " ")));
        }

        self.read(&docs);
        base::with_stack(|| walk(self));
        self.path.truncate(outside.0);
        self.attributes.truncate(outside.1);
    }

    fn read(&mut self, docs: &[&Attribute]) {
        let lines: Vec<Line> = docs.iter().flat_map(|doc| self.lines_of(doc)).collect();
        let markdown = unindented(&lines);
        for Block { start, info, code } in code_blocks(&markdown) {
            let Some(tags) = Tags::read(&info, self.cx.options().target) else { continue };
            let Line { file, number, .. } = lines[markdown[..start].matches('\n').count()];
            let item = self.path.iter().map(|name| name.as_str()).collect::<Vec<_>>().join("::");
            let attributes = self.attributes.clone();
            self.found.push(Example { file, line: number, item, code, tags, attributes });
        }
    }

    fn lines_of(&self, doc: &Attribute) -> Vec<Line> {
        let Some(text) = doc.meta.string() else { return Vec::new() };
        let at: Span = doc.span.source_call_site();
        let mut texts: Vec<&str> = text.as_str().split('\n').collect();

        // A block comment may have a column of stars down its left.
        let is_starred = |text: &&str| text.trim_start().starts_with('*') || text.trim().is_empty();
        let is_a_block =
            self.cx.source_file(at.file).is_ok_and(|it| it.snippet(at).starts_with("/*"));
        if is_a_block && texts[1..].iter().all(is_starred) {
            for text in &mut texts[1..] {
                *text = text.trim_start().strip_prefix('*').unwrap_or_default();
            }
        }

        let is_a_comment =
            self.cx.source_file(at.file).is_ok_and(|it| it.snippet(at).starts_with('/'));
        let numbered = texts.into_iter().zip(self.cx.line_of(at).max(1)..);
        numbered.map(|(text, number)| Line { file: at.file, number, text, is_a_comment }).collect()
    }
}

/// `deny(warnings)`, from `doc(test(attr(deny(warnings))))`.
fn attributes_for_examples(doc: &Meta) -> Vec<Meta> {
    let inside = |metas: Vec<Meta>, name: &str| -> Vec<Meta> {
        metas.iter().filter(|meta| meta.is(name)).filter_map(Meta::list).flatten().collect()
    };
    inside(inside(doc.list().unwrap_or_default(), "test"), "attr")
}

#[derive(Clone, Copy)]
struct Line {
    file: Symbol,
    number: u32,
    text: &'static str,
    is_a_comment: bool,
}

/// Without the indentation that all the comments share, or that all the other lines do.
fn unindented(lines: &[Line]) -> String {
    let indentation =
        |line: &Line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len();
    let shared = [false, true].map(|is_a_comment| {
        let alike = lines.iter().filter(|line| line.is_a_comment == is_a_comment);
        alike.filter(|line| !line.text.trim().is_empty()).map(indentation).min().unwrap_or(0)
    });

    let mut text = String::new();
    for line in lines {
        text += line.text.get(shared[usize::from(line.is_a_comment)]..).unwrap_or_default();
        text += "\n";
    }
    text
}

struct Block {
    /// The offset in the Markdown.
    start: usize,
    info: String,
    code: String,
}

fn code_blocks(markdown: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    let mut open = None;
    for (event, range) in Parser::new(markdown).into_offset_iter() {
        match event {
            Event::Start(Tag::CodeBlock(kind)) => {
                let info = match kind {
                    CodeBlockKind::Fenced(info) => info.into_string(),
                    CodeBlockKind::Indented => String::new(),
                };
                open = Some(Block { start: range.start, info, code: String::new() });
            }
            Event::Text(text) => {
                if let Some(block) = &mut open {
                    block.code += &text;
                }
            }
            Event::End(TagEnd::CodeBlock) => blocks.extend(open.take()),
            _ => {}
        }
    }
    blocks
}

impl Tags {
    /// `None` if the block is in some other language: one that it names first, with no `rust`.
    fn read(info: &str, target: &Target) -> Option<Tags> {
        // A remark in round brackets, or a style in curly ones, says nothing of how it is run.
        let before_remarks = info.split(['(', '{']).next().unwrap_or_default();
        let words: Vec<&str> =
            before_remarks.split([',', ' ', '\t']).filter(|it| !it.is_empty()).collect();

        let mut tags = Tags::default();
        let known: Vec<bool> = words.iter().map(|word| tags.note(word, target)).collect();
        let is_rust = known.first().is_none_or(|&is_known| is_known) || words.contains(&"rust");
        (is_rust && !words.contains(&"custom")).then_some(tags)
    }

    /// Says whether the word is one that goes with Rust.
    fn note(&mut self, word: &str, target: &Target) -> bool {
        match word {
            "rust" | "standalone_crate" => {}
            "ignore" => self.is_ignored = true,
            "test_harness" => self.has_harness = true,
            "compile_fail" => self.expectation = Expectation::IsRefused,
            "no_run" | "should_panic" if self.expectation == Expectation::IsRefused => {}
            "no_run" => self.expectation = Expectation::Compiles,
            "should_panic" if self.expectation == Expectation::Compiles => {}
            "should_panic" => self.expectation = Expectation::Panics,
            _ => {
                if let Some(system) = word.strip_prefix("ignore-") {
                    self.is_ignored |= target.triple.contains(system);
                } else if let Some(year) = word.strip_prefix("edition") {
                    self.edition = Edition::of_year(year);
                } else {
                    return false;
                }
            }
        }
        true
    }
}
