//! A package with a dependency. In its folder, `cutaway view` needs no file and no flags.

fn main() {
    let face = chance::roll(6);
    println!("You rolled a {face}.");
}
