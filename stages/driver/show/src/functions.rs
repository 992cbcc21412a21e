//! The functions of a program, under the names that its author would give them.
//!
//! The compiler knows a method as `shapes::{impl}#1::area`. Its author says `shapes::Circle::area`.

use base::{DefId, HirId, Span};
use hir::{HirLookups, HirQueries, ItemKind};
use query::Cx;
use session::{Fallible, Session};
use types::{generic_path, short_path, user_path};

/// Something that has a body: a function, a method, a constant or a static.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// Its whole path, as [`Selection::function`](crate::Selection::function) takes it.
    pub path: String,
    pub span: Span,
}

impl Function {
    /// The path from the root of the crate.
    pub fn name(&self) -> &str {
        without_crate(&self.path)
    }
}

pub fn functions(session: &Session) -> Fallible<Vec<Function>> {
    session.with_queries(|cx| {
        let located = with_paths(cx).into_iter().filter_map(|(def, path)| {
            let span = cx.span_of(HirId::of_owner(def).into())?.source_call_site();
            Some(Function { path, span })
        });
        located.collect()
    })
}

/// Everything in the crate that has a name and a body, with its path.
pub(crate) fn with_paths(cx: &Cx) -> Vec<(DefId, String)> {
    let has_code = |&def: &DefId| {
        cx.hir_body(def).is_some() && !matches!(cx.item(def).kind, ItemKind::AnonConst(_))
    };
    let owners = cx.owners(cx.local_crate());
    owners.iter().copied().filter(has_code).map(|def| (def, user_path(cx, def))).collect()
}

/// Whether `name` is what a heading calls `def`, or a closure or an instance of it.
pub(crate) fn is_headed(cx: &Cx, def: DefId, name: &str) -> bool {
    let function = name.split("::{").next().unwrap_or(name);
    let function = function.split("::promoted[").next().unwrap_or(function);
    let heading = generic_path(cx, def);
    function == heading
        || function == short_path(cx, def)
        || without_arguments(function) == without_arguments(&heading)
}

/// `<Stack<u8> as Debug>::fmt::<T>` becomes `<Stack as Debug>::fmt`.
fn without_arguments(path: &str) -> String {
    let mut kept = String::new();
    let mut depth = 0;
    for (position, character) in path.replace("::<", "<").replace("->", "").char_indices() {
        match character {
            '<' if position > 0 => depth += 1,
            '>' if depth > 0 => depth -= 1,
            _ if depth == 0 => kept.push(character),
            _ => {}
        }
    }
    kept
}

pub(crate) fn without_crate(path: &str) -> &str {
    path.split_once("::").map_or(path, |(_, rest)| rest)
}
