//! What is said of a request that makes no sense, or that finds nothing.

use base::{Diagnostic, Level, Symbol, near_names};

use crate::View;

fn error(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Level::Error, message)
}

/// `show hir --graph text`
pub(crate) fn form_without_mir() -> Diagnostic {
    error("`--graph` and `--dataflow` go with the stages `mir`, `drops` and `passes`")
        .note("`--graph` also goes with `borrows`")
}

/// `show mir --graph text --json`
pub(crate) fn form_of_json() -> Diagnostic {
    error("`--graph` cannot be used with `--json`, but for the stage `borrows`")
}

/// `show mir --syntax intel`
pub(crate) fn syntax_without_asm() -> Diagnostic {
    error("`--syntax` goes with the stage `asm`")
}

/// `show mir --variable total`
pub(crate) fn variable_without_borrows() -> Diagnostic {
    error("`--variable` goes with the stage `borrows`")
}

/// `show mir --pass Inline`
pub(crate) fn pass_without_passes() -> Diagnostic {
    error("`--pass` goes with the stage `passes`")
}

pub(crate) fn no_such_line(file: Symbol, line: u32, last: usize) -> Diagnostic {
    error(format!("`{file}` has no line {line}: its last is {last}"))
}

/// `show mir --json --line 3`
pub(crate) fn line_of_json() -> Diagnostic {
    error("`--line` cannot select a part of the JSON")
}

/// `show tokens --json --fn main`
pub(crate) fn function_of_json(view: View) -> Diagnostic {
    error(format!("`--fn` cannot select a part of the JSON of `{}`", view.name()))
}

/// `show link --fn main`
pub(crate) fn part_of_link() -> Diagnostic {
    error("the link is one step for the whole program, with no functions or lines")
}

pub(crate) fn nothing_selected(view: View) -> Diagnostic {
    let nothing = error(format!("the stage `{}` has nothing for that selection", view.name()));
    if (View::Mono..=View::Asm).contains(&view) && view != View::Layouts {
        return nothing.note("a function that is never called, or is inlined, gets no code");
    }
    nothing
}

/// Lists the names that are near, or if none is, some of those that there are.
pub(crate) fn unknown(kind: &str, name: &str, known: &[&str]) -> Diagnostic {
    const MOST_LISTED: usize = 20;
    let error = error(format!("there is no {kind} named `{name}`"));
    let near = near_names(name, known.iter().copied());
    if !near.is_empty() {
        error.help(format!("did you mean {}?", quoted(&near)))
    } else if known.len() > MOST_LISTED {
        error.help(format!("there are {}, and more", quoted(&known[..MOST_LISTED])))
    } else if !known.is_empty() {
        error.help(format!("there are {}", quoted(known)))
    } else {
        error
    }
}

fn quoted(names: &[&str]) -> String {
    names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>().join(", ")
}
