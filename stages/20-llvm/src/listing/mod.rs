//! `show llvm` and `show asm`: LLVM's own text, linked back to the source.
//!
//! LLVM keeps a line number on each instruction through all of its passes. A line is too coarse
//! for us, so we compile a copy of the unit in which each *origin* has a line number of its own.
//! Reading the numbers back from the text then says exactly where an instruction came from. They
//! mean nothing to the reader, so the listing leaves them out.

mod assembly;
mod ir;
mod pass_summaries;
mod steps;

use base::{
    Anchor, Class, DefId, Diagnostic, HashMap, HashSet, LineColumn, Listing, Noise, Origin,
    Printer, Reason, Reasons,
};
use mir::unit::{CodegenUnit, Function};
use mir::{Artifact, BackendQueries, Syntax};
use query::Cx;
use types::Instance;
use types::Whereabouts;

use crate::fates::{Fate, MirRemovals, Observation, with_own_positions};
pub use steps::pass_steps;

pub(crate) type Wanted<'a> = &'a dyn Fn(DefId) -> bool;

/// The IR of the `wanted` definitions in a unit with line tables. With `-O`, it is the IR after
/// LLVM's passes.
pub fn ir_listing(cx: &Cx, unit: &CodegenUnit, wanted: Wanted) -> Result<Listing, Box<Diagnostic>> {
    let artifact = if unit.opt_level > 0 { Artifact::Ir } else { Artifact::UnoptimizedIr };
    let reader = Reader::new(cx, unit, wanted);
    let mut listing = ir::listing(&reader, &numbered_text(cx, unit, artifact)?);

    for function in unit.functions.values().filter(|it| it.is_naked && it.definition.is_some()) {
        listing.append(reader.function(function.symbol.as_str(), ";", |out| {
            out.comment("; there is no IR: its instructions go to the assembler as text").newline();
        }));
    }
    Ok(listing)
}

/// The assembly of the `wanted` definitions in a unit with line tables. With `explain`, it also says
/// what the optimiser did, which takes a second compilation.
pub fn assembly_listing(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
    syntax: Syntax,
    explain: Option<MirRemovals>,
) -> Result<Listing, Box<Diagnostic>> {
    let text = numbered_text(cx, unit, Artifact::AnnotatedAssembly(syntax))?;
    let fates = match explain {
        Some(mir_removals) if unit.opt_level > 0 => fates_in(cx, unit, wanted, mir_removals)?,
        Some(_) | None => HashMap::default(),
    };
    Ok(assembly::listing(&Reader::new(cx, unit, wanted), &text, fates))
}

/// Those of each function that is left at the end, by its symbol.
fn fates_in(
    cx: &Cx,
    unit: &CodegenUnit,
    wanted: Wanted,
    mir_removals: MirRemovals,
) -> Result<HashMap<&'static str, Vec<Fate>>, Box<Diagnostic>> {
    let unit = with_own_positions(cx, unit);
    let reader = Reader::new(cx, &unit, wanted);
    let observation = Observation::of(&reader, wanted, mir_removals)?;
    let left = observation.functions.iter().filter(|function| function.history.survives);
    Ok(left.map(|function| (function.symbol, observation.fates(function))).collect())
}

/// The functions of a unit that LLVM leaves no code for, since it has inlined every call.
pub fn vanished_functions(cx: &Cx, unit: &CodegenUnit) -> Result<Vec<Instance>, Box<Diagnostic>> {
    let is_compiled = |function: &Function| function.definition.is_some() && !function.is_naked;
    let defined = || unit.functions.iter().filter(|(_, function)| is_compiled(function));
    if unit.opt_level == 0 && defined().all(|(_, it)| it.inline != Some(hir::Inline::Always)) {
        return Ok(Vec::new());
    }
    let text = String::from_utf8_lossy(&cx.backend().0(unit, Artifact::Ir)?).into_owned();
    let headers = text.lines().filter(|line| line.starts_with("define "));
    let kept: HashSet<&str> = headers.map(ir::symbol_in).collect();
    let vanished = defined().filter(|(_, function)| !kept.contains(function.symbol.as_str()));
    Ok(vanished.map(|(&instance, _)| instance).collect())
}

fn numbered_text(
    cx: &Cx,
    unit: &CodegenUnit,
    artifact: Artifact,
) -> Result<String, Box<Diagnostic>> {
    Ok(String::from_utf8_lossy(&cx.backend().0(&numbered(unit), artifact)?).into_owned())
}

pub(crate) fn numbered(unit: &CodegenUnit) -> CodegenUnit {
    let mut numbered = unit.clone();
    for (line, position) in (1..).zip(numbered.positions.values_mut()) {
        position.at = LineColumn { line, column: 0 };
    }
    numbered
}

