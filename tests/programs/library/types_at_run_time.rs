//! What a program can learn of a type: its name and its layout.

use std::alloc::Layout;
use std::any::{type_name, type_name_of_val};

mod shapes {
    pub struct Grid<T, const N: usize>(pub [T; N]);
    pub struct Label<'a>(pub &'a str);
    pub struct Dot;
    pub trait Source<T> {
        type Item;
    }
}

use shapes::*;

fn pick<T>() {}

#[allow(deprecated)]
fn old_names() {
    println!("{} {}", std::mem::min_align_of::<u32>(), std::mem::min_align_of_val(&[1_u16][..]));
}

fn main() {
    old_names();
    println!("{}", type_name_of_val(&Grid([Dot, Dot]).0));
    println!("{}", type_name::<Grid<(Dot,), 3>>());
    println!("{} {}", type_name::<Label>(), Label("a").0);
    println!("{}", type_name::<(&mut [Dot], *const Dot, &str, fn(u8) -> bool)>());
    println!("{}", type_name::<dyn Source<Dot, Item = Dot>>());
    println!("{} {}", type_name_of_val(&pick::<Dot>), type_name_of_val(&|| ()));
    assert_eq!(unsafe { Layout::from_size_align_unchecked(8, 4) }, Layout::new::<[u32; 2]>());
}
