use std::mem::transmute;
use std::num::NonZeroU32;
use std::ptr::{self, NonNull};

fn same<T>(value: T) -> T {
    value
}

/// Passes a `Given` to a function that takes and gives a `Taken`, and expects a `Wanted` back.
fn through<Taken, Given, Wanted>(value: Given) -> Wanted {
    let call: fn(Given) -> Wanted = unsafe { transmute(same::<Taken> as fn(Taken) -> Taken) };
    call(value)
}

pub fn it_is_cast_back_before_the_call() {
    let erased: fn() = unsafe { transmute(same as fn(u8) -> u8) };
    let call: fn(u8) -> u8 = unsafe { transmute(erased) };
    assert_eq!(call(1), 1);
}

pub fn a_reference_for_a_raw_pointer() {
    assert_eq!(*through::<*mut (), &u8, &u8>(&1), 1);
}

pub fn a_box_for_a_pointer() {
    assert_eq!(*through::<NonNull<u8>, Box<u8>, Box<u8>>(Box::new(1)), 1);
}

pub fn two_wide_pointers() {
    assert_eq!(through::<*const [u8], &str, &[u8]>("a"), b"a");
}

pub fn an_option_with_a_niche() {
    assert!(through::<Option<&u8>, *const u8, Option<NonNull<u8>>>(ptr::null()).is_none());
}

pub fn a_number_that_is_not_zero() {
    assert_eq!(through::<u32, NonZeroU32, Option<NonZeroU32>>(NonZeroU32::MIN), NonZeroU32::new(1));
}

pub fn integers_of_one_size_and_sign() {
    assert_eq!(through::<usize, u64, u64>(1), 1);
    assert_eq!(through::<u32, char, u32>('a'), 97);
}

pub fn a_transparent_wrapper() {
    #[repr(transparent)]
    struct Metres(f64, ());
    assert_eq!(through::<Metres, f64, f64>(1.5), 1.5);
}

pub fn values_of_no_size() {
    struct Nothing;
    assert_eq!(through::<Nothing, (), [u8; 0]>(()), []);
}

pub fn one_function_pointer_for_another() {
    assert_eq!(through::<fn(), fn(u8) -> u8, fn(u8) -> u8>(same)(1), 1);
}

pub fn a_safe_function_through_an_unsafe_pointer() {
    extern "C" fn one() -> u8 {
        1
    }
    let call: unsafe extern "C-unwind" fn() -> u8 = unsafe { transmute(one as extern "C" fn() -> u8) };
    assert_eq!(unsafe { call() }, 1);
}

pub fn the_types_differ_only_in_lifetimes() {
    struct Holder<T>(T, u8);
    let second: fn(Holder<fn(&'static u8)>) -> u8 = |holder| holder.1;
    let call: fn(Holder<for<'a> fn(&'a u8)>) -> u8 = second;
    assert_eq!(call(Holder(|_| {}, 1)), 1);
}

pub fn the_compiler_wrote_the_function() {
    #[track_caller]
    fn tracked(number: u8) -> u8 {
        number
    }
    let [constructor, closure]: [fn(u8) -> Option<u8>; 2] = [Some, |number| Some(number)];
    assert_eq!(constructor((tracked as fn(u8) -> u8)(1)), closure(1));
}
