//! Expands the attributes of an item, from the first to the last.
//!
//! ```text
//! #[logged] #[derive(Builder, Clone)] struct A;
//!     =>  whatever `logged` makes of `#[derive(Builder, Clone)] struct A;`
//!     =>  #[derive(Clone)] struct A;  impl A { .. }
//! ```
//!
//! An attribute macro may replace the item by anything. So until its attributes are settled, the
//! item is kept out of the tree, and a macro call stands in for it. Each round settles one.

use std::sync::Arc;

use base::listing::{Change, Step};
use base::{Span, Symbol};
use syntax::ast::*;
use syntax::token::{Delimiter, Group, Token, TokenKind, TokenTree};
use syntax::{AttributeLookup, MacroDefinition, MacroKind, MacroLookup, print};

use super::configured::{configured, has_other_brackets, path_tokens, tokens_of};
use super::session::run;
use crate::attribute_values::for_each_list;
use crate::cfg::may_be_another_test;
use crate::errors::procedural as errors;
use crate::expander::{Expander, Invocation, Stop};
use crate::quote::Tokens;
use crate::validate::attributes::is_built_in;

/// The position of the first attribute of `item` that may name a macro.
pub(crate) fn first_open_attribute(item: &Item, helpers: &[Symbol]) -> Option<usize> {
    // An item has its tokens only if there are procedural macros to give them to.
    let may_be_derived = item.tokens.is_some() && is_data(item);
    item.attributes.iter().position(
        |attribute @ Attribute { meta, is_inner, is_settled, .. }| {
            if *is_inner || *is_settled {
                return false;
            }
            if meta.is("derive") {
                // Whatever is wrong with any other is reported with the built-in derives.
                return may_be_derived && derives_in(meta).is_some();
            }
            may_be_another_test(item, attribute) || !is_built_in(meta) && !is_helper(meta, helpers)
        },
    )
}

fn is_data(item: &Item) -> bool {
    matches!(item.kind, ItemKind::Struct(..) | ItemKind::Enum(..) | ItemKind::Union(..))
}

fn derives_in(meta: &Meta) -> Option<Vec<Meta>> {
    meta.list().filter(|entries| entries.iter().all(|entry| entry.args == MetaArgs::None))
}

fn is_helper(meta: &Meta, helpers: &[Symbol]) -> bool {
    helpers.iter().any(|helper| meta.is(helper.as_str()))
}

/// The derives have read their helpers, which mean nothing to the compiler.
pub(crate) fn remove_helpers(item: &mut Item, helpers: &[Symbol]) {
    if helpers.is_empty() || !is_data(item) {
        return;
    }
    // A derive may share a name with the compiler, as in `#[default]` or `#[repr]`.
    let keeps_default = item.attributes.iter().any(|attribute| {
        let entries = derives_in(&attribute.meta).filter(|_| attribute.meta.is("derive"));
        entries.is_some_and(|entries| entries.iter().any(|entry| entry.name() == "Default"))
    });
    let stays = |meta: &Meta| {
        !is_helper(meta, helpers)
            || if meta.is("default") { keeps_default } else { is_built_in(meta) }
    };
    for_each_list(item, |attributes| attributes.retain(|attribute| stays(&attribute.meta)));
    if let ItemKind::Struct(generics, _)
    | ItemKind::Enum(generics, _)
    | ItemKind::Union(generics, _) = &mut item.kind
    {
        for param in &mut generics.params {
            param.attributes.retain(|attribute| stays(&attribute.meta));
        }
    }
}

/// The call that holds the place of an item, while its `attribute` waits.
pub(crate) fn stand_in(attribute: &Attribute, id: NodeId) -> MacroCall {
    let span = attribute.span;
    let arguments = Group { delimiter: Delimiter::Parenthesis, trees: [].into(), span };
    let name = Ident { name: attribute.meta.name(), span };
    MacroCall { id, path: Path::from_ident(name), arguments, span }
}

/// What replaces the item once its first open attribute is expanded, or `None` if that must wait.
pub(crate) fn expand_attribute(
    expander: &mut Expander,
    invocation: &mut Invocation,
    last_chance: bool,
) -> Option<Fragment> {
    let Invocation { call, kind, surroundings, attributed, .. } = invocation;
    let item = attributed.as_deref().expect("the call stands in for an item").clone();
    let position = first_open_attribute(&item, &surroundings.helpers).expect("it was put aside");
    let mut site = Site { expander, call, kind: *kind, last_chance, item, position };

    if let Err(stop) = site.expander.check_depth(call, surroundings.depth) {
        site.report(stop);
        return Some(Fragment::error(*kind, call.span));
    }
    if site.attribute().meta.is("derive") {
        site.expand_derives(&mut surroundings.helpers)
    } else if let Some(derive) = site.later_derive_that_it_helps() {
        Some(site.accept_early_helper(derive, &mut surroundings.helpers))
    } else {
        site.expand_macro()
    }
}

