fn pick(big: bool) -> impl std::fmt::Debug {
    if big { 1_u64 } else { "a" }
}

fn main() {}
