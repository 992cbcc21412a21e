//! Expands macro calls until none is left.
//!
//! The order cannot be fixed in advance, because a call may name a macro that another call has yet
//! to define. So expansion works in rounds. Each round tries every call, and puts aside those of
//! which the resolver says "not yet". When a whole round achieves nothing, the first call that is
//! still waiting must be answered with what is known.

use std::cell::Cell;
use std::sync::Arc;

use base::limits::MACRO_CALLS;
use base::listing::{Change, Step};
use base::{Diagnostic, Expansion, HashMap, Interned, Options, Span, Symbol, with_stack};
use query::{Cx, InputQueries};
use syntax::ast::{
    Attribute, Crate, Expr, ExprKind, Fragment, FragmentKind, Item, MacroCall, NodeId,
};
use syntax::token::TokenTree;
use syntax::visit_mut::MutVisitor;
use syntax::{MacroDefinition, MacroLookup, Resolver, SyntaxQueries, print};

use crate::collect::{Collector, Surroundings};
use crate::rules::RuleCache;
use crate::{
    attribute_values, builtin, cfg, errors, harness, later_keywords, procedural, splice, validate,
};

pub(crate) struct Expander<'a> {
    pub cx: &'a Cx,
    pub options: Arc<Options>,
    pub resolver: &'a mut dyn Resolver,
    pub rules: RuleCache,
    last_id: NodeId,
    expansion_count: u32,
    tokens_written: Cell<usize>,
    recursion_limit: usize,
    /// A macro that calls itself twice would take for ever to reach the limit on every branch.
    has_hit_limit: bool,
    /// What replaces each call, by its id.
    pub fragments: HashMap<NodeId, Fragment>,
    /// The items that have a macro call in an attribute, by their ids.
    pub calls_in_attributes: HashMap<NodeId, Surroundings>,
}

/// A macro call that is in the tree, and waits to be expanded.
pub(crate) struct Invocation {
    pub call: MacroCall,
    pub kind: FragmentKind,
    pub has_semicolon: bool,
    pub surroundings: Surroundings,
    /// If the call only stands in for an item with an attribute that may be a macro, that item.
    pub attributed: Option<Box<Item>>,
}

/// One try at expanding an invocation.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    /// The id of the call in the tree, or of the item whose attribute holds the call.
    pub site: NodeId,
    pub surroundings: &'a Surroundings,
    /// How many expansions this one is inside of.
    pub depth: usize,
    pub last_chance: bool,
}

/// Why a call gave no tokens.
pub(crate) enum Stop {
    NotYet,
    AlreadyReported,
    Error(Box<Diagnostic>),
}

impl From<Diagnostic> for Stop {
    fn from(error: Diagnostic) -> Stop {
        Stop::Error(Box::new(error))
    }
}

pub(crate) fn expand_crate(cx: &Cx, resolver: &mut dyn Resolver) -> Crate {
    let options = cx.options();
    let mut krate = Arc::unwrap_or_clone(cx.parse_file(options.root_file));
    later_keywords::check(cx, options.root_file, &krate);
    if !cfg::configure(cx, &mut krate.attributes, krate.span) {
        krate.items.clear();
    }
    let mut expander = Expander::new(cx, resolver, &krate);
    harness::declare(&mut expander, &mut krate);

    // Find the calls in the crate as it was written, and work out what replaces each.
    let surroundings = Surroundings::of_crate(&options);
    let mut collector = Collector::new(&mut expander, surroundings.clone());
    collector.visit_items(&mut krate.items);
    let invocations = collector.invocations;
    expander.resolver.collect_crate(&krate);
    expander.expand_all(invocations);

    // Nothing that is left can define a name.
    expander.resolver.resolve_imports();
    attribute_values::expand(&mut expander, &mut krate.attributes, NodeId::ROOT, &surroundings);
    splice::splice(&mut expander, &mut krate);
    harness::fill(&mut expander, &mut krate);

    validate::validate(cx, &krate);
    krate
}

