//! Merges a body's HIR with its types into one tree that leaves nothing implicit.
//!
//! ```text
//! names[0].len()    =>    Call(String::len, [Borrow(Deref(Call(Index::index, [Borrow(names), 0])))])
//! ```
//!
//! Building MIR is hard enough without looking in five tables at every node, and the checks that
//! need types but not control flow are easiest here.
//!
//! **Invariant:** THIR is made only from a body that type checking accepted.
//!
//! rustc's is `rustc_mir_build::thir`. It works out the scopes of temporaries in a separate tree;
//! ours are nodes of THIR itself.

mod calls;
mod checks;
mod errors;
mod expressions;
mod extents;
mod listing;
mod patterns;
mod suggestions;

use query::Providers;
use types::thir;

pub use checks::transmute::check_transmutes_beside_futures;
pub use listing::listing;
pub use types::thir::Thir;

pub fn provide(providers: &mut Providers) {
    providers.set::<thir::thir_body>(expressions::thir_body);
}
