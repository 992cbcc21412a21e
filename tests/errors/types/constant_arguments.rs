// A const parameter of the wrong type is an error wherever a type needs it, and nowhere else.

struct Row<const N: usize>([u8; N]);

type Unchecked<const N: u8> = Row<N>;

fn through_the_alias(_: Unchecked<3>) {} //~ error

struct Defaulted<const W: u8, const H: usize = W>; //~ error

fn repeated<const N: u8>() {
    let _bytes = [0; N]; //~ error
}

impl<const N: u8> Row<N> { //~ error
    fn clear(&mut self) {} //~ error

    fn reset(&mut self) { //~ error
        self.clear(); //~ error
        self.0[0] = 0; //~ error
    }
}

fn not_for_this_row(mut row: Row<2>) {
    row.clear(); //~ E0599
}

impl<const N: u8> IntoIterator for &Row<N> { //~ error
    type Item = u8;
    type IntoIter = std::ops::Range<u8>;
    fn into_iter(self) -> Self::IntoIter { //~ error
        0..1
    }
}

fn two_impls_could_fit(row: &Row<2>) {
    for _ in row {} //~ E0277
}

struct Guard<const N: usize>;

impl<const N: u8> Drop for Guard<N> { //~ E0367 error
    fn drop(&mut self) {} //~ error
}

fn main() {}
