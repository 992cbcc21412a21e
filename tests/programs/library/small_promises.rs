// Corners in which the library must do just what Rust's does.

use std::collections::BTreeMap;
use std::rc::{Rc, Weak};
use std::{fs, ptr};

struct Loud<'a>(&'a str);

impl Drop for Loud<'_> {
    fn drop(&mut self) {
        print!("{} ", self.0);
    }
}

fn zipped_to_the_last_value() {
    let letters = ['a', 'b', 'c'];
    println!("{:?}", (252u8..).zip(letters).collect::<Vec<_>>());
    println!("{}", (124i8..).zip(letters.iter().rev()).map(|(number, _)| number as i32).sum::<i32>());
    let mut calls = 0;
    (0..9).map(|_| calls += 1).zip(vec![1, 2]).for_each(drop);
    println!("{calls}");
}

fn ranges_that_are_used_up() {
    let (mut forwards, mut backwards) = (1..=3usize, 1..=3usize);
    println!("{:?} {:?}", forwards.nth(9), backwards.nth_back(9));
    println!("{:?} {:?}", &[0; 5][forwards.clone()], &[0; 5][backwards.clone()]);
    println!("{:?} {:?}", forwards.into_inner(), backwards.into_inner());
}

fn bytes_between_fields() {
    #[repr(C)]
    struct Gapped(u16, u64);
    let (mut left, mut right) = ([0x1111_2222_3333_4444u64, 5], [0x6666_7777_8888_9999u64, 0]);
    unsafe { ptr::swap::<Gapped>(left.as_mut_ptr().cast(), right.as_mut_ptr().cast()) };
    println!("{left:x?} {right:x?}");
}

fn one_impl_decides_the_type() {
    let (word, owned) = ("fig", String::from("plum"));
    println!("{} {}", word < &owned, word.cmp(&owned).is_lt());
    let (short, long): (*const [u8], *const [u8]) = (&word.as_bytes()[..1], word.as_bytes());
    println!("{:?}", short.cmp(&long));
}

fn weak_pointers_own_nothing() {
    let observer: Weak<Loud>;
    let name = String::from("observed");
    let strong = Rc::new(Loud(&name));
    observer = Rc::downgrade(&strong);
    println!("{}", observer.strong_count());
}

fn maps_drop_in_order() {
    let names = Vec::from_iter((0..40).map(|number| number.to_string()));
    let map = || BTreeMap::from_iter((0..40).rev().map(|key| (key, Loud(&names[key]))));
    drop(map());
    println!();
    map().into_values().nth(20);
    println!();
}

fn floats_far_from_one() {
    for text in ["1.25e300", ".5e-320", "7.E+2", "0.1e99999999999999999999", "-1.e-99999999999999999999"] {
        println!("{:?} {:?}", text.parse::<f64>(), text.parse::<f32>());
    }
    println!("{:.1} {:.0} {:.3e} {:.0e}", 1e25, 1e25, 1e-200, 5e100);
}

fn trees_of_files() {
    let root = std::env::temp_dir().join(format!("small-promises-{}", std::process::id()));
    fs::create_dir_all(root.join("a/b")).unwrap();
    fs::write(root.join("a/b/leaf"), "green").unwrap();
    let copy = fs::File::open(root.join("a/b/leaf")).unwrap().try_clone().unwrap();
    println!("{:?}", std::io::read_to_string(copy).unwrap());
    println!("{:?} {}", fs::remove_dir_all(&root), root.exists());
}

fn main() {
    zipped_to_the_last_value();
    ranges_that_are_used_up();
    bytes_between_fields();
    one_impl_decides_the_type();
    weak_pointers_own_nothing();
    maps_drop_in_order();
    floats_far_from_one();
    trees_of_files();
}
