//! A path must mean one associated type. In a constraint, the trait's own wins.

trait Source {
    type Unit;
}

trait Filter: Source {
    type Unit;
}

fn in_a_path<F: Filter>(_: F::Unit) {} //~ E0221

fn in_a_constraint<F: Filter<Unit = u8>>() {}

fn constrained_path<S: Source>(_: <S as Source<Unit = u8>>::Unit) {} //~ E0229

fn main() {}
