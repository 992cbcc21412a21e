use regex::{Regex, RegexSet};

fn main() {
    let address = Regex::new(r"(?<user>\w+)@(?<host>example|test|invalid)\.org").unwrap();
    let text = "Write to ann@test.org, or to böb@example.org, but not to @invalid.org. ".repeat(3);
    println!("{}", address.replace_all(&text, "$user at $host"));
    println!("{:?}", address.find_iter(&text).map(|found| found.range()).collect::<Vec<_>>());

    let kinds = RegexSet::new([r"^\d+$", r"(?i)straße", r"\p{Greek}"]).unwrap();
    for word in ["2024", "STRAẞE", "λ1"] {
        println!("{word} {:?}", kinds.matches(word).into_iter().collect::<Vec<_>>());
    }
    println!("{}", Regex::new("(unclosed").unwrap_err());
}
