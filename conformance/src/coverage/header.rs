//! Takes apart the first line of a function, an impl or a trait, as the documentation shows it.

/// `pub fn first<T>(of: &[T]) -> T where T: Copy`
#[derive(Clone, Default)]
pub struct Header {
    /// `pub fn first`
    pub start: String,
    /// `T`, less any default. A bound is moved to the predicates.
    pub params: Vec<String>,
    /// `(of: &[T]) -> T`
    pub rest: String,
    /// `T: Copy`
    pub predicates: Vec<String>,
}

impl Header {
    pub fn parse(code: &str) -> Header {
        let code = code.split('{').next().unwrap_or(code).trim_end_matches([' ', ';']);
        let (code, clause) = code.split_once(" where ").unwrap_or((code, ""));
        let (start, rest) = code.split_at(end_of_name(code));
        let (params, rest) = if rest.starts_with('<') { enclosed(rest) } else { ("", rest) };

        let mut header = Header {
            start: start.to_owned(),
            params: Vec::new(),
            rest: rest.trim().to_owned(),
            predicates: split(clause, ","),
        };
        for param in split(params, ",") {
            header.add_param(&split(&param, " = ")[0]);
        }
        header
    }

    fn add_param(&mut self, param: &str) {
        match param.split_once(": ") {
            Some((name, _)) if !name.starts_with("const ") => {
                self.params.push(name.to_owned());
                self.predicates.push(param.to_owned());
            }
            _ => self.params.push(param.to_owned()),
        }
    }

    pub fn name(&self) -> &str {
        self.start.rsplit(' ').next().unwrap_or(&self.start)
    }

    /// The parameters that may be written after `::`.
    pub fn arguments(&self) -> Vec<&str> {
        let written = self.params.iter().filter(|param| !param.starts_with('\''));
        written.map(|param| name_of_param(param)).collect()
    }
}

/// The `N` of `const N: usize`.
pub fn name_of_param(param: &str) -> &str {
    let param = param.trim_start_matches("const ");
    param.split(':').next().unwrap_or(param)
}

fn end_of_name(code: &str) -> usize {
    if code.starts_with("impl") {
        return "impl".len();
    }
    code.find(['<', '(', ':']).unwrap_or(code.len())
}

/// What the bracket that opens `text` encloses, and what follows its end.
pub fn enclosed(text: &str) -> (&str, &str) {
    let end = outside_brackets(text).find(|&at| at > 0).unwrap_or(text.len());
    (&text[1..end - 1], &text[end..])
}

/// The pieces of `text` between the separators that are in no bracket.
pub fn split(text: &str, separator: &str) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for at in outside_brackets(text).filter(|&at| text[at..].starts_with(separator)) {
        pieces.push(&text[start..at]);
        start = at + separator.len();
    }
    pieces.push(&text[start..]);
    pieces.into_iter().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
}

/// The position of each character before which no bracket is open.
fn outside_brackets(text: &str) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    text.char_indices().filter_map(move |(at, character)| {
        let was_outside = depth == 0;
        match character {
            '<' | '(' | '[' => depth += 1,
            '>' if text[..at].ends_with('-') => {}
            '>' | ')' | ']' => depth -= 1,
            _ => {}
        }
        was_outside.then_some(at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_closes_no_bracket() {
        let header =
            Header::parse("fn f<F: Fn(u8, u8) -> u8, const N: usize>(f: F) where F: Copy,");
        assert_eq!(header.name(), "f");
        assert_eq!(header.arguments(), ["F", "N"]);
        assert_eq!(header.rest, "(f: F)");
        assert_eq!(header.predicates, ["F: Copy", "F: Fn(u8, u8) -> u8"]);
    }
}
