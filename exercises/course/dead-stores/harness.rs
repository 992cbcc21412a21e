mod journal {
    pub use optimize::Journal;
}

mod manager {
    pub use optimize::{MirPass, PassContext};
}

fn provide(providers: &mut query::Providers) {
    optimize::add_pass(providers, "YourPass", &answer::DeadStoreElimination);
}
