//! What a matcher's variables caught.
//!
//! A variable inside repetitions catches a list, with one level for each of them:
//!
//! ```text
//! $($key:ident: $($n:literal)*);*     on     a: 1 2; b: 3
//!
//! $key = [a, b]        $n = [[1, 2], [3]]
//! ```

use std::fmt;

use base::{Symbol, SyntaxContext};
use syntax::token::{Specifier, TokenStream, stringify};

/// Variables are hygienic too: a macro that defines a macro can have an `$x` of its own.
pub(super) type VariableName = (Symbol, SyntaxContext);

pub(super) struct Bindings(pub Vec<Variable>);

#[derive(Clone)]
pub(super) struct Variable {
    pub name: VariableName,
    pub specifier: Specifier,
    /// A list of one, until matching is over, so that the outermost level is like the others.
    pub caught: Caught,
}

#[derive(Clone)]
pub(super) enum Caught {
    One(TokenStream),
    Many(Vec<Caught>),
}

impl Caught {
    /// Adds to the latest list that is `depth` levels down.
    pub fn push(&mut self, depth: usize, value: Caught) {
        let Caught::Many(list) = self else { base::bug!("a repetition holds a list") };
        match depth {
            0 => list.push(value),
            _ => list.last_mut().expect("the repetition has been entered").push(depth - 1, value),
        }
    }

    /// Follows `rounds` down the lists. A variable with fewer levels is the same in every round.
    pub fn in_round(&self, rounds: &[usize]) -> &Caught {
        match (self, rounds) {
            (Caught::Many(list), [round, inner @ ..]) => list[*round].in_round(inner),
            _ => self,
        }
    }
}

impl Bindings {
    pub fn get(&self, name: VariableName) -> Option<&Variable> {
        self.0.iter().find(|variable| variable.name == name)
    }
}

impl fmt::Display for Bindings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, Variable { name, caught, .. }) in self.0.iter().enumerate() {
            let joint = if position == 0 { ", with" } else { "," };
            write!(f, "{joint} ${} = {caught}", name.0)?;
        }
        Ok(())
    }
}

impl fmt::Display for Caught {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Caught::One(trees) => write!(f, "`{}`", stringify(trees)),
            Caught::Many(list) => {
                write!(f, "[{}]", list.iter().map(Caught::to_string).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
