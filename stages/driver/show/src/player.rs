//! The stages that show a program running, one moment at a time.

use base::{Listing, Printer, Span, StageId};
use hir::HirQueries;
use interpret::{Arrival, Ending, Grain, Motion, Picture, Replay, SourceLine, next_line_with_code};
use query::InputQueries;
use session::{Failure, Fallible, Session};

use crate::locate::locate_all;
use crate::{View, errors};

/// A run of the program, which stays where it was left between one request and the next.
pub struct Player<'a> {
    session: &'a Session,
    view: View,
    replay: Replay<'a>,
    /// The borrow checker has found errors in the program.
    is_refused: bool,
}

/// What there is to see at one moment. Every anchor is a span.
pub struct Still {
    pub listing: Listing,
    /// The number of the moment, from 0.
    pub index: usize,
    /// How many moments there are, if the run has been to its end.
    pub length: Option<usize>,
    /// The line that the program has got to.
    pub line: Option<Span>,
}

impl<'a> Player<'a> {
    /// At the start of the program. `view` [is a run](View::is_a_run).
    pub fn new(session: &'a Session, view: View) -> Fallible<Player<'a>> {
        let is_refused = admit(session, view)?;
        if session.with_queries(|cx| cx.entry_point())?.is_none() {
            return Err(errors::no_main_to_watch(view).into());
        }
        let replay = session.guarded(|_| Ok(Replay::new(session.cx(), grain_of(view))))?;
        Ok(Player { session, view, replay, is_refused })
    }

    /// See [`Replay::seek`]. A line with no code stands for the next one that has some.
    pub fn seek(&mut self, from: usize, motion: Motion, patience: u64) -> Fallible<Arrival> {
        self.session.guarded(|cx| {
            let with_code =
                |line| next_line_with_code(cx, line, grain_of(self.view)).unwrap_or(line);
            Ok(self.replay.seek(from, motion.map_line(with_code), patience))
        })
    }

    pub fn view(&self) -> View {
        self.view
    }

    pub(crate) fn index(&self) -> usize {
        self.replay.index()
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.replay.ending()
    }

    pub(crate) fn is_refused(&self) -> bool {
        self.is_refused
    }

    pub(crate) fn picture(&mut self, shows_all: bool) -> Fallible<Picture> {
        self.session.guarded(|_| Ok(self.replay.picture(shows_all)))
    }

    pub fn still(&mut self, shows_all: bool) -> Fallible<Still> {
        self.session.guarded(|cx| {
            let mut listing = self.banner();
            listing.lines.extend(if self.view == View::Memory {
                self.replay.picture(shows_all).listing().lines
            } else {
                self.replay.mir_listing().lines
            });
            locate_all(self.session, &mut listing);

            let span = |line: SourceLine| cx.source_file(line.file).ok()?.line_span(line.number);
            let line = self.replay.line().and_then(span);
            Ok(Still { listing, index: self.index(), length: self.replay.length(), line })
        })
    }

    fn banner(&self) -> Listing {
        let mut out = Printer::default();
        if self.is_refused {
            out.heading("REFUSED by the borrow checker, and run anyway.").newline();
            // A refusal means that the checker found no proof, and not that this run must go wrong.
            if self.ending().is_some_and(|end| !end.diagnostics.iter().any(|it| it.is_error())) {
                out.plain("The interpreter found nothing wrong with this one run.").newline();
            }
        }
        out.finish()
    }
}

fn grain_of(view: View) -> Grain {
    if view == View::Memory { Grain::Lines } else { Grain::Statements }
}

/// Does what must have gone well before a program is run for `view`. `memory` also takes one that
/// only the borrow checker objects to, and then this gives `true`.
pub(crate) fn admit(session: &Session, view: View) -> Fallible<bool> {
    let verdict = session.check();
    let is_refused =
        view == View::Memory && matches!(verdict, Err(Failure::Error(_))) && only_borrows(session);
    if !is_refused {
        verdict?;
    }

    if let Some(file) = session.cx().options().watched_input
        && let Err(cause) = session.cx().file_bytes(file)
    {
        return Err(errors::unreadable_input(file, &cause).into());
    }
    Ok(is_refused)
}

fn only_borrows(session: &Session) -> bool {
    let finders = session.finders();
    let errors: Vec<_> = session.diagnostics().into_iter().filter(|it| it.is_error()).collect();
    !errors.is_empty() && errors.iter().all(|error| finders.get(error) == Some(&StageId::Borrowck))
}
