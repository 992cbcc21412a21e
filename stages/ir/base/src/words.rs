//! Wording that the sentences of several stages share.

/// `a`, `a and b`, `a, b and c`, if `conjunction` is "and".
pub fn in_a_row(items: &[impl AsRef<str>], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others @ [_, ..])) => format!("{} {conjunction} {last}", others.join(", ")),
        Some((_, [])) | None => items.concat(),
    }
}
