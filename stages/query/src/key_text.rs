//! Takes the compiler's own names for impls out of a printed key.
//!
//! ```text
//! typeck(app::{impl}#1::area)      =>      typeck(app::Circle::area)
//! ```
//!
//! A key may be of any type, and all that the engine can do with one is print it.

const IMPL: &str = "{impl}";

/// Replaces the path of each impl in `text`, such as `app::{impl}#1`, by what `rename` makes of it.
pub fn rename_impls(text: &str, rename: impl Fn(&str) -> String) -> String {
    let ends_a_path = |next: char| !next.is_alphanumeric() && !"_:{}#".contains(next);
    let is_in_number = |next: char| next == '#' || next.is_ascii_digit();

    let mut renamed = String::new();
    for word in text.split_inclusive(ends_a_path) {
        let Some((_, after)) = word.rsplit_once(IMPL) else {
            renamed += word;
            continue;
        };
        let member = after.trim_start_matches(is_in_number);
        renamed += &rename(&word[..word.len() - member.len()]);
        renamed += member;
    }
    renamed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_impl_is_renamed_with_its_path_and_its_number() {
        let text = "pair(app::{impl}#12::area::{closure}, [{fn vec::{impl}::new}], {impl Fn})";
        assert_eq!(
            rename_impls(text, |path| format!("<{path}>")),
            "pair(<app::{impl}#12>::area::{closure}, [{fn <vec::{impl}>::new}], {impl Fn})"
        );
    }
}
