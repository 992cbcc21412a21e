//! Searching, splitting and editing text, on inputs chosen for their edges.

fn all<T: std::fmt::Debug>(items: impl Iterator<Item = T>) -> String {
    format!("{:?}", items.collect::<Vec<_>>())
}

/// Takes from the front and the back in turn.
fn alternate<I: DoubleEndedIterator>(mut items: I) -> impl Iterator<Item = I::Item> {
    (0..).map_while(move |turn| if turn % 2 == 0 { items.next() } else { items.next_back() })
}

fn patterns() {
    for text in ["", ",", "a,b,,é,", ",,aaa,aa"] {
        for pattern in ["", ",", "aa"] {
            println!("{text:?} / {pattern:?}");
            println!("{} {}", all(text.split(pattern)), all(text.rsplit(pattern)));
            println!("{}", all(text.split_terminator(pattern)));
            println!("{}", all(text.rsplit_terminator(pattern)));
            println!("{}", all(text.split_inclusive(pattern)));
            println!("{} {}", all(text.splitn(2, pattern)), all(text.rsplitn(3, pattern)));
            println!("{} {}", all(text.match_indices(pattern)), all(text.rmatch_indices(pattern)));
            println!("{:?} {:?}", text.split_once(pattern), text.rsplit_once(pattern));
            println!("{:?} {:?}", text.trim_start_matches(pattern), text.replacen(pattern, "_", 2));
        }
        println!("{} {}", all(alternate(text.split(','))), all(text.splitn(0, ',')));
        println!("{}", all(alternate(text.split_inclusive(','))));
        println!("{}", all(text.split_inclusive(',').rev()));
        println!("{}", all(alternate(text.split_terminator([',', 'b']))));
        println!("{:?} {:?}", text.trim_matches(','), text.rfind(char::is_alphabetic));
    }
    for text in ["\n", "one\r\n\ntwo\r", " a\u{3000}b \t c\n"] {
        println!("{} {}", all(text.lines()), all(text.lines().rev()));
        println!("{} {}", all(text.split_whitespace()), all(text.split_ascii_whitespace().rev()));
    }
}

fn encodings() {
    let broken: [&[u8]; 5] =
        [b"a\xF0\x9F", b"\xC0\x80", b"\xED\xA0\x80", b"\xE2\x82x", b"\xF4\x90"];
    for bytes in broken {
        println!("{:?} {}", str::from_utf8(bytes), String::from_utf8_lossy(bytes));
    }
    let units: Vec<u16> = "aß🦀".encode_utf16().collect();
    println!("{units:x?} {:?}", String::from_utf16(&units));
    println!("{}", String::from_utf16_lossy(&units[..3]));
}

fn characters() {
    for text in ["Straße ǅ", "ΟΔΟΣ ΑΣ.Α Σ", "İﬃ", "\u{301}e\u{301}\0'\"\u{7f}\u{200b}"]
    {
        println!("{:?} {:?}", text.to_uppercase(), text.to_lowercase());
        println!("{} {} {}", text.escape_debug(), text.escape_default(), text.escape_unicode());
    }
    println!("{:?} {:?} {:?}", '\'', '"', "ab".parse::<char>());
    println!("{:?} {:?}", char::try_from(0xD800u32), u8::try_from('é'));
}

fn editing() {
    let mut text = String::from("größer");
    text.insert(2, '→');
    text.insert_str(0, "« ");
    let removed = text.remove(0);
    text.replace_range(1..3, "GR");
    let drained: String = text.drain(3..8).rev().collect();
    text.retain(|c| c != 'e');
    text.extend(["-", "x"]);
    println!("{removed} {drained} {:?} {text:?}", text.split_off(3));
}

#[allow(deprecated)]
fn conversions() {
    let mut text = String::from("größer");
    unsafe { text.slice_mut_unchecked(0, 2) }.make_ascii_uppercase();
    println!("{text} {}", unsafe { text.slice_unchecked(2, 6) });
    println!("{:?}", <&str>::try_from(std::ffi::OsStr::new(&text)));
}

fn main() {
    conversions();
    patterns();
    encodings();
    characters();
    editing();
}
