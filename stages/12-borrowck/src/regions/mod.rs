//! Finds what must outlive what.
//!
//! ```text
//! let r: &'1 u8 = &'0 x;          '0: '1        a reference may only get shorter
//! let s: &'2 u8 = r;              '1: '2
//! return s;                       '2: 'a        'a is from the signature
//! ```
//!
//! A lifetime is called a *region* here, as in rustc. Type checking erased them all, so each one in
//! the body gets a new variable, and every statement is checked again, to collect *constraints*.
//! They form a graph, and every later question is a search in it: above, `'0` reaches `'a`, so `x`
//! would have to outlive the function.
//!
//! The relation between types and the graph are in `traits`, since the checks of items use them too.

mod annotations;
mod casts;
mod errors;
mod nested;
mod opaque;
mod operands;
mod signature;
mod statements;

use hir::HirLookups;
use index_vec::IndexVec;
use mir::{Local, RETURN_PLACE};
use traits::regions::Constraints;
use types::{Region, Ty, TypeckQueries};

use crate::check::Subject;
use crate::flow::Point;
pub use errors::{check, gap};
use opaque::Uncaptured;
use statements::Walk;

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

    let sets_result =
        |&point: &Point| flow.actions[point].iter().any(|(place, _)| place.local == RETURN_PLACE);
    let returned_at = flow.locations.indices().find(sets_result).map(|it| flow.origin(it));
    let uncaptured = match entered.opaque_bounds {
        Some(bounds) => opaque::close(&mut constraints, bounds, returned_at.unwrap_or(body.origin)),
        None => Vec::new(),
    };
    constraints.complete();
    BodyRegions { constraints, locals, borrows, uncaptured }
}
