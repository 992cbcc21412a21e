//! Takes out of an `async` body what would make its future larger for nothing.
//!
//! ```text
//! PlaceMention(_1)                          gone
//! _2 = Len(_1)                              _2 = 4, if `_1` is a `[u8; 4]`
//! _2 = &_1.0;  _3 = copy *_2                _3 = copy _1.0
//! flag = false;  yield;  ..                 flag = false;  yield;  flag = false;  ..
//! ```
//!
//! A future saves each local that is live or borrowed at a `yield`. Each line on the left makes one
//! so, although nothing needs its value to last. In a plain function that costs nothing.

use base::{HashMap, IndexMap};
use mir::dataflow::*;
use mir::*;
use types::{Ty, TyKind};

use crate::flags::set;
use crate::writer::Writer;

pub(crate) fn is_async(body: &Body) -> bool {
    matches!(body.blocks[START_BLOCK].terminator.kind, TerminatorKind::Yield { .. })
}

pub(crate) fn trim(writer: &mut Writer) {
    remove_mentions(&mut writer.body);
    write_out_lengths(&mut writer.body);
    read_without_borrowing(&mut writer.body);
    restore_known_flags(writer);
}

fn remove_mentions(body: &mut Body) {
    for block in &mut body.blocks {
        block.statements.retain(|it| !matches!(it.kind, StatementKind::PlaceMention(_)));
    }
}

/// `bytes[at] = 0` checks `at` against the length, which needs none of the bytes.
fn write_out_lengths(body: &mut Body) {
    for statement in body.blocks.iter_mut().flat_map(|block| &mut block.statements) {
        if let StatementKind::Assign(_, value) = &mut statement.kind
            && let Rvalue::Len(place) = *value
            && let TyKind::Array(_, length) = place.ty(&body.locals).kind()
            && let Some(length) = length.as_usize()
        {
            *value = Rvalue::Use(Operand::scalar(Ty::usize(), length.into()));
        }
    }
}

/// In `Some(n) if n > 1`, the guard sees `n` through a reference.
fn read_without_borrowing(body: &mut Body) {
    let views = views(body);
    let makes_a_view = |statement: &Statement| {
        statement.as_assignment().is_some_and(|(place, _)| views.contains_key(&place.local))
    };
    for block in &mut body.blocks {
        block.statements.retain(|statement| !makes_a_view(statement));
        block.edit_places(|place, _| {
            if let Some(&viewed) = views.get(&place.local) {
                *place = place.projection.iter().skip(1).fold(viewed, Place::project);
            }
        });
    }
}

/// The temporaries that borrow a fixed part of a local and are only read through, each with that part.
fn views(body: &Body) -> HashMap<Local, Place> {
    let mut views = HashMap::default();
    for (_, statement) in body.statements() {
        if let Some((place, &Rvalue::Ref(BorrowKind::Shared, viewed))) = statement.as_assignment()
            && let Some(view) = place.as_local()
            && view != RETURN_PLACE
            && body.locals[view].name.is_none()
            && !viewed.is_indirect()
            && viewed.indices().next().is_none()
        {
            views.insert(view, viewed);
        }
    }

    let mut is_assigned = BitSet::with_capacity(body.locals.len());
    body.visit_places(|place, access| {
        let is_read_through =
            matches!(access, Access::Copy | Access::Inspect) && place.is_indirect();
        let is_first_assignment = access == Access::Store && !is_assigned.put(place.local.index());
        if !is_read_through && !is_first_assignment {
            views.remove(&place.local);
        }
    });
    views
}

/// A drop flag that can have only one value at a `yield` is given it again on both ways out.
fn restore_known_flags(writer: &mut Writer) {
    let body = &writer.body;
    let analysis = FlagValues(body);
    let at_starts = solve_forward(&analysis, body);
    let live_at_ends = solve_backward(&Liveness(body), body);

    // The first `yield` is before the first poll, and saves nothing.
    let mut known_at: IndexMap<BasicBlock, Vec<_>> = IndexMap::default();
    for (block, data) in body.blocks.iter_enumerated().skip(1) {
        if let TerminatorKind::Yield { .. } = data.terminator.kind
            && let Some(mut values) = at_starts[block].clone()
            && let Some(live) = &live_at_ends[block]
        {
            analysis.statements(&mut values, body, block);
            for flag in live.ones().filter(|&it| values.may_be_set[it] != values.may_be_clear[it]) {
                let update = set(Local::new(flag).into(), values.may_be_set[flag]);
                known_at.entry(block).or_default().push(update);
            }
        }
    }

    for (block, updates) in known_at {
        let mut terminator = writer.body.blocks[block].terminator.clone();
        writer.stand_for(&terminator);
        terminator.kind.map_successors(|target| {
            writer.block(false, updates.clone(), TerminatorKind::Goto { target })
        });
        writer.body.blocks[block].terminator = terminator;
    }
}

/// Which values each drop flag may have.
struct FlagValues<'a>(&'a Body);

#[derive(Clone)]
struct Values {
    may_be_set: BitSet,
    may_be_clear: BitSet,
}

impl Facts for Values {
    fn join(&mut self, other: &Values) -> bool {
        self.may_be_set.join(&other.may_be_set) | self.may_be_clear.join(&other.may_be_clear)
    }
}

impl Analysis for FlagValues<'_> {
    type Facts = Values;

    fn start(&self) -> Values {
        let none = BitSet::with_capacity(self.0.locals.len());
        Values { may_be_set: none.clone(), may_be_clear: none }
    }

    fn statement(&self, values: &mut Values, statement: &Statement, _: Location) {
        if let Some((flag, value)) = statement.as_assignment()
            && self.0.locals[flag.local].purpose == Purpose::DropFlag
        {
            values.may_be_set.set(flag.local.index(), *value != set(flag, false).1);
            values.may_be_clear.set(flag.local.index(), *value != set(flag, true).1);
        }
    }

    fn terminator(&self, _: &mut Values, _: &Terminator, _: Location) {}
}
