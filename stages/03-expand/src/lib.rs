//! Makes one tree of the whole crate, with no macro call left in it.
//!
//! ```text
//! mod shapes;                        mod shapes { .. }
//! #[cfg(windows)] fn f() {}     =>
//! const N: u8 = twice!(1 + 2);       const N: u8 = (1 + 2) * 2;
//! ```
//!
//! Each piece of syntax, the root file first and then whatever a macro produces, is *collected*:
//! its `cfg`s are applied, its module files loaded and its nodes numbered. The macro calls in it
//! join a list of work. When that is empty, the pieces are spliced together, and the derives are
//! written out.
//!
//! **Invariant:** the result holds no `MacroCall`, and no two of its nodes have the same id.
//!
//! rustc does this in `rustc_expand`, `rustc_builtin_macros` and `rustc_ast_passes`. It loads a
//! crate of procedural macros into itself, where we run one as a program.

mod allocator;
mod attribute_values;
mod builtin;
mod cfg;
mod collect;
mod derive;
mod errors;
mod expander;
mod harness;

mod later_keywords;
mod module_files;
mod placement;
mod procedural;
mod quote;
mod rules;
mod splice;
mod validate;

use std::rc::Rc;

use query::{Cx, Providers};
use syntax::ast::Crate;
use syntax::{Expander, Handle, Resolver};

pub fn provide(providers: &mut Providers) {
    providers.set::<syntax::expander>(|_, ()| Handle(Rc::new(MacroExpander)));
}

struct MacroExpander;

impl Expander for MacroExpander {
    fn expand_crate(&self, cx: &Cx, resolver: &mut dyn Resolver) -> Crate {
        let _turn = cx.journal().turn_of(base::StageId::Expand);
        expander::expand_crate(cx, resolver)
    }
}

#[cfg(test)]
mod tests;
