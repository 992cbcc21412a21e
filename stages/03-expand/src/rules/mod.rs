//! `macro_rules!`: macros written as examples of their input and output.
//!
//! ```text
//! macro_rules! sum { ($($x:expr),*) => { 0 $(+ $x)* }; }
//!
//! sum!(a, b * 2)      matching:       $x = [a, b * 2]
//!                     transcribing:   0 + a + b * 2
//! ```
//!
//! The rules are tried in order, and the first whose *matcher* fits the arguments supplies the
//! *body*.

mod bindings;
mod follow;
mod fragment;
mod lookahead;
mod matcher;
mod template;
mod transcribe;

use std::cell::Cell;
use std::rc::Rc;

use base::{Diagnostic, Expansion, HashMap, Interned, Span, Suggestion};
use query::Cx;
use syntax::MacroDefinition;
use syntax::ast::MacroCall;
use syntax::token::{Group, Token, TokenKind, TokenStream, TokenTree};

pub(crate) use lookahead::Found;
use matcher::{Matcher, Outcome};
use template::{Side, Template};
use transcribe::transcribe;

use crate::errors::rules as errors;

pub(crate) struct Rules(Vec<Rule>);

struct Rule {
    matcher: Matcher,
    body: Vec<Template>,
}

/// The rules of every macro seen so far, by the address of its tokens. Holding on to the tokens
/// keeps another macro's from taking the same address.
#[derive(Default)]
pub(crate) struct RuleCache(HashMap<*const TokenTree, (TokenStream, Option<Rc<Rules>>)>);

impl RuleCache {
    /// The rules of a macro, or `None` if they have a mistake, which is then reported.
    pub fn get(&mut self, cx: &Cx, definition: &MacroDefinition) -> Option<Rc<Rules>> {
        let entry = self.0.entry(definition.rules.as_ptr()).or_insert_with(|| {
            let rules = Rules::parse(definition).map_err(|error| cx.emit(error));
            (definition.rules.clone(), rules.ok().map(Rc::new))
        });
        entry.1.clone()
    }
}

impl Rules {
    /// The rules are separated by `;`, and there is at least one.
    fn parse(definition: &MacroDefinition) -> Result<Rules, Diagnostic> {
        let mut rules = Vec::new();
        let mut rest = &definition.rules[..];
        while !rest.is_empty() || rules.is_empty() {
            let at = rest.first().map_or(definition.name.span, TokenTree::span);
            let [TokenTree::Group(matcher), arrow, TokenTree::Group(body), after @ ..] = rest
            else {
                return Err(errors::malformed_rule(at));
            };
            if !arrow.is("=>") || after.first().is_some_and(|separator| !separator.is(";")) {
                return Err(errors::malformed_rule(at));
            }

            let matcher = template::parse(&matcher.trees, Side::Matcher(definition.edition))?;
            follow::check(&matcher)?;
            let body = template::parse(&body.trees, Side::Body)?;
            rules.push(Rule { matcher: Matcher::compile(&matcher)?, body });
            rest = after.get(1..).unwrap_or_default();
        }
        Ok(Rules(rules))
    }

    pub fn expand(
        &self,
        cx: &Cx,
        call: &MacroCall,
        expansion: Interned<Expansion>,
        tokens_written: &Cell<usize>,
    ) -> Result<Vec<TokenTree>, Diagnostic> {
        let name = expansion.macro_name;
        let mut mismatches = Vec::new();
        for (number, rule) in (1..).zip(&self.0) {
            match rule.matcher.run(cx, &call.arguments)? {
                Outcome::Matched(bindings) => {
                    let reason = || format!("rule {number} of `{name}!` matches{bindings}");
                    cx.journal().applied(call.span, reason);
                    return transcribe(&rule.body, &bindings, expansion, tokens_written);
                }
                Outcome::Mismatch(mismatch) => {
                    let reason =
                        || format!("rule {number} of `{name}!` does not expect {}", mismatch.found);
                    cx.journal().declined(call.span, reason);
                    mismatches.push(mismatch);
                }
            }
        }

        // The rule that got furthest is probably the one that was meant.
        let furthest = mismatches.into_iter().max_by_key(|mismatch| mismatch.progress);
        let furthest = furthest.expect("a macro has at least one rule");
        let fix = self.add_comma(cx, &call.arguments, furthest.span);
        Err(errors::no_rule(name, furthest.found, furthest.span).fixes(fix))
    }

    /// Suggests a `,` before the argument at `rejected`, if some rule would then match.
    fn add_comma(&self, cx: &Cx, arguments: &Group, rejected: Span) -> Option<Suggestion> {
        let position = arguments.trees.iter().position(|tree| tree.span() == rejected)?;
        let previous = arguments.trees[position.checked_sub(1)?].span();
        let mut trees = arguments.trees.to_vec();
        trees.insert(position, TokenTree::Token(Token::new(TokenKind::Punct, ",", rejected)));

        let mended = Group { trees: trees.into(), ..arguments.clone() };
        let matches =
            |rule: &Rule| matches!(rule.matcher.run(cx, &mended), Ok(Outcome::Matched(_)));
        self.0.iter().any(matches).then(|| errors::add_comma(previous))
    }
}
