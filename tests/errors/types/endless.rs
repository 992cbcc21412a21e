//! Types and proofs that never end.

fn ping() -> impl Sized { //~ E0720
    Some(pong())
}

fn pong() -> impl Sized { //~ E0720
    (ping(), 1)
}

fn wrap<T>(value: T) -> impl Sized {
    value
}

fn wrapped_twice() -> impl Sized {
    wrap(wrap(1))
}

fn never_returns() -> impl Sized {
    never_returns()
}

struct Ring;

impl std::ops::Deref for Ring {
    type Target = Ring;
    fn deref(&self) -> &Ring {
        self
    }
}

fn round_and_round() {
    let _: &u8 = &Ring; //~ E0055 E0308
}

struct Layers<T>(T, Vec<Layers<Option<T>>>);

fn dropped(_layers: Layers<String>) {} //~ E0320

fn borrowed(_layers: &Layers<String>) {}

fn main() {}
