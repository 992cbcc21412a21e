//! The identity of a definition: its path from the root of its crate.
//!
//! ```text
//! tour::Shape::Circle        a variant
//! tour::{impl}#1::area       a method of the second impl in the crate root
//! tour::main::{closure}      the first closure in `main`
//! ```
//!
//! A path does not change when something is added elsewhere, as a serial number would. That lets
//! a result computed before an edit be found again after it.

use std::fmt;
use std::sync::LazyLock;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Interned, Symbol, internable};

/// Names a crate, an item, a variant, a generic parameter, a closure or an anonymous constant.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DefId(Interned<DefPath>);

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
struct DefPath {
    parent: Option<DefId>,
    /// The name as written, or a description in braces for something that has none.
    name: Symbol,
    /// How many earlier children of `parent` have the same name.
    number: u32,
}

internable!(DefPath);

impl DefId {
    pub fn crate_root(name: Symbol) -> DefId {
        DefId::numbered_crate_root(name, 0)
    }

    /// A program may hold two versions of one library, or a library with its own name. So each
    /// library's root has a number, which is never printed.
    pub fn numbered_crate_root(name: Symbol, number: u32) -> DefId {
        DefId(Interned::new(DefPath { parent: None, name, number }))
    }

    /// The root of `library/`.
    pub fn library() -> DefId {
        static ROOT: LazyLock<DefId> = LazyLock::new(|| DefId::crate_root(Symbol::new("std")));
        *ROOT
    }

    pub fn child(self, name: Symbol, number: u32) -> DefId {
        DefId(Interned::new(DefPath { parent: Some(self), name, number }))
    }

    pub fn parent(self) -> Option<DefId> {
        self.0.parent
    }

    pub fn name(self) -> Symbol {
        self.0.name
    }

    pub fn number(self) -> u32 {
        self.0.number
    }

    /// This definition, its parent, and so on up to the crate root.
    pub fn ancestors(self) -> impl Iterator<Item = DefId> {
        std::iter::successors(Some(self), |def| def.parent())
    }

    /// The root of the crate that holds this definition.
    pub fn krate(self) -> DefId {
        self.ancestors().last().unwrap_or(self)
    }

    /// Whether this is `ancestor` or lies somewhere inside it.
    pub fn is_within(self, ancestor: DefId) -> bool {
        self.ancestors().any(|def| def == ancestor)
    }

    fn parse(path: &str) -> Option<DefId> {
        path.split("::").try_fold(None, |parent, segment| {
            let (name, number) = segment.split_once('#').unwrap_or((segment, "0"));
            let path = DefPath { parent, name: Symbol::new(name), number: number.parse().ok()? };
            Some(Some(DefId(Interned::new(path))))
        })?
    }
}

impl fmt::Display for DefId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(parent) = self.parent() else { return write!(f, "{}", self.name()) };
        write!(f, "{parent}::")?;
        match self.number() {
            0 => write!(f, "{}", self.name()),
            number => write!(f, "{}#{number}", self.name()),
        }
    }
}

impl fmt::Debug for DefId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for DefId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return serializer.collect_str(self);
        }
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for DefId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            let path = String::deserialize(deserializer)?;
            return DefId::parse(&path).ok_or_else(|| D::Error::custom("not a definition's path"));
        }
        Interned::deserialize(deserializer).map(DefId)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printed_path_reads_back_as_the_same_definition() {
        let root = DefId::crate_root(Symbol::new("tour"));
        let method = root.child(Symbol::new("{impl}"), 1).child(Symbol::new("area"), 0);
        assert_eq!(method.to_string(), "tour::{impl}#1::area");
        assert_eq!(DefId::parse("tour::{impl}#1::area"), Some(method));
    }
}
