//! Copies out a rule's body, with what the matcher caught in place of each variable.
//!
//! A repetition is written once for each element of the lists inside it. The rounds of the
//! repetitions around a variable say which element it means:
//!
//! ```text
//! $key = [a, b]     $n = [[1, 2], [3]]          $( $key = 0 $(+ $n)* );*
//!
//! rounds     writes
//! [0]        a = 0        $key[0]
//! [0, 0]     + 1          $n[0][0]
//! [0, 1]     + 2          $n[0][1]
//! []         ;            the separator
//! [1]        b = 0        $key[1]
//! [1, 0]     + 3          $n[1][0]
//! ```
//!
//! This is also where *hygiene* starts. Each token of the body gets a mark that is new for this
//! call, and the tokens of the arguments do not:
//!
//! ```text
//! ($e:expr) => { let x = 2; $e * x }      m!(x)   =>   let x′ = 2; x * x′
//! ```
//!
//! To the resolver `x` and `x′` are different variables, so a macro cannot capture its caller's.

use std::cell::Cell;

use base::limits::MACRO_OUTPUT;
use base::{Diagnostic, Expansion, Interned, Span, SyntaxContext, with_stack};
use syntax::token::{Delimiter, Group, Specifier, Token, TokenTree};

use super::bindings::{Bindings, Caught, Variable};
use super::template::{Count, Repetition, Template};
use crate::errors::rules as errors;

struct Transcriber<'a> {
    bindings: &'a Bindings,
    expansion: Interned<Expansion>,
    /// The context that most tokens get: that of one which had no mark before.
    first_mark: SyntaxContext,
    /// Which round each repetition around the current token is in, the outermost first.
    rounds: Vec<usize>,
    /// How many tokens all of this crate's macros have written.
    written: &'a Cell<usize>,
}

pub(super) fn transcribe(
    body: &[Template],
    bindings: &Bindings,
    expansion: Interned<Expansion>,
    written: &Cell<usize>,
) -> Result<Vec<TokenTree>, Diagnostic> {
    let first_mark = SyntaxContext::ROOT.marked(expansion);
    let mut output = Vec::new();
    Transcriber { bindings, expansion, first_mark, rounds: Vec::new(), written }
        .write(body, &mut output)?;
    Ok(output)
}

impl<'a> Transcriber<'a> {
    /// A macro that doubles its input at each call would fill the memory long before it was too
    /// deep.
    fn count(&self, tokens: usize) {
        self.written.update(|written| written + tokens);
        MACRO_OUTPUT.check(self.written.get(), Some(self.expansion.call_site));
    }

    fn count_trees(&self, trees: &[TokenTree]) {
        self.count(trees.len());
        for tree in trees {
            if let TokenTree::Group(group) = tree {
                with_stack(|| self.count_trees(&group.trees));
            }
        }
    }

    fn mark(&self, span: Span) -> Span {
        match span.context {
            SyntaxContext::ROOT => Span { context: self.first_mark, ..span },
            earlier => Span { context: earlier.marked(self.expansion), ..span },
        }
    }

    fn marked(&self, token: Token) -> TokenTree {
        TokenTree::Token(Token { span: self.mark(token.span), ..token })
    }

    fn variable(&self, name: &Token) -> Option<&'a Variable> {
        self.bindings.get((name.text, name.span.context))
    }

    fn write(
        &mut self,
        templates: &[Template],
        output: &mut Vec<TokenTree>,
    ) -> Result<(), Diagnostic> {
        for template in templates {
            self.count(1);
            match template {
                Template::Token(token) => output.push(self.marked(*token)),
                &Template::Group { delimiter, ref inside, span } => {
                    let mut trees = Vec::new();
                    with_stack(|| self.write(inside, &mut trees))?;
                    let group = Group { delimiter, trees: trees.into(), span: self.mark(span) };
                    output.push(TokenTree::Group(group));
                }
                Template::Use { dollar, name } => match self.variable(name) {
                    Some(variable) => {
                        self.substitute(variable, dollar.span.to(name.span), output)?
                    }
                    // It may be a variable of a macro that this one defines.
                    None => output.extend([self.marked(*dollar), self.marked(*name)]),
                },
                Template::Repetition(repetition) => with_stack(|| self.repeat(repetition, output))?,
                Template::Declaration { .. } => base::bug!("a body declares no variables"),
            }
        }
        Ok(())
    }

    fn substitute(
        &self,
        variable: &Variable,
        span: Span,
        output: &mut Vec<TokenTree>,
    ) -> Result<(), Diagnostic> {
        let Caught::One(trees) = variable.caught.in_round(&self.rounds) else {
            return Err(errors::still_repeating(variable.name.0, span));
        };
        self.count_trees(trees);
        match variable.specifier {
            Specifier::Ident | Specifier::Lifetime | Specifier::Tt => {
                output.extend_from_slice(trees)
            }
            specifier => {
                let delimiter = Delimiter::Invisible(specifier);
                let span = self.mark(span);
                output.push(TokenTree::Group(Group { delimiter, trees: trees.clone(), span }));
            }
        }
        Ok(())
    }

    fn repeat(
        &mut self,
        repetition: &Repetition,
        output: &mut Vec<TokenTree>,
    ) -> Result<(), Diagnostic> {
        for round in 0..self.count_rounds(repetition)? {
            if round > 0
                && let Some(separator) = repetition.separator
            {
                output.push(self.marked(separator));
            }
            self.rounds.push(round);
            self.write(&repetition.inside, output)?;
            self.rounds.pop();
        }
        Ok(())
    }

    /// The lists inside a repetition are walked side by side, so they must be equally long.
    fn count_rounds(&self, repetition: &Repetition) -> Result<usize, Diagnostic> {
        let mut lists = Vec::new();
        self.find_lists(&repetition.inside, &mut lists);
        let Some(&(first, count)) = lists.first() else {
            return Err(errors::nothing_repeats(repetition.span));
        };
        if let Some(&other) = lists.iter().find(|(_, length)| *length != count) {
            return Err(errors::unequal_lists((first, count), other, repetition.span));
        }
        if count == 0 && repetition.count == Count::AtLeastOne {
            return Err(errors::no_rounds(first, repetition.span));
        }
        Ok(count)
    }

    /// Adds each variable in `templates` that is still a list in this round, with its length.
    fn find_lists(&self, templates: &[Template], lists: &mut Vec<(Token, usize)>) {
        for template in templates {
            match template {
                Template::Use { name, .. } => {
                    let caught =
                        self.variable(name).map(|variable| variable.caught.in_round(&self.rounds));
                    if let Some(Caught::Many(list)) = caught {
                        lists.push((*name, list.len()));
                    }
                }
                Template::Group { inside, .. }
                | Template::Repetition(Repetition { inside, .. }) => {
                    with_stack(|| self.find_lists(inside, lists));
                }
                Template::Token(_) | Template::Declaration { .. } => {}
            }
        }
    }
}
