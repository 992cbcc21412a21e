//! The one table of keys. The help, the hints on the last row and the manual are all made from it.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use show::View;

/// A number is a direction: 1 is onwards, and -1 is back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    View(isize),
    JumpToStage,
    Step(isize),
    StepOver(isize),
    RunToCursor(isize),
    RunToEnd(isize),
    Panorama,
    Errors,
    Problem(isize),
    Line(isize),
    Page(isize),
    End(isize),
    Focus,
    Expression(isize),
    Grow,
    Shrink,
    Follow,
    Return,
    PickFunction,
    Search,
    Match(isize),
    Why,
    AllReasons,
    OpenCompiler,
    Unfold,
    Fold,
    Diff,
    Graph,
    Compare,
    Zoom,
    Theme,
    TogglePass,
    ToggleOptimization,
    Syntax,
    Reload,
    Export,
    Help,
    Close,
    Quit,
}

pub(crate) struct Binding {
    pub keys: &'static [(&'static str, Action)],
    pub does: &'static str,
    /// A word for the last row of the screen, if the binding earns a place there.
    pub hint: &'static str,
}

const fn bind(
    keys: &'static [(&'static str, Action)],
    does: &'static str,
    hint: &'static str,
) -> Binding {
    Binding { keys, does, hint }
}

pub(crate) const BINDINGS: &[Binding] = {
    use Action::*;
    &[
        bind(
            &[("←", View(-1)), ("→", View(1)), ("h", View(-1)), ("l", View(1))],
            "previous or next stage",
            "stage",
        ),
        bind(&[("s", JumpToStage)], "jump to a stage by its letter", ""),
        bind(&[("[", Step(-1)), ("]", Step(1))], "step by macro, sugar, pass or line", "step"),
        bind(&[("{", StepOver(-1)), ("}", StepOver(1))], "in a run: step over calls", "over"),
        bind(&[("<", RunToCursor(-1)), (">", RunToCursor(1))], "run to the cursor", "to cursor"),
        bind(&[("^", RunToEnd(-1)), ("$", RunToEnd(1))], "the start or end of the run", "ends"),
        bind(&[("p", Panorama)], "the selection in all later stages", "all stages"),
        bind(&[("w", Why)], "why, and why not", "why"),
        bind(&[("W", AllReasons)], "unfold or fold the reasons", ""),
        bind(&[("o", OpenCompiler)], "open the compiler where it decided", "open"),
        bind(
            &[("x", Problem(1)), ("X", Problem(-1)), ("!", Errors)],
            "next, previous or all diagnostics",
            "",
        ),
        bind(
            &[("↑", Line(-1)), ("↓", Line(1)), ("k", Line(-1)), ("j", Line(1))],
            "select a line",
            "",
        ),
        bind(&[("H", Expression(-1)), ("L", Expression(1))], "select along the line", "select"),
        bind(&[("+", Grow), ("-", Shrink)], "grow or shrink the selection", ""),
        bind(&[("Tab", Focus)], "move to the next pane", "pane"),
        bind(&[("PgUp", Page(-1)), ("PgDn", Page(1))], "a page up or down", ""),
        bind(&[("Home", End(-1)), ("End", End(1))], "the first or last line", ""),
        bind(&[("Enter", Follow)], "follow a name, call or reason", ""),
        bind(&[("Backspace", Return)], "go back", ""),
        bind(&[("f", PickFunction)], "pick a function", "function"),
        bind(&[("/", Search)], "search this pane", "search"),
        bind(&[("n", Match(1)), ("N", Match(-1))], "next or previous match or mark", ""),
        bind(&[(".", Unfold), ("Space", Fold)], "show the noise; fold a subtree", ""),
        bind(&[("d", Diff)], "diff: unified, side by side, whole", ""),
        bind(&[("g", Graph)], "draw the control flow, or regions", ""),
        bind(&[("c", Compare)], "compare with something else", ""),
        bind(
            &[("O", ToggleOptimization), ("t", TogglePass)],
            "turn -O, or this pass, on or off",
            "",
        ),
        bind(&[("r", Reload)], "reload, as saving the file does", ""),
        bind(&[("e", Export)], "export as text, Markdown or SVG", ""),
        bind(&[("z", Zoom)], "give this pane the whole screen", ""),
        bind(&[("T", Theme), ("A", Syntax)], "next theme; AT&T or Intel assembly", ""),
        bind(&[("Esc", Close)], "close whatever is open", ""),
        bind(&[("?", Help)], "list the keys", "help"),
        bind(&[("q", Quit), ("Ctrl-C", Quit)], "quit", "quit"),
    ]
};

