//! `use<..>` lists every type and const parameter, once.

fn without_its_type<T>(_: T) -> impl Sized + use<> {} //~ error

fn without_its_constant<T, const N: usize>() -> impl Sized + use<T> {} //~ error

fn twice<T>() -> impl Sized + use<T, T> {} //~ error

fn without_a_lifetime<'a, T>(_: &'a T) -> impl Sized + use<T> {}

fn main() {}
