//! Builds a listing piece by piece.
//!
//! ```
//! use cutaway_base::Printer;
//!
//! let mut out = Printer::default();
//! out.keyword("loop").plain(" {").newline();
//! out.indented(|out| out.name("work").plain("();").newline());
//! out.plain("}");
//! assert_eq!(out.finish().to_string(), "loop {\n    work();\n}\n");
//! ```

use std::fmt::Display;

use super::{Class, Line, Listing, Noise, Segment};
use crate::{Anchor, DefId, with_stack};

#[derive(Default)]
pub struct Printer {
    listing: Listing,
    line: Line,
    depth: u32,
    anchor: Option<Anchor>,
    noise: Option<Noise>,
}

impl Printer {
    pub fn text(&mut self, class: Class, text: impl Display) -> &mut Self {
        self.segment(class, text, None)
    }

    /// Text that refers to the definition `target`.
    pub fn link(&mut self, class: Class, text: impl Display, target: DefId) -> &mut Self {
        self.segment(class, text, Some(target))
    }

    pub fn plain(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Plain, text)
    }

    pub fn heading(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Heading, text)
    }

    pub fn keyword(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Keyword, text)
    }

    pub fn name(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Name, text)
    }

    pub fn ty(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Type, text)
    }

    pub fn literal(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Literal, text)
    }

    pub fn label(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Label, text)
    }

    pub fn comment(&mut self, text: impl Display) -> &mut Self {
        self.text(Class::Comment, text)
    }

    /// Ends the line, even an empty one.
    pub fn newline(&mut self) {
        if self.line.segments.is_empty() {
            self.line.noise = self.noise;
        }
        self.listing.lines.push(std::mem::take(&mut self.line));
    }

    /// Everything that `print` writes belongs to `anchor`, unless it names a nearer one.
    pub fn at(&mut self, anchor: impl Into<Anchor>, print: impl FnOnce(&mut Self)) {
        Prints::at(self, anchor, print);
    }

    /// The lines that `print` starts are one level deeper.
    pub fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        Prints::indented(self, print);
    }

    /// The lines that `print` starts are `noise`, if that is some.
    pub fn noisy(&mut self, noise: Option<Noise>, print: impl FnOnce(&mut Self)) {
        Prints::noisy(self, noise, print);
    }

    /// Prints each item, with `separator` between them.
    pub fn separated<T>(
        &mut self,
        separator: &str,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) -> &mut Self {
        for (position, item) in items.into_iter().enumerate() {
            if position > 0 {
                self.plain(separator);
            }
            print(self, item);
        }
        self
    }

    pub fn finish(mut self) -> Listing {
        if !self.line.segments.is_empty() {
            self.newline();
        }
        self.listing
    }

    fn segment(&mut self, class: Class, text: impl Display, link: Option<DefId>) -> &mut Self {
        if self.line.segments.is_empty() {
            self.line.depth = self.depth;
            self.line.noise = self.noise;
        }
        let text = without_controls(text.to_string());
        self.line.segments.push(Segment { text, class, anchor: self.anchor, link });
        self
    }
}

/// A walker that keeps its [`Printer`] in a field, and so needs *itself* back inside each closure.
pub trait Prints: Sized {
    fn printer(&mut self) -> &mut Printer;

    /// See [`Printer::at`].
    fn at(&mut self, anchor: impl Into<Anchor>, print: impl FnOnce(&mut Self)) {
        let outer = self.printer().anchor.replace(anchor.into());
        with_stack(|| print(self));
        self.printer().anchor = outer;
    }

    /// See [`Printer::indented`].
    fn indented(&mut self, print: impl FnOnce(&mut Self)) {
        self.printer().depth += 1;
        with_stack(|| print(self));
        self.printer().depth -= 1;
    }

    /// See [`Printer::noisy`].
    fn noisy(&mut self, noise: Option<Noise>, print: impl FnOnce(&mut Self)) {
        let outer = self.printer().noise;
        self.printer().noise = outer.or(noise);
        print(self);
        self.printer().noise = outer;
    }
}

impl Prints for Printer {
    fn printer(&mut self) -> &mut Printer {
        self
    }
}

/// A string literal may hold a newline or an escape character. A terminal must never receive one.
fn without_controls(text: String) -> String {
    if !text.contains(char::is_control) {
        return text;
    }
    let visible = |c: char| if c.is_control() { c.escape_debug().collect() } else { c.to_string() };
    text.chars().map(visible).collect()
}
