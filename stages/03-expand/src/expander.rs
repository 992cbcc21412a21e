//! Expands macro calls until none is left.
//!
//! The order cannot be fixed in advance, because a call may name a macro that another call has yet
//! to define. So expansion works in rounds. Each round tries every call, and puts aside those of
//! which the resolver says "not yet". When a whole round achieves nothing, the first call that is
//! still waiting must be answered with what is known.

use std::cell::Cell;
use std::sync::Arc;

use base::limits::DEFAULT_RECURSION_LIMIT;
use base::limits::MACRO_CALLS;
use base::{Diagnostic, Expansion, HashMap, Interned, Options, Span, Symbol};
use query::{Cx, InputQueries};
use syntax::ast::{Attribute, Crate, Fragment, FragmentKind, MacroCall, NodeId};
use syntax::token::TokenTree;
use syntax::visit_mut::MutVisitor;
use syntax::{MacroDefinition, MacroLookup, Resolver, SyntaxQueries};

use crate::collect::{Collector, Surroundings};
use crate::rules::RuleCache;
use crate::{builtin, cfg, harness, listing, splice, validate};

pub(crate) struct Expander<'a> {
    pub cx: &'a Cx,
    pub options: Arc<Options>,
    resolver: &'a mut dyn Resolver,
    pub rules: RuleCache,
    pub last_id: NodeId,
    expansion_count: u32,
    tokens_written: Cell<usize>,
    recursion_limit: usize,
    /// A macro that calls itself twice would take for ever to reach the limit on every branch.
    has_hit_limit: bool,
    fragments: HashMap<NodeId, Fragment>,
}

/// A macro call that is in the tree, and waits to be expanded.
pub(crate) struct Invocation {
    pub call: MacroCall,
    pub kind: FragmentKind,
    pub has_semicolon: bool,
    pub surroundings: Surroundings,
}

/// One try at expanding an invocation.
#[derive(Clone, Copy)]
pub(crate) struct Attempt<'a> {
    pub invocation: &'a Invocation,
    /// How many expansions this one is inside of.
    pub depth: usize,
    last_chance: bool,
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
    let mut krate = cx.steal::<syntax::parse_file, _>(options.root_file);
    if !cfg::configure(cx, &mut krate.attributes, krate.span) {
        krate.items.clear();
    }
    let surroundings = Surroundings::of_crate(&options);
    let mut expander = Expander {
        cx,
        options,
        resolver,
        rules: RuleCache::default(),
        last_id: NodeId::ROOT,
        expansion_count: 0,
        tokens_written: Cell::new(0),
        recursion_limit: recursion_limit(cx, &krate.attributes),
        has_hit_limit: false,
        fragments: HashMap::default(),
    };
    if expander.options.test {
        harness::declare(&mut expander, &mut krate);
    }
    let mut collector = Collector::new(&mut expander, surroundings);
    collector.visit_items(&mut krate.items);
    let invocations = collector.invocations;
    expander.resolver.collect_crate(&krate);
    expander.expand_all(invocations);
    splice::splice(&mut krate, std::mem::take(&mut expander.fragments));
    if expander.options.test {
        harness::fill(&mut expander, &mut krate);
    }
    validate::validate(cx, &krate);
    krate
}

fn recursion_limit(cx: &Cx, attributes: &[Attribute]) -> usize {
    Attribute::recursion_limit(attributes).unwrap_or_else(|malformed| {
        cx.emit(Diagnostic::error(malformed, "the limit is a number in quotes, such as `\"256\"`"));
        DEFAULT_RECURSION_LIMIT
    })
}

impl Expander<'_> {
    fn expand_all(&mut self, mut waiting: Vec<Invocation>) {
        let mut is_stuck = false;
        while !waiting.is_empty() {
            self.resolver.resolve_imports();
            let expanded_before = self.fragments.len();
            // A stack, so that what a call produces is expanded before the call after it.
            let mut stack: Vec<Invocation> = waiting.drain(..).rev().collect();
            while let Some(invocation) = stack.pop() {
                match self.expand(&invocation, std::mem::take(&mut is_stuck)) {
                    Some(fragment) => {
                        stack.extend(self.accept(invocation, fragment).into_iter().rev())
                    }
                    None => waiting.push(invocation),
                }
            }
            is_stuck = self.fragments.len() == expanded_before;
        }
    }

    /// What replaces a call, or `None` if it must wait.
    fn expand(&mut self, invocation: &Invocation, last_chance: bool) -> Option<Fragment> {
        let Invocation { call, kind, surroundings, .. } = invocation;
        let attempt = Attempt { invocation, depth: surroundings.depth, last_chance };
        match self.tokens_of(call, attempt) {
            Ok(trees) => return Some(self.cx.parser().parse(self.cx, &trees, call.span, *kind)),
            Err(Stop::NotYet) => {
                let reason = || format!("`{}!` waits: another macro may yet define it", call.path);
                self.cx.journal().declined(call.span, reason);
                return None;
            }
            Err(Stop::Error(error)) => self.cx.emit(*error),
            Err(Stop::AlreadyReported) => {}
        }
        Some(Fragment::error(*kind, call.span))
    }

    /// Collects the fragment that replaces a call, and returns the calls inside it.
    fn accept(&mut self, invocation: Invocation, mut fragment: Fragment) -> Vec<Invocation> {
        let Invocation { call, has_semicolon, mut surroundings, .. } = invocation;
        if has_semicolon
            && let Fragment::Stmts(stmts) = &mut fragment
            && let Some(last) = stmts.last_mut()
        {
            last.add_semicolon();
        }
        self.cx.journal().stepped(|| listing::expansion(self.cx, &call, &fragment));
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
        let site = attempt.invocation.call.id;
        let definition = match self.resolver.resolve_macro(site, call, attempt.last_chance) {
            MacroLookup::Found(definition) => definition,
            MacroLookup::NotYet => return Err(Stop::NotYet),
            MacroLookup::Never => return Err(Stop::AlreadyReported),
        };
        let expansion = self.expansion_of(&definition, call.span);
        MACRO_CALLS.check(self.expansion_count as usize, Some(call.span));
        if definition.builtin {
            return builtin::expand(self, call, expansion, attempt);
        }
        let rules = self.rules.get(self.cx, &definition).ok_or(Stop::AlreadyReported)?;
        Ok(rules.expand(self.cx, call, expansion, &self.tokens_written)?)
    }

    fn check_depth(&mut self, call: &MacroCall, depth: usize) -> Result<(), Stop> {
        if self.has_hit_limit && depth > 0 {
            return Err(Stop::AlreadyReported);
        }
        if depth < self.recursion_limit {
            return Ok(());
        }
        self.has_hit_limit = true;
        let message = format!("`{}!` is still expanding at a depth of {depth} macros", call.path);
        let help =
            format!("if it does end, allow more with `#![recursion_limit = \"{}\"]`", 2 * depth);
        Err(Diagnostic::error(call.span, message).help(help).into())
    }

    fn expansion_of(
        &mut self,
        definition: &MacroDefinition,
        call_site: Span,
    ) -> Interned<Expansion> {
        let MacroDefinition { name, krate, edition, .. } = *definition;
        let (number, definition_site) = (self.next_expansion_number(), name.span);
        Interned::new(Expansion {
            number,
            macro_name: name.name,
            call_site,
            definition_site,
            krate,
            edition,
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
        })
    }

    fn next_expansion_number(&mut self) -> u32 {
        self.expansion_count += 1;
        self.expansion_count
    }
}
