//! What expansion and name resolution say to each other.
//!
//! Neither can finish first. To expand `a::m!()` one must know what `a::m` names, and that may
//! depend on an import inside a module that another macro has yet to produce. So expansion hands
//! each piece of the tree to a [`Resolver`] as it appears, and asks again about the calls that
//! could not be answered before.

use std::sync::Arc;

use base::{DefId, Edition, MacroCrate, Options, Symbol};
use serde::{Deserialize, Serialize};

use crate::ast::{
    Attribute, Crate, Fragment, Ident, Item, ItemKind, MacroCall, Meta, MetaArgs, NodeId,
};
use crate::local_calls::with_local_calls;
use crate::token::TokenStream;

/// A macro, with all that another crate needs to call it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MacroDefinition {
    pub name: Ident,
    pub rules: TokenStream,
    pub krate: DefId,
    pub edition: Edition,
    /// Marked `#[builtin_macro]`: the compiler expands it, and ignores its rules.
    pub builtin: bool,
    /// A function in a crate of macros expands it, and it has no rules.
    pub procedural: Option<Procedural>,
}

/// Where a macro is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MacroKind {
    /// `name!(..)`
    Call,
    /// `#[name]`
    Attribute,
    /// `#[derive(Name)]`
    Derive,
}

/// What the attribute on the function of a procedural macro says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Procedural {
    pub name: Symbol,
    pub kind: MacroKind,
    /// The attributes that a derive reads, which may then stand anywhere in its type.
    pub helpers: Vec<Symbol>,
}

impl MacroKind {
    pub const ALL: [MacroKind; 3] = [MacroKind::Call, MacroKind::Attribute, MacroKind::Derive];

    /// The attribute that makes a function a macro of this kind.
    pub fn marker(self) -> &'static str {
        match self {
            MacroKind::Call => "proc_macro",
            MacroKind::Attribute => "proc_macro_attribute",
            MacroKind::Derive => "proc_macro_derive",
        }
    }

    pub fn marked_by(meta: &Meta) -> Option<MacroKind> {
        MacroKind::ALL.into_iter().find(|kind| meta.is(kind.marker()))
    }

    /// How a call of the macro `name` is written.
    pub fn usage(self, name: impl std::fmt::Display) -> String {
        match self {
            MacroKind::Call => format!("{name}!"),
            MacroKind::Attribute => format!("#[{name}]"),
            MacroKind::Derive => format!("#[derive({name})]"),
        }
    }
}

impl Procedural {
    /// `None` if `item` is not marked as a procedural macro, or if its mark is malformed.
    pub fn of(item: &Item) -> Option<Procedural> {
        let mut metas = item.attributes.iter().map(|attribute| &attribute.meta);
        let (meta, kind) = metas.find_map(|meta| Some((meta, MacroKind::marked_by(meta)?)))?;
        if kind != MacroKind::Derive {
            let macro_ = Procedural { name: item.name.name, kind, helpers: Vec::new() };
            return (meta.args == MetaArgs::None).then_some(macro_);
        }

        let word = |meta: &Meta| {
            (meta.path.len() == 1 && meta.args == MetaArgs::None).then(|| meta.name())
        };
        let entries = meta.list()?;
        let helpers = match &entries[..] {
            [_] => Vec::new(),
            [_, list] if list.is("attributes") => {
                list.list()?.iter().map(word).collect::<Option<_>>()?
            }
            _ => return None,
        };
        Some(Procedural { name: word(&entries[0])?, kind, helpers })
    }
}

impl MacroDefinition {
    /// The macro that an item of the crate being compiled defines, if it defines one.
    pub fn of(item: &Item, options: &Options) -> Option<MacroDefinition> {
        let ItemKind::MacroRules(rules) = &item.kind else { return None };
        let export = Attribute::find(&item.attributes, "macro_export").and_then(Meta::list);
        let calls_own_macros = export
            .is_some_and(|entries| entries.iter().any(|entry| entry.is("local_inner_macros")));
        Some(MacroDefinition {
            name: item.name,
            rules: if calls_own_macros { with_local_calls(rules) } else { rules.clone() },
            krate: options.krate,
            edition: options.edition,
            builtin: Attribute::find(&item.attributes, "builtin_macro").is_some(),
            procedural: Procedural::of(item)
                .filter(|_| options.macro_crate == Some(MacroCrate::Interface)),
        })
    }

    pub fn kind(&self) -> MacroKind {
        self.procedural.as_ref().map_or(MacroKind::Call, |procedural| procedural.kind)
    }
}

pub enum MacroLookup {
    Found(Arc<MacroDefinition>),
    /// An import or a macro call that is still open may yet define it.
    NotYet,
    /// There is no such macro, and the resolver has reported that.
    Never,
}

pub enum AttributeLookup {
    Macro(MacroLookup),
    /// One of the derives that the compiler writes.
    BuiltInDerive,
    /// `derive`, `global_allocator` or `test`, which has been imported under some other path.
    BuiltInAttribute(Symbol),
    /// It leads nowhere, in a crate that can have no procedural macro. Nothing has been reported.
    Unknown,
}

/// The part of name resolution that runs during expansion.
///
/// Every tree that it is shown has its `cfg`s applied, its module files loaded and its
/// ids assigned. The macro calls in it are still there, each known by
/// [`MacroCall::id`]. The finished crate is these trees, put together with the same ids.
pub trait Resolver {
    /// Collects the definitions, imports and macro calls of the crate as it was written.
    fn collect_crate(&mut self, krate: &Crate);

    /// Collects those of the fragment that replaces the macro call `call`. Every call gets
    /// exactly one fragment: an empty one or an error node if it could not be expanded.
    ///
    /// `call` may also be the id of an item, and the fragment the impls that it derives.
    fn collect_expansion(&mut self, call: NodeId, fragment: &Fragment);

    /// Resolves the imports that can be resolved with what has been collected so far.
    fn resolve_imports(&mut self);

    /// Finds the macro that `call` names. With `last_chance`, nothing else can make progress, and
    /// the answer must not be [`MacroLookup::NotYet`].
    ///
    /// The name is looked up at the collected call `site`. That is `call` itself, unless `call`
    /// is an argument that a built-in macro needs first, as in `format_args!(concat!(..))`.
    /// For a call in an attribute, `site` is the item.
    fn resolve_macro(&mut self, site: NodeId, call: &MacroCall, last_chance: bool) -> MacroLookup;

    /// Like [`resolve_macro`](Self::resolve_macro), for an attribute or a derive, as `kind` says.
    /// `site` is the call that stands in for the item until it is expanded.
    fn resolve_attribute(
        &mut self,
        site: NodeId,
        path: &[Ident],
        kind: MacroKind,
        last_chance: bool,
    ) -> AttributeLookup;

    /// The macro that an attribute or a derive at `site` would name as things stand, if any.
    /// Nothing is reported, and nothing is settled.
    fn peek_attribute(&mut self, site: NodeId, path: &[Ident]) -> Option<Arc<MacroDefinition>>;

    /// Which of the [derives](crate::built_in::DERIVES) `path` names, on the collected `item`. It
    /// is asked once no call is left. If there is none, the resolver has reported that.
    fn resolve_derive(&mut self, item: NodeId, path: &[Ident]) -> Option<Symbol>;
}
