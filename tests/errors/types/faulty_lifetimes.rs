// A lifetime that is missing or undeclared gets one error, and causes no others.

struct Words<'a>(&'a str);

trait Source {
    type Item<'a>;
    fn first(text: &str) -> Option<Self::Item<'_>>;
}

impl Source for u8 {
    type Item<'a> = &'a str;
    fn first(_text: String) -> Option<Self::Item<'_>> { //~ E0106
        None
    }
}

impl<'static> Iterator for Words<'a> { //~ E0261 E0262
    type Item = &'a str; //~ E0261
    fn next(&mut self) -> Option<Self::Item> {
        None
    }
}

fn items_of_no_known_type() {
    let _all = Words("").collect::<Vec<_>>();
}

struct Unnamed<'static>(u8); //~ E0262

#[derive(Default)]
struct Anonymous<'_>(u8); //~ E0637 E0106

trait Named {
    type Marked;
    type Hidden;
    type Lent<'a>;
}

impl Named for u8 {
    type Marked = Words<'_>; //~ E0637
    type Hidden = Words; //~ E0106
    type Lent<'a> = &u8; //~ E0637
}

trait Lender {
    type Loan<'_> //~ E0637
    where
        Self: 'a; //~ E0261
    fn lend<'a>(&'a self) -> Self::Loan<'a>;
}

fn name(_id: u8) -> &str { //~ E0106
    ""
}

fn still_a_reference() {
    let _spared: String = name(1);
    let _pointer: fn(u8) -> String = name; //~ E0308
}

impl<'a> FromIterator<&'a str> for Words<'a> {
    fn from_iter<I: IntoIterator<Item = &str>>(_words: I) -> Self { //~ E0637
        Words("")
    }
}

fn main() {}
