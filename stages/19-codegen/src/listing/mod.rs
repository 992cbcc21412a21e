//! What the listings of every back end have in common: a heading for each function, and the Rust
//! name beside each symbol.

mod assembly;

use base::{Anchor, Class, DefId, HashMap, Listing, Noise, Origin, Printer, Reason, Reasons};
use mir::unit::{CodegenUnit, Function};
use query::Cx;
use types::Whereabouts;

use crate::registers;
pub use assembly::{Row, is_jump_target};

pub type Wanted<'a> = &'a dyn Fn(DefId) -> bool;

/// Finds what the symbols in a back end's text stand for.
pub struct Reader<'a> {
    pub cx: &'a Cx,
    /// It has line tables.
    pub unit: &'a CodegenUnit,
    pub functions: HashMap<&'a str, (DefId, &'a Function)>,
    wanted: Wanted<'a>,
    /// Whether to say of each variable why it starts out in memory, or why it does not.
    explains_homes: bool,
}

impl<'a> Reader<'a> {
    pub fn new(
        cx: &'a Cx,
        unit: &'a CodegenUnit,
        wanted: Wanted<'a>,
        explains_homes: bool,
    ) -> Self {
        let functions = unit.functions.iter().map(|(instance, function)| {
            (function.symbol.as_str(), (instance.def().unwrap_or(DefId::library()), function))
        });
        Reader { cx, unit, functions: functions.collect(), wanted, explains_homes }
    }

    pub fn is_wanted(&self, symbol: &str) -> bool {
        (self.wanted)(self.def_of(symbol))
    }

    fn def_of(&self, symbol: &str) -> DefId {
        self.functions.get(symbol).map_or(DefId::library(), |&(def, _)| def)
    }

    /// Code that was inlined from the library belongs to the call that the user wrote. `origins` are
    /// that of the code itself, and then those of the calls that it came by.
    pub fn own_origin(&self, origins: &[Origin]) -> Option<Origin> {
        let own = origins.iter().find(|origin| self.cx.is_local(origin.node.owner));
        own.or(origins.last()).copied()
    }

    /// Lists one function under its Rust name, if it is wanted. Its `lines` print the rest.
    pub fn function(
        &self,
        symbol: &str,
        comment: &str,
        lines: impl FnOnce(&mut Printer),
    ) -> Listing {
        if !self.is_wanted(symbol) {
            return Listing::default();
        }
        let mut out = Printer::default();
        let journal = Reasons::recording();
        let is_foreign = !self.cx.is_local(self.def_of(symbol));
        out.noisy(is_foreign.then_some(Noise::Library), |out| {
            self.heading(out, symbol, comment, &journal);
            lines(out);
        });

        let mut listing = out.finish();
        self.attach(&mut listing, journal.take());
        listing
    }

    fn heading(&self, out: &mut Printer, symbol: &str, comment: &str, journal: &Reasons) {
        let Some((_, function @ Function { definition: Some((_, body)), .. })) =
            self.functions.get(symbol)
        else {
            out.heading(format_args!("{comment} {symbol}")).newline();
            return;
        };
        out.at(body.origin, |out| {
            out.heading(format_args!("{comment} {}", function.name)).newline()
        });
        if self.explains_homes && !function.is_naked {
            registers::homes(self.unit, body, journal);
        }
    }

    /// Attaches the reasons that are about code which somebody wrote. The variables of `println!` and
    /// of `for` are the same in every program.
    pub fn attach(&self, listing: &mut Listing, mut reasons: Vec<Reason>) {
        reasons.retain(|reason| {
            let Anchor::Origin(origin) = reason.anchor else { return true };
            matches!(
                Whereabouts::of(self.cx, origin),
                Whereabouts::Line(_) | Whereabouts::Library(_)
            )
        });
        listing.attach(reasons);
    }

    /// Prints a line word by word. If it names a function, a comment gives the Rust name.
    pub fn line(
        &self,
        out: &mut Printer,
        text: &str,
        comment: &str,
        class_of: fn(usize, &str) -> Class,
    ) {
        let mut named = None;
        for (position, word) in words(text).enumerate() {
            let symbol = symbol_in(word);
            match self.functions.get(symbol) {
                Some(&(def, function)) => {
                    // A name that is not mangled needs no translation.
                    if named.is_none() && symbol.starts_with("_ZN") {
                        named = Some(&function.name);
                    }
                    out.link(Class::Name, word, def)
                }
                None => out.text(class_of(position, word), word),
            };
        }
        if let Some(name) = named
            && !comment.is_empty()
        {
            out.comment(format_args!("  {comment} {name}"));
        }
        out.newline();
    }
}

/// A symbol may have a mark of the IR's, or one that says how the linker is to reach it.
fn symbol_in(word: &str) -> &str {
    let marks = ["@", ":got:", ":got_lo12:", ":lo12:"];
    let bare = marks.iter().find_map(|mark| word.strip_prefix(mark)).unwrap_or(word);
    bare.trim_end_matches("@PLT").trim_matches('"')
}

/// Cuts a line into words and the punctuation between them. Quotes keep a word together.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let is_punctuation = |c: char| c.is_whitespace() || ",()[]{}<>=*".contains(c);
    let mut rest = line;
    std::iter::from_fn(move || {
        let in_punctuation = is_punctuation(rest.chars().next()?);
        let mut quoted = false;
        let end = rest.find(|c: char| {
            let ends = !quoted && is_punctuation(c) != in_punctuation;
            quoted ^= c == '"';
            ends
        });
        let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
        rest = after;
        Some(word)
    })
}

/// Prints under `origin`, if there is one.
pub fn at(out: &mut Printer, origin: Option<Origin>, print: impl FnOnce(&mut Printer)) {
    match origin {
        Some(origin) => out.at(origin, print),
        None => print(out),
    }
}
