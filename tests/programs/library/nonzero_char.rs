// A `char` can be `NonZero` too, and keeps the values above `char::MAX` spare.

use std::num::NonZero;

const LETTER: NonZero<char> = NonZero::new('é').unwrap();

fn main() {
    println!("{:?} {:?}", NonZero::new('\0'), NonZero::new(char::MAX));
    println!("{LETTER} {LETTER:?} {} {}", LETTER.get().len_utf8(), char::from(LETTER));
    println!("{}", Some(LETTER) > NonZero::new('a'));
    println!("{}", size_of::<Option<Option<NonZero<char>>>>());

    let twelve = NonZero::new(12_i16).unwrap();
    println!("{} {} {}", twelve.leading_zeros(), twelve.trailing_zeros(), twelve.count_ones());
}
