//! Formats and writes many lines.

use std::io::{self, BufWriter, Write};

fn main() -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for n in 0..1_000_000_u32 {
        writeln!(
            out,
            "{n:>8} {:#x} {:?} {}",
            n * 31,
            (n % 7, "tag"),
            if n % 2 == 0 { "even" } else { "odd" }
        )?;
    }
    for n in 0..100_000 {
        writeln!(out, "{} {:.2}", f64::from(n) / 7.0, f64::from(n).sqrt())?;
    }
    out.flush()
}
