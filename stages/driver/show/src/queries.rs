//! `show queries`: the tree of who asked for what, or after an edit, what had to be redone.

use base::listing::Line;
use base::{Class, DefId, HashMap, HashSet, HirId, IndexMap, IndexSet, Listing, Noise, Printer};
use hir::HirQueries;
use query::{Cx, Fate, Query, Record, rename_impls};
use types::{short_path, user_path};

use crate::functions::without_crate;
use crate::page::Page;
use crate::selection::Chosen;

/// A key can hold a type of any length.
const WIDEST_CALL: usize = 110;
const UNIT_QUERY: &str = mir::unit::codegen_unit::NAME;
const INPUT_QUERIES: [&str; 2] = [query::source_file::NAME, query::file_bytes::NAME];

const FATES: [(Fate, &str); 4] = [
    (Fate::Changed, "changed"),
    (Fate::Same, "ran again, to the same result"),
    (Fate::New, "asked for the first time"),
    (Fate::Reused, "reused"),
];

pub(crate) fn write(cx: &Cx, chosen: &Chosen, page: &mut Page) {
    let records = cx.history();
    let owners = cx.owners(cx.local_crate()).iter().copied().collect();
    let impls = impls_by_path(cx, &records);
    let public_paths = public_paths_of_library(cx);
    let report = Report { cx, chosen, owners, impls, public_paths, records: &records };
    page.whole(&records, || if cx.has_been_edited() { report.edit() } else { report.tree() });
}

struct Report<'a> {
    cx: &'a Cx,
    chosen: &'a Chosen,
    owners: HashSet<DefId>,
    impls: HashMap<String, DefId>,
    /// By the path at which each item of the library is declared.
    public_paths: HashMap<String, String>,
    records: &'a [Record],
}

