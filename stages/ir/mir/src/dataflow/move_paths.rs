//! The parts of a body's locals that are initialised and moved on their own.
//!
//! ```text
//! let pair = (a, b);          pair
//! consume(pair.0);            └── pair.0        pair.1 needs no path: it goes as `pair` does
//! ```

use base::{Few, HashMap, few};
use hir::{HirLookups, LangItem};
use index_vec::IndexVec;
use query::Cx;
use types::{AdtKind, SignatureQueries, TraitQueries, Ty, TyKind};

use super::array_runs::ArrayRuns;
use crate::*;

index_vec::define_index_type! {
    pub struct MovePath = u32;
}

#[derive(Default)]
pub struct MovePaths {
    pub places: IndexVec<MovePath, Place>,
    pub children: IndexVec<MovePath, Vec<MovePath>>,
    roots: HashMap<Local, MovePath>,
    /// Moving any field of a union moves all of it, and writing one fills it.
    unions: base::HashSet<MovePath>,
    steps: HashMap<(MovePath, Projection), MovePath>,
    runs: ArrayRuns,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lookup {
    Exact(MovePath),
    /// The place has no path, but lies inside or behind this one.
    Within(MovePath),
    Untracked,
}

impl MovePaths {
    /// The paths of the locals that `is_tracked` accepts.
    pub fn new(cx: &Cx, body: &Body, is_tracked: impl Fn(Local) -> bool) -> MovePaths {
        let mut paths = MovePaths { runs: ArrayRuns::new(body), ..MovePaths::default() };
        for local in body.locals.indices().filter(|&local| is_tracked(local)) {
            let root = paths.add(local.into());
            paths.roots.insert(local, root);
        }
        body.visit_places(|&place, access| {
            if matches!(access, Access::Move | Access::Drop) || access.is_write() {
                for part in paths.parts(body, place) {
                    paths.track(cx, body, part);
                }
            }
        });
        paths
    }

    fn add(&mut self, place: Place) -> MovePath {
        self.children.push(Vec::new());
        self.places.push(place)
    }

    /// Makes a path for `place` and for each place that it lies in, as far as a move can go.
    fn track(&mut self, cx: &Cx, body: &Body, place: Place) {
        let Some(mut path) = self.roots.get(&place.local).copied() else { return };
        let mut place_ty = PlaceTy::from(body.locals[place.local].ty);
        for step in place.projection {
            if !can_move_through(cx, place_ty.ty, step) {
                if let TyKind::Adt(def, _) = place_ty.ty.kind()
                    && cx.adt_def(def).kind == AdtKind::Union
                {
                    self.unions.insert(path);
                }
                return;
            }
            path = self.child(path, step).unwrap_or_else(|| {
                let child = self.add(self.places[path].project(step));
                self.children[path].push(child);
                self.steps.insert((path, without_type(step)), child);
                child
            });
            place_ty = place_ty.project(step);
        }
    }

    /// A stretch of an array is tracked one run at a time. Any other place is one part.
    fn parts(&self, body: &Body, place: Place) -> Few<Place> {
        if let Some(&Projection::Subslice { from, to }) = place.projection.last()
            && let Some(runs) =
                self.runs.of(body, place.prefix(place.projection.len() - 1), from, to)
        {
            return runs.into();
        }
        few![place]
    }

    /// The runs of elements that make up an array, in order.
    pub fn runs_of(&self, body: &Body, array: Place) -> Vec<Place> {
        self.runs.of(body, array, 0, 0).expect("a pattern took it apart, so its length is known")
    }

    pub fn child(&self, path: MovePath, step: Projection) -> Option<MovePath> {
        self.steps.get(&(path, without_type(step))).copied()
    }

    pub fn find(&self, place: Place) -> Lookup {
        let Some(mut path) = self.roots.get(&place.local).copied() else {
            return Lookup::Untracked;
        };
        for step in place.projection {
            match self.child(path, step) {
                Some(child) => path = child,
                None => return Lookup::Within(path),
            }
        }
        Lookup::Exact(path)
    }

    /// Calls `visit` on a path and on each one inside it.
    pub fn subtree(&self, path: MovePath, visit: &mut impl FnMut(MovePath)) {
        visit(path);
        for &child in &self.children[path] {
            self.subtree(child, visit);
        }
    }

    /// Calls `set` with each path that an access fills (`true`) or empties (`false`).
    pub fn effect(
        &self,
        body: &Body,
        place: Place,
        access: Access,
        mut set: impl FnMut(MovePath, bool),
    ) {
        if !matches!(access, Access::Move | Access::Drop) && !access.is_write() {
            return;
        }
        for part in self.parts(body, place) {
            let path = match self.find(part) {
                Lookup::Exact(path) => path,
                Lookup::Within(path) if self.unions.contains(&path) && !part.is_indirect() => path,
                Lookup::Within(_) | Lookup::Untracked => continue,
            };
            self.subtree(path, &mut |path| set(path, access.is_write()));
        }
    }
}

/// What lies behind a reference must stay whole for its owner, and a value with a destructor must
/// stay whole for that. Which element an index means is not known until the program runs.
fn can_move_through(cx: &Cx, ty: Ty, step: Projection) -> bool {
    match (ty.kind(), step) {
        (TyKind::Adt(def, _), Projection::Deref) => cx.is_lang_item(def, LangItem::Box),
        (TyKind::Adt(def, _), _) => {
            cx.destructor(def).is_none() && cx.adt_def(def).kind != AdtKind::Union
        }
        (TyKind::Tuple(_) | TyKind::Closure(..) | TyKind::Coroutine(..), _) => true,
        (TyKind::Array(..), Projection::ConstantIndex { .. } | Projection::Subslice { .. }) => true,
        _ => false,
    }
}

/// Two mentions of a field may give it types that differ in their lifetimes.
fn without_type(step: Projection) -> Projection {
    let Projection::Field(index, _) = step else { return step };
    Projection::Field(index, Ty::never())
}
