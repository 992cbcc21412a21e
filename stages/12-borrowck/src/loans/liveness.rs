//! Where each local may still be needed.
//!
//! A local is *live* at a point if some path from there reads it before it is written again. Being
//! dropped counts too, but only for the lifetimes that a destructor could look at.
//!
//! Most locals never hold a loan that matters, so each is worked out when it is first asked about,
//! by walking back from its uses.

use std::cell::OnceCell;

use base::{Few, HashMap, HashSet, few};
use index_vec::{IndexVec, index_vec};
use mir::*;
use query::Cx;
use traits::regions::declared_bounds;
use types::*;

use super::drop_check::regions_used_by_drop;
use crate::check::Subject;
use crate::flow::{Action, Point, search};
use crate::moves::Initialization;
use crate::regions::BodyRegions;

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Use,
    Drop,
}

/// A local with a lifetime in its type, which must last wherever the local has this need ahead.
#[derive(Clone, Copy)]
pub struct Holder {
    pub local: Local,
    pub region: Region,
    pub need: Need,
}

pub struct Liveness<'a> {
    subject: &'a Subject<'a>,
    regions: &'a BodyRegions<'a>,
    initialization: &'a Initialization,
    /// Each variable belongs to the type of one local at most.
    owners: HashMap<Region, Local>,
    mentions: IndexVec<Local, Few<Point>>,
    /// For each local, where a use lies ahead, and where a drop does.
    live: IndexVec<Local, [OnceCell<HashSet<Point>>; 2]>,
}

impl<'a> Liveness<'a> {
    pub fn new(
        subject: &'a Subject<'a>,
        regions: &'a BodyRegions<'a>,
        initialization: &'a Initialization,
    ) -> Self {
        let mut owners = HashMap::default();
        for (local, ty) in regions.locals.iter_enumerated() {
            owners.extend(regions_held(subject.cx, *ty).into_iter().map(|region| (region, local)));
        }
        let mut mentions = index_vec![Few::new(); regions.locals.len()];
        for (point, place, _) in subject.flow.all_actions() {
            mentions[place.local].push(point);
        }
        let live = regions.locals.iter().map(|_| Default::default()).collect();
        Liveness { subject, regions, initialization, owners, mentions, live }
    }

    /// The local that a lifetime belongs to.
    pub fn owner_of(&self, region: Region) -> Option<Local> {
        // A free region is in the types of parameters, but is the caller's.
        if self.regions.constraints.free.contains(region) {
            return None;
        }
        self.owners.get(&region).copied()
    }

    /// The points at which anything is done to a local, in order.
    pub fn mentions_of(&self, local: Local) -> &[Point] {
        &self.mentions[local]
    }

    pub fn holders_of(&self, region: Region) -> Vec<Holder> {
        let Some(local) = self.owner_of(region) else { return Vec::new() };
        let mut holders = vec![Holder { local, region, need: Need::Use }];
        if self.points_with_need(local, Need::Drop).next().is_some() {
            let ty = self.regions.locals[local];
            if regions_used_by_drop(self.subject.cx, self.subject.env(), ty).contains(&region) {
                holders.push(Holder { local, region, need: Need::Drop });
            }
        }
        holders
    }

    pub fn is_live(&self, Holder { local, need, .. }: Holder, point: Point) -> bool {
        self.live[local][need as usize]
            .get_or_init(|| self.live_points(local, need))
            .contains(&point)
    }

    /// Walks back from each point that needs the local, up to where it got its value.
    fn live_points(&self, local: Local, need: Need) -> HashSet<Point> {
        let mut live = HashSet::default();
        search(self.points_with_need(local, need).collect(), |point| {
            live.insert(point);
            let mut predecessors = self.subject.flow.predecessors(point);
            predecessors.retain(|&mut earlier| {
                // What has been moved away on this path will not be dropped on it.
                let is_gone = need == Need::Drop && self.is_empty_after(local, earlier);
                !is_gone && !self.is_overwritten(local, earlier)
            });
            predecessors
        });
        live
    }

    pub fn points_with_need(&self, local: Local, need: Need) -> impl Iterator<Item = Point> {
        self.mentions[local].iter().copied().filter(move |&point| self.has_need(local, need, point))
    }

    /// This is known only at the ends of blocks, which is where paths part.
    fn is_empty_after(&self, local: Local, point: Point) -> bool {
        let flow = &self.subject.flow;
        let is_terminator = flow.statement(point).is_none();
        is_terminator && !self.initialization.may_be_full_after(flow.locations[point].block, local)
    }

    /// The nearest point, from this one on, at which the holder is needed.
    pub fn next_need(&self, holder: Holder, from: Point) -> Option<Point> {
        // With only one need, there is no choice to search for.
        let mut needs = self.points_with_need(holder.local, holder.need);
        if let (Some(only), None) = (needs.next(), needs.next())
            && self.is_live(holder, from)
        {
            return Some(only);
        }

        let flow = &self.subject.flow;
        let mut found = Vec::new();
        search(few![from], |point| {
            if self.has_need(holder.local, holder.need, point) {
                found.push(point);
                return Few::new();
            }
            flow.successors(point).into_iter().filter(|&next| self.is_live(holder, next)).collect()
        });
        // One that only a panic leads to is the last resort.
        found.into_iter().min_by_key(|&point| flow.is_cleanup(point))
    }

    fn has_need(&self, local: Local, need: Need, point: Point) -> bool {
        self.subject.flow.actions[point].iter().any(|&(place, action)| {
            place.local == local && self.need_of(place, action, point) == Some(need)
        })
    }

    /// What an action needs of the local that its place starts from.
    fn need_of(&self, place: Place, action: Action, point: Point) -> Option<Need> {
        match action {
            // Dropping `*r` follows the pointer `r`, which is a use of it like any other.
            Action::Access(Access::Drop) | Action::Replace if place.is_indirect() => {
                Some(Need::Use)
            }
            Action::Access(Access::Drop) | Action::Replace => {
                self.initialization.real_drops.contains(&point).then_some(Need::Drop)
            }
            Action::Access(access) if access.is_write() && place.as_local().is_some() => None,
            Action::Access(_) => Some(Need::Use),
            Action::StorageLive | Action::StorageDead | Action::Activate(_) => None,
        }
    }

    fn is_overwritten(&self, local: Local, point: Point) -> bool {
        self.subject.flow.actions[point].last().is_some_and(|&(place, action)| {
            (action == Action::StorageLive || action.overwrites())
                && place.as_local() == Some(local)
        })
    }
}

/// The lifetimes that must last while a value of this type is needed. `impl Trait + 'a` is good for
/// `'a`, whatever other lifetimes it has captured.
fn regions_held(cx: &Cx, ty: Ty) -> Vec<Region> {
    if ty.has_aliases() { ty.fold(&mut BoundsAlone(cx)).free_regions() } else { ty.free_regions() }
}

/// Replaces each alias that has one bound `'a` by a `&'a ()`, which holds that lifetime alone.
struct BoundsAlone<'a>(&'a Cx);

impl Folder for BoundsAlone<'_> {
    fn fold_ty(&mut self, ty: Ty) -> Ty {
        if let [bound] = declared_bounds(self.0, ty)[..] {
            return Ty::new(TyKind::Ref(bound, Mutability::Not, Ty::unit()));
        }
        if ty.has_aliases() { ty.fold_parts(self) } else { ty }
    }
}
