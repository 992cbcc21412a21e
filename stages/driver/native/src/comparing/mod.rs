//! `show STAGE FILE --against WHAT`: one view of two things, as a diff.
//!
//! The other thing is nearly always a second compiler, which differs from this one in its file, its
//! flags or the text that it reads.

mod rustc;

use base::listing::Line;
use base::{Diagnostic, Listing, Printer, Processor, Target};
use session::{Failure, Fallible};
use show::{AsmDetail, ErrorFormat, Selection, View};

use crate::{BackEnd, Compiler, Config, errors};

/// What a listing is compared with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Against {
    File(String),
    /// The same program, built with `-O` or without.
    Profile {
        is_release: bool,
    },
    /// The same program, for the target with this triple.
    Target(&'static str),
    /// The same program from the other back end: its assembly, or its IR.
    BackEnd(BackEnd),
    Function(String),
    /// What the installed rustc prints for the same stage.
    Rustc,
    /// The program as it was, with these contents in these files.
    Earlier(Vec<(String, Vec<u8>)>),
}

impl Against {
    /// As the command line spells it.
    pub fn named(word: &str) -> Against {
        match word {
            "debug" => Against::Profile { is_release: false },
            "release" => Against::Profile { is_release: true },
            "rustc" => Against::Rustc,
            "llvm" => Against::BackEnd(BackEnd::Llvm),
            "cranelift" => Against::BackEnd(BackEnd::Cranelift),
            _ if let Some(target) = Target::named(word) => Against::Target(target.triple),
            _ if word.ends_with(".rs") => Against::File(word.to_owned()),
            _ => Against::Function(word.to_owned()),
        }
    }

    /// What to call the two sides: ours, and then the other.
    fn sides(&self, config: &Config, selection: &Selection) -> [String; 2] {
        let profile = |is_release| if is_release { "release" } else { "debug" };
        let sides = match self {
            Against::File(other) => [&config.input, other.as_str()],
            Against::Profile { is_release } => {
                [profile(config.opt_level > 0), profile(*is_release)]
            }
            Against::Target(other) => [config.target.triple, other],
            Against::Function(other) => [selection.function.as_deref().unwrap_or_default(), other],
            Against::BackEnd(BackEnd::Llvm) => ["cranelift", "llvm"],
            Against::BackEnd(BackEnd::Cranelift) => ["llvm", "cranelift"],
            Against::Rustc => ["cutaway", "rustc, with its own larger library"],
            Against::Earlier(_) => ["now", "before the last save"],
        };
        sides.map(str::to_owned)
    }
}

impl Compiler {
    /// The lines that only this side has are marked as removed, and the other's as added. But an
    /// earlier version is the one that is removed. The first lines name the two.
    pub fn compare(
        &self,
        view: View,
        selection: &Selection,
        against: &Against,
        all: bool,
    ) -> Fallible<Listing> {
        if view.is_only_steps() {
            return Err(Failure::usage(errors::steps_compared(view.name())));
        }
        let selection = &Selection { detail: AsmDetail::Bare, ..selection.clone() };
        let ours = show::listing(self.session(), view, selection)?;
        let other = self.other_listing(view, selection, against)?;

        let [our_name, other_name] = against.sides(self.config(), selection);
        let mut sides = [side(&our_name, ours, all), side(&other_name, other, all)];
        if let Against::Earlier(_) = against {
            sides.reverse();
        }
        Ok(Listing::diff(&sides[0], &sides[1]))
    }

    fn other_listing(
        &self,
        mut view: View,
        selection: &Selection,
        against: &Against,
    ) -> Fallible<Listing> {
        // With one name, the two crates have the same paths and symbols.
        let mut config =
            Config { crate_name: Some(self.config().crate_name()), ..self.config().clone() };
        match against {
            Against::Rustc => return rustc::listing(self, view, selection),
            Against::Function(_) if selection.function.is_none() => {
                return Err(Failure::usage(errors::no_first_function()));
            }
            Against::Function(name) => {
                let other = Selection { function: Some(name.clone()), ..selection.clone() };
                return show::listing(self.session(), view, &other);
            }
            Against::Profile { is_release } if *is_release == (config.opt_level > 0) => {
                return Err(Failure::usage(errors::same_profile(*is_release)));
            }
            Against::Profile { is_release } => config.opt_level = if *is_release { 3 } else { 0 },
            Against::Target(triple) if *triple == config.target.triple => {
                return Err(Failure::usage(errors::same_target(triple)));
            }
            Against::Target(triple) => {
                config.target = Target::named(triple).expect("it came from a target");
                // These name parts of this side's processor, and its library.
                config.processor = Processor::default();
                config.sysroot = None;
            }
            Against::BackEnd(other) => {
                view = view_in(*other, view, config.back_end).map_err(Failure::usage)?;
                other.require()?;
                config.back_end = *other;
            }
            Against::File(path) => config.input = config.name_for(path),
            Against::Earlier(sources) => config.sources.clone_from(sources),
        }

        let other = Compiler::new(config);
        let mut listing = show::listing(other.session(), view, selection)
            .map_err(|failure| other.failure_to_compare(&failure))?;
        if !matches!(against, Against::Profile { .. } | Against::Target(_) | Against::BackEnd(_)) {
            unlink(&mut listing);
        }
        Ok(listing)
    }

    /// Nobody else will print this compiler's errors, so the first goes into the failure.
    fn failure_to_compare(&self, failure: &Failure) -> Failure {
        let diagnostics = self.diagnostics();
        let first = diagnostics.iter().find(|it| it.is_error()).unwrap_or(failure.diagnostic());
        let cause = show::render(self.session(), first, ErrorFormat::Short, false);
        errors::other_side_fails(cause.trim_end()).into()
    }
}

/// What stands for `view` in the `other` back end, when the flags have `chosen` one.
fn view_in(other: BackEnd, view: View, chosen: BackEnd) -> Result<View, Diagnostic> {
    match (view, other) {
        (View::Llvm, BackEnd::Cranelift) => Ok(View::Clif),
        (View::Clif, BackEnd::Llvm) => Ok(View::Llvm),
        (View::Asm, _) if other != chosen => Ok(View::Asm),
        (View::Llvm | View::Clif | View::Asm, _) => Err(errors::same_back_end(other.name())),
        (_, _) => Err(errors::no_back_ends_to_compare(view.name())),
    }
}

/// The lines to compare, under the side's name.
fn side(name: &str, listing: Listing, all: bool) -> Vec<Line> {
    let mut out = Printer::default();
    out.heading(name);
    let mut lines = out.finish().lines;

    let shown = listing.lines.into_iter().filter(|line| all || line.noise.is_none());
    lines.extend(shown.map(|line| Line { noise: None, reasons: Vec::new(), ..line }));
    lines.dedup_by(|line, above| line.segments.is_empty() && above.segments.is_empty());
    lines
}

/// The spans of another text would point at the wrong things in ours.
fn unlink(listing: &mut Listing) {
    for segment in listing.lines.iter_mut().flat_map(|line| &mut line.segments) {
        segment.anchor = None;
        segment.link = None;
    }
}
