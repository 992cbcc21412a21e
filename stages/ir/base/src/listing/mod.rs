//! The one thing that every stage prints.
//!
//! A [`Listing`] is text that remembers what it is: each piece has a class, which picks its
//! colour, and an anchor, which links it to the source. `show`, the viewer and the snapshot tests
//! all draw listings, so none of them knows any IR.

pub mod arrows;
mod printer;
mod step;

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Anchor, DefId, HashMap, Outcome, Reason, Span, Symbol};

pub use printer::{Printer, Prints};
pub use step::{Step, Switch};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    /// Levels of indentation.
    pub depth: u32,
    pub segments: Vec<Segment>,
    pub noise: Option<Noise>,
    /// Set on the lines of a diff that differ.
    pub change: Option<Change>,
    pub reasons: Vec<Reason>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    pub text: String,
    pub class: Class,
    pub anchor: Option<Anchor>,
    /// The definition that this text refers to.
    pub link: Option<DefId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Class {
    Plain,
    Heading,
    Keyword,
    /// A variable, a field, a function or a symbol.
    Name,
    Type,
    Literal,
    /// A loop label or a basic block.
    Label,
    Comment,
}

/// Why a line is hidden until the reader asks for everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Noise {
    Library,
    StorageMarker,
    Cleanup,
    Directive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    Added,
    Removed,
}

/// For each file, the first line of a listing that shows the code which starts at each offset.
type Starts = HashMap<Symbol, BTreeMap<u32, usize>>;

/// The line that shows the first code from `span` on, or else the last code of that file.
fn line_after(starts: &Starts, span: Span) -> usize {
    let Span { file, start, .. } = span.source_call_site();
    let Some(starts) = starts.get(&file) else { return 0 };
    let found = starts.range(start..).next().or(starts.last_key_value());
    found.map_or(0, |(_, &number)| number)
}

impl Change {
    /// For each line of a diff, the one that it replaces or is replaced by. Where added lines follow
    /// removed ones, the first replaces the first, and so on.
    pub fn partners(changes: &[Option<Change>]) -> Vec<Option<usize>> {
        let mut partners = vec![None; changes.len()];
        let mut start = 0;
        let mut removed = 0..0;
        for run in changes.chunk_by(|above, below| above == below) {
            let lines = start..start + run.len();
            start = lines.end;
            if run[0] == Some(Change::Added) {
                for (old, new) in removed.zip(lines.clone()) {
                    partners[old] = Some(new);
                    partners[new] = Some(old);
                }
            }
            removed = if run[0] == Some(Change::Removed) { lines } else { 0..0 };
        }
        partners
    }
}

impl Listing {
    /// Puts each reason on a line that shows its anchor, or else its HIR node. One about code
    /// that is gone goes to the code that follows. A line is told each thing once.
    pub fn attach(&mut self, reasons: Vec<Reason>) {
        let whole = |anchor| match anchor {
            Anchor::Origin(origin) => origin.node.into(),
            Anchor::Span(_) => anchor,
        };
        let mut lines_of: HashMap<Anchor, Vec<usize>> = HashMap::default();
        let mut numbers: Vec<usize> = (0..self.lines.len()).collect();
        numbers.sort_by_key(|&number| self.lines[number].noise.is_some());
        for number in numbers {
            for anchor in self.lines[number].anchors() {
                lines_of.entry(anchor).or_default().push(number);
                lines_of.entry(whole(anchor)).or_default().push(number);
            }
        }

        let starts = OnceCell::new();
        for reason in reasons {
            let numbers = lines_of.get(&reason.anchor).or(lines_of.get(&whole(reason.anchor)));
            let number = match (numbers, reason.anchor) {
                (Some(numbers), _) => self.line_for(&reason, numbers),
                (None, Anchor::Span(span)) => {
                    line_after(starts.get_or_init(|| self.starts()), span)
                }
                (None, Anchor::Origin(_)) => 0,
            };
            if let Some(line) = self.lines.get_mut(number)
                && !line.reasons.contains(&reason)
            {
                line.reasons.push(reason);
            }
        }
    }

    /// All the drops at one closing brace share an anchor. So among the lines of an anchor, a
    /// reason that opens with a name prefers the first that shows that name.
    fn line_for(&self, reason: &Reason, numbers: &[usize]) -> usize {
        if let Some(block) = &reason.block
            && let Some(&last) =
                numbers.iter().filter(|&&it| self.label_above(it) == Some(block)).max()
        {
            return last;
        }

        let subject = reason.sentence.strip_prefix('`').and_then(|rest| rest.split('`').next());
        let is_subject =
            |piece: &Segment| piece.class == Class::Name && Some(&*piece.text) == subject;
        let shows_subject = |&&number: &&usize| {
            let line = &self.lines[number];
            line.noise.is_none() && line.segments.iter().any(is_subject)
        };
        *numbers.iter().find(shows_subject).unwrap_or(&numbers[0])
    }

    fn starts(&self) -> Starts {
        let mut starts = Starts::default();
        for (number, line) in self.lines.iter().enumerate() {
            for span in line.spans().map(Span::source_call_site) {
                starts.entry(span.file).or_default().entry(span.start).or_insert(number);
            }
        }
        starts
    }

    fn label_above(&self, number: usize) -> Option<&String> {
        let mut openings = self.lines[..number].iter().filter_map(|line| line.segments.first());
        openings.rfind(|opening| opening.class == Class::Label).map(|label| &label.text)
    }

    /// Adds another listing below this one, after an empty line.
    pub fn append(&mut self, other: Listing) {
        if let (Some(_), Some(first)) = (self.lines.first(), other.lines.first()) {
            self.lines.push(Line { noise: first.noise, ..Line::default() });
        }
        self.lines.extend(other.lines);
    }
}

impl Line {
    pub fn anchors(&self) -> impl Iterator<Item = Anchor> {
        self.segments.iter().filter_map(|segment| segment.anchor)
    }

    /// Those of the anchors that are spans.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.anchors().filter_map(Anchor::as_span)
    }

    /// Whether it starts a function, or some other part of the listing.
    pub fn is_heading(&self) -> bool {
        self.segments.iter().any(|segment| segment.class == Class::Heading)
    }

    /// What goes before the text: the sign of a change, and the indentation.
    pub fn margin(&self) -> String {
        let width = 4 * self.depth as usize;
        match self.change {
            Some(Change::Added) => format!("{:width$}", "+"),
            Some(Change::Removed) => format!("{:width$}", "-"),
            None => " ".repeat(width),
        }
    }

    pub fn text(&self) -> String {
        self.segments.iter().map(|segment| segment.text.as_str()).collect()
    }
}

/// Every line with its reasons, as plain text.
impl fmt::Display for Listing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in &self.lines {
            writeln!(f, "{}", (line.margin() + &line.text()).trim_end())?;
            for reason in &line.reasons {
                let indent = 4 * line.depth as usize;
                writeln!(f, "{:indent$}  {}: {}", "", reason.outcome.word(), reason.sentence)?;
            }
        }
        Ok(())
    }
}

impl Outcome {
    /// The word that introduces a reason.
    pub fn word(self) -> &'static str {
        match self {
            Outcome::Applied => "why",
            Outcome::Declined => "why not",
        }
    }
}
