//! Types that are promised to be passed alike, and conventions that are distinct types.

use std::any::TypeId;
use std::cell::Cell;
use std::hint::black_box;
use std::mem::{ManuallyDrop, MaybeUninit, transmute_copy};
use std::num::NonZero;

#[repr(transparent)]
struct Wrapped<T>((), T);

#[repr(transparent)]
enum Only<T> {
    It(T),
}

/// Calls a function on `T` through a pointer that says `U`.
fn by_way_of<T: Copy, U>(value: T) -> T {
    let same: fn(u8, T) -> T = |_, value| value;
    unsafe {
        let disguised: fn(u8, U) -> U = transmute_copy(&black_box(same));
        transmute_copy(&ManuallyDrop::new(disguised(7, transmute_copy(&value))))
    }
}

fn through_each<T: Copy + std::fmt::Debug>(value: T) {
    let value = by_way_of::<T, MaybeUninit<T>>(value);
    let value = by_way_of::<T, ManuallyDrop<T>>(value);
    let value = by_way_of::<T, Cell<T>>(value);
    let value = by_way_of::<T, Wrapped<MaybeUninit<T>>>(value);
    println!("{:?}", by_way_of::<T, Only<T>>(value));
}

unsafe fn risky() -> u8 {
    1
}

fn plain() -> u8 {
    2
}

fn main() {
    through_each(42_u32);
    through_each(-2.5_f64);
    through_each(true);
    through_each("wide");
    through_each((1_u8, 0.5_f32));
    through_each([1_u64, 2, 3]);
    println!("{}", by_way_of::<u32, Option<NonZero<u32>>>(9));

    println!("{:?}", [plain, risky].map(|function| unsafe { function() }));
    println!("{}", TypeId::of::<extern "C" fn()>() == TypeId::of::<extern "system" fn()>());
}
