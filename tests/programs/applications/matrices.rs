//! Matrices whose sizes are checked by the compiler, over any ring.
use std::{array, fmt, iter::Sum, ops::*};
trait Ring: Copy + Add<Output = Self> + Mul<Output = Self> + Sum {
    const ZERO: Self;
    const ONE: Self;
}
macro_rules! ring { ($($t:ty),+) => { $(impl Ring for $t { const ZERO: Self = 0 as $t; const ONE: Self = 1 as $t; })+ }; }
ring!(i32, u128, f64);
#[derive(Clone, Copy, PartialEq, Debug)]
struct Modular<const M: u64 = 1_000_000_007>(u64);
impl<const M: u64> Add for Modular<M> {
    type Output = Self;
    fn add(self, o: Self) -> Self {
        Self((self.0 + o.0) % M)
    }
}
impl<const M: u64> Mul for Modular<M> {
    type Output = Self;
    fn mul(self, o: Self) -> Self {
        Self(self.0 * o.0 % M)
    }
}
impl<const M: u64> Sum for Modular<M> {
    fn sum<I: Iterator<Item = Self>>(i: I) -> Self {
        i.fold(Self::ZERO, Add::add)
    }
}
impl<const M: u64> Ring for Modular<M> {
    const ZERO: Self = Self(0);
    const ONE: Self = {
        assert!(M > 1);
        Self(1)
    };
}
#[derive(Clone, Copy, PartialEq, Debug)]
struct Matrix<T, const R: usize, const C: usize>([[T; C]; R]);
type Square<T, const N: usize> = Matrix<T, N, N>;
impl<T: Ring, const R: usize, const C: usize> Matrix<T, R, C> {
    const CELLS: usize = R * C;
    fn build(f: impl Fn(usize, usize) -> T) -> Self {
        Self(array::from_fn(|r| array::from_fn(|c| f(r, c))))
    }
    fn transpose(&self) -> Matrix<T, C, R> {
        Matrix::build(|r, c| self[(c, r)])
    }
    fn map<U>(self, f: impl Fn(T) -> U + Copy) -> Matrix<U, R, C> {
        Matrix(self.0.map(|row| row.map(f)))
    }
}
impl<T: Ring, const N: usize> Square<T, N> {
    fn pow(mut self, mut n: u32) -> Self {
        let mut out = Self::build(|r, c| if r == c { T::ONE } else { T::ZERO });
        while n > 0 {
            if n & 1 == 1 {
                out *= self;
            }
            n >>= 1;
            if n > 0 {
                self *= self;
            }
        }
        out
    }
}
impl<const N: usize> Square<f64, N> {
    fn determinant(self) -> f64 {
        let Matrix(mut rows) = self;
        let mut product = 1.;
        for i in 0..N {
            let pivot =
                (i..N).max_by(|&a, &b| rows[a][i].abs().total_cmp(&rows[b][i].abs())).unwrap();
            if pivot != i {
                rows.swap(i, pivot);
                product = -product;
            }
            let [top, below @ ..] = &mut rows[i..] else { unreachable!() };
            product *= top[i];
            for row in below {
                let factor = row[i] / top[i];
                row.iter_mut().zip(&*top).for_each(|(x, t)| *x -= factor * t);
            }
        }
        product
    }
}
impl<T, const R: usize, const C: usize> Index<(usize, usize)> for Matrix<T, R, C> {
    type Output = T;
    fn index(&self, (r, c): (usize, usize)) -> &T {
        &self.0[r][c]
    }
}
impl<T: Ring, const R: usize, const K: usize, const C: usize> Mul<Matrix<T, K, C>>
    for Matrix<T, R, K>
{
    type Output = Matrix<T, R, C>;
    fn mul(self, o: Matrix<T, K, C>) -> Self::Output {
        Matrix::build(|r, c| (0..K).map(|k| self[(r, k)] * o[(k, c)]).sum())
    }
}
impl<T: Ring, const N: usize> MulAssign for Square<T, N> {
    fn mul_assign(&mut self, o: Self) {
        *self = *self * o
    }
}
impl<T: fmt::Display, const R: usize, const C: usize> fmt::Display for Matrix<T, R, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (w, p) = (f.width().unwrap_or(4), f.precision().unwrap_or(0));
        self.0.iter().try_for_each(|row| {
            row.iter().try_for_each(|x| write!(f, "{x:>w$.p$}"))?;
            writeln!(f)
        })
    }
}
fn fibonacci<T: Ring>(n: u32) -> T {
    Matrix([[T::ONE, T::ONE], [T::ONE, T::ZERO]]).pow(n)[(0, 1)]
}
fn main() {
    let m = Matrix([[1, 2, 3], [4, 5, 6]]);
    print!("{}{:8.2}", m.transpose() * m, m.map(|x| f64::from(x).sqrt()));
    println!(
        "{} {:.3}",
        Matrix::<i32, 2, { 1 + 2 }>::CELLS,
        (m * m.transpose()).map(f64::from).determinant()
    );
    println!(
        "{} {:?} {:?}",
        fibonacci::<u128>(150),
        fibonacci::<Modular>(1 << 30),
        fibonacci::<Modular<7>>(10)
    );
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn tenth_fibonacci() {
        assert_eq!(fibonacci::<i32>(10), 55);
    }
    #[test]
    #[should_panic(expected = "out of bounds")]
    fn indexing_is_checked() {
        let _ = Matrix([[1]])[(1, 0)];
    }
}
