use std::fmt::Debug;
use std::ops::{Deref, IndexMut};

fn length<T: Deref<Target: Deref<Target = str>>>(text: T) -> usize {
    text.len()
}

fn bump<T: IndexMut<usize, Output: IndexMut<usize, Output = u8>>>(grid: &mut T) {
    grid[0][1] += 1;
}

trait Next {
    type After;
}

impl Next for u8 {
    type After = u8;
}

fn three_steps<T: Next>()
where
    T::After: Next,
    <T::After as Next>::After: Next,
{
}

fn copied<'a>(byte: &u8, name: &'a str) -> Option<impl Debug + 'a> {
    Some((*byte, name))
}

trait Callback: for<'a> Fn(&'a str) -> &'a str {}
impl<F: Fn(&str) -> &str> Callback for F {}

trait Lend: Sized {
    type Item<'a>
    where
        Self: 'a;

    fn lend(&mut self) -> Self::Item<'_>;

    fn with<R>(mut self, mut action: impl for<'a> FnMut(Self::Item<'a>) -> R) -> R {
        action(self.lend())
    }
}

struct One<T>(T);

impl<T> Lend for One<T> {
    type Item<'a>
        = &'a mut T
    where
        T: 'a;

    fn lend(&mut self) -> &mut T {
        &mut self.0
    }
}

trait Describe {
    fn consume(self)
    where
        Self: Sized;
}

impl Describe for str {}

fn show(number: &i32) {
    println!("{number}");
}

fn main() {
    println!("{}", length(Box::new(String::from("four"))));
    let mut grid = vec![vec![0, 1]];
    bump(&mut grid);
    println!("{grid:?}");

    three_steps::<u8>();
    let kept = {
        let byte = 3;
        copied(&byte, "kept")
    };
    println!("{kept:?}");

    let trim: Box<dyn Callback> = Box::new(str::trim);
    println!("{}", trim(" trimmed "));
    println!("{}", One(7).with(|number| *number));

    let pointer: unsafe fn(&i32) = show;
    unsafe { pointer(&5) };

    // A cast does not say what its operand is.
    println!("{}", (0..4_usize).fold(0, |sum, next| sum + next) as u32);
    let bytes = [1_u8, 0];
    let signed: *const i8 = bytes.as_ptr() as *const _;
    println!("{}", unsafe { *signed });
    let boxed: &(Box<dyn Debug>,) = &(Box::new(1),);
    println!("{boxed:?}");
}
