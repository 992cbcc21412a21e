//! SipHash: some rounds of mixing for each eight bytes, and a few more at the end.

use super::Hasher;

/// The hasher that `HashMap` uses unless it is given another.
#[derive(Clone, Debug)]
pub struct DefaultHasher(Sip<1, 3>);

impl DefaultHasher {
    /// A hasher that gives the same results in every run.
    #[inline]
    pub fn new() -> DefaultHasher {
        DefaultHasher::with_keys(0, 0)
    }

    #[inline]
    pub(super) const fn with_keys(first: u64, second: u64) -> DefaultHasher {
        DefaultHasher(Sip::with_keys(first, second))
    }
}

/// The slower variant that `HashMap` once used.
#[derive(Clone, Debug)]
#[deprecated = "use `DefaultHasher`"]
pub struct SipHasher(Sip<2, 4>);

impl SipHasher {
    /// A hasher whose keys are zero.
    #[inline]
    pub fn new() -> SipHasher {
        SipHasher::new_with_keys(0, 0)
    }

    /// A hasher with these keys.
    #[inline]
    pub fn new_with_keys(first: u64, second: u64) -> SipHasher {
        SipHasher(Sip::with_keys(first, second))
    }
}

macro_rules! hasher_traits {
    ($($Name:ident),*) => {$(
        impl Default for $Name {
            #[inline]
            fn default() -> Self {
                Self::new()
            }
        }

        impl Hasher for $Name {
            #[inline]
            fn write(&mut self, bytes: &[u8]) {
                self.0.write(bytes)
            }

            #[inline]
            fn finish(&self) -> u64 {
                self.0.finish()
            }
        }
    )*};
}

hasher_traits!(DefaultHasher, SipHasher);

#[derive(Clone, Debug)]
struct Sip<const ROUNDS: usize, const LAST_ROUNDS: usize> {
    state: [u64; 4],
    /// The bytes since the last whole word, the first of them lowest.
    pending: u64,
    len: usize,
}

impl<const ROUNDS: usize, const LAST_ROUNDS: usize> Sip<ROUNDS, LAST_ROUNDS> {
    #[inline]
    const fn with_keys(first: u64, second: u64) -> Self {
        // The constants spell "somepseudorandomlygeneratedbytes".
        let state = [
            first ^ 0x736f_6d65_7073_6575,
            second ^ 0x646f_7261_6e64_6f6d,
            first ^ 0x6c79_6765_6e65_7261,
            second ^ 0x7465_6462_7974_6573,
        ];
        Sip { state, pending: 0, len: 0 }
    }

    #[inline]
    fn round(&mut self) {
        let [mut a, mut b, mut c, mut d] = self.state;
        a = a.wrapping_add(b);
        c = c.wrapping_add(d);
        b = b.rotate_left(13) ^ a;
        d = d.rotate_left(16) ^ c;
        c = c.wrapping_add(b);
        a = a.rotate_left(32).wrapping_add(d);
        self.state = [a, b.rotate_left(17) ^ c, c.rotate_left(32), d.rotate_left(21) ^ a];
    }

    /// A `while` costs less than a range does where nothing is optimised.
    #[inline]
    fn mix(&mut self, mut rounds: usize) {
        while rounds > 0 {
            self.round();
            rounds -= 1;
        }
    }

    #[inline]
    fn absorb(&mut self, word: u64) {
        self.state[3] ^= word;
        self.mix(ROUNDS);
        self.state[0] ^= word;
    }

    /// Takes in the lowest `count` bytes of `word`, whose others are zero.
    #[inline]
    fn append(&mut self, word: u64, count: usize) {
        let held = self.len % 8;
        self.pending |= word << (8 * held);
        self.len += count;
        if held + count >= 8 {
            self.absorb(self.pending);
            self.pending = if held == 0 { 0 } else { word >> (64 - 8 * held) };
        }
    }

    #[inline]
    fn write(&mut self, mut bytes: &[u8]) {
        while let Some((word, rest)) = bytes.split_first_chunk() {
            self.append(u64::from_le_bytes(*word), 8);
            bytes = rest;
        }
        self.append(short_word(bytes), bytes.len());
    }

    #[inline]
    fn finish(&self) -> u64 {
        let mut last = self.clone();
        last.absorb(self.pending | (self.len as u64) << 56);
        last.state[2] ^= 0xFF;
        last.mix(LAST_ROUNDS);
        let [a, b, c, d] = last.state;
        a ^ b ^ c ^ d
    }
}

/// Up to seven bytes as a number, the first of them lowest. Reads that may overlap need no loop.
#[inline]
fn short_word(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    if len >= 4 {
        let four = |at: usize| unsafe { (bytes.as_ptr().add(at) as *const u32).read_unaligned() };
        four(0) as u64 | (four(len - 4) as u64) << (8 * (len - 4))
    } else if len > 0 {
        let one = |at: usize| (bytes[at] as u64) << (8 * at);
        one(0) | one(len / 2) | one(len - 1)
    } else {
        0
    }
}
