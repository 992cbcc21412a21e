fn save(out: &mut impl Write) {
    out.write_all(b"a").unwrap();
}

fn main() {}
