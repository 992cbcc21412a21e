#![allow(dead_code)]

struct Packet {
    kind: u8,
    length: u32,
    flags: u8,
}

enum Reading {
    Missing,
    Level(u32),
}

enum Answer {
    Unknown,
    Known(bool),
}

fn main() {
    let _all = (Packet { kind: 1, length: 2, flags: 3 }, Reading::Missing, Answer::Unknown);
}
