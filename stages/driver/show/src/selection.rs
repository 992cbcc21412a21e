//! `--fn`, `--line`, `--pass`, `--step`, `--variable` and a file: which part of a view is wanted.

use base::{DefId, Diagnostic, HirId, SourceFile, Symbol};
use hir::{HirLookups, HirQueries, ItemKind};
use optimize::PassQueries;
use query::{Cx, InputQueries};
use session::{Failure, Fallible, Session, pass_names};

use crate::page::Format;
use crate::{View, errors, functions};

/// The default selects everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Selection {
    /// The end of a path: `area`, `Circle::area` or `shapes::Circle::area`. Or what a heading
    /// prints, such as `<Circle as Display>::fmt`.
    pub function: Option<String>,
    /// One file of the crate. Without it, tokens, the AST and lines are those of the root file.
    pub file: Option<Symbol>,
    /// A line of that file, counted from 1.
    pub line: Option<u32>,
    /// For `memory`: which time that the line is run, counted from 1.
    pub visit: Option<u32>,
    /// For `memory`: temporaries and long lists are drawn too.
    pub unfolds: bool,
    pub pass: Option<String>,
    /// For `coroutines`: the MIR of this step, in place of the states.
    pub step: Option<String>,
    /// For `borrows`: the name of the variables whose rights are shown.
    pub variable: Option<String>,
    pub form: Option<MirForm>,
    /// For `asm`.
    pub syntax: Option<mir::Syntax>,
    pub detail: AsmDetail,
}

/// How much `asm` adds to the instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum AsmDetail {
    /// Nothing, as for lines that are to be compared with others.
    Bare,
    /// Arrows for the jumps.
    Arrows,
    /// Those, and what the optimiser did, which takes a second compilation to find out.
    #[default]
    Reasons,
}

/// Another way to show the MIR of the views `mir`, `drops` and `passes`. For the last, that is
/// the MIR which this build ends up with. The graph of `borrows` is that of its regions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MirForm {
    /// `all` adds the cleanup blocks and the storage markers.
    TextGraph {
        all: bool,
    },
    DotGraph {
        all: bool,
    },
    Liveness,
    Initialized,
}

/// Says whether a definition is among those that were asked for.
pub type Wanted<'a> = &'a dyn Fn(DefId) -> bool;

/// The functions that a selection names. `None` if it names none, and so means all.
pub(crate) struct Chosen(pub(crate) Option<Vec<DefId>>);

impl Chosen {
    /// A closure goes with the function that it is in.
    pub(crate) fn contains(&self, def: DefId) -> bool {
        let Some(functions) = &self.0 else { return true };
        functions.iter().any(|&function| def.is_within(function))
    }

    pub(crate) fn among(&self, defs: &[DefId]) -> Vec<DefId> {
        defs.iter().copied().filter(|&def| self.contains(def)).collect()
    }
}

impl Selection {
    pub(crate) fn file_or_root(&self, cx: &Cx) -> Symbol {
        self.file.unwrap_or_else(|| cx.options().root_file)
    }

    /// Refuses what can be refused before any compiling.
    pub(crate) fn validate(&self, session: &Session, view: View, format: Format) -> Fallible<()> {
        let source = session.file(self.file_or_root(session.cx()))?;
        let check = || {
            self.check_form(view, format)?;
            self.check_pass(session.cx(), view)?;
            self.check_step(view)?;
            self.check_line(&source)?;
            self.check_divisible(view, format)
        };
        check().map_err(Failure::usage)
    }

    fn check_form(&self, view: View, format: Format) -> Result<(), Diagnostic> {
        if self.variable.is_some() && view != View::Borrows {
            return Err(errors::variable_without_borrows());
        }
        let has_a_moment = view == View::Memory && (self.line.is_some() || self.function.is_some());
        if self.visit.is_some() && !has_a_moment {
            return Err(errors::visit_without_line());
        }
        if self.syntax.is_some() && view != View::Asm {
            return Err(errors::syntax_without_asm());
        }
        let Some(form) = self.form else { return Ok(()) };
        let is_graph = matches!(form, MirForm::TextGraph { .. } | MirForm::DotGraph { .. });
        if view == View::Borrows && is_graph {
            return Ok(());
        }
        if !matches!(view, View::Mir | View::Drops | View::Passes) {
            return Err(errors::form_without_mir());
        }
        if format == Format::Json {
            return Err(errors::form_of_json());
        }
        Ok(())
    }

