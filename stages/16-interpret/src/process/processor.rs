//! The processor that an interpreted program finds, if it asks.
//!
//! `__cpuid_count` is an `asm!`, so the machine answers in its place. It speaks for the oldest
//! x86-64, which has SSE2 and nothing later. A crate that chooses its code by the answer then takes
//! the same way on every host.

use crate::machine::{After, Fallible, Machine};
use crate::places::Value;

/// The bits of `edx` for `fxsr`, `sse` and `sse2`.
const FEATURES: u32 = 1 << 24 | 1 << 25 | 1 << 26;
/// The questions are in two ranges. The first of each asks which is the last.
const EXTENDED: u32 = 0x8000_0000;

impl Machine<'_> {
    pub(crate) fn identify_processor(&mut self, leaf: Value, after: After) -> Fallible {
        let registers = match self.read_word(leaf)?.bits as u32 {
            0 => [1, 0, 0, 0],
            1 => [0, 0, 0, FEATURES],
            EXTENDED => [EXTENDED, 0, 0, 0],
            _ => [0; 4],
        };
        if let Some(result) = after.destination {
            self.put_bytes(result.pointer, registers.map(u32::to_le_bytes).as_flattened())?;
        }
        self.resume(after)
    }
}
