//! Lends the context to `Display`, which has no way to be handed one.
//!
//! A type holds no facts about its definitions. But `format!("{ty}")` needs some to say
//! `HashMap<K, V>`: only a query knows that the third argument is the default. rustc prints its
//! types the same way. Nothing but the printing of names may reach a context like this.

use crate::Cx;

scoped_tls::scoped_thread_local!(static LENT: Cx);

impl Cx {
    /// Runs `work`. What it prints on this thread may ask this context about names.
    pub fn lend_for_printing<R>(&self, work: impl FnOnce() -> R) -> R {
        LENT.set(self, work)
    }

    /// Gives `print` the context that is on loan, if there is one.
    pub fn for_printing<R>(print: impl FnOnce(Option<&Cx>) -> R) -> R {
        if LENT.is_set() { LENT.with(|cx| print(Some(cx))) } else { print(None) }
    }
}
