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

struct Sequence<'a, 'b: 'a> {
    f: &'a mut Formatter<'b>,
    result: Result,
    entries: usize,
}

impl<'a, 'b: 'a> Sequence<'a, 'b> {
    fn new(f: &'a mut Formatter<'b>, heading: &str) -> Self {
        let result = f.write_str(heading);
        Sequence { f, result, entries: 0 }
    }

    fn write(&mut self, text: &str) -> Result {
        if self.result.is_ok() {
            self.result = self.f.write_str(text);
        }
        self.result
    }

    /// Adds an entry. Before the first goes `open`, or `open_pretty` under `#`.
    fn entry(&mut self, open: &str, open_pretty: &str, key: Option<&dyn Debug>, value: &dyn Debug) {
        let is_pretty = self.f.alternate();
        let before = match (self.entries, is_pretty) {
            (0, false) => open,
            (0, true) => open_pretty,
            (_, false) => ", ",
            (_, true) => "",
        };
        self.entries += 1;
        if self.write(before).is_err() {
            return;
        }
        if !is_pretty {
            self.result = write_entry(self.f, key, value);
            return;
        }
        let Formatter { fill, align, flags, width, precision, .. } = *self.f;
        let mut indented = Indented { output: &mut *self.f.output, at_line_start: true };
        let mut f = Formatter { output: &mut indented, fill, align, flags, width, precision };
        self.result = write_entry(&mut f, key, value).and_then(|()| f.write_str(",\n"));
    }
}

fn write_entry(f: &mut Formatter<'_>, key: Option<&dyn Debug>, value: &dyn Debug) -> Result {
    if let Some(key) = key {
        Debug::fmt(key, f)?;
        f.write_str(": ")?;
    }
    Debug::fmt(value, f)
}

struct Unquoted<'a>(&'a str);

impl Debug for Unquoted<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        f.write_str(self.0)
    }
}

impl<'b> Formatter<'b> {
    pub fn debug_struct<'a>(&'a mut self, name: &str) -> DebugStruct<'a, 'b> {
        DebugStruct(Sequence::new(self, name))
    }

    pub fn debug_tuple<'a>(&'a mut self, name: &str) -> DebugTuple<'a, 'b> {
        DebugTuple { fields: Sequence::new(self, name), is_anonymous: name.is_empty() }
    }

    pub fn debug_list<'a>(&'a mut self) -> DebugList<'a, 'b> {
        DebugList(Sequence::new(self, "["))
    }

    pub fn debug_set<'a>(&'a mut self) -> DebugSet<'a, 'b> {
        DebugSet(Sequence::new(self, "{"))
    }

    pub fn debug_map<'a>(&'a mut self) -> DebugMap<'a, 'b> {
        DebugMap(Sequence::new(self, "{"))
    }
}

pub struct DebugStruct<'a, 'b: 'a>(Sequence<'a, 'b>);

impl DebugStruct<'_, '_> {
    pub fn field(&mut self, name: &str, value: &dyn Debug) -> &mut Self {
        self.0.entry(" { ", " {\n", Some(&Unquoted(name) as &dyn Debug), value);
        self
    }

    pub fn finish(&mut self) -> Result {
        if self.0.entries == 0 {
            return self.0.result;
        }
        let close = if self.0.f.alternate() { "}" } else { " }" };
        self.0.write(close)
    }

    pub fn finish_non_exhaustive(&mut self) -> Result {
        let close = if self.0.entries == 0 {
            " { .. }"
        } else if self.0.f.alternate() {
            "    ..\n}"
        } else {
            ", .. }"
        };
        self.0.write(close)
    }
}

pub struct DebugTuple<'a, 'b: 'a> {
    fields: Sequence<'a, 'b>,
    is_anonymous: bool,
}

impl DebugTuple<'_, '_> {
    pub fn field(&mut self, value: &dyn Debug) -> &mut Self {
        self.fields.entry("(", "(\n", None, value);
        self
    }

    pub fn finish(&mut self) -> Result {
        let close = match self.fields.entries {
            0 => "",
            1 if self.is_anonymous && !self.fields.f.alternate() => ",)",
            _ => ")",
        };
        self.fields.write(close)
    }
}

macro_rules! list_builder {
    ($Name:ident, $close:literal) => {
        pub struct $Name<'a, 'b: 'a>(Sequence<'a, 'b>);

        impl $Name<'_, '_> {
            pub fn entry(&mut self, value: &dyn Debug) -> &mut Self {
                self.0.entry("", "\n", None, value);
                self
            }

            pub fn entries<D: Debug, I: IntoIterator<Item = D>>(
                &mut self,
                entries: I,
            ) -> &mut Self {
                for entry in entries {
                    self.entry(&entry);
                }
                self
            }

            pub fn finish(&mut self) -> Result {
                self.0.write($close)
            }
        }
    };
}

list_builder!(DebugList, "]");
list_builder!(DebugSet, "}");

pub struct DebugMap<'a, 'b: 'a>(Sequence<'a, 'b>);

impl DebugMap<'_, '_> {
    pub fn entry(&mut self, key: &dyn Debug, value: &dyn Debug) -> &mut Self {
        self.0.entry("", "\n", Some(key), value);
        self
    }

    pub fn entries<K: Debug, V: Debug, I: IntoIterator<Item = (K, V)>>(
        &mut self,
        entries: I,
    ) -> &mut Self {
        for (key, value) in entries {
            self.entry(&key, &value);
        }
        self
    }

    pub fn finish(&mut self) -> Result {
        self.0.write("}")
    }
}
