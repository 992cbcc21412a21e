//! Shapes that a careless optimiser gets wrong.

use std::fmt::Debug;
use std::hint::black_box;
use std::panic::{self, Location};

#[track_caller]
fn blamed() -> u32 {
    Location::caller().line()
}

fn blames_itself() -> u32 {
    blamed()
}

#[track_caller]
fn both() -> (u32, u32) {
    (blamed(), blames_itself())
}

fn same_call_on_two_lines(first: bool) -> u32 {
    match first {
        true => blamed(),
        false => blamed(),
    }
}

struct Loud(u8);

impl Drop for Loud {
    fn drop(&mut self) {
        println!("drop {}", self.0);
    }
}

#[inline(always)]
fn divide(_held: Loud, by: u8) -> u8 {
    100 / by
}

fn unwinds_through_an_inlined_call(by: u8) -> u8 {
    let _outer = Loud(1);
    divide(Loud(2), by)
}

fn is_even(n: u32) -> bool {
    n == 0 || is_odd(n - 1)
}

fn is_odd(n: u32) -> bool {
    n != 0 && is_even(n - 1)
}

struct Spoiler(*mut [u8; 32]);

impl Drop for Spoiler {
    fn drop(&mut self) {
        unsafe { (*self.0)[0] = 9 };
    }
}

#[inline(never)]
fn changed_after_it_is_returned() -> [u8; 32] {
    let mut bytes = [1; 32];
    let _spoiler = Spoiler(&raw mut bytes);
    bytes
}

#[inline(never)]
fn rotate(mut triple: (u64, u64, u64), turns: u8) -> (u64, u64, u64) {
    for _ in 0..turns {
        let old = triple;
        triple = (old.1, old.2, old.0);
    }
    triple
}

#[inline(never)]
fn lags_one_turn_behind() -> u32 {
    let (mut previous, mut current) = (0, 1);
    while current < 50 {
        let next = previous + current;
        previous = current;
        current = next;
    }
    previous
}

fn hidden(n: u8) -> impl Debug + Copy {
    (n, &7_u8)
}

trait Measure {
    type Unit;
    fn unit(self) -> Self::Unit;
    fn widen(unit: Self::Unit) -> u16;
}

impl<T> Measure for Option<T> {
    type Unit = u8;
    fn unit(self) -> u8 {
        3
    }
    #[inline(never)]
    fn widen(unit: u8) -> u16 {
        unit.into()
    }
}

fn unit_of<M: Measure>(measure: M) -> M::Unit {
    measure.unit()
}

fn hides_the_impl<T>(option: Option<T>) -> <Option<T> as Measure>::Unit
where
    Option<T>: Measure,
{
    unit_of(option)
}

fn plain_unit<T>(option: Option<T>) -> u16 {
    <Option<T>>::widen(option.unit()) + 1
}

fn hides_it_from_a_callee<T>(option: Option<T>) -> u16
where
    Option<T>: Measure,
{
    plain_unit(option)
}

fn main() {
    println!("{} {} {:?}", blamed(), blames_itself(), both());
    println!("{:?}", [true, false].map(|first| same_call_on_two_lines(black_box(first))));
    println!("{}", panic::catch_unwind(|| unwinds_through_an_inlined_call(black_box(0))).is_err());
    println!("{} {}", is_even(black_box(10)), changed_after_it_is_returned()[0]);
    println!("{:?} {}", rotate((1, 2, 3), 2), lags_one_turn_behind());
    println!("{:?} {} {}", hidden(1), hides_the_impl(Some(1)), hides_it_from_a_callee(Some(1)));
    println!("{}", (if black_box(true) { -1_i32 } else { 7 }) as u64);
}
