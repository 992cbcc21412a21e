//! `--fn`, `--line` and `--pass`: which part of a stage's output is wanted.

use base::listing::Line;
use base::{DefId, Diagnostic, HirId, Listing, SourceFile, Span, near_names};
use hir::{HirLookups, HirQueries, ItemKind};
use optimize::PassQueries;
use query::{Cx, InputQueries};
use types::{SignatureQueries, TyKind};

use super::Stage;
use crate::failure::{Failure, Fallible, error};
use crate::pass_names;

/// The default selects everything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The end of a path: `area`, `Circle::area` or `shapes::Circle::area`.
    pub function: Option<String>,
    /// A line of the root file, counted from 1.
    pub line: Option<u32>,
    pub pass: Option<String>,
    pub view: Option<MirView>,
}

/// Another way to show the MIR of the stages `mir`, `drops` and `passes`. For the last, that is
/// the MIR which this build ends up with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MirView {
    /// `all` adds the cleanup blocks and the storage markers.
    TextGraph {
        all: bool,
    },
    DotGraph {
        all: bool,
    },
    Liveness,
    Initialized,
}

/// The definitions that a selection names. `None` is all of them.
pub(super) struct Wanted(Option<Vec<DefId>>);

impl Wanted {
    pub(super) fn contains(&self, def: DefId) -> bool {
        self.0.as_ref().is_none_or(|functions| functions.iter().any(|&it| def.is_within(it)))
    }
}

impl Selection {
    /// Refuses what can be refused before any compiling.
    pub(super) fn validate(
        &self,
        cx: &Cx,
        stage: Stage,
        source: &SourceFile,
        as_json: bool,
    ) -> Fallible<()> {
        let lines = source.text.lines().count();
        let is_by_function = (Stage::Hir..=Stage::Passes).contains(&stage);
        let is_added = |name| cx.added_passes().iter().any(|pass| pass.name == name);
        let problem = match (&self.function, self.line, self.pass.as_deref()) {
            _ if self.view.is_some()
                && !matches!(stage, Stage::Mir | Stage::Drops | Stage::Passes) =>
            {
                error("`--graph` and `--dataflow` go with the stages `mir`, `drops` and `passes`")
            }
            (_, _, Some(_)) if stage != Stage::Passes => {
                error("`--pass` goes with the stage `passes`")
            }
            (_, _, Some(pass)) if !pass_names().contains(&pass) && !is_added(pass) => {
                unknown("pass", pass, &pass_names())
            }
            (_, Some(line), _) if line == 0 || line as usize > lines => {
                error(format!("`{}` has no line {line}: its last is {lines}", source.name))
            }
            (_, Some(_), _) if as_json => error("`--line` cannot select a part of the JSON"),
            (Some(_), _, _) if as_json && !is_by_function => {
                error(format!("`--fn` cannot select a part of the JSON of `{}`", stage.name()))
            }
            (Some(_), _, _) | (_, Some(_), _) if stage == Stage::Link => {
                error("the link is one step for the whole program, with no functions or lines")
            }
            _ => return Ok(()),
        };
        Err(Failure::Usage(Box::new(problem)))
    }

    pub(super) fn wanted(&self, cx: &Cx) -> Fallible<Wanted> {
        let Some(name) = &self.function else { return Ok(Wanted(None)) };
        let functions = functions(cx);
        let suffix = format!("::{name}");
        let named = functions.iter().filter(|(_, path)| path == name || path.ends_with(&suffix));
        let named: Vec<DefId> = named.map(|&(def, _)| def).collect();
        if named.is_empty() {
            let ends =
                functions.iter().map(|(_, path)| last_segments(path, name.split("::").count()));
            return Err(Failure::Usage(Box::new(unknown(
                "function",
                name,
                &ends.collect::<Vec<_>>(),
            ))));
        }
        Ok(Wanted(Some(named)))
    }

