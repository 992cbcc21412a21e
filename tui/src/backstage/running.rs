//! Answers questions about a running program, with a player that is kept between them.

use base::Span;
use native::Compiler;
use session::Fallible;
use show::{Arrival, Motion, Player, View};

use super::answers::{Page, page};

/// The machine's steps in one go: a fraction of a second, after which other questions get a turn.
const SLICE: u64 = 2_000_000;

/// A move within a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Seek {
    pub view: View,
    pub from: usize,
    pub motion: Motion,
    /// How many slices have not been enough. Each is a new question.
    pub slices: u32,
    pub shows_all: bool,
}

/// Where a move has led.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub arrival: Arrival,
    pub index: usize,
    pub length: Option<usize>,
    pub line: Option<Span>,
}

/// A run can be large, so only that of the latest stage is kept.
pub(super) struct Projector<'a> {
    compiler: &'a Compiler,
    player: Option<Player<'a>>,
}

impl<'a> Projector<'a> {
    pub fn new(compiler: &'a Compiler) -> Projector<'a> {
        Projector { compiler, player: None }
    }

    /// A player that has failed is not put back.
    pub fn page(&mut self, seek: Seek) -> Fallible<Page> {
        let mut player = match self.player.take().filter(|kept| kept.view() == seek.view) {
            Some(kept) => kept,
            None => Player::new(self.compiler.session(), seek.view)?,
        };
        let arrival = player.seek(seek.from, seek.motion, SLICE)?;
        let still = player.still(seek.shows_all)?;
        self.player = Some(player);

        let moment = Moment { arrival, index: still.index, length: still.length, line: still.line };
        let page = page(self.compiler, still.listing, Vec::new());
        Ok(Page { moment: Some(moment), ..page })
    }
}