const NAMES: &[(KeyCode, &str)] = &[
    (KeyCode::Left, "←"),
    (KeyCode::Right, "→"),
    (KeyCode::Up, "↑"),
    (KeyCode::Down, "↓"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::PageUp, "PgUp"),
    (KeyCode::PageDown, "PgDn"),
    (KeyCode::Home, "Home"),
    (KeyCode::End, "End"),
    (KeyCode::Enter, "Enter"),
    (KeyCode::Backspace, "Backspace"),
    (KeyCode::Char(' '), "Space"),
    (KeyCode::Esc, "Esc"),
];

/// The key that the table calls `name`: a character, or a word such as `Enter`.
pub fn key_named(name: &str) -> Option<KeyEvent> {
    if name == "Ctrl-C" {
        return Some(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
    }
    let named = NAMES.iter().find(|(_, known)| *known == name).map(|&(code, _)| code);
    named.or_else(|| name.parse().ok().map(KeyCode::Char)).map(KeyEvent::from)
}

pub(crate) fn action_of(key: KeyEvent) -> Option<Action> {
    // Shift is in the character already.
    let pressed = (key.code, key.modifiers - KeyModifiers::SHIFT);
    let mut keys = BINDINGS.iter().flat_map(|binding| binding.keys);
    let is_pressed = |name| key_named(name).is_some_and(|it| (it.code, it.modifiers) == pressed);
    keys.find(|(name, _)| is_pressed(name)).map(|&(_, action)| action)
}

impl Binding {
    /// Whether it does something only in a stage that shows the program running.
    pub fn is_for_runs(&self) -> bool {
        matches!(self.keys[0].1, Action::StepOver(_) | Action::RunToCursor(_) | Action::RunToEnd(_))
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.keys.iter().map(|&(name, _)| name)
    }
}

/// The table in Markdown, as the manual has it.
pub fn key_table() -> String {
    let row = |binding: &Binding| {
        let names: Vec<String> = binding.names().map(|name| format!("`{name}`")).collect();
        format!("| {} | {} |\n", names.join(" "), binding.does)
    };
    format!("| Keys | What they do |\n|---|---|\n{}", BINDINGS.iter().map(row).collect::<String>())
}

/// The letter that jumps to each stage. A new stage takes none from an old one.
pub(crate) fn stage_letters() -> Vec<(View, char)> {
    let letter = |stage| match stage {
        View::Tokens => 't',
        View::Ast => 'a',
        View::Expanded => 'e',
        View::Names => 'n',
        View::Hir => 'h',
        View::Types => 'y',
        View::Thir => 'r',
        View::Mir => 'm',
        View::Borrows => 'b',
        View::Drops => 'd',
        View::Coroutines => 'c',
        View::Interpret => 'i',
        View::Memory => 'w',
        View::Passes => 'p',
        View::Mono => 'o',
        View::Layouts => 'z',
        View::Units => 'u',
        View::Llvm => 'l',
        View::LlvmPasses => 'v',
        View::Clif => 'f',
        View::Regalloc => 'g',
        View::Asm => 's',
        View::Link => 'k',
        View::Queries => 'q',
    };
    View::ALL.into_iter().map(|stage| (stage, letter(stage))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_in_the_table_does_what_its_row_says() {
        for &(name, action) in BINDINGS.iter().flat_map(|binding| binding.keys) {
            assert_eq!(key_named(name).and_then(action_of), Some(action), "{name}");
        }
    }

    #[test]
    fn every_stage_has_a_letter_of_its_own() {
        let letters: base::HashSet<char> = stage_letters().iter().map(|it| it.1).collect();
        assert_eq!(letters.len(), View::ALL.len());
    }
}
