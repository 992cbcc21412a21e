fn size() -> std::io::Result<usize> {
    let text = std::fs::read_to_string("a");
    Ok(text.len())
}

fn main() {
    size().unwrap();
}