    fn check_pass(&self, cx: &Cx, view: View) -> Result<(), Diagnostic> {
        let Some(name) = self.pass.as_deref() else { return Ok(()) };
        if view != View::Passes {
            return Err(errors::pass_without_passes());
        }
        let is_from_a_tool = || cx.added_passes().iter().any(|pass| pass.name == name);
        if !pass_names().contains(&name) && !is_from_a_tool() {
            return Err(errors::unknown("pass", name, &pass_names()));
        }
        Ok(())
    }

    fn check_step(&self, view: View) -> Result<(), Diagnostic> {
        let Some(name) = self.step.as_deref() else { return Ok(()) };
        if view != View::Coroutines {
            return Err(errors::step_without_coroutines());
        }
        if !coroutines::STEP_NAMES.contains(&name) {
            return Err(errors::unknown("step", name, &coroutines::STEP_NAMES));
        }
        Ok(())
    }

    fn check_line(&self, source: &SourceFile) -> Result<(), Diagnostic> {
        let Some(line) = self.line else { return Ok(()) };
        let last = source.text.lines().count();
        if line == 0 || line as usize > last {
            return Err(errors::no_such_line(source.name, line, last));
        }
        Ok(())
    }

    /// Some outputs come in one piece, of which no part can be selected.
    fn check_divisible(&self, view: View, format: Format) -> Result<(), Diagnostic> {
        if view == View::Memory {
            let is_twofold = self.line.is_some() && self.function.is_some();
            return if is_twofold { Err(errors::two_moments()) } else { Ok(()) };
        }
        if format == Format::Json && self.line.is_some() {
            return Err(errors::line_of_json());
        }
        let json_is_by_function = (View::Hir..=View::Passes).contains(&view);
        if format == Format::Json && self.function.is_some() && !json_is_by_function {
            return Err(errors::function_of_json(view));
        }
        if view == View::Link && (self.function.is_some() || self.line.is_some()) {
            return Err(errors::part_of_link());
        }
        Ok(())
    }

    /// The same. But a view that prints one definition at a time is also narrowed by a file.
    pub(crate) fn chosen_for(&self, cx: &Cx, view: View) -> Fallible<Chosen> {
        let is_by_definition = (View::Hir..=View::Passes).contains(&view) && !view.is_a_run();
        match self.file {
            Some(file)
                if self.function.is_none() && (is_by_definition || view == View::LlvmPasses) =>
            {
                Ok(Chosen(Some(items_in(cx, file))))
            }
            Some(_) | None => self.chosen(cx),
        }
    }

    /// Finds the functions that the selection names.
    pub(crate) fn chosen(&self, cx: &Cx) -> Fallible<Chosen> {
        let Some(name) = &self.function else { return Ok(Chosen(None)) };
        let functions = functions::with_paths(cx);
        let suffix = format!("::{name}");
        let named = functions.iter().filter(|(def, path)| {
            path == name || path.ends_with(&suffix) || functions::is_headed(cx, *def, name)
        });
        let named: Vec<DefId> = named.map(|&(def, _)| def).collect();

        if named.is_empty() {
            // `Circel::area` is near to `Circle::area`, and not to the whole path.
            let length = name.split("::").count();
            let ends: Vec<_> =
                functions.iter().map(|(_, path)| last_segments(path, length)).collect();
            return Err(Failure::usage(errors::unknown("function", name, &ends)));
        }
        Ok(Chosen(Some(named)))
    }
}

/// A module is left out, since its items may be in another file.
fn items_in(cx: &Cx, file: Symbol) -> Vec<DefId> {
    let is_there = |&def: &DefId| {
        let span = cx.span_of(HirId::of_owner(def).into());
        let is_a_module = matches!(cx.item(def).kind, ItemKind::Module(_));
        !is_a_module && span.is_some_and(|span| span.source_call_site().file == file)
    };
    cx.owners(cx.local_crate()).iter().copied().filter(is_there).collect()
}

fn last_segments(path: &str, count: usize) -> &str {
    let separator = path.rmatch_indices("::").nth(count - 1);
    separator.map_or(path, |(at, separator)| &path[at + separator.len()..])
}
