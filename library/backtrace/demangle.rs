//! Turns the name that the linker knows back into a path.
//!
//! ```text
//! _ZN 4tour 13Pair$LT$T$GT$ 4swap 17h5c1e0f3a9b7d2e41 E      =>      tour::Pair<T>::swap
//! ```

const ESCAPES: [(&str, char); 3] = [("LT", '<'), ("GT", '>'), ("RF", '&')];

/// A name of another form, such as a C function's, stays as it is.
#[inline]
pub(super) fn readable(symbol: &str) -> String {
    path_of(symbol).unwrap_or_else(|| symbol.to_owned())
}

#[inline]
fn path_of(symbol: &str) -> Option<String> {
    let mut rest = symbol.strip_prefix("_ZN")?;
    let mut parts = Vec::new();
    while !rest.starts_with('E') {
        let (len, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let part;
        (part, rest) = after.split_at_checked(len.parse().ok()?)?;
        parts.push(unescaped(part)?);
    }

    // The last part is a hash.
    parts.pop();
    Some(parts.join("::"))
}

/// What is between two `$` stands for one character. A part may not start so, and gets a `_`.
#[inline]
fn unescaped(part: &str) -> Option<String> {
    let part = if part.starts_with("_$") { &part[1..] } else { part };
    let mut text = String::new();
    for (position, piece) in part.split('$').enumerate() {
        if position % 2 == 0 {
            text += &piece.replace("..", "::");
        } else if let Some(&(_, character)) = ESCAPES.iter().find(|escape| escape.0 == piece) {
            text.push(character);
        } else {
            text.push(char::from_u32(u32::from_str_radix(piece.strip_prefix('u')?, 16).ok()?)?);
        }
    }
    Some(text)
}
