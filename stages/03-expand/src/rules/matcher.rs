//! Matches a macro's arguments against one rule.
//!
//! A matcher is much like a regular expression, and is run like one: it is compiled to a list of
//! instructions, and every way of getting through them is followed at once, one token at a time.
//!
//! ```text
//! $($x:expr),* ;        0  enter
//!                       1  fork to 6
//!                       2  $x:expr
//!                       3  fork to 6
//!                       4  `,`
//!                       5  jump to 2
//!                       6  `;`
//!                       7  end
//! ```
//!
//! A *thread* is one such way: the instruction it has reached, and what it has caught so far. A
//! fork makes two threads of one, and a thread dies at a token that it does not expect. Here is
//! that matcher on `a + 1, b;`:
//!
//! ```text
//! next token    threads at    survivor    takes       $x
//! a             2 and 6       2           a + 1       [a + 1]
//! ,             4 and 6       4           ,
//! b             2             2           b           [a + 1, b]
//! ;             4 and 6       6           ;
//! the end       7             7           nothing: the rule matches
//! ```
//!
//! Fragments are the catch. `$x:expr` takes many tokens at a stroke, and the parser never gives
//! them back. So when a thread wants a fragment it must be the only one left alive; otherwise the
//! call is *ambiguous*, which is an error even if just one thread would have got to the end.

use std::ops::Range;

use base::{Diagnostic, Edition, Span};
use query::{Cx, InputQueries};

use syntax::token::{Delimiter, Group, Token, TokenTree};

use super::bindings::{Bindings, Caught, Variable};
use super::fragment;
use super::lookahead::{Cursor, Found, Next, can_start};
use super::template::{Count, Repetition, Template};
use crate::errors::rules as errors;

#[derive(Default)]
pub(super) struct Matcher {
    program: Vec<Instruction>,
    variables: Vec<Variable>,
}

enum Instruction {
    Token(Token),
    Open(Delimiter),
    Close,
    /// `depth` is the number of repetitions around it.
    Fragment {
        variable: usize,
        depth: usize,
    },
    /// Starts a new list for each variable inside a repetition.
    Enter {
        variables: Range<usize>,
        depth: usize,
    },
    /// Goes on both at the next instruction and at the one with this number.
    Fork(usize),
    Jump(usize),
    End,
}

pub(super) enum Outcome {
    Matched(Bindings),
    Mismatch(Mismatch),
}

pub(super) struct Mismatch {
    /// How many tokens and fragments the rule got through.
    pub progress: usize,
    pub span: Span,
    pub found: Found,
}