    /// Keeps the selected lines of a listing whose anchors are spans.
    pub(super) fn narrow(&self, cx: &Cx, stage: Stage, mut listing: Listing) -> Fallible<Listing> {
        // The later stages print one definition at a time, and have made this choice already.
        if stage < Stage::Hir
            && let Wanted(Some(functions)) = self.wanted(cx)?
        {
            let span_of = |def| cx.span_of(HirId::of_owner(def).into());
            let functions: Vec<Span> = functions.into_iter().filter_map(span_of).collect();
            let is_inside = |span: Span| functions.iter().any(|function| function.contains(span));
            let mut kept = false;
            listing.lines.retain(|line| {
                // A line that came from nowhere goes with the one above it.
                if line.anchors().next().is_some() {
                    kept = spans(line).any(is_inside);
                }
                kept
            });
        }
        if let Some(number) = self.line {
            let source = cx.source_file(cx.options().root_file).ok();
            let wanted = source.and_then(|file| file.line_span(number));
            let starts_there = |span: Span| {
                wanted.is_some_and(|line| line.contains(Span { end: span.start, ..span }))
            };
            keep_with_context(&mut listing, |line| spans(line).any(starts_there));
        }
        if *self != Selection::default() && listing.lines.is_empty() {
            let nothing =
                error(format!("the stage `{}` has nothing for that selection", stage.name()));
            return Err(match (Stage::Mono..=Stage::Asm).contains(&stage) {
                true => nothing
                    .note("a function that is never called, or is inlined, gets no code")
                    .into(),
                false => nothing.into(),
            });
        }
        Ok(listing)
    }
}

/// Where a line's text was written, and each macro call that brought it here.
fn spans(line: &Line) -> impl Iterator<Item = Span> {
    line.spans().flat_map(Span::backtrace)
}

/// Keeps the chosen lines, the lines that they are indented under, and their headings.
fn keep_with_context(listing: &mut Listing, is_chosen: impl Fn(&Line) -> bool) {
    let (mut depth, mut needs_heading) = (0, false);
    listing.lines.reverse();
    listing.lines.retain(|line| {
        let is_heading = line.is_heading();
        let is_context =
            (line.depth < depth && !line.segments.is_empty()) || (is_heading && needs_heading);
        let kept = is_context || is_chosen(line);
        if kept {
            (depth, needs_heading) = (line.depth, !is_heading);
        }
        kept
    });
    listing.lines.reverse();
}

/// Everything in the crate that has a name and a body, with its path.
pub(super) fn functions(cx: &Cx) -> Vec<(DefId, String)> {
    let has_code = |&def: &DefId| {
        cx.hir_body(def).is_some() && !matches!(cx.item(def).kind, ItemKind::AnonConst(_))
    };
    let owners = cx.owners(cx.local_crate());
    owners.iter().copied().filter(has_code).map(|def| (def, path_of(cx, def))).collect()
}

/// The path as a programmer would say it, with each impl named after its type.
pub(super) fn path_of(cx: &Cx, def: DefId) -> String {
    let segment = |def: DefId| match cx.owned_item(def).is_some_and(|item| item.as_impl().is_some())
    {
        true => match cx.type_of(def).kind() {
            TyKind::Adt(adt, _) => adt.name().to_string(),
            _ => cx.type_of(def).to_string(),
        },
        false => def.name().to_string(),
    };
    let mut segments: Vec<String> = def.ancestors().map(segment).collect();
    segments.reverse();
    segments.join("::")
}

pub(super) fn without_crate(path: &str) -> &str {
    path.split_once("::").map_or(path, |(_, rest)| rest)
}

fn last_segments(path: &str, count: usize) -> &str {
    path.rmatch_indices("::")
        .nth(count - 1)
        .map_or(path, |(at, separator)| &path[at + separator.len()..])
}

/// Lists the names that are near, or if none is, some of those that there are.
fn unknown(kind: &str, name: &str, known: &[&str]) -> Diagnostic {
    const MOST_LISTED: usize = 20;
    let list = |names: &[&str]| {
        names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
    };
    let error = error(format!("there is no {kind} named `{name}`"));
    match near_names(name, known.iter().copied()) {
        near if !near.is_empty() => error.help(format!("did you mean {}?", list(&near))),
        _ if known.is_empty() => error,
        _ if known.len() > MOST_LISTED => {
            error.help(format!("there are {}, and more", list(&known[..MOST_LISTED])))
        }
        _ => error.help(format!("there are {}", list(known))),
    }
}
