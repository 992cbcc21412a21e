//! Gives each mono item a name that the linker accepts and that no other item has.
//!
//! ```text
//! tour::twice::<u8>      =>      _ZN 4tour 5twice 17h5c1e0f3a9b7d2e41 E
//! ```
//!
//! This is rustc's older scheme, which borrows C++'s, so `c++filt`, gdb and perf can all read it.
//! Each part of the path follows its length. The generic arguments show only in the final hash.

use base::{DefId, Symbol, stable_hash};
use hir::{HirQueries, ItemKind};
use mir::unit::MonoItem;
use query::Cx;
use types::{Instance, Shim, SignatureQueries};

use crate::collect::{def_of, is_foreign, is_shared};

pub(crate) fn symbol_name(cx: &Cx, item: MonoItem) -> Symbol {
    let mut path = def_of(item).map_or(Vec::new(), |def| path_of(cx, def));
    let hash = match item {
        MonoItem::Static(def) | MonoItem::Function(Instance::Item(def, _))
            if is_shared(cx, def) =>
        {
            if let Some(chosen) = cx.owned_item(def).and_then(|item| item.attributes.symbol) {
                return chosen;
            } else if is_foreign(cx, def) {
                return def.name();
            }
            stable_hash(&def)
        }
        // Two crates may each compile `Vec<u8>::push`, and then be linked together.
        _ => stable_hash(&(item, cx.local_crate())),
    };
    if let MonoItem::Function(Instance::Shim(shim)) = item {
        path.push(
            if matches!(shim, Shim::DropGlue(_)) { "drop_in_place" } else { "{shim}" }.into(),
        );
    }
    Symbol::new(&mangle(&path, hash))
}

/// The names from the crate down to `def`, with an impl named after what it implements.
fn path_of(cx: &Cx, def: DefId) -> Vec<String> {
    let name = |def: DefId| match cx.owned_item(def) {
        Some(item) if matches!(item.kind, ItemKind::Impl(_)) => match cx.impl_trait_ref(def) {
            Some(of_trait) => format!("<{} as {}>", of_trait.self_ty(), of_trait.trait_name()),
            None => cx.type_of(def).to_string(),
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
        let guard = if escaped.starts_with(char::is_alphabetic) || escaped.starts_with('_') {
            ""
        } else {
            "_"
        };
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
