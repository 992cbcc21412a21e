//! Makes one terminal of several trees, where the grammar is not to look inside them.
//!
//! ```text
//! #[inline]        an attribute
//! ![1, 2]          the arguments of a macro, if a path comes before them
//! ```

use syntax::token::{Delimiter, Group, TokenTree};

use super::{Flattener, Located, Terminal};

impl<'t> Flattener<'t> {
    /// The one terminal that the first few of `trees` fold into, and how many they are.
    pub(super) fn folded(&self, trees: &'t [TokenTree]) -> Option<(Terminal<'t>, usize)> {
        let after_path = is_segment(self.previous());
        match trees {
            [hash, TokenTree::Group(group), ..]
                if group.delimiter == Delimiter::Bracket && hash.is("#") =>
            {
                Some((Terminal::Attribute(group), 2))
            }
            [hash, bang, inside, ..] if hash.is("#") && bang.is("!") => {
                Some((Terminal::InnerAttribute(inside.group(Delimiter::Bracket)?), 3))
            }
            // Braces end a statement, but not an arm.
            [bang, TokenTree::Group(group), ..]
                if after_path && bang.is("!") && self.path_starts_an_arm() =>
            {
                macro_arguments(group).map(|_| (Terminal::MacroArguments(group), 2))
            }
            [bang, TokenTree::Group(group), ..] if after_path && bang.is("!") => {
                Some((macro_arguments(group)?, 2))
            }
            [TokenTree::Group(rules), ..] if self.is_after_macro_name() => {
                Some((macro_arguments(rules)?, 1))
            }
            [word, bang, name, ..]
                if word.is("macro_rules") && bang.is("!") && name.ident().is_some() =>
            {
                Some((Terminal::Fixed("macro_rules"), 2))
            }
            // Nightly's `macro name(..) { .. }` is passed over whole.
            [word, name, rest @ ..] if word.is("macro") && name.ident().is_some() => {
                let is_body = |tree: &TokenTree| tree.group(Delimiter::Brace).is_some();
                Some((Terminal::Fixed("macro item"), 3 + rest.iter().take(2).position(is_body)?))
            }
            [first, second, ..] if first.is("super") && second.is("let") => {
                Some((Terminal::Fixed("super let"), 2))
            }
            _ => None,
        }
    }

    fn path_starts_an_arm(&self) -> bool {
        let mut earlier = self.terminals.iter().rev().map(|located| located.terminal);
        let before_path =
            earlier.find(|&it| !is_segment(it) && !matches!(it, Terminal::Fixed("::")));
        matches!(before_path, Some(Terminal::Fixed("=>")))
    }

    fn is_after_macro_name(&self) -> bool {
        matches!(
            self.terminals[..],
            [.., Located { terminal: Terminal::Fixed("macro_rules"), .. }, _]
        )
    }
}

fn is_segment(terminal: Terminal) -> bool {
    matches!(
        terminal,
        Terminal::Name(_)
            | Terminal::PathFragment(_)
            | Terminal::Fixed("crate" | "self" | "Self" | "super")
    )
}

fn macro_arguments(group: &Group) -> Option<Terminal<'_>> {
    match group.delimiter {
        Delimiter::Parenthesis | Delimiter::Bracket => Some(Terminal::MacroArguments(group)),
        Delimiter::Brace => Some(Terminal::BracedMacroArguments(group)),
        Delimiter::Invisible(_) => None,
    }
}
