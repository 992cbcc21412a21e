//! A literal argument of `format_args!` is written into the text, which a program can tell.

use std::fmt::Arguments;

macro_rules! animal {
    () => {
        "cat"
    };
}

fn banner() -> Arguments<'static> {
    format_args!("a {} has {legs} legs, {}", animal!(), concat!("not ", 5), legs = 4)
}

fn main() {
    let count = 3;
    println!("{:?}", banner().as_str());
    println!("{:?}", format_args!("{0}{0} {1}", &("ha"), 0x10_u8).as_str());
    println!("{:?}", format_args!("<{}>", format_args!("{{{}}}", "in")).as_str());
    println!("{:?}", format_args!("{}", "").as_str());

    // None of these is folded.
    println!("{:?}", format_args!("{:?}", "quoted").as_str());
    println!("{:?}", format_args!("{:>3}", 7).as_str());
    println!("{:?}", format_args!("{}", 'c').as_str());
    println!("{:?}", format_args!("{}", -1).as_str());

    // One argument, both folded and not.
    println!("{0} {count} {0:>1$} {1} {2:.*}", 7, 4, 1.5);
    #[allow(overflowing_literals)]
    let wrapped = format!("{} {}", 256_u8, 255_u8);
    println!("{wrapped}");

    std::panic::set_hook(Box::new(|_| {}));
    let payload = std::panic::catch_unwind(|| panic!("{} lives", 9)).unwrap_err();
    println!("{:?}", payload.downcast_ref::<&str>());
    let payload = std::panic::catch_unwind(|| panic!("{}", "alone")).unwrap_err();
    println!("{:?}", payload.downcast_ref::<String>());
}
