fn maybe(text: String, early: bool) {
    if early {
        drop(text);
    }
}

fn half(pair: (String, String)) -> String {
    pair.0
}

fn main() {
    maybe(half((String::new(), String::new())), true);
}
