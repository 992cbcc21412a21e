//! Sudoku by bit sets and backtracking, and queens on a small board.
use std::{
    fmt,
    ops::{BitOr, Deref, DerefMut, Not},
};
#[derive(Clone, Copy, PartialEq, Default)]
struct Digits(u16);
impl BitOr<u8> for Digits {
    type Output = Self;
    fn bitor(self, d: u8) -> Self {
        Digits(self.0 | 1 << d)
    }
}
impl Not for Digits {
    type Output = Self;
    fn not(self) -> Self {
        Digits(!self.0 & 0b11_1111_1110)
    }
}
impl Iterator for Digits {
    type Item = u8;
    fn next(&mut self) -> Option<u8> {
        let d = std::num::NonZeroU16::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(d as u8)
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        let n = self.0.count_ones() as usize;
        (n, Some(n))
    }
}
impl ExactSizeIterator for Digits {}
const SIDE: usize = 9;
const PEERS: [[u8; 20]; SIDE * SIDE] = {
    let mut peers = [[0; 20]; 81];
    let mut a = 0;
    while a < 81 {
        let (mut b, mut n) = (0, 0);
        while b < 81 {
            if a != b
                && (a / 9 == b / 9
                    || a % 9 == b % 9
                    || (a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3))
            {
                peers[a][n] = b as u8;
                n += 1;
            }
            b += 1;
        }
        a += 1;
    }
    peers
};
#[derive(Clone, Debug, PartialEq)]
struct Board([u8; SIDE.pow(2)]);
impl Deref for Board {
    type Target = [u8];
    fn deref(&self) -> &[u8] {
        &self.0
    }
}
impl DerefMut for Board {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
impl TryFrom<&str> for Board {
    type Error = usize;
    fn try_from(text: &str) -> Result<Self, usize> {
        let cells: Vec<u8> = text
            .bytes()
            .filter_map(|b| match b {
                b'.' => Some(0),
                b'1'..=b'9' => Some(b - b'0'),
                _ => None,
            })
            .collect();
        cells.try_into().map(Board).map_err(|v: Vec<_>| v.len())
    }
}
impl Board {
    fn choices(&self, cell: usize) -> Digits {
        !PEERS[cell].iter().map(|&p| self[p as usize]).fold(Digits::default(), BitOr::bitor)
    }
    fn solve(&mut self, steps: &mut u32) -> bool {
        let best = 'search: {
            let mut best = None::<(usize, Digits)>;
            for cell in (0..self.len()).filter(|&c| self[c] == 0) {
                let choices = self.choices(cell);
                if choices.len() <= 1 {
                    break 'search Some((cell, choices));
                }
                if best.is_none_or(|(_, b)| choices.len() < b.len()) {
                    best = Some((cell, choices));
                }
            }
            best
        };
        let Some((cell, choices)) = best else { return true };
        for digit in choices {
            *steps += 1;
            self[cell] = digit;
            if self.solve(steps) {
                return true;
            }
        }
        self[cell] = 0;
        false
    }
}
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (i, row) in self.chunks(SIDE).enumerate() {
            if let 3 | 6 = i {
                writeln!(f, "{:-^11}", '+')?;
            }
            let groups: Vec<String> =
                row.chunks(3).map(|g| g.iter().map(u8::to_string).collect()).collect();
            writeln!(f, "{}", groups.join("|"))?;
        }
        Ok(())
    }
}
fn queens<const N: usize>(placed: &mut Vec<usize>) -> usize {
    if placed.len() == N {
        return 1;
    }
    let mut found = 0;
    'columns: for column in 0..N {
        for (distance, &other) in (1..).zip(placed.iter().rev()) {
            if [0, distance].contains(&other.abs_diff(column)) {
                continue 'columns;
            }
        }
        placed.push(column);
        found += queens::<N>(placed);
        placed.pop();
    }
    found
}
fn main() {
    let mut board = Board::try_from(concat!(
        "53..7.... 6..195... .98....6.",
        "8...6...3 4..8.3..1 7...2...6",
        ".6....28. ...419..5 ....8..79"
    ))
    .unwrap();
    let mut steps = 0;
    let solved = board.solve(&mut steps);
    println!("{solved} in {steps}\n{board}{:?}", Board::try_from("1.2"));
    println!("{}", queens::<5>(&mut Vec::new()));
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn four_queens() {
        assert_eq!(queens::<4>(&mut vec![]), 2);
    }
    #[test]
    fn an_empty_cell_allows_all() {
        assert!(Board([0; 81]).choices(0).eq(1..=9));
    }
}