/// One attribute of one item.
struct Site<'a, 'cx> {
    expander: &'a mut Expander<'cx>,
    call: &'a MacroCall,
    /// Whether the item is a statement.
    kind: FragmentKind,
    last_chance: bool,
    item: Item,
    position: usize,
}

impl Site<'_, '_> {
    fn attribute(&self) -> &Attribute {
        &self.item.attributes[self.position]
    }

    fn look_up(&mut self, path: &[Ident], kind: MacroKind) -> AttributeLookup {
        self.expander.resolver.resolve_attribute(self.call.id, path, kind, self.last_chance)
    }

    /// The item as a macro is to see it: without this attribute, and the derives before it.
    fn input(&self) -> Tokens {
        let outer = self.item.attributes.iter().enumerate().filter(|(position, attribute)| {
            *position != self.position && !attribute.is_inner && !attribute.is_settled
        });
        let mut tokens = tokens_of(outer.map(|(_, attribute)| attribute));
        tokens.extend_from_slice(self.item.tokens.as_deref().expect("the parser kept them"));
        tokens
    }

    fn peek(&mut self, path: &[Ident]) -> Option<Arc<MacroDefinition>> {
        self.expander.resolver.peek_attribute(self.call.id, path)
    }

    /// Finds `Serialize`, for the first attribute of `#[serde(..)] #[derive(Serialize)]`.
    fn later_derive_that_it_helps(&mut self) -> Option<Span> {
        let meta = self.attribute().meta.clone();
        let later = self.item.attributes[self.position..].iter().map(|later| &later.meta);
        let derives: Vec<Meta> =
            later.filter(|later| later.is("derive")).filter_map(derives_in).flatten().collect();

        for derive in derives {
            if let Some(definition) = self.peek(&derive.path)
                && let Some(procedural) = &definition.procedural
                && is_helper(&meta, &procedural.helpers)
            {
                return Some(derive.span);
            }
        }
        None
    }

    /// Older compilers allowed this order, so it is only a lint.
    fn accept_early_helper(mut self, derive: Span, helpers: &mut Vec<Symbol>) -> Fragment {
        let helper = self.attribute().meta.path[0];
        let namesake = self.peek(&[helper]);
        if namesake.is_some_and(|definition| definition.kind() == MacroKind::Attribute) {
            self.expander.cx.emit(errors::helper_or_macro(helper, derive));
        } else {
            self.expander.cx.emit(errors::helper_before_derive(helper, derive));
        }
        helpers.push(helper.name);
        fragment_of(self.item, self.kind)
    }

    fn expand_macro(mut self) -> Option<Fragment> {
        let Attribute { meta, span, .. } = self.attribute().clone();
        let output = match self.look_up(&meta.path, MacroKind::Attribute) {
            AttributeLookup::Macro(MacroLookup::NotYet) => return None,
            AttributeLookup::Macro(MacroLookup::Found(definition)) => {
                self.run_attribute(&definition, &meta, span)
            }
            AttributeLookup::BuiltInAttribute(name) => return Some(self.call_by_own_name(name)),
            AttributeLookup::Unknown => return Some(self.leave_for_validation()),
            AttributeLookup::Macro(MacroLookup::Never) | AttributeLookup::BuiltInDerive => None,
        };

        // After an error the item stays, so that its uses are not reported too.
        let Some(mut output) = output else {
            self.item.attributes.remove(self.position);
            return Some(fragment_of(self.item, self.kind));
        };
        self.keep_settled_attributes(&mut output);
        Some(output)
    }

    /// After `use std::prelude::v1::test as check;`, turns `#[check]` into `#[test]`.
    fn call_by_own_name(mut self, name: Symbol) -> Fragment {
        let Attribute { meta, is_settled, .. } = &mut self.item.attributes[self.position];
        if meta.name() != name {
            self.expander.cx.journal().applied(meta.span, || {
                format!("`{}` leads to the compiler's own attribute `{name}`", meta.name())
            });
        }
        meta.path = vec![Ident { name, span: meta.path[0].span }];
        // A `derive` has still to be read.
        *is_settled = name == "test";
        fragment_of(self.item, self.kind)
    }

    /// Validation knows the built-in names, and so which of them this may be a slip for.
    fn leave_for_validation(mut self) -> Fragment {
        self.item.attributes[self.position].is_settled = true;
        fragment_of(self.item, self.kind)
    }

    fn run_attribute(
        &mut self,
        definition: &MacroDefinition,
        meta: &Meta,
        span: Span,
    ) -> Option<Fragment> {
        let arguments = match &meta.args {
            MetaArgs::None => &[][..],
            MetaArgs::List(trees) => has_other_brackets(meta).map_or(trees, |group| &group.trees),
            MetaArgs::Value(_) => {
                self.expander.cx.emit(errors::takes_no_value(meta));
                return None;
            }
        };
        self.run_and_parse(definition, span, &[arguments, &self.input()])
    }

