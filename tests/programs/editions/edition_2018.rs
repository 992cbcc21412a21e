//@ flags: --edition 2018
// What runs differently before edition 2021.

use std::panic::{self, UnwindSafe};

struct Loud(&'static str);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

fn closures_capture_whole_variables() {
    let pair = (Loud("first"), Loud("second"));
    let take_first = || drop(pair.0);
    take_first();
    println!("after the call");

    let ignored = Loud("ignored");
    drop(move || {
        let _ = ignored;
    });
    println!("after the closure");

    let wide = (1_u8, [0_u64; 4]);
    println!("{}", size_of_val(&move || wide.0));

    let mut counts = (0, 0);
    let borrowed = &mut counts;
    let mut outer = || {
        let mut inner = || borrowed.0 += 1;
        inner();
        borrowed.1 += 2;
    };
    println!("{}", size_of_val(&outer));
    outer();
    println!("{:?}", counts);

    let pair = (Loud("left"), Loud("right"));
    drop(async move { drop(pair.0) });
    println!("after the future");
}

fn show_payload(fail: impl FnOnce() + UnwindSafe) {
    let payload = panic::catch_unwind(fail).unwrap_err();
    if let Some(text) = payload.downcast_ref::<&str>() {
        println!("&str {}", text);
    } else if let Some(text) = payload.downcast_ref::<String>() {
        println!("String {}", text);
    } else {
        println!("number {:?}", payload.downcast_ref::<i32>());
    }
}

fn a_lone_argument_is_not_formatted() {
    panic::set_hook(Box::new(|info| println!("line {}", info.location().unwrap().line())));
    let name = String::from("name");
    show_payload(|| panic!("{name} {{}}"));
    show_payload(|| panic!("{} {{}}", name));
    show_payload(|| panic!(name.clone()));
    show_payload(|| panic!(7));
    show_payload(|| panic!());
    show_payload(|| core::panic!(&name));
    show_payload(|| assert!(name.is_empty(), "{name}"));
    show_payload(|| assert!(name.is_empty(), 8));
    show_payload(|| unreachable!("{name}"));
    show_payload(|| unreachable!(name));
    show_payload(|| todo!("{name}"));
}

fn main() {
    closures_capture_whole_variables();
    a_lone_argument_is_not_formatted();

    let array = [Loud("element")];
    for element in array.into_iter() {
        println!("{}", std::any::type_name_of_val(&element).starts_with('&'));
    }
    println!("after the loop");
}
