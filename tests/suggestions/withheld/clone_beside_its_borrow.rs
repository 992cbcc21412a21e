struct Page<'a> {
    text: String,
    title: &'a str,
}

fn load<'a>() -> Page<'a> {
    let text = String::new();
    let title = text.trim();
    Page { text, title }
}

fn main() {}
