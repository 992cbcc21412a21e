//! Reads the inside of an attribute.
//!
//! An attribute is a path followed by any tokens, and each attribute decides what its tokens mean.
//! Those that the compiler knows all take one of three shapes, which nest:
//!
//! ```text
//! #[inline]        #[path = "a.rs"]        #[cfg(any(unix, feature = "x"))]
//! ```

use base::Symbol;
use base::limits::DEFAULT_RECURSION_LIMIT;

use crate::ast::{Attribute, Ident, Literal, Meta, MetaArgs};
use crate::token::{Delimiter, Specifier, TokenTree};

impl Meta {
    /// Reads `trees` as a path and its arguments.
    pub fn parse(trees: &[TokenTree]) -> Option<Meta> {
        let span = trees.first()?.span().to(trees.last()?.span());
        if let [TokenTree::Group(group)] = trees
            && let Delimiter::Invisible(_) = group.delimiter
        {
            return Meta::parse(&group.trees);
        }
        if let [keyword, inside] = trees
            && keyword.is("unsafe")
        {
            let inside = Meta::parse(&inside.group(Delimiter::Parenthesis)?.trees)?;
            return Some(Meta { is_unsafe: true, ..inside });
        }
        let (path, rest) = split_path(trees)?;
        let args = match rest {
            [] => MetaArgs::None,
            [TokenTree::Group(group)] if group.delimiter == Delimiter::Parenthesis => {
                MetaArgs::List(group.trees.clone())
            }
            // Only a tool's attribute may take `name[..]`. With its brackets, it is no list of ours.
            [TokenTree::Group(_)] => MetaArgs::List(rest.into()),
            [equals, value @ ..] if equals.is("=") && !value.is_empty() => {
                MetaArgs::Value(value.into())
            }
            _ => return None,
        };
        Some(Meta { path, args, is_unsafe: false, span })
    }

    /// Whether the path is the one word `name`.
    pub fn is(&self, name: &str) -> bool {
        matches!(self.path.as_slice(), [only] if only.name == name)
    }

    /// The last word of the path.
    pub fn name(&self) -> Symbol {
        self.path.last().expect("a path has a segment").name
    }

    /// The literal in `name = literal` or `name(literal)`.
    pub fn literal(&self) -> Option<Literal> {
        let (MetaArgs::Value(trees) | MetaArgs::List(trees)) = &self.args else { return None };
        let [only] = &**trees else { return None };
        Literal::decode(*only.unwrapped().token()?).ok()
    }

    /// The text in `name = "text"`.
    pub fn string(&self) -> Option<Symbol> {
        match (&self.args, self.literal()?) {
            (MetaArgs::Value(_), Literal::Str(text)) => Some(text),
            _ => None,
        }
    }

    /// The entries of `name(a, b = "c", d(e))`, if each has one of the three shapes.
    pub fn list(&self) -> Option<Vec<Meta>> {
        let MetaArgs::List(trees) = &self.args else { return None };
        let entries = trees.split_inclusive(|tree| tree.is(","));
        entries.map(|entry| Meta::parse(entry.split(|tree| tree.is(",")).next()?)).collect()
    }
}

impl Attribute {
    /// The limit that a crate with these attributes has. Validation refuses a malformed one.
    pub fn recursion_limit(attributes: &[Attribute]) -> usize {
        let written = Attribute::find(attributes, "recursion_limit").and_then(Meta::string);
        written.and_then(|text| text.as_str().parse().ok()).unwrap_or(DEFAULT_RECURSION_LIMIT)
    }

    /// The first of `attributes` that is called `name`.
    pub fn find<'a>(attributes: &'a [Attribute], name: &str) -> Option<&'a Meta> {
        attributes.iter().map(|attribute| &attribute.meta).find(|meta| meta.is(name))
    }
}

fn split_path(trees: &[TokenTree]) -> Option<(Vec<Ident>, &[TokenTree])> {
    let (first, after) = trees.split_first()?;
    if let Some(fragment) = first.group(Delimiter::Invisible(Specifier::Path)) {
        return Some((Meta::parse(&fragment.trees)?.path, after));
    }
    let mut rest = if first.is("::") { after } else { trees };
    let mut path = Vec::new();
    loop {
        path.push(rest.first()?.ident()?);
        match &rest[1..] {
            [separator, after @ ..] if separator.is("::") => rest = after,
            after => return Some((path, after)),
        }
    }
}