/// Finds what the symbols and line numbers in LLVM's text stand for.
pub(crate) struct Reader<'a> {
    pub(crate) cx: &'a Cx,
    pub(crate) unit: &'a CodegenUnit,
    wanted: Wanted<'a>,
    pub(crate) functions: HashMap<&'a str, (DefId, &'a Function)>,
}

impl<'a> Reader<'a> {
    fn new(cx: &'a Cx, unit: &'a CodegenUnit, wanted: Wanted<'a>) -> Reader<'a> {
        let functions = unit.functions.iter().map(|(instance, function)| {
            (function.symbol.as_str(), (instance.def().unwrap_or(DefId::library()), function))
        });
        Reader { cx, unit, wanted, functions: functions.collect() }
    }

    /// That of the assembly. LLVM's own is `;`.
    fn comment_sign(&self) -> &'static str {
        self.unit.target.arch.comment_sign()
    }

    pub(crate) fn origin(&self, line: usize) -> Option<Origin> {
        Some(*self.unit.positions.get_index(line.checked_sub(1)?)?.0)
    }

    /// Code that was inlined from the library belongs to the call that the user wrote. `lines` are
    /// that of the code itself, and then those of the calls that it came by.
    fn origin_among(&self, lines: impl Iterator<Item = usize>) -> Option<Origin> {
        let origins: Vec<Origin> = lines.filter_map(|line| self.origin(line)).collect();
        let own = origins.iter().find(|origin| self.cx.is_local(origin.node.owner));
        own.or(origins.last()).copied()
    }

    /// Lists one function under its Rust name, if it is wanted. Its `lines` print the rest.
    fn function(&self, symbol: &str, comment: &str, lines: impl FnOnce(&mut Printer)) -> Listing {
        let found = self.functions.get(symbol);
        let def = found.map_or(DefId::library(), |&(def, _)| def);
        if !(self.wanted)(def) {
            return Listing::default();
        }

        let mut out = Printer::default();
        let journal = Reasons::recording();
        out.noisy((!self.cx.is_local(def)).then_some(Noise::Library), |out| {
            match found
                .and_then(|(_, function)| Some((&function.name, &function.definition.as_ref()?.1)))
            {
                Some((name, body)) => out.at(body.origin, |out| {
                    out.heading(format_args!("{comment} {name}")).newline();
                    // With `-O`, LLVM decides anew which locals need memory.
                    if self.unit.opt_level == 0 && found.is_some_and(|(_, it)| !it.is_naked) {
                        codegen::explain_homes(self.unit, body, &journal);
                    }
                }),
                None => out.heading(format_args!("{comment} {symbol}")).newline(),
            }
            lines(out);
        });
        let mut listing = out.finish();
        let mut reasons = journal.take();
        reasons.retain(|reason| self.is_about_written_code(reason));
        listing.attach(reasons);
        listing
    }

    /// The variables of `println!` and of `for` are the same in every program.
    fn is_about_written_code(&self, reason: &Reason) -> bool {
        let Anchor::Origin(origin) = reason.anchor else { return true };
        matches!(Whereabouts::of(self.cx, origin), Whereabouts::Line(_) | Whereabouts::Library(_))
    }

    /// Prints a line word by word. If it names a function, a comment gives the Rust name.
    fn line(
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
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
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

/// Those in a position such as `iter.rs:25 @[ main.rs:7 ]`, the innermost first. A file's name may
/// hold anything, but a number ends it.
pub(crate) fn line_numbers(position: &str) -> impl Iterator<Item = usize> {
    let places = position.trim_end_matches([' ', ']']).split(" @[ ");
    places.filter_map(|place| place.rsplit(':').next()?.parse().ok())
}

/// Puts a reason on the first instruction that is on show and came from its node, or else on the heading.
/// In a diff, a line that has changed comes before those that have not.
fn attach(listing: &mut Listing, reason: Reason) {
    let node = |anchor| if let Anchor::Origin(origin) = anchor { Some(origin.node) } else { None };
    let own = listing.lines.iter().enumerate().filter(|(_, line)| {
        let is_label = line.segments.first().is_some_and(|first| first.class == Class::Label);
        line.noise.is_none()
            && !is_label
            && line.anchors().any(|anchor| node(anchor) == node(reason.anchor))
    });
    let best = own.min_by_key(|(_, line)| line.change.is_none()).map_or(0, |(number, _)| number);
    if let Some(line) = listing.lines.get_mut(best) {
        line.reasons.push(reason);
    }
}

/// Prints under `origin`, if there is one.
fn at(out: &mut Printer, origin: Option<Origin>, print: impl FnOnce(&mut Printer)) {
    match origin {
        Some(origin) => out.at(origin, print),
        None => print(out),
    }
}
