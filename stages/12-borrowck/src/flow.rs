//! A body as the borrow checker sees it: a graph of *points*, and what each does to which places.
//!
//! A point is the moment just before one statement or terminator. Its *actions* are in the order in
//! which they happen, so an assignment's own place comes last:
//!
//! ```text
//! total = Add(copy prices[i], move _4)        copy i,  copy prices[i],  move _4,  store total
//! ```

use std::collections::VecDeque;

use base::{DefId, Few, HashMap, HashSet, Origin, Part, few};
use index_vec::IndexVec;
use mir::*;
use types::{GenericArgs, Mutability, TyKind};

index_vec::define_index_type! {
    pub struct Point = u32;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Access(Access),
    /// The drop of an old value that an assignment begins with.
    Replace,
    StorageLive,
    StorageDead,
    /// The first use of the two-phase borrow that was made at this point.
    Activate(Point),
}

impl Action {
    /// Completes "the place is ..".
    pub fn participle(self) -> &'static str {
        use Access::*;
        match self {
            Action::StorageLive => "declared",
            Action::StorageDead | Action::Access(Drop) => "dropped",
            Action::Replace | Action::Access(Store | CallResult) => "assigned to",
            Action::Access(Move) => "moved",
            Action::Access(Copy | Inspect | Mention | Borrow(BorrowKind::Fake)) => "read",
            Action::Access(Borrow(BorrowKind::Shared) | RawBorrow(Mutability::Not)) => "borrowed",
            Action::Activate(_) | Action::Access(Borrow(_) | RawBorrow(_)) => "borrowed mutably",
        }
    }

    /// Whether it ends its place's life.
    pub fn is_death(self) -> bool {
        matches!(self, Action::StorageDead | Action::Access(Access::Drop))
    }

    /// Whether it gives its place a new value, or ends the place's life.
    pub fn overwrites(self) -> bool {
        matches!(self, Action::StorageDead | Action::Access(Access::Store | Access::CallResult))
    }
}

/// A call of a function by its name.
pub struct Call<'a> {
    pub function: DefId,
    pub generics: GenericArgs,
    pub args: &'a [Operand],
    pub destination: Place,
    pub origin: Origin,
}

impl Call<'_> {
    /// Which argument `local` is.
    pub fn position_of(&self, local: Local) -> Option<usize> {
        self.args.iter().position(|arg| arg.place().is_some_and(|place| place.local == local))
    }
}

pub struct Flow<'a> {
    body: &'a Body,
    pub locations: IndexVec<Point, Location>,
    pub actions: IndexVec<Point, Vec<(Place, Action)>>,
    first_points: IndexVec<BasicBlock, Point>,
    predecessors: IndexVec<BasicBlock, Vec<BasicBlock>>,
}

impl<'a> Flow<'a> {
    pub fn new(body: &'a Body) -> Flow<'a> {
        let mut locations = IndexVec::new();
        let mut actions = IndexVec::new();
        let mut first_points = IndexVec::new();
        for (block, data) in body.blocks.iter_enumerated() {
            first_points.push(locations.next_idx());
            locations.extend((0..=data.statements.len()).map(|index| Location { block, index }));
            actions.extend(data.statements.iter().map(actions_of_statement));
            actions.push(actions_of_terminator(&data.terminator));
        }
        add_activations(&mut actions);
        Flow { body, locations, actions, first_points, predecessors: body.predecessors() }
    }

    pub fn point(&self, location: Location) -> Point {
        self.first_points[location.block] + location.index
    }

    /// `None` at a terminator.
    pub fn statement(&self, point: Point) -> Option<&'a Statement> {
        let Location { block, index } = self.locations[point];
        self.body.blocks[block].statements.get(index)
    }

    /// The two sides of the assignment at `point`, if that is what is there.
    pub fn assignment(&self, point: Point) -> Option<(Place, &'a Rvalue)> {
        let StatementKind::Assign(place, value) = &self.statement(point)?.kind else { return None };
        Some((*place, value))
    }

