//! Huffman coding through `Read` and `Write` adapters, with a checksum table built at compile time.
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::io::{self, BufRead, Cursor, Read, Write};
static CRC: [u32; 256] = {
    let mut table = [0; 256];
    let mut i = 0;
    while i < table.len() {
        table[i] = crc_entry(i as u32, 8);
        i += 1;
    }
    table
};
const fn crc_entry(n: u32, rounds: u8) -> u32 {
    match rounds {
        0 => n,
        _ => crc_entry((n >> 1) ^ (0xEDB8_8320 & (n & 1).wrapping_neg()), rounds - 1),
    }
}
struct Checked<W> {
    inner: W,
    state: u32,
}
impl<W: Write> Write for Checked<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let n = self.inner.write(bytes)?;
        self.state =
            !bytes[..n].iter().fold(!self.state, |c, b| CRC[usize::from(c as u8 ^ b)] ^ c >> 8);
        Ok(n)
    }
    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
#[derive(PartialEq, Eq, PartialOrd, Ord, Debug)]
enum Tree {
    Leaf(u8),
    Fork(Box<Tree>, Box<Tree>),
}
impl Tree {
    fn of(data: &[u8]) -> Option<Tree> {
        let mut counts = [0usize; 128];
        data.iter().for_each(|&b| counts[b as usize] += 1);
        let mut heap: BinaryHeap<_> = counts
            .into_iter()
            .zip(0..)
            .filter(|c| c.0 > 0)
            .map(|(n, b)| Reverse((n, Tree::Leaf(b))))
            .collect();
        loop {
            let Reverse((n, a)) = heap.pop()?;
            let Some(Reverse((m, b))) = heap.pop() else { return Some(a) };
            heap.push(Reverse((n + m, Tree::Fork(a.into(), b.into()))));
        }
    }
    fn codes(&self) -> BTreeMap<u8, Vec<bool>> {
        let (mut codes, mut stack) = (BTreeMap::new(), vec![(self, vec![])]);
        while let Some((tree, code)) = stack.pop() {
            match tree {
                Tree::Leaf(b) => _ = codes.insert(*b, code),
                Tree::Fork(l, r) => stack.extend([
                    (&**l, [&code[..], &[false]].concat()),
                    (r, [code, vec![true]].concat()),
                ]),
            }
        }
        codes
    }
    fn encode(&self, data: &[u8], out: &mut dyn Write) -> io::Result<()> {
        let codes = self.codes();
        let bits: Vec<bool> = data.iter().flat_map(|b| &codes[b]).copied().collect();
        out.write_all(&u16::try_from(data.len()).map_err(io::Error::other)?.to_be_bytes())?;
        bits.chunks(8).try_for_each(|c| {
            out.write_all(&[c.iter().rfold(0, |byte, &bit| byte << 1 | bit as u8)])
        })
    }
    fn decode(&self, mut input: impl BufRead) -> io::Result<Vec<u8>> {
        let mut length = [0; 2];
        input.read_exact(&mut length)?;
        let mut bits =
            input.bytes().map_while(Result::ok).flat_map(|b| (0..8).map(move |i| b >> i & 1 != 0));
        (0..u16::from_be_bytes(length))
            .map(|_| {
                let mut at = self;
                loop {
                    at = match at {
                        Tree::Leaf(b) => break Ok(*b),
                        Tree::Fork(l, r) => {
                            if bits.next().ok_or(io::ErrorKind::UnexpectedEof)? {
                                r
                            } else {
                                l
                            }
                        }
                    }
                }
            })
            .collect()
    }
}
fn main() -> io::Result<()> {
    let data = b"she sells sea shells\n";
    let tree = Tree::of(data).unwrap();
    let mut out = io::BufWriter::new(io::stdout().lock());
    for (byte, code) in tree.codes() {
        writeln!(
            out,
            "{:>2} {}",
            byte.escape_ascii().to_string(),
            String::from_iter(code.iter().map(|&b| ['0', '1'][b as usize]))
        )?;
    }
    let mut packed = Checked { inner: Vec::new(), state: 0 };
    tree.encode(data, &mut packed)?;
    writeln!(out, "{:X?} {:#010x}", packed.inner, packed.state)?;
    writeln!(out, "{:?}", String::from_utf8_lossy(&tree.decode(Cursor::new(&packed.inner))?))?;
    writeln!(out, "{:?}", tree.decode(&packed.inner[..4]).map_err(|e| e.kind()))
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn the_check_value() {
        let mut c = Checked { inner: io::sink(), state: 0 };
        write!(c, "{}", 123456789).unwrap();
        assert_eq!(c.state, 0xCBF43926);
    }
}
