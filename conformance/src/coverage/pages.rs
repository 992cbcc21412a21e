//! Walks the pages of `std` and `proc_macro`, and lists what they declare and do not mark as unstable.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::Result;
use regex_lite::{Captures, Regex};

use super::header::Header;
use super::probes::Probe;
use super::questions;
use crate::examples::{between, read, text_of};

pub struct Entry {
    pub kind: Kind,
    pub module: String,
    pub probe: Probe,
}

/// Each kind is counted apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A module, or anything directly in one.
    Item,
    /// A method, an associated constant or type, or a variant.
    Member,
    Impl,
    /// An item of `arch::x86_64`.
    Arch,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Item, Kind::Member, Kind::Impl, Kind::Arch];

    pub fn name(self) -> &'static str {
        match self {
            Kind::Item => "items",
            Kind::Member => "members",
            Kind::Impl => "impls",
            Kind::Arch => "arch",
        }
    }
}

/// What exists only on other systems and processors, and the impls of `arch`.
static ELSEWHERE: LazyLock<Regex> = LazyLock::new(|| {
    let systems = "os::(darwin|wasi|windows)";
    let processors = "is_(aarch64|loongarch|riscv|s390x)_feature|core_arch";
    Regex::new(&[systems, processors].join("|")).expect("it is a pattern")
});

/// A link to a type or a trait. Its title is the whole path.
static LINK: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?:\w+::)*<a [^>]*title="(?:struct|enum|union|trait|type) ([\w:]+)">\w+</a>"#;
    Regex::new(pattern).expect("it is a pattern")
});

const UNSTABLE: &str = "stab unstable";

pub fn stable_entries(documentation: &Path) -> Result<Vec<Entry>> {
    let mut walk = Walk::default();
    for krate in ["std", "proc_macro"] {
        walk.module(&documentation.join(krate), krate)?;
    }

    // An impl is on two pages. Of the two, the type's says better where it belongs.
    let mut entries = walk.entries;
    entries.append(&mut walk.implementors);
    entries.retain(|entry| !ELSEWHERE.is_match(&entry.probe.subject));

    let index = read(&documentation.join("core/arch/x86_64/index.html"))?;
    for row in rows(&index) {
        let module = "std::arch::x86_64".to_owned();
        let probe = questions::import(&format!("{module}::{}", row.name));
        entries.push(Entry { kind: Kind::Arch, module, probe });
    }
    Ok(entries)
}

#[derive(Default)]
struct Walk {
    entries: Vec<Entry>,
    /// The impls that were found on the pages of their traits.
    implementors: Vec<Entry>,
}

/// A line in a module's table of contents.
struct Row<'a> {
    /// Such as `struct`, `mod` or `reexport`.
    class: &'a str,
    name: &'a str,
}

fn rows(index: &str) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for row in between(index, "<dt", "</dt>").filter(|row| !row.contains(UNSTABLE)) {
        if let Some(name) = between(row, " id=\"reexport.", "\"").next() {
            let name = name.split('-').next().unwrap_or(name);
            rows.push(Row { class: "reexport", name });
        } else if !row.contains("pub use")
            && let Some(title) = between(row, "title=\"", "\"").next()
            && let Some((class, path)) = title.split_once(' ')
        {
            rows.push(Row { class, name: path.rsplit("::").next().unwrap_or(path) });
        }
    }
    rows
}

impl Walk {
    fn add(&mut self, kind: Kind, module: &str, probe: Probe) {
        self.entries.push(Entry { kind, module: module.to_owned(), probe });
    }

    fn module(&mut self, directory: &Path, module: &str) -> Result<()> {
        for Row { class, name } in rows(&read(&directory.join("index.html"))?) {
            let path = format!("{module}::{name}");
            let page = || read(&directory.join(format!("{class}.{name}.html")));
            match class {
                "keyword" => {}
                "primitive" => self.type_page(&page()?, name, &path),
                "fn" | "constant" => {
                    let declaration = declaration_on(&page()?);
                    self.add(Kind::Item, module, questions::free_item(&path, &declaration));
                }
                "struct" | "enum" | "union" => {
                    let declaration = Header::parse(&declaration_on(&page()?));
                    self.add(Kind::Item, module, questions::distinct_type(&path, &declaration));
                }
                _ => self.add(Kind::Item, module, questions::import(&path)),
            }
            match class {
                "mod" => self.module(&directory.join(name), &path)?,
                "struct" | "enum" | "union" => self.type_page(&page()?, module, &path),
                "trait" => self.trait_page(&page()?, module, &path),
                _ => {}
            }
        }
        Ok(())
    }

