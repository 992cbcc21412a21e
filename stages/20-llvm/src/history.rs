//! Sorts what LLVM prints as it optimises into a history for each watched function.
//!
//! ```text
//! source:7:0: vectorized loop (vectorization width: 4, interleaved count: 2)     a remark
//! ; *** IR Dump After LoopVectorizePass on watched.3.f ***                       and its dump
//! define i32 @watched.3.f(..) {
//! ```

use std::mem;

const ALIAS: &str = "watched.";

/// One function's way through the passes.
#[derive(Default)]
pub(crate) struct History {
    /// The input, and then one for each pass that changed the text or had something to say.
    pub(crate) versions: Vec<Version>,
    /// Whether it is still there after the last pass.
    pub(crate) survives: bool,
}

pub(crate) struct Version {
    pub(crate) pass: String,
    /// Each instruction ends in a comment with its line, and those of the calls that it came by.
    pub(crate) text: String,
    pub(crate) remarks: Vec<Remark>,
}

#[derive(Clone)]
pub(crate) struct Remark {
    /// 0 if it has none.
    pub(crate) line: usize,
    pub(crate) words: String,
}

impl Remark {
    /// Whether it gives a verdict on a loop, and so blames no instruction.
    pub(crate) fn is_about_whole_loop(&self) -> bool {
        let verdicts = ["vectorized loop", "interleaved loop", "unrolled loop", "the cost-model"];
        self.words == "loop not vectorized" || verdicts.iter().any(|it| self.words.contains(it))
    }
}

pub(crate) enum Event<'a> {
    /// The whole module, before the first pass.
    Input(&'a str),
    Dump(&'a str),
    Remark(&'a str),
}

/// What the function with this number is called while it is watched.
pub(crate) fn alias(number: usize) -> String {
    format!("{ALIAS}{number}.f")
}

pub(crate) struct Recorder<'a> {
    symbols: &'a [&'a str],
    histories: Vec<History>,
    /// Those since the last dump.
    remarks: Vec<Remark>,
    /// A pass that did away with a loop, and its remarks. The next dump shows what it did.
    unseen: Option<(String, Vec<Remark>)>,
}

impl<'a> Recorder<'a> {
    pub(crate) fn new(symbols: &'a [&'a str]) -> Recorder<'a> {
        let histories = symbols.iter().map(|_| History::default()).collect();
        Recorder { symbols, histories, remarks: Vec::new(), unseen: None }
    }

    pub(crate) fn record(&mut self, event: Event) {
        match event {
            Event::Input(module) => self.add_versions("input", module, &[]),
            Event::Dump(dump) => self.dump(dump),
            Event::Remark(remark) => self.remarks.extend(parse_remark(remark)),
        }
    }

    pub(crate) fn finish(mut self, survives: impl Fn(usize) -> bool) -> Vec<History> {
        for (number, history) in self.histories.iter_mut().enumerate() {
            history.survives = survives(number);
        }
        self.histories
    }

    fn dump(&mut self, dump: &str) {
        let title = dump.lines().next().unwrap_or_default();
        let pass = title.split_once("Dump After ").and_then(|it| it.1.split([' ', '<']).next());
        let remarks = mem::take(&mut self.remarks);

        if let Some(pass) = pass
            && title.contains("(invalidated)")
        {
            self.unseen = title.contains(" on loop ").then(|| (pass.to_owned(), remarks));
        } else if let Some((pass, remarks)) = self.unseen.take() {
            self.add_versions(&pass, dump, &remarks);
        } else if let Some(pass) = pass {
            self.add_versions(pass, dump, &remarks);
        }
    }

    fn add_versions(&mut self, pass: &str, dump: &str, remarks: &[Remark]) {
        for (number, function) in watched_in(dump) {
            let text = restored(function, self.symbols);
            let own = remarks.iter().filter(|remark| is_own(remark, pass, number));
            let remarks: Vec<Remark> = own
                .map(|remark| Remark { words: restored(&remark.words, self.symbols), ..*remark })
                .collect();

            let versions = &mut self.histories[number].versions;
            if !remarks.is_empty() || versions.last().is_none_or(|last| last.text != text) {
                versions.push(Version { pass: pass.to_owned(), text, remarks });
            }
        }
    }
}

/// A function that is not watched leaves no dump, so its remarks pile up before that of the next
/// one that is. They are told apart by the name in them, or by the pass: none starts with a loop pass.
fn is_own(remark: &Remark, pass: &str, function: usize) -> bool {
    if remark.words.contains("inlined into '") {
        return number_after("inlined into '", &remark.words) == Some(function);
    }
    matches!(pass, "LoopVectorizePass" | "LoopUnrollPass" | "LoopFullUnrollPass")
}

/// The number and the text of each watched function in a dump.
fn watched_in(dump: &str) -> impl Iterator<Item = (usize, &str)> {
    dump.match_indices("\ndefine ").filter_map(|(start, _)| {
        let function = dump[start + 1..].split("\n}").next()?;
        let (_, name) = function.lines().next()?.split_once('@')?;
        Some((alias_at_start(name)?.0, function))
    })
}

/// Of `source:7:0: vectorized loop`, the 7 and the words.
fn parse_remark(remark: &str) -> Option<Remark> {
    let (place, words) = remark.split_once(": ")?;
    let line = place.rsplit(':').nth(1)?.parse().ok()?;
    Some(Remark { line, words: words.to_owned() })
}

/// The text with each function's own symbol in the place of its alias.
fn restored(mut rest: &str, symbols: &[&str]) -> String {
    let mut text = String::with_capacity(rest.len());
    while let Some(start) = rest.find(ALIAS) {
        let known = alias_at_start(&rest[start..])
            .and_then(|(number, after)| Some((*symbols.get(number)?, after)));
        let (name, after) = known.unwrap_or((ALIAS, &rest[start + ALIAS.len()..]));
        text.extend([&rest[..start], name]);
        rest = after;
    }
    text + rest
}

fn number_after(prefix: &str, text: &str) -> Option<usize> {
    Some(alias_at_start(text.split_once(prefix)?.1)?.0)
}

/// The number in an alias, and the text after it.
fn alias_at_start(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.strip_prefix(ALIAS)?.split_once(".f")?;
    // A pass may make a new function, and name it after the old one.
    if rest.starts_with('.') { None } else { Some((number.parse().ok()?, rest)) }
}
