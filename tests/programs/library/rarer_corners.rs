//! Items that few programs use: a range that is `Copy`, operators on references, old names.

#![allow(deprecated, unpredictable_function_pointer_comparisons)]

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::collections::BTreeSet;
use std::ffi::{CStr, CString, OsStr, OsString};
use std::hash::{Hasher, SipHasher};
use std::net::Ipv4Addr;
use std::num::{NonZero, Saturating};
use std::panic::{self, Location};
use std::path::Path;
use std::rc::Rc;
use std::sync::{Arc, Condvar, Mutex};
use std::{fmt, range, thread};

fn ranges() {
    let middle = range::RangeInclusive { start: 1, last: 3 };
    println!("{middle:?} {:?} {:?}", &[5, 6, 7, 8, 9][middle], &"hello"[middle]);
    println!("{:?}", (middle.contains(&3), middle.contains(&4), middle.is_empty()));
    println!("{:?} {}", Vec::from_iter(middle.iter().rev()), middle.into_iter().sum::<usize>());
    println!("{:?} {:?}", [0; 3].get(middle), std::ops::RangeInclusive::from(middle));
    println!("{}", range::RangeInclusive::from(0..=255_u8).iter().len());

    let mut used_up = 1..=1;
    used_up.next();
    panic::set_hook(Box::new(|_| {}));
    println!("{}", panic::catch_unwind(|| range::RangeInclusive::from(used_up)).is_err());
}

fn operators() {
    let (address, mask) = (Ipv4Addr::new(192, 0, 2, 77), Ipv4Addr::new(255, 255, 255, 0));
    let mut last = &address & &mask;
    last |= &!&mask;
    println!("{last} {}", -&NonZero::new(5_i8).unwrap());
    println!("{:x}", Saturating::<u16>::from_be(Saturating(0x1234_u16).to_le()));

    let function: fn() = ranges;
    println!("{:?}", Ord::cmp(&function, &function));
    println!("{}", Path::new("a/b").components() < Path::new("a.b").components());
    println!("{}", Cow::from(OsStr::new("a//b")) == Path::new("a/b"));
}

fn conversions() {
    let mut name = OsString::from("Name");
    name[..].make_ascii_uppercase();
    println!("{:?}", Rc::<OsStr>::from(&mut name[..]));
    println!("{:?}", CString::from(vec![NonZero::new(b'a').unwrap(); 2]));
    println!("{:?}", (Rc::<CStr>::default(), Arc::<CStr>::default()));

    let row = Cell::new([1, 2]);
    AsRef::<[Cell<i32>]>::as_ref(&row)[1].set(7);
    let whole: *const [i32] = &row.get();
    println!("{row:?} {:?}", (whole.as_array::<2>().is_some(), whole.as_array::<3>()));

    const EMPTY: Option<u8> = OnceCell::new().into_inner();
    const PLACE: &CStr = Location::caller().file_as_c_str();
    println!("{EMPTY:?} {}", PLACE.to_str() == Ok(file!()));

    let mut set = BTreeSet::from_iter(0..9);
    println!("{:?} {set:?}", Vec::from_iter(set.extract_if(2..=6, |n| n % 2 == 0)));
}

fn old_names() {
    let mut hasher = SipHasher::new_with_keys(1, 2);
    hasher.write(b"more than eight bytes");
    println!("{:x} {:x}", hasher.finish(), SipHasher::new().finish());
    println!("{:?}", Vec::from_iter("a\r\nb\n".lines_any().rev()));

    let flags = fmt::from_fn(|f| write!(f, "{:b}", f.flags()));
    println!("{flags:+} {flags:-} {flags:#} {flags:01} {flags:x?} {flags:X?}");

    thread::sleep_ms(1);
    thread::park_timeout_ms(1);
    let lock = Mutex::new(());
    println!("{}", Condvar::new().wait_timeout_ms(lock.lock().unwrap(), 1).unwrap().1);
}

mod with_the_prelude_imported {
    #![no_implicit_prelude]
    use ::std::prelude::v1::*;

    #[derive(Debug, Hash)]
    struct Unit;

    pub fn print() {
        println!("{:?}", vec![(Unit, matches!(1, 1))]);
    }
}

fn main() {
    ranges();
    operators();
    conversions();
    old_names();
    with_the_prelude_imported::print();
}
