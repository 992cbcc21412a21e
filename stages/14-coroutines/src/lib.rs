//! Turns an `async` body, which can stop halfway, into two plain functions and a struct.
//!
//! ```text
//! let name = read();          struct { state, name, future }
//! pause().await;        =>    fn poll:  switch state { 0: start, 3: go on after the `.await` }
//! greet(name)                 fn drop:  switch state { 3: drop `future`, then `name` }
//! ```
//!
//! A frame is gone once its function returns, and a suspended body has returned. So each local
//! that is needed after an `.await` is *saved*: it becomes a field of the future. One more field,
//! the *state*, says at which `.await` to go on.
//!
//! Start at `saved`, which chooses the locals, and `machine`, which rewrites the body. `checks` has
//! the two rules that need to know what a future holds. `names` keeps what a debugger needs, and
//! `listing`, `steps` and `needs` show and explain the result.
//!
//! **Invariant:** what leaves this stage is ordinary MIR. Nothing after it sees a `Yield`.
//!
//! rustc's is the pass `StateTransform`. There a future is an enum with a variant for each state,
//! and here it is a struct whose fields may overlap.

mod checks;
mod errors;
mod listing;
mod machine;
mod names;
mod needs;
mod saved;
mod steps;
mod storage;

use mir::MirQueries;
use query::Providers;
use types::coroutine as queries;

pub use listing::listing;
pub use steps::{STEP_NAMES, steps};

pub fn provide(providers: &mut Providers) {
    providers.set::<mir::queries::state_machine>(machine::state_machine);
    providers
        .set::<queries::coroutine_states>(|cx, def| Some(cx.state_machine(def)?.states.clone()));
    providers.set::<queries::held_across_awaits>(saved::held_across_awaits);
    providers.set::<queries::check_goals_on_futures>(checks::check_goals_on_futures);
    providers.set::<queries::check_future_is_finite>(checks::check_future_is_finite);
}
