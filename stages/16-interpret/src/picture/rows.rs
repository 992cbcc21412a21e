//! Lays the trees of values out in rows, and finds the row at which each arrow ends.
//!
//! A value stays on one row if it is short and starts at most one arrow, since a row has room for
//! the tail of one. Otherwise each of its parts gets a row, one level deeper.

use base::{Class, Origin, Reason, counted};
use types::code_in_words;

use super::roots::{Root, Section};
use super::targets::{Namer, reason};
use super::values::{Brackets, Extent, Form, Key, Parts, Shown};
use super::{Role, Row};
use crate::machine::Machine;
use crate::watching::{Loss, SourceLine, Way};

/// In characters. With its name, a value this long fits beside the source on 100 columns.
const WIDEST: usize = 42;

/// A value, or the opening of one, on its way to becoming a row.
#[derive(Default)]
struct Text {
    words: Vec<(Class, String)>,
    remarks: Vec<String>,
    reasons: Vec<Reason>,
    /// Where each of its arrows ends.
    targets: Vec<Extent>,
}

/// Where the value that is being laid out belongs.
#[derive(Clone, Copy)]
struct Home<'s> {
    section: &'s Section,
    origin: Option<Origin>,
}

struct Layout<'r, 's, 'm, 'a> {
    namer: Namer<'s, 'm, 'a>,
    rows: &'r mut Vec<Row>,
    /// The bytes that each row of a value stands for. A whole comes before its parts.
    extents: Vec<(usize, Extent)>,
    /// The row that each arrow starts from, and what it points at.
    arrows: Vec<(usize, Extent)>,
}

pub(super) fn lay_out(machine: &mut Machine, sections: &[Section], rows: &mut Vec<Row>) {
    let namer = Namer { machine, sections };
    let mut layout = Layout { namer, rows, extents: Vec::new(), arrows: Vec::new() };
    for section in sections {
        layout.section(section);
    }
    for &(from, target) in &layout.arrows {
        layout.rows[from].points_to = row_of(&layout.extents, target);
    }
}

/// The row of that very value, or else of the smallest one around it, or else before it.
fn row_of(extents: &[(usize, Extent)], wanted: Extent) -> Option<usize> {
    let start = Extent { size: 0, ..wanted };
    let same = extents.iter().find(|(_, extent)| extent.is_same(wanted));
    let around = || extents.iter().rfind(|(_, extent)| extent.contains(wanted));
    let before = || extents.iter().find(|(_, extent)| extent.contains(start));
    same.or_else(around).or_else(before).map(|&(row, _)| row)
}

impl Text {
    fn push(&mut self, class: Class, words: impl Into<String>) {
        self.words.push((class, words.into()));
    }

    fn width(&self) -> usize {
        self.words.iter().map(|(_, words)| words.chars().count()).sum()
    }
}

