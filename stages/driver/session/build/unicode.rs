//! Writes the library's Unicode tables, by asking the host's `char` about every character.
//! `library/char/unicode.rs` reads them, and describes their format.

/// The source of the module `char::tables`.
pub fn tables() -> String {
    // The last planes are for private use and have no properties.
    let all: Vec<char> = ('\0'..'\u{F0000}').collect();
    let set = |has: fn(char) -> bool| edges(&all, has);
    let tables = [
        ("ALPHABETIC", set(char::is_alphabetic)),
        ("NUMERIC", set(char::is_numeric)),
        ("LOWERCASE", set(char::is_lowercase)),
        ("UPPERCASE", set(char::is_uppercase)),
        ("CASE_IGNORABLE", set(is_case_ignorable)),
        ("VISIBLE_ALONE", set(|c| c.escape_debug().len() == 1)),
        ("VISIBLE_AFTER_LETTER", set(|c| around("a", c, "").escape_debug().nth(2).is_none())),
        ("TO_LOWERCASE", mapping(&all, char::to_lowercase)),
        ("TO_UPPERCASE", mapping(&all, char::to_uppercase)),
    ];
    let mut source = format!("pub const VERSION: (u8, u8, u8) = {:?};\n", char::UNICODE_VERSION);
    for (name, characters) in tables {
        let bytes: Vec<u8> = characters
            .iter()
            .flat_map(|&c| u32::from(c).to_be_bytes().into_iter().skip(1))
            .collect();
        source += &format!("pub static {name}: &[u8] = b\"{}\";\n", bytes.escape_ascii());
    }
    source
}

/// The characters at which `has` changes its answer.
fn edges(all: &[char], has: fn(char) -> bool) -> Vec<char> {
    let mut edges = Vec::new();
    for &c in all {
        if has(c) != (edges.len() % 2 == 1) {
            edges.push(c);
        }
    }
    edges
}

/// Each character that `convert` changes, and then what it becomes, padded to three.
fn mapping<I: Iterator<Item = char>>(all: &[char], convert: fn(char) -> I) -> Vec<char> {
    let changed = all.iter().filter(|&&c| convert(c).next() != Some(c));
    changed.flat_map(|&c| [c].into_iter().chain(convert(c)).chain(['\0'; 2]).take(4)).collect()
}

/// `Σ` becomes `ς` after a cased letter, and looks past these characters to find one.
fn is_case_ignorable(c: char) -> bool {
    let ends_word = |before| around(before, c, "Σ").to_lowercase().ends_with('ς');
    ends_word("a") && !ends_word("")
}

fn around(before: &str, c: char, after: &str) -> String {
    let mut text = String::with_capacity(8);
    text.push_str(before);
    text.push(c);
    text.push_str(after);
    text
}
