/// Finds an `a`.
fn find<'a>(text: &'a str) -> Option<Option<usize>> {
    /* Comments /* nest */ in Rust. */
    Some(text.find('a'))
}

fn main() {
    println!("{:?}", find(r#"say "a""#));
}
