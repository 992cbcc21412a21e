//! Matches a macro's arguments against one rule.
//!
//! A matcher is much like a regular expression, and is run like one: it is compiled to a list of
//! steps, and every way of getting through them is followed at once, one token at a time.
//!
//! ```text
//! $($x:expr),* ;        0  enter
//!                       1  fork to 6
//!                       2  $x:expr
//!                       3  fork to 6
//!                       4  `,`
//!                       5  jump to 2
//!                       6  `;`
//! ```
//!
//! A *thread* is one such way: the step it has reached, and what it has caught so far. A fork
//! makes two threads of one, and a thread dies at a token that it does not expect.
//!
//! Fragments are the catch. `$x:expr` takes many tokens at a stroke, and the parser never gives
//! them back. So when a thread wants a fragment it must be the only one left alive; otherwise the
//! call is *ambiguous*, which is an error even if just one thread would have got to the end.

use std::ops::Range;

use base::{Diagnostic, Span};
use query::Cx;
use syntax::SyntaxQueries;
use syntax::token::{Delimiter, Group, Specifier, Token, TokenStream, TokenTree};

use super::bindings::{Bindings, Caught, Variable};
use super::lookahead::{Cursor, Next, can_start};
use super::template::{Count, Repetition, Template};

#[derive(Default)]
pub(super) struct Matcher {
    steps: Vec<Step>,
    variables: Vec<Variable>,
}

enum Step {
    Token(Token),
    Open(Delimiter),
    Close,
    Fragment {
        variable: usize,
        depth: usize,
    },
    /// Starts a new list for each variable inside a repetition.
    Enter {
        variables: Range<usize>,
        depth: usize,
    },
    /// Goes on both at the next step and at this one.
    Fork(usize),
    Jump(usize),
    End,
}

pub(super) enum Outcome {
    Matched(Bindings),
    Mismatch(Mismatch),
}

pub(super) struct Mismatch {
    /// How many steps of input the rule got through.
    pub progress: usize,
    pub span: Span,
    pub found: Found,
}

