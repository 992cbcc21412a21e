//! `malloc` and its family. Each block is an allocation of its own, so nothing lies next to it.

use crate::history::Action;
use crate::machine::{Fallible, Frame, Machine};
use crate::memory::{Byte, Kind, Word};

const MALLOC_ALIGN: u64 = 16;
/// A real `malloc` would refuse this many bytes, too.
const HOPELESS_SIZE: u64 = 1 << 40;

impl Machine<'_> {
    pub(super) fn heap_function(&mut self, name: &str, args: &[Word]) -> Fallible<Option<Word>> {
        Ok(Some(match (name, args) {
            ("malloc", &[size]) => self.malloc(size.as_u64(), MALLOC_ALIGN)?,
            ("memalign", &[align, size]) => self.malloc(size.as_u64(), align.as_u64())?,
            ("calloc", &[count, size]) => {
                self.calloc(count.as_u64().saturating_mul(size.as_u64()))?
            }
            ("realloc", &[old, size]) => self.realloc(old, size.as_u64())?,
            ("free", &[block]) => {
                self.free(block)?;
                Word::ZERO
            }
            _ => return Ok(None),
        }))
    }

    /// Gives null if it refuses.
    fn malloc(&mut self, size: u64, align: u64) -> Fallible<Word> {
        if size.max(align) >= HOPELESS_SIZE || !align.is_power_of_two() {
            return Ok(Word::ZERO);
        }
        let made_at = self.stack.last().and_then(Frame::users_origin);
        self.memory.allocate(Kind::Heap, size, align, made_at)
    }

    fn calloc(&mut self, size: u64) -> Fallible<Word> {
        let block = self.malloc(size, MALLOC_ALIGN)?;
        if !block.is_null() {
            self.write_bytes(block, size)?.fill(Byte::plain(0));
        }
        Ok(block)
    }

    /// The block always moves, so that a pointer which counts on it staying is caught.
    fn realloc(&mut self, old: Word, size: u64) -> Fallible<Word> {
        if old.is_null() {
            return self.malloc(size, MALLOC_ALIGN);
        }
        let kept = self.memory.block_size(old)?.min(size);
        let new = self.malloc(size, MALLOC_ALIGN)?;
        if !new.is_null() {
            self.copy(old, new, kept)?;
            self.free(old)?;
        }
        Ok(new)
    }

    fn free(&mut self, block: Word) -> Fallible {
        if block.is_null() {
            return Ok(());
        }
        // Only a live block of the heap has a size.
        let size = self.memory.block_size(block)?;
        self.prepare_access(block, size, Action::Free)?;
        self.memory.free(block, self.stack.last().and_then(Frame::users_origin));
        Ok(())
    }
}