impl<'s> Layout<'_, 's, '_, '_> {
    fn section(&mut self, section: &'s Section) {
        let heading = Row::new(Role::Section, 0, &section.title);
        self.rows.push(Row { origin: section.origin, remark: section.remark.clone(), ..heading });
        for root in &section.roots {
            self.root(root, Home { section, origin: root.origin });
        }
        for what in &section.folded {
            self.rows.push(Row::new(Role::Note, 1, format!("⋯ {what}")));
        }
    }

    fn root(&mut self, root: &Root, home: Home<'s>) {
        let first = self.rows.len();
        self.value(&root.name, &root.shown, 1, home);

        let row = &mut self.rows[first];
        let remarks = [root.remark.as_str(), &row.remark];
        row.remark = remarks.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join("; ");
        if let (Some(size), Some(origin)) = (root.allocated, root.origin) {
            let code = code_in_words(self.namer.machine.cx, origin.node);
            let size = counted(size, "byte");
            row.reasons.push(reason(origin, format!("{code} allocated {}, of {size}", root.name)));
        }
    }

    fn value(&mut self, name: &str, shown: &Shown, depth: u32, home: Home<'s>) {
        let mut text = Text::default();
        self.in_one_row(shown, home, &mut text);
        let fits = text.width() <= WIDEST && text.targets.len() <= 1;
        let (wrappers, inside) = peeled(shown);
        let Some(whole) = inside.filter(|whole| !fits && !whole.is_compact) else {
            self.add_row(name, shown, depth, home, text);
            return;
        };

        self.add_row(name, shown, depth, home, opening(&wrappers, whole));
        for (key, part) in &whole.parts {
            let name = match key {
                Key::Field(name) => name.clone(),
                Key::Position(position) => position.to_string(),
                Key::Index(index) => format!("[{index}]"),
                Key::Inside => "value".to_owned(),
            };
            self.value(&name, part, depth + 1, home);
        }
        if whole.left_out > 0 {
            self.rows.push(Row::new(Role::Note, depth + 1, format!("⋯ {} more", whole.left_out)));
        }
    }

    fn add_row(&mut self, name: &str, shown: &Shown, depth: u32, home: Home, text: Text) {
        let row = self.rows.len();
        self.extents.push((row, shown.extent));
        self.arrows.extend(text.targets.first().map(|&target| (row, target)));
        self.rows.push(Row {
            value: text.words,
            remark: text.remarks.join(", "),
            origin: home.origin,
            reasons: text.reasons,
            ..Row::new(Role::Value, depth, name)
        });
    }

    fn in_one_row(&mut self, shown: &Shown, home: Home<'s>, text: &mut Text) {
        match &shown.form {
            Form::Text(words) => text.push(Class::Literal, words),
            Form::Uninitialised => text.push(Class::Keyword, "‹uninitialised›"),
            Form::NotSaved => text.push(Class::Keyword, "‹not saved›"),
            Form::Invalid => text.push(Class::Keyword, format!("‹no valid {}›", shown.extent.ty)),
            Form::Lost(loss) => self.loss(*loss, home, text),
            Form::Parts(whole) => self.parts_in_one_row(whole, home, text),
            Form::Pointer(pointer) => {
                let target = self.namer.target(pointer, home.section, home.origin);
                if target.is_read_only && text.words.is_empty() {
                    text.remarks.push("in the executable".to_owned());
                }
                text.words.extend(target.words);
                text.remarks.extend(target.remarks);
                text.reasons.extend(target.reason);
                text.targets.extend(target.extent);
            }
        }
    }

    fn parts_in_one_row(&mut self, whole: &Parts, home: Home<'s>, text: &mut Text) {
        let (open, close) = brackets(whole);
        text.push(Class::Type, &whole.name);
        text.push(Class::Plain, open);
        for (position, (key, part)) in whole.parts.iter().enumerate() {
            if position > 0 {
                text.push(Class::Plain, ", ");
            }
            if let Key::Field(name) = key {
                text.push(Class::Plain, format!("{name}: "));
            }
            self.in_one_row(part, home, text);
        }
        if whole.left_out > 0 {
            text.push(Class::Comment, format!(" ⋯ {} more", whole.left_out));
        }
        text.push(Class::Plain, close);
    }

    fn loss(&mut self, Loss { way, at }: Loss, home: Home, text: &mut Text) {
        let cx = self.namer.machine.cx;
        let line = SourceLine::of(cx, at).map(|line| format!(" on {}", line.in_words(cx)));
        let line = line.unwrap_or_default();
        let verb = if way == Way::Moved { "moved" } else { "dropped" };
        text.push(Class::Keyword, format!("‹{verb}{line}›"));

        let Some(origin) = home.origin else { return };
        let code = code_in_words(cx, at.node);
        let sentence = match way {
            Way::Moved => {
                format!(
                    "{code}{line} is a move, so the value has left, and is not dropped from here"
                )
            }
            Way::Dropped if at.part == base::Part::ClosingBrace => {
                format!("this value was dropped{line}, where its scope ends")
            }
            Way::Dropped => format!("this value was dropped{line}, in {code}"),
        };
        text.reasons.push(reason(origin, sentence));
    }
}

/// `Some(RefCell(Node { .. }))` takes one row to open, not three. Gives the wrappers, and what is
/// inside them if that has parts.
fn peeled(shown: &Shown) -> (Vec<&Parts>, Option<&Parts>) {
    let mut wrappers = Vec::new();
    let mut inside = shown;
    while let Form::Parts(whole) = &inside.form {
        let ([(_, only)], Brackets::Round) = (&whole.parts[..], whole.brackets) else {
            return (wrappers, Some(whole));
        };
        wrappers.push(whole);
        inside = only;
    }
    (wrappers, None)
}

/// What stands for a value whose parts are on the rows below: `Some(Node {…})`.
fn opening(wrappers: &[&Parts], whole: &Parts) -> Text {
    let mut text = Text::default();
    for wrapper in wrappers {
        text.push(Class::Type, &wrapper.name);
        text.push(Class::Plain, "(");
    }
    let (open, close) = brackets(whole);
    text.push(Class::Type, &whole.name);
    text.push(Class::Plain, format!("{}…{}", open.trim_end(), close.trim_start()));
    text.push(Class::Plain, ")".repeat(wrappers.len()));
    text
}

fn brackets(whole: &Parts) -> (&'static str, &'static str) {
    match whole.brackets {
        Brackets::Round => ("(", ")"),
        Brackets::Square => ("[", "]"),
        Brackets::Curly if whole.parts.is_empty() => ("", ""),
        Brackets::Curly if whole.name.is_empty() => ("{ ", " }"),
        Brackets::Curly => (" { ", " }"),
    }
}