/// What the last thread died at.
pub(super) struct Found(Option<&'static str>);

#[derive(Clone, Copy)]
struct Thread {
    step: usize,
    /// Its latest event. Threads share the events from before they forked.
    history: Option<usize>,
}

/// Something that a thread caught, for some of the variables.
struct Event {
    earlier: Option<usize>,
    variables: Range<usize>,
    depth: usize,
    caught: Caught,
}

impl Matcher {
    pub fn compile(templates: &[Template]) -> Result<Matcher, Diagnostic> {
        let mut matcher = Matcher::default();
        matcher.add_all(templates, 0)?;
        matcher.steps.push(Step::End);
        Ok(matcher)
    }

    fn add_all(&mut self, templates: &[Template], depth: usize) -> Result<(), Diagnostic> {
        templates.iter().try_for_each(|template| base::with_stack(|| self.add(template, depth)))
    }

    fn add(&mut self, template: &Template, depth: usize) -> Result<(), Diagnostic> {
        match template {
            Template::Token(token) => self.steps.push(Step::Token(*token)),
            Template::Group { delimiter, inside, .. } => {
                self.steps.push(Step::Open(*delimiter));
                self.add_all(inside, depth)?;
                self.steps.push(Step::Close);
            }
            &Template::Declaration { name: ident, specifier, span } => {
                let name = (ident.name, ident.span.context);
                if self.variables.iter().any(|variable| variable.name == name) {
                    return Err(Diagnostic::error(
                        span,
                        format!("this rule already has a `${ident}`"),
                    ));
                }
                self.steps.push(Step::Fragment { variable: self.variables.len(), depth });
                self.variables.push(Variable { name, specifier, caught: Caught::Many(Vec::new()) });
            }
            Template::Repetition(repetition) => self.add_repetition(repetition, depth)?,
            Template::Use { .. } => base::bug!("in a matcher every variable is a declaration"),
        }
        Ok(())
    }

    fn add_repetition(&mut self, repetition: &Repetition, depth: usize) -> Result<(), Diagnostic> {
        let Repetition { inside, separator, count, span } = repetition;
        if separator.is_none() && inside.iter().all(Template::can_be_empty) {
            return Err(Diagnostic::error(*span, "this could repeat for ever, taking no tokens"));
        }
        let (enter, first_variable) = (self.reserve(), self.variables.len());
        let skip = (*count != Count::AtLeastOne).then(|| self.reserve());
        let start = self.steps.len();
        self.add_all(inside, depth + 1)?;
        let stop = (*count != Count::AtMostOne).then(|| self.reserve());
        if stop.is_some() {
            self.steps.extend(separator.map(Step::Token));
            self.steps.push(Step::Jump(start));
        }
        self.steps[enter] = Step::Enter { variables: first_variable..self.variables.len(), depth };
        for fork in [skip, stop].into_iter().flatten() {
            self.steps[fork] = Step::Fork(self.steps.len());
        }
        Ok(())
    }

    /// Leaves room for a step that refers to what is yet to come.
    fn reserve(&mut self) -> usize {
        self.steps.push(Step::End);
        self.steps.len() - 1
    }

    /// An `Err` is final: no later rule may be tried.
    pub fn run(&self, cx: &Cx, arguments: &Group) -> Result<Outcome, Diagnostic> {
        let (mut cursor, mut events) = (Cursor::new(arguments), Vec::new());
        let mut threads = vec![Thread { step: 0, history: None }];
        let mut progress = 0;
        loop {
            threads = self.survivors(threads, cursor.peek(), &mut events);
            let is_decisive = |thread: &Thread| {
                matches!(self.steps[thread.step], Step::Fragment { .. } | Step::End)
            };
            if threads.len() > 1 && threads.iter().any(is_decisive) {
                return Err(ambiguity(&cursor));
            }
            let Some(first) = threads.first_mut() else {
                let found = Found(cursor.peek().text());
                return Ok(Outcome::Mismatch(Mismatch { progress, span: cursor.span(), found }));
            };
            match self.steps[first.step] {
                Step::End => return Ok(Outcome::Matched(self.replay(first.history, &events))),
                Step::Fragment { variable, depth } => {
                    let trees = take_fragment(cx, &mut cursor, self.variables[variable].specifier)?;
                    first.record(&mut events, variable..variable + 1, depth, Caught::One(trees));
                }
                _ => cursor.advance(),
            }
            threads.iter_mut().for_each(|thread| thread.step += 1);
            progress += 1;
        }
    }

    /// Runs each thread up to a step that needs input, and keeps those that can take `next`.
    fn survivors(
        &self,
        mut threads: Vec<Thread>,
        next: Next,
        events: &mut Vec<Event>,
    ) -> Vec<Thread> {
        let mut survivors = Vec::new();
        while let Some(mut thread) = threads.pop() {
            let following = thread.step + 1;
            match &self.steps[thread.step] {
                &Step::Jump(step) => threads.push(Thread { step, ..thread }),
                &Step::Fork(step) => {
                    threads.extend([step, following].map(|step| Thread { step, ..thread }))
                }
                Step::Enter { variables, depth } => {
                    thread.record(events, variables.clone(), *depth, Caught::Many(Vec::new()));
                    threads.push(Thread { step: following, ..thread });
                }
                // A third thread at the same step could change nothing: two are ambiguous already.
                step if self.takes(step, next) => {
                    let twins =
                        survivors.iter().filter(|other: &&Thread| other.step == thread.step);
                    if twins.count() < 2 {
                        survivors.push(thread);
                    }
                }
                _ => {}
            }
        }
        survivors
    }

    fn takes(&self, step: &Step, next: Next) -> bool {
        match (step, next) {
            (Step::Token(wanted), Next::Tree(TokenTree::Token(token))) => {
                (wanted.kind, wanted.text) == (token.kind, token.text)
            }
            (Step::Open(delimiter), Next::Tree(tree)) => tree.group(*delimiter).is_some(),
            (Step::Fragment { variable, .. }, Next::Tree(tree)) => {
                can_start(self.variables[*variable].specifier, tree)
            }
            (Step::Close, Next::Close(_)) | (Step::End, Next::End) => true,
            _ => false,
        }
    }

    /// Builds the bindings from the history of the thread that got to the end.
    fn replay(&self, history: Option<usize>, events: &[Event]) -> Bindings {
        let latest_first: Vec<usize> =
            std::iter::successors(history, |&at| events[at].earlier).collect();
        let mut variables = self.variables.clone();
        for event in latest_first.into_iter().rev().map(|at| &events[at]) {
            for variable in &mut variables[event.variables.clone()] {
                variable.caught.push(event.depth, event.caught.clone());
            }
        }
        for variable in &mut variables {
            if let Caught::Many(list) = &mut variable.caught {
                variable.caught =
                    list.pop().expect("a matcher that ran to its end set every variable");
            }
        }
        Bindings(variables)
    }
}

impl Thread {
    fn record(
        &mut self,
        events: &mut Vec<Event>,
        variables: Range<usize>,
        depth: usize,
        caught: Caught,
    ) {
        let earlier = self.history.replace(events.len());
        events.push(Event { earlier, variables, depth, caught });
    }
}

fn take_fragment(
    cx: &Cx,
    cursor: &mut Cursor,
    specifier: Specifier,
) -> Result<TokenStream, Diagnostic> {
    let (rest, end) = (cursor.rest(), cursor.end_span());
    // A type that is only a path can be passed on as one.
    if specifier == Specifier::Path
        && let Some(ty) = rest[0].group(Delimiter::Invisible(Specifier::Ty))
    {
        let trees = whole_fragment(cx, ty.trees.clone(), ty.span, specifier);
        cursor.skip(1);
        return trees;
    }
    let measured = match specifier {
        Specifier::Tt | Specifier::Ident | Specifier::Lifetime => Ok(1),
        _ => cx.parser().measure(cx, rest, end, specifier),
    };
    let length = match measured {
        Ok(length) => length,
        // `Box<$t:ty>` on `Box<Vec<u8>>`: the parser stops in the middle of the last token.
        Err(error) => {
            let stop = error.labels[0].anchor.as_span();
            let split = rest.iter().enumerate().find_map(|(position, tree)| {
                let operator = [">>", ">=", ">>="].into_iter().find(|it| tree.is(it))?;
                let bytes = stop.filter(|&it| tree.span().contains(it))?.start - tree.span().start;
                (1..operator.len() as u32).contains(&bytes).then_some((position, bytes))
            });
            let (position, bytes) = split.ok_or(error)?;
            return whole_fragment(
                cx,
                cursor.split_operator(position, bytes).into(),
                end,
                specifier,
            );
        }
    };
    let trees = match &rest[..length] {
        [TokenTree::Group(group)] if group.delimiter == Delimiter::Invisible(specifier) => {
            group.trees.clone()
        }
        trees => trees.into(),
    };
    cursor.skip(length);
    Ok(trees)
}

fn whole_fragment(
    cx: &Cx,
    trees: TokenStream,
    end: Span,
    specifier: Specifier,
) -> Result<TokenStream, Diagnostic> {
    match trees.get(cx.parser().measure(cx, &trees, end, specifier)?) {
        Some(extra) => Err(Diagnostic::error(
            extra.span(),
            format!("this is no part of a `{}`", specifier.name()),
        )),
        None => Ok(trees),
    }
}

fn ambiguity(cursor: &Cursor) -> Diagnostic {
    let found = Found(cursor.peek().text());
    Diagnostic::error(
        cursor.span(),
        format!("this macro's rule could take {found} in more than one way"),
    )
    .note("a matcher decides by the next token alone, and never goes back")
}

impl std::fmt::Display for Found {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Some("") => f.write_str("a fragment that another macro has matched"),
            Some(text) => write!(f, "`{text}`"),
            None => f.write_str("the end of the arguments"),
        }
    }
}