impl Report<'_> {
    /// Each query under the one that first asked for it.
    fn tree(&self) -> Listing {
        let leads_to_ours = self.leads_to(|record| self.is_ours(record));
        let leads_to_wanted = self.leads_to(|record| self.is_wanted(record));

        let mut listing = Listing::default();
        let mut depths = Vec::new();
        for (position, record) in self.records.iter().enumerate() {
            let depth = record.asker.map_or(0, |asker| depths[asker] + 1);
            depths.push(depth);
            if leads_to_wanted[position] {
                let mut out = Printer::default();
                out.noisy(noise_unless(leads_to_ours[position]), |out| self.call(out, record));
                listing.lines.extend(out.finish().lines.pop().map(|line| Line { depth, ..line }));
            }
        }
        listing
    }

    /// For each record, whether `test` holds of it or of anything under it.
    fn leads_to(&self, test: impl Fn(&Record) -> bool) -> Vec<bool> {
        let mut leads_there: Vec<bool> = self.records.iter().map(test).collect();
        // A record comes after its asker, so going backwards carries the answer all the way up.
        for (position, record) in self.records.iter().enumerate().rev() {
            if let Some(asker) = record.asker {
                leads_there[asker] |= leads_there[position];
            }
        }
        leads_there
    }

    fn edit(&self) -> Listing {
        let mut out = Printer::default();
        self.totals(&mut out);
        self.units(&mut out);
        for (fate, title) in FATES {
            out.newline();
            out.heading(title).newline();
            for record in self.records.iter().filter(|it| it.fate == fate && self.is_wanted(it)) {
                self.call_with_cause(&mut out, record);
            }
        }
        out.finish()
    }

    fn totals(&self, out: &mut Printer) {
        out.heading("the edit").newline();
        out.indented(|out| {
            for (fate, title) in FATES {
                let count = self.records.iter().filter(|record| record.fate == fate).count();
                out.literal(format_args!("{count:>6} ")).plain(title).newline();
            }
        });
    }

    fn units(&self, out: &mut Printer) {
        let mut units: IndexMap<&str, Fate> = IndexMap::default();
        for record in self.records.iter().filter(|record| record.query == UNIT_QUERY) {
            // The call reads `codegen_unit("name", false)`.
            let name = record.call.split('"').nth(1).unwrap_or_default();
            units.entry(name).or_insert(record.fate);
        }

        out.newline();
        out.heading("units").newline();
        for (name, fate) in units {
            let is_rebuilt = matches!(fate, Fate::Changed | Fate::New);
            let word = if is_rebuilt { "rebuilt " } else { "reused  " };
            out.noisy(noise_unless(is_rebuilt || !name.starts_with("std")), |out| {
                out.indented(|out| {
                    out.keyword(word).name(name).newline();
                });
            });
        }
    }

    fn call_with_cause(&self, out: &mut Printer, record: &Record) {
        // Whatever ran again is news, even if it is about the library.
        let is_news = self.is_ours(record) || matches!(record.fate, Fate::Changed | Fate::Same);
        out.noisy(noise_unless(is_news), |out| {
            out.indented(|out| {
                self.call(out, record);
                let cause = self.cause(record).map(|cause| format!("  // {cause}"));
                out.comment(cause.unwrap_or_default()).newline();
            });
        });
    }

    /// Why a query ran.
    fn cause(&self, record: &Record) -> Option<String> {
        let call = |position: usize| self.text_of(&self.records[position]);
        match record.fate {
            Fate::Reused => None,
            Fate::New => Some(format!("for {}", call(record.asker?))),
            Fate::Changed | Fate::Same => Some(match record.cause {
                Some(read) => format!("{} changed", call(read)),
                None if INPUT_QUERIES.contains(&record.query) => "an input".to_owned(),
                None => "it was part of a cycle".to_owned(),
            }),
        }
    }

    fn call(&self, out: &mut Printer, record: &Record) {
        let call = self.text_of(record);
        let print = |out: &mut Printer| {
            out.keyword(record.query).text(Class::Name, &call[record.query.len()..]);
        };
        let def = record.def.filter(|&def| def != self.cx.local_crate());
        match def.and_then(|def| def.ancestors().find(|it| self.owners.contains(it))) {
            Some(owner) => out.at(HirId::of_owner(owner), print),
            None => print(out),
        }
    }

    /// The query with its key, in which an impl goes by the name of its type.
    fn text_of(&self, record: &Record) -> String {
        let mut call = record.call.clone();
        if let Some(def) = record.def {
            call = call.replace(&def.to_string(), &self.name_of(def));
        }
        let rename = |path: &str| match self.impls.get(path) {
            Some(&def) => self.name_of(def),
            None => "Self".to_owned(),
        };
        let call = rename_impls(&call, rename);
        let words =
            call.split_inclusive(|next: char| !next.is_alphanumeric() && !"_:".contains(next));
        shortened(&words.map(|word| self.as_users_write_it(word)).collect::<String>())
    }

    /// `std::ops::place::Deref::deref` is `std::ops::Deref::deref`. Any other word stays as it is.
    fn as_users_write_it(&self, word: &str) -> String {
        let path = word.trim_end_matches(|last: char| !last.is_alphanumeric() && last != '_');
        let segments: Vec<&str> = path.split("::").collect();
        if segments.len() < 3 || segments[0] != DefId::library().name().as_str() {
            return word.to_owned();
        }

        // The item comes after the modules, whose names are in lower case.
        let item = segments.iter().position(|it| it.starts_with(char::is_uppercase));
        let item = item.unwrap_or(segments.len() - 1);
        let declared = segments[..=item].join("::");
        let private = format!("{}::..::{}", segments[0], segments[item]);
        self.public_paths.get(&declared).unwrap_or(&private).clone() + &word[declared.len()..]
    }

    fn name_of(&self, def: DefId) -> String {
        if self.cx.is_local(def) { user_path(self.cx, def) } else { short_path(self.cx, def) }
    }

    /// About a definition of this crate, or asked by the driver.
    fn is_ours(&self, record: &Record) -> bool {
        record.def.map_or(record.asker.is_none(), |def| self.cx.is_local(def))
    }

    fn is_wanted(&self, record: &Record) -> bool {
        self.chosen.contains(record.def.unwrap_or(self.cx.local_crate()))
    }
}

/// The impls that anything was asked about. A type in a key leaves the crate out of their paths.
fn impls_by_path(cx: &Cx, records: &[Record]) -> HashMap<String, DefId> {
    let asked_about = records.iter().filter_map(|record| record.def).flat_map(DefId::ancestors);
    let mut impls: IndexSet<DefId> = asked_about.filter(|def| def.name() == "{impl}").collect();
    impls.extend(hir::keys::impls(cx));

    let mut by_path = HashMap::default();
    for def in impls {
        let path = def.to_string();
        by_path.insert(without_crate(&path).to_owned(), def);
        by_path.insert(path, def);
    }
    by_path
}

/// A public path is listed too, as itself.
fn public_paths_of_library(cx: &Cx) -> HashMap<String, String> {
    let mut paths = HashMap::default();
    for (def, public) in cx.public_paths(DefId::library()).iter() {
        paths.insert(def.to_string(), public.clone());
        paths.insert(public.clone(), public.clone());
    }
    paths
}

fn noise_unless(is_news: bool) -> Option<Noise> {
    if is_news { None } else { Some(Noise::Library) }
}

fn shortened(call: &str) -> String {
    match call.char_indices().nth(WIDEST_CALL) {
        Some((end, _)) => format!("{}..)", &call[..end]),
        None => call.to_owned(),
    }
}
