//! A JSON parser that borrows its strings from the input when it can.
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Write as _};
use std::ops::Index;

#[derive(Debug, Clone, PartialEq, Default)]
enum Json<'a> {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    Object(BTreeMap<Cow<'a, str>, Json<'a>>),
}
#[derive(Debug, PartialEq)]
struct Error {
    at: usize,
    expected: &'static str,
}
struct Parser<'a> {
    input: &'a str,
    rest: &'a str,
}
impl<'a> Parser<'a> {
    fn error(&self, expected: &'static str) -> Error {
        Error { at: self.input.len() - self.rest.len(), expected }
    }
    fn eat(&mut self, word: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }
    fn expect(&mut self, word: &'static str) -> Result<(), Error> {
        self.eat(word).then_some(()).ok_or_else(|| self.error(word))
    }
    fn separated<T, C: FromIterator<T>>(
        &mut self,
        close: &'static str,
        mut item: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<C, Error> {
        let mut first = true;
        std::iter::from_fn(|| {
            if self.eat(close) {
                return None;
            }
            let comma = if std::mem::take(&mut first) { Ok(()) } else { self.expect(",") };
            Some(comma.and_then(|()| item(self)))
        })
        .collect()
    }
    fn text(&mut self) -> Result<Cow<'a, str>, Error> {
        self.expect("\"")?;
        let mut text = Cow::Borrowed("");
        loop {
            let end = self.rest.find(['"', '\\']).ok_or(self.error("a quote"))?;
            let (plain, rest) = self.rest.split_at(end);
            text += plain;
            let (escaped, length) = match rest.as_bytes() {
                [b'"', ..] => {
                    self.rest = &rest[1..];
                    return Ok(text);
                }
                [_, b'n', ..] => ('\n', 2),
                [_, b'u', _, _, _, _, ..] => (
                    u32::from_str_radix(&rest[2..6], 16)
                        .ok()
                        .and_then(char::from_u32)
                        .ok_or(self.error("hex"))?,
                    6,
                ),
                &[_, other @ (b'"' | b'\\'), ..] => (other.into(), 2),
                _ => return Err(self.error("an escape")),
            };
            text.to_mut().push(escaped);
            self.rest = &rest[length..];
        }
    }
    fn value(&mut self) -> Result<Json<'a>, Error> {
        for (word, value) in
            [("null", Json::Null), ("true", Json::Bool(true)), ("false", Json::Bool(false))]
        {
            if self.eat(word) {
                return Ok(value);
            }
        }
        if self.eat("[") {
            return self.separated("]", Self::value).map(Json::List);
        }
        if self.eat("{") {
            return self
                .separated("}", |p| {
                    let key = p.text()?;
                    p.expect(":")?;
                    Ok((key, p.value()?))
                })
                .map(Json::Object);
        }
        if self.rest.starts_with('"') {
            return self.text().map(Json::Text);
        }
        let end = self
            .rest
            .find(|c: char| !matches!(c, '0'..='9' | '-' | '+' | '.' | 'e'))
            .unwrap_or(self.rest.len());
        let number = self.rest[..end].parse().map_err(|_| self.error("a value"))?;
        self.rest = &self.rest[end..];
        Ok(Json::Number(number))
    }
}
fn parse(input: &str) -> Result<Json<'_>, Error> {
    Parser { input, rest: input }.value()
}
impl<'a> Index<&str> for Json<'a> {
    type Output = Json<'a>;
    fn index(&self, key: &str) -> &Self::Output {
        match self {
            Json::Object(map) => map.get(key).unwrap_or(&Json::Null),
            _ => &Json::Null,
        }
    }
}
impl Display for Json<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.pad("null"),
            Self::Bool(b) => b.fmt(f),
            Self::Number(n) => n.fmt(f),
            Self::Text(t) => write!(f, "{t:?}"),
            Self::List(items) => write!(
                f,
                "[{}]",
                items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
            ),
            Self::Object(map) => {
                f.write_char('{')?;
                for (i, (k, v)) in map.iter().enumerate() {
                    write!(f, "{}{k:?}:{v}", if i > 0 { "," } else { "" })?;
                }
                f.write_char('}')
            }
        }
    }
}
fn main() {
    let doc =
        parse(r#"{"name": "caf\u00e9\n", "tags": [1, 2.5e3, null, true], "in": {"x": -0.25}}"#)
            .unwrap();
    println!("{doc}\n{:#?}\n{:>8.3}|{:<6}|", doc["in"], doc["in"]["x"], doc["no"]["such"]);
    for bad in ["[1 2]", "{\"a\" 1}", "\"open", "?"] {
        println!("{bad:10} {:?}", parse(bad).unwrap_err());
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn plain_text_is_borrowed() {
        assert!(matches!(parse("\"a\""), Ok(Json::Text(Cow::Borrowed("a")))));
    }
    #[test]
    fn lists_nest() -> Result<(), Error> {
        assert_eq!(parse("[[ ], [1]]")?.to_string(), "[[],[1]]");
        Ok(())
    }
}
