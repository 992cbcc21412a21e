//! Gives each mono item a name that the linker accepts and that no other item has.
//!
//! ```text
//! tour::twice::<u8>      =>      _ZN 4tour 5twice 17h5c1e0f3a9b7d2e41 E
//! ```
//!
//! This is rustc's older scheme, which borrows C++'s, so `c++filt`, gdb and perf can all read it.
//! Each part of the path follows its length. The generic arguments show only in the final hash.

use base::{DefId, Symbol, stable_hash};
use hir::{HirLookups, HirQueries, ItemKind};
use mir::unit::MonoItem;
use query::Cx;
use types::{Instance, Shim, SignatureQueries};

use crate::items::{def_of, is_foreign, is_shared};

pub(crate) fn symbol_name(cx: &Cx, item: MonoItem) -> Symbol {
    let hash = match shared_def(cx, item) {
        Some(def) if let Some(exact) = unmangled_name(cx, def) => return exact,
        Some(def) => stable_hash(&def),
        // Two crates may each compile `Vec<u8>::push`, and then be linked together.
        None => stable_hash(&(item, cx.local_crate())),
    };

    let mut path = def_of(item).map_or(Vec::new(), |def| path_of(cx, def));
    if let MonoItem::Function(Instance::Shim(shim)) = item {
        let name = if matches!(shim, Shim::DropGlue(_)) { "drop_in_place" } else { "{shim}" };
        path.push(name.to_owned());
    }
    Symbol::new(&mangle(&path, hash))
}

/// The definition of an item that exists only once, so that every crate must call it the same.
fn shared_def(cx: &Cx, item: MonoItem) -> Option<DefId> {
    let (MonoItem::Static(def) | MonoItem::Function(Instance::Item(def, _))) = item else {
        return None;
    };
    is_shared(cx, def).then_some(def)
}

/// A name that is agreed with code in another language, and so is used as it is.
fn unmangled_name(cx: &Cx, def: DefId) -> Option<Symbol> {
    let chosen = cx.item(def).attributes.symbol;
    if is_foreign(cx, def) { chosen.or(Some(def.name())) } else { chosen }
}

/// The names from the crate down to `def`, with an impl named after what it implements.
fn path_of(cx: &Cx, def: DefId) -> Vec<String> {
    let name = |def: DefId| match cx.owned_item(def) {
        Some(item) if matches!(item.kind, ItemKind::Impl(_)) => match cx.impl_trait_ref(def) {
            Some(of_trait) => of_trait.spelled_out(),
            None => format!("{:?}", cx.type_of(def)),
        },
        _ => def.name().to_string(),
    };
    let mut path: Vec<String> = def.ancestors().map(name).collect();
    path.reverse();
    path
}

fn mangle(path: &[String], hash: u64) -> String {
    let part = |name: &String| {
        let escaped: String = name.chars().map(escape).collect();
        // A digit would seem to be part of the length.
        let starts_well = escaped.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let guard = if starts_well { "" } else { "_" };
        format!("{}{guard}{escaped}", guard.len() + escaped.len())
    };
    format!("_ZN{}17h{hash:016x}E", path.iter().map(part).collect::<String>())
}

fn escape(character: char) -> String {
    match character {
        'a'..='z' | 'A'..='Z' | '0'..='9' | '_' => character.to_string(),
        ':' => ".".to_owned(),
        '<' => "$LT$".to_owned(),
        '>' => "$GT$".to_owned(),
        '&' => "$RF$".to_owned(),
        other => format!("$u{:x}$", u32::from(other)),
    }
}

#[cfg(test)]
mod tests {
    use super::mangle;

    #[test]
    fn punctuation_is_escaped_and_each_part_follows_its_length() {
        let path = ["tour", "<u8 as Pet>", "name"].map(String::from);
        let expected = "_ZN4tour26_$LT$u8$u20$as$u20$Pet$GT$4name17h00000000000000ffE";
        assert_eq!(mangle(&path, 255), expected);
    }
}