#[derive(Clone, Copy)]
struct Thread {
    /// The number of its next instruction.
    at: usize,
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
        matcher.program.push(Instruction::End);
        Ok(matcher)
    }

    fn add_all(&mut self, templates: &[Template], depth: usize) -> Result<(), Diagnostic> {
        for template in templates {
            base::with_stack(|| self.add(template, depth))?;
        }
        Ok(())
    }

    fn add(&mut self, template: &Template, depth: usize) -> Result<(), Diagnostic> {
        match template {
            Template::Token(token) => self.program.push(Instruction::Token(*token)),
            Template::Group { delimiter, inside, .. } => {
                self.program.push(Instruction::Open(*delimiter));
                self.add_all(inside, depth)?;
                self.program.push(Instruction::Close);
            }
            &Template::Declaration { name: ident, specifier, span } => {
                let name = (ident.name, ident.span.context);
                if self.variables.iter().any(|variable| variable.name == name) {
                    return Err(errors::duplicate_variable(ident, span));
                }
                self.program.push(Instruction::Fragment { variable: self.variables.len(), depth });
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
            return Err(errors::empty_repetition(*span));
        }

        // The way in. Only a `+` has no way past.
        let enter = self.reserve();
        let first_variable = self.variables.len();
        let mut ways_out = Vec::new();
        if *count != Count::AtLeastOne {
            ways_out.push(self.reserve());
        }

        // One round, and the way back to its start. Only a `?` has none.
        let start = self.program.len();
        self.add_all(inside, depth + 1)?;
        if *count != Count::AtMostOne {
            ways_out.push(self.reserve());
            if let Some(separator) = separator {
                self.program.push(Instruction::Token(*separator));
            }
            self.program.push(Instruction::Jump(start));
        }

        // Now it is known which variables are inside, and where the repetition ends.
        let variables = first_variable..self.variables.len();
        self.program[enter] = Instruction::Enter { variables, depth };
        for fork in ways_out {
            self.program[fork] = Instruction::Fork(self.program.len());
        }
        Ok(())
    }

    /// Leaves room for an instruction that refers to what is yet to come.
    fn reserve(&mut self) -> usize {
        self.program.push(Instruction::End);
        self.program.len() - 1
    }

    /// An `Err` is final: no later rule may be tried.
    pub fn run(&self, cx: &Cx, arguments: &Group) -> Result<Outcome, Diagnostic> {
        let mut cursor = Cursor::new(arguments);
        let mut events = Vec::new();
        let mut threads = vec![Thread { at: 0, history: None }];
        let mut progress = 0;
        let edition = cx.options().edition;
        loop {
            threads = self.survivors(threads, cursor.peek(), edition, &mut events);
            if threads.len() > 1 && threads.iter().any(|thread| self.must_be_alone(thread)) {
                return Err(errors::ambiguous(cursor.found(), cursor.span()));
            }
            let Some(first) = threads.first_mut() else {
                let mismatch = Mismatch { progress, span: cursor.span(), found: cursor.found() };
                return Ok(Outcome::Mismatch(mismatch));
            };

            match self.program[first.at] {
                Instruction::End => {
                    return Ok(Outcome::Matched(self.replay(first.history, &events)));
                }
                Instruction::Fragment { variable, depth } => {
                    let trees =
                        fragment::take(cx, &mut cursor, self.variables[variable].specifier)?;
                    first.record(&mut events, variable..variable + 1, depth, Caught::One(trees));
                }
                // Every thread wants this same token or bracket.
                _ => cursor.advance(),
            }
            for thread in &mut threads {
                thread.at += 1;
            }
            progress += 1;
        }
    }

    /// Taking a fragment cannot be undone, and nor can accepting the call.
    fn must_be_alone(&self, thread: &Thread) -> bool {
        matches!(self.program[thread.at], Instruction::Fragment { .. } | Instruction::End)
    }

    /// Runs each thread up to an instruction that needs input, and keeps those that can take `next`.
    fn survivors(
        &self,
        mut threads: Vec<Thread>,
        next: Next,
        edition: Edition,
        events: &mut Vec<Event>,
    ) -> Vec<Thread> {
        let mut survivors: Vec<Thread> = Vec::new();
        while let Some(mut thread) = threads.pop() {
            let following = thread.at + 1;
            match &self.program[thread.at] {
                &Instruction::Jump(target) => threads.push(Thread { at: target, ..thread }),
                &Instruction::Fork(target) => {
                    threads.push(Thread { at: target, ..thread });
                    threads.push(Thread { at: following, ..thread });
                }
                Instruction::Enter { variables, depth } => {
                    thread.record(events, variables.clone(), *depth, Caught::Many(Vec::new()));
                    threads.push(Thread { at: following, ..thread });
                }
                instruction if self.takes(instruction, next, edition) => {
                    // A third thread here could change nothing: two are ambiguous already.
                    let twins = survivors.iter().filter(|other| other.at == thread.at);
                    if twins.count() < 2 {
                        survivors.push(thread);
                    }
                }
                // The thread dies.
                _ => {}
            }
        }
        survivors
    }

    fn takes(&self, instruction: &Instruction, next: Next, edition: Edition) -> bool {
        match (instruction, next) {
            (Instruction::Token(wanted), Next::Tree(TokenTree::Token(token))) => {
                (wanted.kind, wanted.text) == (token.kind, token.text)
            }
            (Instruction::Open(delimiter), Next::Tree(tree)) => tree.group(*delimiter).is_some(),
            (Instruction::Fragment { variable, .. }, Next::Tree(tree)) => {
                can_start(self.variables[*variable].specifier, tree, edition)
            }
            (Instruction::Close, Next::Close(_)) | (Instruction::End, Next::End) => true,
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

        // Each variable started with a list that stands for no repetition.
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
