//! Generic code, which is compiled in the crates that use it.

use std::ops::Index;

pub struct Stack<T = i32> {
    items: Vec<T>,
    _guard: Guard,
}

/// Private, and dropped by code in other crates.
#[derive(Default)]
struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {
        println!("a stack is gone");
    }
}

impl<T> Default for Stack<T> {
    fn default() -> Self {
        Stack { items: Vec::new(), _guard: Guard }
    }
}

impl<T> Stack<T> {
    pub fn with(mut self, item: impl Into<T>) -> Self {
        self.items.push(item.into());
        self
    }

    pub fn top(&self) -> &T {
        self.items.last().expect("the stack is empty")
    }
}

impl<'a, T> IntoIterator for &'a Stack<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.items.iter()
    }
}

#[derive(Debug)]
pub struct Grid<T, const N: usize = { units::LIMIT - 1 }>(pub [[T; N]; N]);

impl<T: Copy + Default, const N: usize> Grid<T, N> {
    pub const CELLS: usize = const { N * N };

    pub fn diagonal(value: T) -> Self {
        let cell = |x, y| if x == y { value } else { T::default() };
        Grid(std::array::from_fn(|y| std::array::from_fn(|x| cell(x, y))))
    }
}

impl<T, const N: usize> Index<(usize, usize)> for Grid<T, N> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        &self.0[y][x]
    }
}

pub trait Lend {
    type Item<'a>
    where
        Self: 'a;

    fn lend(&mut self) -> Option<Self::Item<'_>>;
}

pub struct Windows<T>(pub Vec<T>, pub usize);

impl<T> Lend for Windows<T> {
    type Item<'a>
        = &'a mut [T]
    where
        T: 'a;

    fn lend(&mut self) -> Option<&mut [T]> {
        self.1 += 1;
        self.0.get_mut(self.1 - 1..self.1 + 1)
    }
}

pub fn evens(below: u32) -> impl Iterator<Item = u32> {
    let primes: &'static [u32] = &[2, 3, 5];
    (0..below).filter(move |n| n % primes[0] == 0)
}
