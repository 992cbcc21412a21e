//! The shapes of `Debug` output. Each is a bracketed sequence: on one line,
//! or under `{:#?}` with an indented line for each entry.

use super::{Debug, Formatter, Result, Write};

/// Puts four spaces before every line that passes through it.
struct Indented<'a> {
    output: &'a mut (dyn Write + 'a),
    at_line_start: bool,
}

impl Write for Indented<'_> {
    fn write_str(&mut self, text: &str) -> Result {
        for c in text.chars() {
            if self.at_line_start {
                self.output.write_str("    ")?;
            }
            self.at_line_start = c == '\n';
            self.output.write_char(c)?;
        }
        Ok(())
    }
}

fn write_unless_empty(f: &mut Formatter<'_>, text: &str) -> Result {
    if text.is_empty() { Ok(()) } else { f.write_str(text) }
}

struct Sequence<'a, 'b: 'a> {
    f: &'a mut Formatter<'b>,
    result: Result,
    entries: usize,
    at_line_start: bool,
}

impl<'a, 'b: 'a> Sequence<'a, 'b> {
    fn new(f: &'a mut Formatter<'b>, heading: &str) -> Self {
        let result = write_unless_empty(f, heading);
        Sequence { f, result, entries: 0, at_line_start: true }
    }

    fn write(&mut self, text: &str) -> Result {
        if self.result.is_ok() {
            self.result = write_unless_empty(self.f, text);
        }
        self.result
    }

    /// Starts an entry. Before the first goes `open`, or `open_pretty` under `#`.
    fn begin(&mut self, open: &str, open_pretty: &str) -> &mut Self {
        let before = match (self.entries, self.f.alternate()) {
            (0, false) => open,
            (0, true) => open_pretty,
            (_, false) => ", ",
            (_, true) => "",
        };
        self.entries += 1;
        self.at_line_start = true;
        self.result = self.write(before);
        self
    }

    fn key(&mut self, key: &dyn Debug) -> &mut Self {
        self.part(key, ": ");
        self
    }

    fn value(&mut self, value: &dyn Debug) {
        self.part(value, if self.f.alternate() { ",\n" } else { "" });
    }

    fn part(&mut self, part: &dyn Debug, after: &str) {
        if self.result.is_err() {
            return;
        }
        let write =
            |f: &mut Formatter<'_>| Debug::fmt(part, f).and_then(|()| write_unless_empty(f, after));
        if !self.f.alternate() {
            self.result = write(self.f);
            return;
        }
        let Formatter { fill, align, flags, width, precision, .. } = *self.f;
        let mut indented =
            Indented { output: &mut *self.f.output, at_line_start: self.at_line_start };
        self.result =
            write(&mut Formatter { output: &mut indented, fill, align, flags, width, precision });
        self.at_line_start = false;
    }

    /// Closes with `..` for a last entry. `open` is written if there was no other.
    fn close_non_exhaustive(&mut self, open: &str, close: &str) -> Result {
        match (self.entries, self.f.alternate()) {
            (0, _) => self.write(open).and_then(|()| self.write(".."))?,
            (_, false) => self.write(", ..")?,
            (_, true) => {
                return self.write("    ..\n").and_then(|()| self.write(close.trim_start()));
            }
        }
        self.write(close)
    }
}

struct Unquoted<'a>(&'a str);

impl Debug for Unquoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.0)
    }
}

impl<'b> Formatter<'b> {
    /// Starts `Name { field: value }`.
    pub fn debug_struct<'a>(&'a mut self, name: &str) -> DebugStruct<'a, 'b> {
        DebugStruct(Sequence::new(self, name))
    }

    /// Starts `Name(value)`.
    pub fn debug_tuple<'a>(&'a mut self, name: &str) -> DebugTuple<'a, 'b> {
        DebugTuple { fields: Sequence::new(self, name), is_anonymous: name.is_empty() }
    }

    /// Starts `[value]`.
    pub fn debug_list<'a>(&'a mut self) -> DebugList<'a, 'b> {
        DebugList(Sequence::new(self, "["))
    }

    /// Starts `{value}`.
    pub fn debug_set<'a>(&'a mut self) -> DebugSet<'a, 'b> {
        DebugSet(Sequence::new(self, "{"))
    }

    /// Starts `{key: value}`.
    pub fn debug_map<'a>(&'a mut self) -> DebugMap<'a, 'b> {
        DebugMap(Sequence::new(self, "{"))
    }
}

