//! Looks for each `rustc_..` path that a chapter names among the symbols of the installed rustc.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use regex::Regex;

fn output(program: &str, arguments: &[&str]) -> String {
    let output = Command::new(program).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// A method's symbol is `<path::Type<..> as Trait>::method`.
fn is_among(symbols: &[&str], path: &str) -> bool {
    let has = |symbol: &str, name: &str| {
        let goes_on = |c: char| c.is_alphanumeric() || c == '_';
        symbol.split(name).skip(1).any(|rest| !rest.starts_with(goes_on))
    };
    let (owner, method) = path.rsplit_once("::").unwrap_or((path, ""));
    let (owner_type, method) = (format!("<{owner}"), format!(">::{method}"));
    let mut likely = symbols.iter().filter(|symbol| symbol.contains(owner));
    likely.any(|it| has(it, path) || has(it, &owner_type) && has(it, &method))
}

#[test]
#[ignore = "needs `nm`, and the version of Rust that the book describes"]
fn rustc_has_every_name_that_the_book_gives_it() {
    let sysroot = glob::Pattern::escape(output("rustc", &["--print", "sysroot"]).trim());
    let driver = glob::glob(&format!("{sysroot}/lib/librustc_driver-*.so")).unwrap().next();
    let symbols = output("nm", &["--demangle", driver.unwrap().unwrap().to_str().unwrap()]);
    let symbols: Vec<&str> = symbols.lines().filter(|line| line.contains("rustc_")).collect();
    assert!(!is_among(&symbols, "rustc_borrowck::mir_borrow"));

    let path = Regex::new(r"`(rustc_\w+(::\w+)*)`").unwrap();
    let mut named = BTreeSet::new();
    for chapter in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let text = fs::read_to_string(chapter.unwrap().path()).unwrap();
        named.extend(path.captures_iter(&text).map(|found| found[1].to_owned()));
    }
    assert!(named.contains("rustc_borrowck::mir_borrowck"));
    named.retain(|path| !is_among(&symbols, path));
    assert!(named.is_empty(), "rustc has no {named:#?}");
}