    fn type_page(&mut self, page: &str, module: &str, path: &str) {
        for variant in stable_sections(part(page, "variants")) {
            if let Some(name) = between(variant, "id=\"variant.", "\"").next() {
                self.add(Kind::Member, module, questions::import(&format!("{path}::{name}")));
            }
        }
        for (header, members) in impls(part(page, "implementations")) {
            for member in &members {
                self.add(Kind::Member, module, questions::inherent_member(&header, member));
            }
        }
        for (header, members) in impls(part(page, "trait-implementations")) {
            if let Some(probe) = questions::trait_impl(&header, &members) {
                self.add(Kind::Impl, module, probe);
            }
        }
    }

    fn trait_page(&mut self, page: &str, module: &str, path: &str) {
        let declaration = Header::parse(&declaration_on(page));
        for id in ["required-associated-types", "required-methods", "provided-methods"] {
            for member in stable_sections(part(page, id)).filter_map(code_header) {
                let probe = questions::trait_member(path, &declaration, &member);
                self.add(Kind::Member, module, probe);
            }
        }

        for id in ["foreign-impls", "implementors"] {
            for (header, members) in impls(part(page, id)) {
                if let Some(probe) = questions::trait_impl(&header, &members) {
                    let module = module.to_owned();
                    self.implementors.push(Entry { kind: Kind::Impl, module, probe });
                }
            }
        }
    }
}

/// From the heading with this id to the next one that is not part of some description.
fn part<'a>(page: &'a str, id: &str) -> &'a str {
    let Some(start) = page.find(&format!("<h2 id=\"{id}\" class=")) else { return "" };
    let rest = &page[start + 1..];
    let has_class =
        |&at: &usize| rest[at..].split('>').next().is_some_and(|it| it.contains("class="));
    let end = rest.match_indices("<h2 id=").map(|(at, _)| at).find(has_class);
    &rest[..end.unwrap_or(rest.len())]
}

fn stable_sections(part: &str) -> impl Iterator<Item = &str> {
    part.split("<section").skip(1).filter(|section| !section.contains(UNSTABLE))
}

/// The header of each impl, and the declarations of its stable members.
fn impls(part: &str) -> Vec<(Header, Vec<String>)> {
    let mut impls: Vec<(Header, Vec<String>)> = Vec::new();
    for section in part.split("<section").skip(1) {
        let Some(code) = code_header(section) else { continue };
        if section.starts_with(" id=\"impl-") {
            impls.push((Header::parse(&code), Vec::new()));
        } else if let Some((_, members)) = impls.last_mut()
            && !section.contains(UNSTABLE)
        {
            members.push(code);
        }
    }
    impls
}

fn code_header(section: &str) -> Option<String> {
    between(section, "class=\"code-header\">", "</h").next().map(code_of)
}

fn declaration_on(page: &str) -> String {
    between(page, "item-decl\"><code>", "</code></pre>").next().map(code_of).unwrap_or_default()
}

/// One line of Rust, with every path written out.
fn code_of(html: &str) -> String {
    let after_attributes = html.rsplit_once("]</div>").map_or(html, |(_, rest)| rest);
    let with_paths = LINK.replace_all(after_attributes, |link: &Captures| {
        if link[0].contains("associatedtype") { link[0].to_owned() } else { link[1].to_owned() }
    });
    let with_paths = with_paths.replace("std::io::RawOsError", "i32");
    let text = text_of(&with_paths.replace("<div", " <div").replace('ⓘ', ""));
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unstable_member_is_left_out_and_a_link_becomes_a_path() {
        let part = r#"<section id="impl-S"><h3 class="code-header">impl <a class="struct" title="struct std::m::S">S</a></h3>
            <section id="method.old"><h4 class="code-header">pub fn old(&amp;self)</h4>
            <section id="method.new"><h4 class="code-header">pub fn new()</h4><div class="stab unstable">"#;
        let [(header, members)] = &impls(part)[..] else { panic!("there is one impl") };
        assert_eq!(header.rest, "std::m::S");
        assert_eq!(members, &["pub fn old(&self)"]);
    }
}
