//! The words for why an item is collected.

use base::DefId;
use hir::HirLookups;
use mir::unit::MonoItem;
use query::Cx;
use types::{Instance, Whereabouts, short_path};

use crate::items::{def_of, name_of};
use crate::needs::Use;

/// For an item that is compiled though nothing here may use it.
pub(crate) fn root(cx: &Cx, def: DefId, item: MonoItem) -> String {
    let why = if cx.item(def).attributes.symbol.is_some() {
        "it has a fixed symbol, by which other objects can use it"
    } else if cx.item(def).attributes.used && cx.item(def).attributes.naked {
        "it holds the instructions of a `global_asm!`"
    } else if cx.item(def).attributes.used {
        "it is `#[used]`"
    } else if let MonoItem::Static(_) = item {
        "a library holds each of its statics, used or not"
    } else {
        "it is neither generic nor `#[inline]`, so a library compiles it, used or not"
    };
    format!("`{}` is a root: {why}", name_of(cx, item))
}

/// Only the first use that the collector meets is told. There may be others.
pub(crate) fn first_use(cx: &Cx, user: MonoItem, used: MonoItem, usage: Use) -> String {
    let written = match user {
        MonoItem::Function(Instance::Shim(_)) => None,
        MonoItem::Function(_) | MonoItem::Static(_) => def_of(user),
    };
    let whose = if written.is_some_and(|def| !cx.is_local(def)) { "the library's " } else { "" };
    let place = place_of(cx, written, usage).map(|place| format!(", {place}")).unwrap_or_default();
    let used = name_of(cx, used);
    let user = name_of(cx, user);
    format!("`{used}` is needed: {whose}`{user}` {} it{place}", usage.how)
}

/// Where in `user` the use is. A shim has no definition, and no lines.
fn place_of(cx: &Cx, user: Option<DefId>, usage: Use) -> Option<String> {
    if usage.is_cleanup {
        return Some("in its cleanup after a panic".to_owned());
    }
    let written_in = usage.origin.node.owner;
    let is_inlined = !user?.ancestors().any(|def| def == written_in);
    let line = cx.is_local(written_in).then(|| Whereabouts::of(cx, usage.origin));
    if !is_inlined {
        return line.map(|line| line.to_string());
    }

    let function = short_path(cx, written_in);
    Some(match line {
        Some(line) => format!("{line}, in code inlined from `{function}`"),
        None => format!("in code inlined from the library's `{function}`"),
    })
}
