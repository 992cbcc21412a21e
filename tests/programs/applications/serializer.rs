//! A small serialisation framework: one trait, two formats, and a macro in place of a derive.
use std::{collections::BTreeMap, convert::Infallible, fmt::Debug, rc::Rc};
trait Format {
    type Error: Debug;
    fn integer(&mut self, n: i128) -> Result<(), Self::Error>;
    fn text(&mut self, text: &str) -> Result<(), Self::Error>;
    fn group(
        &mut self,
        name: &str,
        length: usize,
        inside: impl FnOnce(&mut Self) -> Result<(), Self::Error>,
    ) -> Result<(), Self::Error>;
}
trait Encode {
    fn encode<F: Format>(&self, format: &mut F) -> Result<(), F::Error>;
}
macro_rules! encode {
    ($(impl[$($generics:tt)*] $ty:ty => |$this:pat_param, $format:ident| $body:expr;)*) => { $(impl<$($generics)*> Encode for $ty { fn encode<F: Format>(&self, $format: &mut F) -> Result<(), F::Error> { let $this = self; $body } })* };
}
encode! {
    impl[] u8 => |&n, f| f.integer(n.into());
    impl[] i64 => |n, f| f.integer(*n as _);
    impl[] str => |s, f| f.text(s);
    impl[] String => |s, f| s[..].encode(f);
    impl[T: Encode + ?Sized] &T => |r, f| T::encode(r, f);
    impl[T: Encode + ?Sized] Rc<T> => |r, f| (**r).encode(f);
    impl[T: Encode] [T] => |all, f| f.group("list", all.len(), |f| all.iter().try_for_each(|x| x.encode(f)));
    impl[T: Encode] Option<T> => |o, f| o.as_slice().encode(f);
    impl[A: Encode, B: Encode] (A, B) => |(a, b), f| f.group("pair", 2, |f| { a.encode(f)?; b.encode(f) });
    impl[K: Encode, V: Encode] BTreeMap<K, V> => |map, f| Vec::from_iter(map).encode(f);
}
macro_rules! record {
    (struct $name:ident $(<$life:lifetime>)? { $($field:ident : $ty:ty),* $(,)? }) => {
        #[derive(Debug, Default)] struct $name $(<$life>)? { $($field: $ty),* }
        encode! { impl[$($life)?] $name $(<$life>)? => |$name { $($field),* }, f| f.group(stringify!($name), [$(stringify!($field)),*].len(), |f| { $($field.encode(f)?;)* Ok(()) }); }
    };
}
record!(
    struct Author {
        name: String,
        born: Option<i64>,
    }
);
record!(
    struct Book<'a> {
        title: &'a str,
        authors: Vec<Rc<Author>>,
        ratings: BTreeMap<&'a str, u8>,
    }
);
#[derive(Default)]
struct Outline {
    depth: usize,
    lines: Vec<String>,
}
impl Outline {
    fn line(&mut self, text: std::fmt::Arguments) -> Result<(), Infallible> {
        Ok(self.lines.push(format!("{}{text}", "  ".repeat(self.depth))))
    }
}
impl Format for Outline {
    type Error = Infallible;
    fn integer(&mut self, n: i128) -> Result<(), Infallible> {
        self.line(format_args!("{n}"))
    }
    fn text(&mut self, text: &str) -> Result<(), Infallible> {
        self.line(format_args!("'{}'", text.escape_default()))
    }
    fn group(
        &mut self,
        name: &str,
        _: usize,
        inside: impl FnOnce(&mut Self) -> Result<(), Infallible>,
    ) -> Result<(), Infallible> {
        self.line(format_args!("{name}:"))?;
        self.depth += 1;
        inside(self).inspect(|_| self.depth -= 1)
    }
}
impl Format for Vec<u8> {
    type Error = std::num::TryFromIntError;
    fn integer(&mut self, n: i128) -> Result<(), Self::Error> {
        let mut n: u64 = n.try_into()?;
        while n >= 0x80 {
            self.push(n as u8 | 0x80);
            n >>= 7;
        }
        Ok(self.push(n as u8))
    }
    fn text(&mut self, text: &str) -> Result<(), Self::Error> {
        self.group("", text.len(), |out| Ok(out.extend_from_slice(text.as_ref())))
    }
    fn group(
        &mut self,
        _: &str,
        length: usize,
        inside: impl FnOnce(&mut Self) -> Result<(), Self::Error>,
    ) -> Result<(), Self::Error> {
        self.push(length.try_into()?);
        inside(self)
    }
}
fn to<F: Format + Default>(value: &(impl Encode + ?Sized)) -> Result<F, <F as Format>::Error> {
    let mut format = F::default();
    value.encode(&mut format).map(|()| format)
}
fn main() {
    let book = Book {
        title: "Émile",
        authors: vec![Author { name: "Rousseau".into(), born: Some(1712) }.into(), Rc::default()],
        ratings: [("b", 4), ("a", 200)].into(),
    };
    let Ok(Outline { lines, .. }) = to(&book);
    println!(
        "{}\n{:?}\n{:?}",
        lines.join("\n"),
        to::<Vec<u8>>(&book),
        to::<Vec<_>>(&-1i64).map_err(|e| e.to_string())
    );
}
#[cfg(test)]
mod tests {
    #[test]
    fn large_numbers_take_two_bytes() {
        assert_eq!(super::to(&300i64), Ok(vec![0xac, 2]));
    }
}
