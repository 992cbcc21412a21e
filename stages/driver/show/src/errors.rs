//! What is said of a request that makes no sense, or that finds nothing.

use std::fmt::Display;

use base::{Diagnostic, Level, Symbol, counted, near_names};
use interpret::Ending;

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

/// `show mir --step poll`
pub(crate) fn step_without_coroutines() -> Diagnostic {
    error("`--step` goes with the stage `coroutines`")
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

/// `show mir --visit 2`
pub(crate) fn visit_without_line() -> Diagnostic {
    error("`--visit` goes with the stage `memory`, and `--line` or `--fn`")
}

/// `show memory --line 3 --fn main`
pub(crate) fn two_moments() -> Diagnostic {
    error("`memory` draws one moment, which either `--line` or `--fn` chooses")
}

/// `show memory --crate-type lib`
pub(crate) fn no_main_to_watch(view: View) -> Diagnostic {
    error(format!("the stage `{}` runs the program, and this crate has no `main`", view.name()))
}

/// `show memory --stdin missing.txt`
pub(crate) fn unreadable_input(file: Symbol, cause: &str) -> Diagnostic {
    error(format!("cannot read `{file}`, which is to be the program's input: {cause}"))
}

/// `show memory --line N`, for a line in a branch that is not taken. With no `ending`, the program
/// is still running.
pub(crate) fn line_not_run(line: impl Display, visits: u32, ending: Option<&Ending>) -> Diagnostic {
    let Some(ending) = ending else {
        return error(format!("the program has run for long, and is yet to come to {line}"))
            .help("the viewer can run it further: `cutaway view FILE:LINE --stage memory`");
    };
    let mut never = match visits {
        0 => error(format!("the run ends without coming to {line}")),
        _ => error(format!("the run comes to {line} only {}", counted(visits, "time"))),
    };
    match ending.diagnostics.iter().find(|found| found.is_error()) {
        Some(stop) => never = never.note(format!("it is stopped: {}", stop.message)),
        None => never = never.note(format!("its exit status is {}", ending.status)),
    }
    never.help("with no `--line` or `--fn`, the picture shows how it ends")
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
