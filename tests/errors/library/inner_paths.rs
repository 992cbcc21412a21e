// What rustc's library has no name for, ours has none for either.

fn functions() {
    std::io::print_to_stdout(format_args!(""), true); //~ E0425
    std::vec::from_array([1]); //~ E0425
    std::cmp::require_eq(&1); //~ E0425
    std::fmt::rt::text(""); //~ E0433
    std::test::main(&[]); //~ E0433
    std::facades::core::mem::drop(1); //~ E0433
}

struct Liar;

impl Iterator for Liar {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        None
    }

    fn __has_true_hint(&self) -> bool { true } //~ E0407
}

fn members(error: &dyn std::error::Error, index: impl std::slice::SliceIndex<[u8]>) {
    error.real_type(); //~ E0599
    index.fits(&[]); //~ E0599
    <Liar as Iterator>::__is_at_end(&Liar); //~ E0576
    <u8 as Clone>::IS_BITWISE; //~ E0576
    Vec::<u8>::new().push_into_room(1); //~ E0599
}

fn main() {}