    pub fn call(&self, point: Point) -> Option<Call<'a>> {
        if self.statement(point).is_some() {
            return None;
        }
        let Terminator { ref kind, origin, .. } = self.block(point).terminator;
        let TerminatorKind::Call { callee, ref args, destination, .. } = *kind else { return None };
        let TyKind::FnDef(function, generics) = callee.ty(&self.body.locals).kind() else {
            return None;
        };
        Some(Call { function, generics, args, destination, origin })
    }

    pub fn calls(&self) -> impl Iterator<Item = Call<'a>> {
        self.locations.indices().filter_map(|point| self.call(point))
    }

    pub fn all_actions(&self) -> impl Iterator<Item = (Point, Place, Action)> {
        self.actions.iter_enumerated().flat_map(|(point, actions)| {
            actions.iter().map(move |&(place, action)| (point, place, action))
        })
    }

    /// Whether `point` is reached only by a panic.
    pub fn is_cleanup(&self, point: Point) -> bool {
        self.block(point).is_cleanup
    }

    fn block(&self, point: Point) -> &'a BasicBlockData {
        &self.body.blocks[self.locations[point].block]
    }

    pub fn origin(&self, point: Point) -> Origin {
        self.statement(point).map_or(self.block(point).terminator.origin, |it| it.origin)
    }

    /// Says which variables can be named at `point`.
    pub fn scope(&self, point: Point) -> SourceScope {
        self.statement(point).map_or(self.block(point).terminator.scope, |it| it.scope)
    }

    pub fn successors(&self, point: Point) -> Few<Point> {
        if self.statement(point).is_some() {
            return few![point + 1];
        }
        let blocks = self.block(point).terminator.kind.successors();
        blocks.into_iter().map(|block| self.first_points[block]).collect()
    }

    pub fn predecessors(&self, point: Point) -> Few<Point> {
        let Location { block, index: 0 } = self.locations[point] else { return few![point - 1] };
        let end_of = |&block| self.point(self.body.terminator_location(block));
        self.predecessors[block].iter().map(end_of).collect()
    }
}

/// Visits each point once, the nearest to `start` first. `visit` says which ones to go on to.
pub fn search(start: Few<Point>, mut visit: impl FnMut(Point) -> Few<Point>) {
    let mut waiting = VecDeque::from_iter(start);
    let mut seen = HashSet::default();
    while let Some(point) = waiting.pop_front() {
        if seen.insert(point) {
            waiting.extend(visit(point));
        }
    }
}

/// Reaching `rows[i]` reads `i`, whatever is then done to it.
fn push_access(actions: &mut Vec<(Place, Action)>, place: Place, access: Access) {
    actions.extend(place.indices().map(|index| (index.into(), Action::Access(Access::Copy))));
    actions.push((place, Action::Access(access)));
}

fn actions_of_statement(statement: &Statement) -> Vec<(Place, Action)> {
    let mut actions = Vec::new();
    match statement.kind {
        StatementKind::StorageLive(local) => actions.push((local.into(), Action::StorageLive)),
        StatementKind::StorageDead(local) => actions.push((local.into(), Action::StorageDead)),
        // It is about the place's type alone.
        StatementKind::AscribeUserType(..) => {}
        StatementKind::Assign(..) | StatementKind::PlaceMention(_) | StatementKind::Nop => {
            statement.visit_places(|&place, access| push_access(&mut actions, place, access));
        }
    }
    actions
}

fn actions_of_terminator(terminator: &Terminator) -> Vec<(Place, Action)> {
    let mut actions = Vec::new();
    if terminator.kind == TerminatorKind::Return {
        push_access(&mut actions, RETURN_PLACE.into(), Access::Copy);
    } else if let TerminatorKind::Drop { place, .. } = terminator.kind
        && terminator.origin.part != Part::ClosingBrace
    {
        // The other drops are at the end of a scope. This is the first half of `place = ..`.
        actions.push((place, Action::Replace));
    } else {
        terminator.visit_places(|&place, access| push_access(&mut actions, place, access));
    }
    actions
}

/// In `v.push(v.len())`, `&mut v` is taken first, but only *reserved* until `push` gets it.
fn add_activations(actions: &mut IndexVec<Point, Vec<(Place, Action)>>) {
    const RESERVE: Action = Action::Access(Access::Borrow(BorrowKind::Mut { two_phase: true }));
    // For each temporary that holds a reservation, what its first use will do.
    let mut reserved: HashMap<Local, (Place, Action)> = HashMap::default();
    for (point, actions) in actions.iter_mut_enumerated() {
        let mut activations = Vec::new();
        for &(place, action) in actions.iter() {
            if let Action::Access(Access::Move | Access::Borrow(BorrowKind::Mut { .. })) = action {
                activations.extend(reserved.remove(&place.local));
            }
        }

        // `reference = &mut place`
        if let [.., (place, RESERVE), (reference, _)] = actions[..] {
            reserved.insert(reference.local, (place, Action::Activate(point)));
        }
        actions.splice(0..0, activations);
    }
}