    /// A built-in derive or a `#[test]` before the attribute was not shown to the macro, and has still
    /// to do its work.
    fn keep_settled_attributes(&self, output: &mut Fragment) {
        let items: Vec<&mut Item> = match output {
            Fragment::Items(items) => items.iter_mut().collect(),
            Fragment::Stmts(stmts) => stmts.iter_mut().filter_map(item_of).collect(),
            Fragment::Expr(_) | Fragment::Ty(_) | Fragment::Pat(_) => Vec::new(),
        };
        let is_function = |item: &Item| matches!(item.kind, ItemKind::Fn(_));
        let is_the_same = |item: &&mut Item| {
            let is_alike = if is_function(&self.item) { is_function(item) } else { is_data(item) };
            is_alike && item.name.name == self.item.name.name
        };
        if let Some(item) = items.into_iter().find(is_the_same) {
            let settled = self.item.attributes.iter().filter(|attribute| attribute.is_settled);
            item.attributes.splice(..0, settled.cloned());
        }
    }

    /// Runs the procedural derives of one `#[derive(..)]`, and leaves the built-in ones in it.
    fn expand_derives(mut self, helpers: &mut Vec<Symbol>) -> Option<Fragment> {
        let mut procedural: Vec<(Arc<MacroDefinition>, Span)> = Vec::new();
        let mut built_in = Tokens::new();
        for entry in derives_in(&self.attribute().meta).expect("only a list of paths is open") {
            match self.look_up(&entry.path, MacroKind::Derive) {
                AttributeLookup::Macro(MacroLookup::NotYet) => return None,
                AttributeLookup::Macro(MacroLookup::Never) => {}
                AttributeLookup::BuiltInAttribute(_) | AttributeLookup::Unknown => {
                    base::bug!("only the lookup of an attribute gives these")
                }
                AttributeLookup::Macro(MacroLookup::Found(it)) => procedural.push((it, entry.span)),
                AttributeLookup::BuiltInDerive => {
                    built_in.extend(path_tokens(&entry.path));
                    built_in.push(TokenTree::Token(Token::new(TokenKind::Punct, ",", entry.span)));
                }
            }
        }

        let mut outputs = Vec::new();
        for (definition, span) in &procedural {
            helpers.extend(definition.procedural.iter().flat_map(|it| &it.helpers));
            let input = configured(self.expander.cx, &self.input());
            outputs.extend(self.run_and_parse(definition, *span, &[&input]));
        }

        built_in.pop();
        let attribute = &mut self.item.attributes[self.position];
        attribute.meta.args = MetaArgs::List(built_in.into());
        attribute.is_settled = true;
        Some(outputs.into_iter().fold(fragment_of(self.item, self.kind), concatenated))
    }

    fn run_and_parse(
        &mut self,
        definition: &MacroDefinition,
        call: Span,
        inputs: &[&[TokenTree]],
    ) -> Option<Fragment> {
        let tokens =
            run(self.expander, definition, call, inputs).map_err(|it| self.report(it)).ok()?;
        let output = self.expander.parse(&tokens, self.kind, call);
        self.expander.cx.journal().stepped(|| self.step(definition, call, &output));
        Some(output)
    }

    fn report(&self, stop: Stop) {
        if let Stop::Error(error) = stop {
            self.expander.cx.emit(*error);
        }
    }

    /// Shows the item above the macro's output. A derive adds to it, and an attribute replaces it.
    fn step(&self, definition: &MacroDefinition, call: Span, output: &Fragment) -> Step {
        let cx = self.expander.cx;
        let mut listing = print::fragment(cx, &Fragment::Items(vec![self.item.clone()]));
        if definition.kind() == MacroKind::Attribute {
            listing = listing.marked(Change::Removed);
        }
        listing.lines.extend(print::fragment(cx, output).marked(Change::Added).lines);
        Step::new(definition.kind().usage(definition.name), call, listing)
    }
}

fn item_of(stmt: &mut Stmt) -> Option<&mut Item> {
    if let StmtKind::Item(item) = &mut stmt.kind { Some(item) } else { None }
}

fn fragment_of(item: Item, kind: FragmentKind) -> Fragment {
    let span = item.span;
    if kind == FragmentKind::Stmts {
        Fragment::Stmts(vec![Stmt::new(StmtKind::Item(Box::new(item)), span)])
    } else {
        Fragment::Items(vec![item])
    }
}

fn concatenated(mut first: Fragment, second: Fragment) -> Fragment {
    match (&mut first, second) {
        (Fragment::Items(items), Fragment::Items(more)) => items.extend(more),
        (Fragment::Stmts(stmts), Fragment::Stmts(more)) => stmts.extend(more),
        _ => base::bug!("both should be of the kind that stands where the item does"),
    }
    first
}
