//! What a tool needs for moving about in a program: its functions, its names and its errors.

use base::{Anchor, Class, DefId, Diagnostic, HirId, Listing, Printer, Span, Symbol};
use hir::HirLookups;

use super::{Selection, Stage, selection, source};
use crate::failure::Fallible;
use crate::render::outside_foreign_macros;
use crate::{Compiler, ErrorFormat};

/// Something that has a body: a function, a method, a constant or a static.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Its whole path, as [`Selection::function`] takes it.
    pub path: String,
    pub span: Span,
}

impl Function {
    /// The path from the root of the crate.
    pub fn name(&self) -> &str {
        selection::without_crate(&self.path)
    }
}

impl Compiler {
    /// A file's text, classified token by token. It may be one of the library's, or of
    /// [cutaway's own](crate::own_file).
    pub fn source_listing(&self, name: Symbol) -> Fallible<Listing> {
        let file = self.file(name)?;
        self.session.guarded(|cx| Ok(source::listing(cx, &file)))
    }

    pub fn functions(&mut self) -> Fallible<Vec<Function>> {
        self.prepare()?;
        self.session.guarded(|cx| {
            let located = selection::functions(cx).into_iter().filter_map(|(def, path)| {
                let span = cx.span_of(HirId::of_owner(def).into())?.source_call_site();
                Some(Function { path, span })
            });
            Ok(located.collect())
        })
    }

    /// The span of every node that was written by hand, in a macro's arguments or outside them.
    pub fn syntax_nodes(&mut self) -> Vec<Span> {
        let is_written = |span: &Span| span.expansion().is_none() && span.start < span.end;
        let pieces = self.pieces_of(&[Stage::Ast, Stage::Expanded]);
        pieces.into_iter().map(|(span, _)| span).filter(is_written).collect()
    }

    /// Each use of an item, and where that item is written. Only MIR knows which method is called.
    pub fn references(&mut self) -> Vec<(Span, Span)> {
        let pieces = self.pieces_of(&[Stage::Names, Stage::Mir]).into_iter();
        pieces.filter_map(|(span, link)| Some((span, self.definition(link?)?))).collect()
    }

    /// The span and link of each segment, in those of `stages` that the program reaches.
    fn pieces_of(&mut self, stages: &[Stage]) -> Vec<(Span, Option<DefId>)> {
        let listings = stages.iter().flat_map(|&stage| self.listing(stage, &Selection::default()));
        let segments = listings.flat_map(|it| it.lines).flat_map(|line| line.segments);
        segments.filter_map(|segment| Some((segment.anchor?.as_span()?, segment.link))).collect()
    }

    /// Where the target of a link is written.
    pub fn definition(&self, def: DefId) -> Option<Span> {
        let owner = self.session.guarded(|cx| Ok(cx.owner_of(def))).ok()?;
        Some(self.session.span_of(HirId::of_owner(owner).into())?.source_call_site())
    }

    /// Diagnostics as the command line prints them, each anchored to the place that it is about.
    pub fn diagnostics_listing(&self, diagnostics: &[Diagnostic]) -> Listing {
        let mut listing = Listing::default();
        for diagnostic in diagnostics {
            let mut out = Printer::default();
            let print = |out: &mut Printer| {
                let text = self.render(diagnostic, ErrorFormat::Human, false);
                for (number, line) in text.trim_end().lines().enumerate() {
                    let class = if number == 0 { Class::Heading } else { Class::Plain };
                    out.text(class, line).newline();
                }
            };
            match diagnostic.labels.first().and_then(|label| self.locate(label.anchor)) {
                Some(place) => out.at(place, print),
                None => print(&mut out),
            }
            listing.append(out.finish());
        }
        listing
    }

    /// The span that stands for `anchor` in a listing.
    pub fn locate(&self, anchor: Anchor) -> Option<Anchor> {
        Some(outside_foreign_macros(&self.session.cx, self.session.span_of(anchor)?).into())
    }
}
