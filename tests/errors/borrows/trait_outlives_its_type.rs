// A trait's bound on how long `Self` lives is blamed on both halves of the impl's header.

trait Holds<'a>: 'a {}

impl<'a> Holds<'a> for &'a u8 {}

impl<'a> Holds<'a> for &str {} //~ E0478 E0803

impl<'a, T> Holds<'a> for Vec<T> {} //~ E0309

trait Lasting: 'static {}

impl<'b> Lasting //~ E0478
    for Option<&'b u8> //~ E0803
{
}

fn main() {}
