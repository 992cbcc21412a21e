//@ not-interpreted: its loops are too long
//! The Unicode tables agree with the ones that rustc uses, in every plane that has characters.

fn fold(digest: u32, c: char) -> u32 {
    digest.wrapping_mul(31).wrapping_add(c as u32)
}

fn main() {
    let assigned = || ('\0'..'\u{34000}').chain('\u{E0000}'..'\u{E0200}').chain([char::MAX]);
    let classes = [char::is_alphabetic, char::is_numeric, char::is_lowercase, char::is_uppercase];
    for class in classes {
        println!("{}", assigned().filter(|&c| class(c)).fold(0, fold));
    }
    println!("{}", assigned().flat_map(char::to_uppercase).fold(0, fold));
    println!("{}", assigned().flat_map(char::to_lowercase).fold(0, fold));
    println!("{}", assigned().flat_map(char::escape_debug).fold(0, fold));
}
