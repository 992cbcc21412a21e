//! Checks that nothing is used after it is gone, or changed while someone is looking at it.
//!
//! ```text
//! let first = &names[0];       a *loan* of `names` starts, and flows into `first`
//! names.push(other);           error: `first` will be used again, so the loan is still alive
//! println!("{first}");
//! ```
//!
//! There are three questions, and a module for each. `moves`: does this place hold a value here?
//! `mutability`: may it be changed at all? `loans`: is it borrowed here? The last rests on
//! `regions`, which gives every lifetime in the body a variable, and finds what must outlive what.
//! `causes` traces an error to the declaration behind it, and `story` tells all that was found.
//!
//! **Invariant:** the checker only accepts or refuses. Nothing that it works out changes the code
//! that is made. And it fails closed: what it cannot account for is a bug, and never a pass.
//!
//! rustc's is `rustc_borrowck`. It computes each lifetime as a set of points, and then the loans
//! alive at each point. We follow one loan at a time, which gives the same answers and shows why.

mod causes;
mod check;
mod constants;
mod errors;
mod flow;
mod listing;
mod loans;
mod moves;
mod mutability;
mod names;
mod packed;
mod regions;
mod story;
mod suggestions;

use mir::queries;
use query::Providers;

pub use listing::{dot_graph, listing, text_graph};
pub use story::{Right, Story, story};

pub fn provide(providers: &mut Providers) {
    providers.set::<queries::borrowck>(check::borrowck);
}
