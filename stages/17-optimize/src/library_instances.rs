//! Optimises the library's generic functions once more in a debug build, when their types are known.
//!
//! ```text
//! Range::<u32>::next          calls  <u32 as PartialOrd>::lt,  <u32 as Step>::forward
//!                      =>     calls  nothing
//! ```
//!
//! The library's MIR was optimised when it was built. But `Range<A>` could not inline a method of
//! an `A` that it did not know, and in a debug build LLVM will not either. One step of a `for` would
//! be several calls, and each of those a function to compile.
//!
//! Only the library's code is copied, and only into the library's code. So a debugger or a
//! backtrace finds each of the program's own functions, and each call in them, as it was written.
//!
//! rustc optimises no MIR after monomorphization.

use base::DefId;
use hir::HirLookups;
use mir::Body;
use query::{Cx, InputQueries};
use types::{SignatureQueries, TypingEnv};

use crate::manager::{PassContext, forget_remaining_mentions, run_passes};
use crate::passes::FOR_LIBRARY_INSTANCES;

/// In an optimised build, LLVM does the same and more.
pub(crate) fn is_wanted(cx: &Cx, def: DefId) -> bool {
    def.krate() == DefId::library()
        && cx.options().opt_level == 0
        && cx.generics_of(cx.owner_of(def)).needs_monomorphization()
}

/// `body` has no generic parameter left.
pub(crate) fn optimize(cx: &Cx, mut body: Body) -> Body {
    // A constant in an inlined function is evaluated even if the copy has lost it.
    body.mentioned.extend(body.mentions());

    let context = PassContext { queries: cx, env: TypingEnv::monomorphic(), level: 2 };
    let mut body = run_passes(&context, FOR_LIBRARY_INSTANCES, body);
    forget_remaining_mentions(&mut body);
    body
}
