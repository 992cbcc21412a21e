//! A `const` block has the type that its place gives it, and may use the parameters around it.

const fn square(n: u32) -> u32 {
    n * n
}

fn size<T>() -> usize {
    const { size_of::<T>() }
}

fn next<const N: usize>() -> usize {
    (const { N + 1 }) * 2
}

fn main() {
    let three = const { 1 + 2 };
    let flag = const { square(4) > 15 };
    let small: u8 = const { 200 } / const { square(2) as u8 };
    let later = || const { 'a' } as u32 + const { 3 * const { 2 } };
    println!("{} {flag} {small} {}", three + 1, later());
    println!("{} {} {}", size::<u8>(), size::<(u64, u8)>(), next::<4>());

    let mut rows = [const { Vec::<f64>::new() }; 2];
    rows[const { 3 - 2 }].push(const { 0.5 + 0.25 });
    println!("{rows:?} {:?}", const { &[Some(square(3)), None] });
}
