//! Compares the sizes of futures with rustc's, which they need not equal.

use std::fmt;

/// How many times the size of rustc's future one of cutaway's may be.
const LIMIT: f64 = 1.1;

/// For each future, its size in cutaway divided by its size in rustc.
#[derive(Default)]
pub struct Sizes {
    ratios: Vec<f64>,
}

/// Takes the lines `size N` out of a program's output.
pub fn split(output: &str) -> (String, Vec<u32>) {
    let mut rest = String::new();
    let mut sizes = Vec::new();
    for line in output.split_inclusive('\n') {
        match line.strip_prefix("size ") {
            Some(size) => sizes.push(size.trim().parse().unwrap()),
            None => rest += line,
        }
    }
    (rest, sizes)
}

impl Sizes {
    pub fn compare(ours: &[u32], theirs: &[u32]) -> Result<Sizes, String> {
        assert_eq!(ours.len(), theirs.len());
        let mut ratios = Vec::new();
        for (&ours, &theirs) in ours.iter().zip(theirs) {
            let ratio = f64::from(ours) / f64::from(theirs);
            if ratio > LIMIT {
                return Err(format!("a future has {ours} bytes, and rustc's has {theirs}"));
            }
            ratios.push(ratio);
        }
        Ok(Sizes { ratios })
    }

    pub fn add(&mut self, more: Sizes) {
        self.ratios.extend(more.ratios);
    }

    pub fn is_empty(&self) -> bool {
        self.ratios.is_empty()
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let all = self.ratios.len();
        let smaller = self.ratios.iter().filter(|&&ratio| ratio < 1.0).count();
        let larger = self.ratios.iter().filter(|&&ratio| ratio > 1.0).count();
        let worst = self.ratios.iter().copied().fold(0.0, f64::max);
        write!(f, "{all} futures, {smaller} smaller than rustc's, {larger} larger, ")?;
        write!(f, "at most {worst:.3} times")
    }
}
