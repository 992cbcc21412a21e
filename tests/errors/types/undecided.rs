//! Each way to leave a type open has its own code.

fn element() {
    let names = Vec::new(); //~ E0282
    println!("{names:?}");
}

fn operand() {
    let limit; //~ E0283
    if limit > 7 {}
}

fn implementor() {
    Default::default(); //~ E0790
}

fn pointee() {
    let pointer = std::ptr::null(); //~ E0282
    pointer.is_null();
}

fn length<const N: usize>() {
    length(); //~ E0284
}

fn main() {}
