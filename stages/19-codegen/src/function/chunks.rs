//! Cuts a struct into the chunks that C passes in registers, and puts it together again.
//!
//! ```text
//! { f32, f32, i32 }     =>     store the three fields; load an `f64` at 0 and an `i64` at 8
//! ```
//!
//! A chunk pays no heed to fields, so the way between the two leads through memory. That memory
//! is a scratch slot, because the last chunk may be longer than what is left of the value.

use types::Ty;
use types::fn_abi::{Chunk, PassMode};

use super::FunctionEmitter;
use super::values::{Address, Typed};
use crate::builder::{Access, Type, Value};

impl FunctionEmitter<'_> {
    pub(super) fn cut_into_chunks(&self, value: Typed, mode: PassMode) -> Vec<Value> {
        let scratch = self.scratch(value.ty, mode);
        self.store(value, scratch);

        let load = |chunk: Chunk| {
            self.builder.load(
                Type::of_chunk(chunk),
                self.part(scratch, chunk.offset),
                Access::Plain,
            )
        };
        mode.chunks().map(load).collect()
    }

    pub(super) fn join_chunks(&self, ty: Ty, mode: PassMode, parts: &[Value]) -> Typed {
        let scratch = self.scratch(ty, mode);
        for (chunk, &part) in mode.chunks().zip(parts) {
            self.builder.store(part, self.part(scratch, chunk.offset), Access::Plain);
        }
        scratch.into()
    }

    /// Room for the value, and for all of its chunks.
    fn scratch(&self, ty: Ty, mode: PassMode) -> Address {
        let layout = self.unit.layout(ty);
        let size = mode.chunks().map(|chunk| chunk.offset + chunk.size).fold(layout.size, u64::max);
        self.address(ty, self.builder.stack_slot(size, layout.align, "chunks"), None)
    }
}
