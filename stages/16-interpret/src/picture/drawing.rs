//! Prints a picture, with its arrows in the margin.

use base::listing::{Line, arrows};
use base::{Class, Listing, Printer};

use super::{Picture, Role, Row};

/// More arrows than this side by side cannot be followed. Each pointer names its target anyway.
const LANES: usize = 6;
/// Short arrows are kept nearest to the text, which may take a few more lanes than the fewest.
const SPARE_LANES: usize = 3;

impl Picture {
    pub fn listing(&self) -> Listing {
        let margins = arrows::draw(self.rows.len(), self.arrows(), LANES + SPARE_LANES);

        // The rows that say what is happening come first, and no arrow passes them.
        let first_section = self.rows.iter().position(|row| row.role == Role::Section);
        let mut lines = Vec::new();
        for (position, (row, margin)) in self.rows.iter().zip(margins).enumerate() {
            let has_margin = first_section.is_some_and(|first| position >= first);
            lines.push(row.line(has_margin.then_some(margin)));
        }
        Listing { lines }
    }

    /// Those that there is room for. The rows at the top choose first, as they are the running call's.
    fn arrows(&self) -> Vec<(usize, usize)> {
        let mut passing = vec![0; self.rows.len()];
        let mut chosen = Vec::new();
        for (from, row) in self.rows.iter().enumerate() {
            let Some(to) = row.points_to.filter(|&to| to != from) else { continue };
            let beside = &mut passing[from.min(to)..=from.max(to)];
            if beside.iter().all(|&count| count < LANES) {
                for count in beside {
                    *count += 1;
                }
                chosen.push((from, to));
            }
        }
        chosen
    }
}

impl Row {
    fn line(&self, margin: Option<String>) -> Line {
        let mut out = Printer::default();
        if let Some(margin) = margin {
            out.label(margin);
        }
        out.plain("  ".repeat(self.depth as usize));
        match self.origin {
            Some(origin) => out.at(origin, |out| self.print(out)),
            None => self.print(&mut out),
        }

        let line = out.finish().lines.pop().expect("one line was printed");
        Line { reasons: self.reasons.clone(), ..line }
    }

    fn print(&self, out: &mut Printer) {
        match self.role {
            Role::Status => out.plain(&self.name),
            Role::Fault => out.keyword(&self.name),
            Role::Section => out.heading(&self.name),
            Role::Note => out.comment(&self.name),
            Role::Value => out.name(&self.name).plain(" = "),
        };
        for (class, words) in self.value.iter().filter(|(_, words)| !words.is_empty()) {
            out.text(*class, words);
        }
        if !self.remark.is_empty() {
            out.text(Class::Comment, format_args!("  // {}", self.remark));
        }
    }
}
