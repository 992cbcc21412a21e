// An item that could not be parsed is not said to be missing.

fn double(number u8) -> u8 { //~ error
    2
}

fn main() {
    double(1);
    doubl(1); //~ E0425
}
