// cutaway show borrows examples/borrows.rs --why
//
// A borrow lasts until its last use, and not to the end of the block.
// Move the `push` up by one line, and see which use is blamed.

fn main() {
    let mut names = vec![String::from("Ada"), String::from("Grace")];
    let first = &names[0];
    let initial = &first[..1];
    println!("{initial}.");
    names.push(String::from("Barbara"));

    let last = &mut names[2];
    last.push('!');
    let all = names;
    println!("{all:?}");
}
