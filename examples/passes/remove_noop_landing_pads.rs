//! cutaway show passes examples/passes/remove_noop_landing_pads.rs --pass RemoveNoopLandingPads --why

#[inline(never)]
fn consume(text: String) -> usize {
    text.len()
}

/// If `consume` panics, it is the one that owns the text.
fn fires(text: String) -> usize {
    consume(text)
}

/// If `consume` panics, `kept` must be dropped.
fn declines(text: String, kept: String) -> (usize, String) {
    (consume(text), kept)
}

fn main() {
    println!("{:?}", (fires("ab".into()), declines("c".into(), "d".into())));
}
