fn lookup(table: &[u8], at: usize) -> Option<&u8> {
    table.get(at)
}

/// The closure needs only `*table`, so it may outlive the variable `table`.
fn every_other(table: &[u8]) -> impl Iterator<Item = &u8> {
    (0..3).filter_map(|at| lookup(table, 2 * at))
}

trait Query {
    type Item<'a>;
    fn fetch(from: &u8) -> Self::Item<'_>;
}

impl Query for u8 {
    type Item<'a> = &'a u8;
    fn fetch(from: &u8) -> &u8 {
        from
    }
}

fn each<Q: Query>(mut visit: impl FnMut(Q::Item<'_>)) {
    (1..3).for_each(|value| visit(Q::fetch(&value)));
}

fn up_to(last: u32) -> impl Iterator<Item = u32> {
    if last == 0 {
        return Box::new(0..0_u32) as Box<dyn Iterator<Item = u32>>;
    }
    Box::new(up_to(last - 1).chain([last]))
}

fn last_letter(text: &str) -> impl AsRef<str> {
    if text.len() > 1 {
        return last_letter(&text[1..]);
    }
    text
}

fn main() {
    let parsed = || -> Result<u8, std::num::ParseIntError> { Ok("4".parse::<u8>()? + 1) }();
    assert_eq!(parsed, Ok(5));
    println!("{:?}", every_other(&[1, 2, 3]).collect::<Vec<_>>());
    each::<u8>(|value| println!("{value}"));
    println!("{:?} {}", up_to(3).collect::<Vec<_>>(), last_letter("abc").as_ref());
    let small = -1_i64;
    println!("{}", u128::count_ones(small as _));
}
