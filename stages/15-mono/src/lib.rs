//! Stage 15, monomorphization: generic MIR in, self-contained codegen units out.

mod layout;
mod vtable;

use query::Providers;

pub fn provide(providers: &mut Providers) {
    providers.set::<types::layout::layout_of>(|cx, (env, ty)| layout::layout_of(cx, env, ty));
    vtable::provide(providers);
}
