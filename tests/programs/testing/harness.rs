//! Every kind of test, some of which fail on purpose.

fn main() {
    println!("not a test build: {}", !cfg!(test));
}

macro_rules! doubles {
    ($name:ident: $from:literal => $to:literal) => {
        #[test]
        fn $name() {
            assert_eq!($from * 2, $to);
        }
    };
}

mod private {
    #[cfg(test)]
    mod nested {
        doubles!(written_by_a_macro: 2 => 4);
        doubles!(fails: 2 => 5);
    }
}

#[test]
#[should_panic(expected = "empty")]
fn panics_as_promised() {
    Vec::<u8>::new().pop().expect("it is empty");
}

#[test]
#[should_panic]
fn forgets_to_panic() {}

#[test]
#[ignore = "it never ends"]
fn is_left_out() {
    loop {}
}

#[test]
fn returns_an_error() -> Result<(), std::num::ParseIntError> {
    "seven".parse::<u8>().map(drop)
}
