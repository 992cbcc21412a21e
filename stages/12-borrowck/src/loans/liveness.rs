//! Where each local may still be needed.
//!
//! A local is *live* at a point if some path from there reads it before it is written again. Being
//! dropped counts too, but only for the lifetimes that a destructor could look at.
//!
//! Most locals never hold a loan that matters, so each is worked out when it is first asked about,
//! by walking back from its uses.

use std::cell::OnceCell;

use base::{Few, HashMap, HashSet, few};
use hir::HirLookups;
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
        for (point, actions) in subject.flow.actions.iter_enumerated() {
            actions.iter().for_each(|(place, _)| mentions[place.local].push(point));
        }
        let live = regions.locals.iter().map(|_| Default::default()).collect();
        Liveness { subject, regions, initialization, owners, mentions, live }
    }

    /// The local that a lifetime belongs to.
    pub fn owner_of(&self, region: Region) -> Option<Local> {
        self.owners
            .get(&region)
            .copied()
            .filter(|_| !self.regions.constraints.free.contains(region))
    }

    pub fn holders_of(&self, region: Region) -> Vec<Holder> {
        let Some(local) = self.owner_of(region) else { return Vec::new() };
        let cx = self.subject.cx;
        let env = cx.typing_env(cx.owner_of(self.subject.body.def));
        let is_dropped =
            self.mentions[local].iter().any(|&point| self.has_need(local, Need::Drop, point))
                && regions_used_by_drop(cx, env, self.regions.locals[local]).contains(&region);
        let needs = [Need::Use].into_iter().chain(is_dropped.then_some(Need::Drop));
        needs.map(|need| Holder { local, region, need }).collect()
    }

    pub fn is_live(&self, Holder { local, need, .. }: Holder, point: Point) -> bool {
        self.live[local][need as usize]
            .get_or_init(|| self.live_points(local, need))
            .contains(&point)
    }

    fn live_points(&self, local: Local, need: Need) -> HashSet<Point> {
        let flow = &self.subject.flow;
        let needs =
            self.mentions[local].iter().copied().filter(|&it| self.has_need(local, need, it));
        let mut live = HashSet::default();
        search(needs.collect(), |point| {
            live.insert(point);
            let mut earlier = flow.predecessors(point);
            earlier.retain(|&mut earlier| {
                // What has been moved away on this path will not be dropped on it.
                let is_moved = need == Need::Drop
                    && flow.statement(earlier).is_none()
                    && !self.initialization.may_be_full_after(flow.locations[earlier].block, local);
                !is_moved && !self.is_overwritten(local, earlier)
            });
            earlier
        });
        live
    }

    /// The nearest point, from this one on, at which the holder is needed.
    pub fn next_need(&self, holder: Holder, from: Point) -> Option<Point> {
        let flow = &self.subject.flow;
        let mut found = Vec::new();
        search(few![from], |point| {
            if self.has_need(holder.local, holder.need, point) {
                found.push(point);
                return Few::new();
            }
            flow.successors(point).into_iter().filter(|&next| self.is_live(holder, next)).collect()
        });
        found.into_iter().min_by_key(|&point| flow.block(point).is_cleanup)
    }

    fn has_need(&self, local: Local, need: Need, point: Point) -> bool {
        let mut actions = self.subject.flow.actions[point].iter().filter(|it| it.0.local == local);
        actions.any(|&(place, action)| match action {
            Action::Access(Access::Drop) | Action::Replace if !place.is_indirect() => {
                need == Need::Drop && self.initialization.real_drops.contains(&point)
            }
            Action::Access(access) => {
                need == Need::Use && !(access.is_write() && place.as_local().is_some())
            }
            Action::Replace => need == Need::Use,
            Action::StorageLive | Action::StorageDead | Action::Activate(_) => false,
        })
    }

    fn is_overwritten(&self, local: Local, point: Point) -> bool {
        self.subject.flow.actions[point].last().is_some_and(|&(place, action)| {
            let forgets = matches!(
                action,
                Action::StorageLive
                    | Action::StorageDead
                    | Action::Access(Access::Store | Access::CallResult)
            );
            forgets && place.as_local() == Some(local)
        })
    }
}

/// The lifetimes that must last while a value of this type is needed. `impl Trait + 'a` is good for
/// `'a`, whatever other lifetimes it has captured.
fn regions_held(cx: &Cx, ty: Ty) -> Vec<Region> {
    struct BoundsAlone<'a>(&'a Cx);
    impl Folder for BoundsAlone<'_> {
        fn fold_ty(&mut self, ty: Ty) -> Ty {
            match declared_bounds(self.0, ty)[..] {
                [bound] => Ty::new(TyKind::Ref(bound, Mutability::Not, Ty::unit())),
                _ if ty.has_aliases() => ty.fold_parts(self),
                _ => ty,
            }
        }
    }
    if ty.has_aliases() { ty.fold(&mut BoundsAlone(cx)) } else { ty }.free_regions()
}
