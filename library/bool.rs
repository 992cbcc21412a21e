//! Methods of `bool`.

use crate::str::FromStr;

impl bool {
    /// What `f` returns, if this is true.
    pub fn then<T, F: FnOnce() -> T>(self, f: F) -> Option<T> {
        if self { Some(f()) } else { None }
    }

    /// `value`, if this is true.
    pub fn then_some<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

/// The text is neither `true` nor `false`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseBoolError;

crate::error::plain_error!(ParseBoolError, "provided string was not `true` or `false`");

impl FromStr for bool {
    type Err = ParseBoolError;

    #[inline]
    fn from_str(text: &str) -> Result<bool, ParseBoolError> {
        match text {
            "true" => Ok(true),
            "false" => Ok(false),
            _ => Err(ParseBoolError),
        }
    }
}
