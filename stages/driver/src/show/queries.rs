//! `show queries`: the tree of who asked for what, or after an edit, what had to be redone.

use base::{Class, HashSet, HirId, IndexMap, Listing, Noise, Printer};
use hir::HirQueries;
use query::{Cx, Fate, Record};

use super::Page;
use super::selection::Wanted;

/// A key can hold a type of any length.
const WIDEST_CALL: usize = 110;
const UNIT_QUERY: &str = "codegen_unit";

const FATES: [(Fate, &str); 4] = [
    (Fate::Changed, "changed"),
    (Fate::Same, "ran again, to the same result"),
    (Fate::New, "asked for the first time"),
    (Fate::Reused, "reused"),
];

pub(super) fn write(cx: &Cx, wanted: &Wanted, page: &mut Page) {
    let records = cx.history();
    let owners = cx.owners(cx.local_crate()).iter().copied().collect();
    let report = Report { cx, wanted, owners, records: &records };
    page.whole(&records, || if cx.has_been_edited() { report.edit() } else { report.tree() });
}

struct Report<'a> {
    cx: &'a Cx,
    wanted: &'a Wanted,
    owners: HashSet<base::DefId>,
    records: &'a [Record],
}

impl Report<'_> {
    fn tree(&self) -> Listing {
        let count = self.records.len();
        let (mut is_ours, mut is_shown) = (vec![false; count], vec![false; count]);
        // Backwards, so that a query counts as ours if it leads to one that is.
        for (position, record) in self.records.iter().enumerate().rev() {
            is_ours[position] |= self.is_ours(record);
            is_shown[position] |= self.is_wanted(record);
            if let Some(asker) = record.asker {
                is_ours[asker] |= is_ours[position];
                is_shown[asker] |= is_shown[position];
            }
        }
        let (mut listing, mut depths) = (Listing::default(), Vec::new());
        for (position, record) in self.records.iter().enumerate() {
            depths.push(record.asker.map_or(0, |asker| depths[asker] + 1));
            if !is_shown[position] {
                continue;
            }
            let mut out = Printer::default();
            out.noisy((!is_ours[position]).then_some(Noise::Library), |out| self.call(out, record));
            let (line, depth) = (out.finish().lines.pop(), depths[position]);
            listing.lines.extend(line.map(|line| base::listing::Line { depth, ..line }));
        }
        listing
    }

    fn edit(&self) -> Listing {
        let mut out = Printer::default();
        self.summary(&mut out);
        for (fate, title) in FATES {
            out.newline();
            out.heading(title).newline();
            let records = self.records.iter().filter(|it| it.fate == fate && self.is_wanted(it));
            for record in records {
                // Whatever ran again is news, even if it is about the library.
                let is_news = self.is_ours(record) || matches!(fate, Fate::Changed | Fate::Same);
                out.noisy((!is_news).then_some(Noise::Library), |out| {
                    out.indented(|out| {
                        self.call(out, record);
                        out.comment(self.cause(record)).newline();
                    });
                });
            }
        }
        out.finish()
    }

    fn summary(&self, out: &mut Printer) {
        let count = |fate| self.records.iter().filter(|record| record.fate == fate).count();
        out.heading("the edit").newline();
        out.indented(|out| {
            for (fate, title) in FATES {
                out.literal(format_args!("{:>6} ", count(fate))).plain(title).newline();
            }
        });
        let mut units: IndexMap<&str, Fate> = IndexMap::default();
        for record in self.records.iter().filter(|record| record.query == UNIT_QUERY) {
            let name = record.call[UNIT_QUERY.len()..].split(['(', ',']).nth(1).unwrap_or_default();
            units.entry(name.trim_matches(['"', '`'])).or_insert(record.fate);
        }
        out.newline();
        out.heading("units").newline();
        for (name, fate) in units {
            let is_rebuilt = matches!(fate, Fate::Changed | Fate::New);
            let noise = (!is_rebuilt && name.starts_with("std")).then_some(Noise::Library);
            out.noisy(noise, |out| {
                out.indented(|out| {
                    out.keyword(if is_rebuilt { "rebuilt " } else { "reused  " })
                        .name(name)
                        .newline();
                });
            });
        }
    }

    fn cause(&self, record: &Record) -> String {
        let call = |position: usize| shortened(&self.records[position].call);
        match (record.fate, record.cause, record.asker) {
            (Fate::Reused, ..) | (Fate::New, _, None) => String::new(),
            (Fate::New, _, Some(asker)) => format!("  // for {}", call(asker)),
            (_, Some(cause), _) => format!("  // {} changed", call(cause)),
            _ if ["source_file", "file_bytes"].contains(&record.query) => {
                "  // an input".to_owned()
            }
            _ => "  // it was part of a cycle".to_owned(),
        }
    }

    fn call(&self, out: &mut Printer, record: &Record) {
        let call = shortened(&record.call);
        let print = |out: &mut Printer| {
            out.keyword(record.query).text(Class::Name, &call[record.query.len()..]);
        };
        let def = record.def.filter(|&def| def != self.cx.local_crate());
        match def.and_then(|def| def.ancestors().find(|it| self.owners.contains(it))) {
            Some(owner) => out.at(HirId::of_owner(owner), print),
            None => print(out),
        }
    }

    /// About a definition of this crate, or asked by the driver.
    fn is_ours(&self, record: &Record) -> bool {
        record.def.map_or(record.asker.is_none(), |def| self.cx.is_local(def))
    }

    fn is_wanted(&self, record: &Record) -> bool {
        self.wanted.contains(record.def.unwrap_or(self.cx.local_crate()))
    }
}

fn shortened(call: &str) -> String {
    match call.char_indices().nth(WIDEST_CALL) {
        Some((end, _)) => format!("{}..)", &call[..end]),
        None => call.to_owned(),
    }
}