impl<'a> Expander<'a> {
    fn new(cx: &'a Cx, resolver: &'a mut dyn Resolver, krate: &Crate) -> Expander<'a> {
        Expander {
            cx,
            options: cx.options(),
            resolver,
            rules: RuleCache::default(),
            last_id: NodeId::ROOT,
            expansion_count: 0,
            tokens_written: Cell::new(0),
            recursion_limit: Attribute::recursion_limit(&krate.attributes),
            has_hit_limit: false,
            fragments: HashMap::default(),
            calls_in_attributes: HashMap::default(),
        }
    }

    fn expand_all(&mut self, mut waiting: Vec<Invocation>) {
        let mut is_stuck = false;
        while !waiting.is_empty() {
            self.resolver.resolve_imports();
            let expanded_before = self.fragments.len();
            // A stack, so that what a call produces is expanded before the call after it.
            let mut stack: Vec<Invocation> = waiting.drain(..).rev().collect();
            while let Some(mut invocation) = stack.pop() {
                // One forced answer may be all that the other calls were waiting for.
                let last_chance = std::mem::take(&mut is_stuck);
                match self.expand(&mut invocation, last_chance) {
                    Some(fragment) => {
                        let inner_calls = self.accept(invocation, fragment);
                        stack.extend(inner_calls.into_iter().rev());
                    }
                    None => waiting.push(invocation),
                }
            }
            is_stuck = self.fragments.len() == expanded_before;
        }
    }

    /// What replaces a call, or `None` if it must wait.
    fn expand(&mut self, invocation: &mut Invocation, last_chance: bool) -> Option<Fragment> {
        if invocation.attributed.is_some() {
            return procedural::expand_attribute(self, invocation, last_chance);
        }
        let Invocation { call, kind, surroundings, .. } = &*invocation;
        let attempt =
            Attempt { site: call.id, surroundings, depth: surroundings.depth, last_chance };
        match self.tokens_of(call, attempt) {
            Ok(trees) => Some(self.parse(&trees, *kind, call.span)),
            Err(Stop::NotYet) => {
                let reason =
                    || format!("`{}!` waits: a name that it needs is not settled yet", call.path);
                self.cx.journal().declined(call.span, reason);
                None
            }
            Err(Stop::Error(error)) => {
                self.cx.emit(*error);
                Some(Fragment::error(*kind, call.span))
            }
            Err(Stop::AlreadyReported) => Some(Fragment::error(*kind, call.span)),
        }
    }

    /// Reads a macro's output as the kind of thing that belongs where its call is.
    pub fn parse(&self, trees: &[TokenTree], kind: FragmentKind, call: Span) -> Fragment {
        if kind == FragmentKind::Expr
            && let Some(last) = trees.last()
            && last.is(";")
        {
            self.cx.emit(errors::ignored_semicolon(last.span()));
        }
        self.cx.parser().parse(self.cx, trees, call, kind)
    }

    /// Collects the fragment that replaces a call, and returns the calls inside it.
    fn accept(&mut self, invocation: Invocation, mut fragment: Fragment) -> Vec<Invocation> {
        let Invocation { call, has_semicolon, mut surroundings, attributed, .. } = invocation;
        // The `;` of `m!();` goes to the last statement that the macro wrote.
        if has_semicolon
            && let Fragment::Stmts(stmts) = &mut fragment
            && let Some(last) = stmts.last_mut()
        {
            last.add_semicolon();
        }
        if attributed.is_none() {
            self.cx.journal().stepped(|| step(self.cx, &call, &fragment));
        }

        surroundings.depth += 1;
        let mut collector = Collector::new(self, surroundings);
        collector.visit_fragment(&mut fragment);
        let invocations = collector.invocations;
        self.resolver.collect_expansion(call.id, &fragment);
        self.fragments.insert(call.id, fragment);
        invocations
    }

    /// The tokens that `call` turns into: the attempt's own call, or one among its arguments.
    pub fn tokens_of(
        &mut self,
        call: &MacroCall,
        attempt: Attempt,
    ) -> Result<Vec<TokenTree>, Stop> {
        self.check_depth(call, attempt.depth)?;
        let lookup = self.resolver.resolve_macro(attempt.site, call, attempt.last_chance);
        let definition = match lookup {
            MacroLookup::Found(definition) => definition,
            MacroLookup::NotYet => return Err(Stop::NotYet),
            MacroLookup::Never => return Err(Stop::AlreadyReported),
        };

        if definition.procedural.is_some() {
            return procedural::run(self, &definition, call.span, &[&call.arguments.trees]);
        }
        let expansion = self.expansion_of(&definition, call.span, false);
        if definition.builtin {
            return builtin::expand(self, call, expansion, attempt);
        }
        let rules = self.rules.get(self.cx, &definition).ok_or(Stop::AlreadyReported)?;
        Ok(rules.expand(self.cx, call, expansion, &self.tokens_written)?)
    }

    /// Parses an expression and, for as long as it is a macro call, expands it.
    pub fn expand_eagerly(
        &mut self,
        trees: &[TokenTree],
        end: Span,
        mut attempt: Attempt,
    ) -> Result<Box<Expr>, Stop> {
        let cx = self.cx;
        let mut trees = trees.to_vec();
        loop {
            let Fragment::Expr(expr) = cx.parser().parse(cx, &trees, end, FragmentKind::Expr)
            else {
                base::bug!("the parser gives the kind of fragment that it is asked for")
            };
            attempt.depth += 1;
            match expr.kind {
                ExprKind::MacroCall(call) => trees = with_stack(|| self.tokens_of(&call, attempt))?,
                ExprKind::Refused(error) => return Err(Stop::Error(error)),
                ExprKind::Error => return Err(Stop::AlreadyReported),
                _ => return Ok(expr),
            }
        }
    }

    pub fn check_depth(&mut self, call: &MacroCall, depth: usize) -> Result<(), Stop> {
        if self.has_hit_limit && depth > 0 {
            return Err(Stop::AlreadyReported);
        }
        if depth < self.recursion_limit {
            return Ok(());
        }
        self.has_hit_limit = true;
        Err(errors::too_deep(&call.path, depth, call.span).into())
    }

    pub fn expansion_of(
        &mut self,
        definition: &MacroDefinition,
        call_site: Span,
        is_transparent: bool,
    ) -> Interned<Expansion> {
        MACRO_CALLS.check(self.expansion_count as usize + 1, Some(call_site));
        let MacroDefinition { name, krate, edition, .. } = *definition;
        Interned::new(Expansion {
            number: self.next_expansion_number(),
            macro_name: name.name,
            call_site,
            definition_site: name.span,
            krate,
            edition,
            is_transparent,
        })
    }

    /// A derive or the test harness has no definition to point at. It counts as the library's.
    pub fn expansion_without_macro(
        &mut self,
        macro_name: Symbol,
        call_site: Span,
    ) -> Interned<Expansion> {
        Interned::new(Expansion {
            number: self.next_expansion_number(),
            macro_name,
            call_site,
            definition_site: Span { end: call_site.start, ..call_site },
            krate: base::DefId::library(),
            edition: base::Edition::E2024,
            is_transparent: false,
        })
    }

    pub fn next_id(&mut self) -> NodeId {
        self.last_id.0 += 1;
        self.last_id
    }

    fn next_expansion_number(&mut self) -> u32 {
        self.expansion_count += 1;
        self.expansion_count
    }
}

/// Shows one call, above what replaces it. The calls in that are still unexpanded.
fn step(cx: &Cx, call: &MacroCall, result: &Fragment) -> Step {
    let mut listing = print::macro_call(cx, call).marked(Change::Removed);
    listing.lines.extend(print::fragment(cx, result).marked(Change::Added).lines);
    let name = call.path.segments.last().expect("a path has a segment").ident;
    Step::new(format!("{name}!"), call.span, listing)
}
