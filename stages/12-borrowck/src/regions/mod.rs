//! Finds what must outlive what.
//!
//! ```text
//! fn f<'a>() -> &'a u8 {          constraints
//!     let x = 1;
//!     let r: &'1 u8 = &'0 x;      '0: '1        a reference may only get shorter
//!     let s: &'2 u8 = r;          '1: '2
//!     s                           '2: 'a        'a is from the signature
//! }
//! ```
//!
//! A lifetime is called a *region* here, as in rustc. Type checking erased them all, so each one in
//! the body gets a new variable, and every statement is checked again, to collect *constraints*.
//! They form a graph, and every later question is a search in it:
//!
//! - Above, `'0` reaches `'a`, so `x` would have to outlive the function. `loans` finds that.
//! - `'a` and `'static` are *free* regions, which the caller has chosen. If one free region reaches
//!   another, the signature must promise that it outlives it. `verdict` checks that.
//!
//! The relation between types and the graph are in `traits`, since the checks of items use them too.

mod annotations;
mod casts;
mod nested;
mod opaque;
mod operands;
mod signature;
mod statements;
mod verdict;

use base::Origin;
use hir::HirLookups;
use index_vec::IndexVec;
use mir::{Local, RETURN_PLACE};
use traits::regions::Constraints;
use types::{Region, Ty, TypeckQueries};

use crate::check::Subject;
use crate::flow::Point;
use opaque::Uncaptured;
use statements::Walk;
pub use verdict::{check, gap, unmet_here};

pub struct BodyRegions<'cx> {
    pub constraints: Constraints<'cx>,
    /// The type of each local, with variables for its lifetimes.
    pub locals: IndexVec<Local, Ty>,
    /// Each borrow, and the lifetime of the reference that it makes.
    pub borrows: Vec<(Point, Region)>,
    uncaptured: Vec<Uncaptured>,
}

pub fn of_body<'cx>(subject: &Subject<'cx>) -> BodyRegions<'cx> {
    let &Subject { cx, body, ref flow, .. } = subject;
    let results = cx.typeck(cx.owner_of(body.def));
    let mut constraints = Constraints::after_type_checking(cx, body.origin);
    let entered = signature::enter_body(&mut constraints, body, &results);

    let mut walk = Walk::new(&mut constraints, body, &results, entered.sig);
    walk.everything();
    let Walk { locals, borrows, .. } = walk;
    let borrows = borrows.into_iter().map(|(at, region)| (flow.point(at), region)).collect();

    let uncaptured = match entered.opaque_bounds {
        Some(bounds) => opaque::close(&mut constraints, bounds, first_return(subject)),
        None => Vec::new(),
    };
    constraints.complete();
    BodyRegions { constraints, locals, borrows, uncaptured }
}

/// The first place where the body gives its result a value.
fn first_return(Subject { flow, body, .. }: &Subject) -> Origin {
    let first = flow.all_actions().find(|(_, place, _)| place.local == RETURN_PLACE);
    first.map_or(body.origin, |(point, ..)| flow.origin(point))
}