/// Made by `Formatter::debug_struct`.
pub struct DebugStruct<'a, 'b: 'a>(Sequence<'a, 'b>);

impl DebugStruct<'_, '_> {
    /// Adds a field.
    pub fn field(&mut self, name: &str, value: &dyn Debug) -> &mut Self {
        self.0.begin(" { ", " {\n").key(&Unquoted(name)).value(value);
        self
    }

    /// Closes the bracket, and reports any error so far.
    pub fn finish(&mut self) -> Result {
        if self.0.entries == 0 {
            return self.0.result;
        }
        let close = if self.0.f.alternate() { "}" } else { " }" };
        self.0.write(close)
    }

    /// As `finish`, after a `..`.
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.close_non_exhaustive(" { ", " }")
    }
}

/// Made by `Formatter::debug_tuple`.
pub struct DebugTuple<'a, 'b: 'a> {
    fields: Sequence<'a, 'b>,
    is_anonymous: bool,
}

impl DebugTuple<'_, '_> {
    /// Adds a field.
    pub fn field(&mut self, value: &dyn Debug) -> &mut Self {
        self.fields.begin("(", "(\n").value(value);
        self
    }

    /// Closes the bracket, and reports any error so far.
    pub fn finish(&mut self) -> Result {
        let close = match self.fields.entries {
            0 => "",
            1 if self.is_anonymous && !self.fields.f.alternate() => ",)",
            _ => ")",
        };
        self.fields.write(close)
    }

    /// As `finish`, after a `..`.
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.fields.close_non_exhaustive("(", ")")
    }
}

macro_rules! list_builder {
    ($Name:ident, $close:literal) => {
        /// Made by `Formatter::debug_list` or `Formatter::debug_set`.
        pub struct $Name<'a, 'b: 'a>(Sequence<'a, 'b>);

        impl $Name<'_, '_> {
            /// Adds an entry.
            pub fn entry(&mut self, value: &dyn Debug) -> &mut Self {
                self.0.begin("", "\n").value(value);
                self
            }

            /// Adds several entries.
            pub fn entries<D: Debug, I: IntoIterator<Item = D>>(
                &mut self,
                entries: I,
            ) -> &mut Self {
                for entry in entries {
                    self.entry(&entry);
                }
                self
            }

            /// Closes the bracket, and reports any error so far.
            pub fn finish(&mut self) -> Result {
                self.0.write($close)
            }

            /// As `finish`, after a `..`.
            pub fn finish_non_exhaustive(&mut self) -> Result {
                self.0.close_non_exhaustive("", $close)
            }
        }
    };
}

list_builder!(DebugList, "]");
list_builder!(DebugSet, "}");

/// Made by `Formatter::debug_map`.
pub struct DebugMap<'a, 'b: 'a>(Sequence<'a, 'b>);

impl DebugMap<'_, '_> {
    /// Adds an entry.
    pub fn entry(&mut self, key: &dyn Debug, value: &dyn Debug) -> &mut Self {
        self.key(key).value(value)
    }

    /// Starts an entry, which `value` must complete.
    pub fn key(&mut self, key: &dyn Debug) -> &mut Self {
        self.0.begin("", "\n").key(key);
        self
    }

    /// Completes the entry that `key` started.
    pub fn value(&mut self, value: &dyn Debug) -> &mut Self {
        self.0.value(value);
        self
    }

    /// Adds several entries.
    pub fn entries<K: Debug, V: Debug, I: IntoIterator<Item = (K, V)>>(
        &mut self,
        entries: I,
    ) -> &mut Self {
        for (key, value) in entries {
            self.entry(&key, &value);
        }
        self
    }

    /// Closes the bracket, and reports any error so far.
    pub fn finish(&mut self) -> Result {
        self.0.write("}")
    }

    /// As `finish`, after a `..`.
    pub fn finish_non_exhaustive(&mut self) -> Result {
        self.0.close_non_exhaustive("", "}")
    }
}
