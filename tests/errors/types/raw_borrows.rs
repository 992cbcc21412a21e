//! Which places have an address that can be taken without `unsafe`.

union Word {
    whole: u16,
    halves: (u8, u8),
}

fn addresses(pair: *const (u8, u8), twice: *const *const u8, word: Word) {
    let _ = &raw const *pair;
    let _ = &raw const (*pair).1; //~ E0133
    let _ = &raw const **twice; //~ E0133
    let _ = &raw const word.whole;
    let _ = &raw const word.halves.0; //~ E0133
}

fn main() {}
