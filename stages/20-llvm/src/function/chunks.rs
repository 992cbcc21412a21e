//! Cuts a struct into the chunks that C passes in registers, and puts it together again.
//!
//! ```text
//! { f32, f32, i32 }     =>     store the three fields; load a `double` at 0 and an `i64` at 8
//! ```
//!
//! A chunk pays no heed to fields, so the way between the two leads through memory. That memory
//! is a scratch slot, because the last chunk may be longer than what is left of the value.

use types::Ty;
use types::fn_abi::PassMode;

use super::FunctionEmitter;
use super::values::{Address, Typed};
use crate::builder::{Access, Value};

impl<'ll> FunctionEmitter<'_, 'll> {
    pub(super) fn cut_into_chunks(&self, value: Typed<'ll>, mode: PassMode) -> Vec<Value<'ll>> {
        let scratch = self.scratch(value.ty, mode);
        self.store(value, scratch);

        let mut loaded = Vec::new();
        for chunk in mode.chunks() {
            let at = self.llvm.offset(scratch.pointer, chunk.offset);
            let align = scratch.align_after(chunk.offset);
            loaded.push(self.llvm.load(self.shared.chunk_type(chunk), at, align, Access::Plain));
        }
        loaded
    }

    pub(super) fn join_chunks(&self, ty: Ty, mode: PassMode, parts: &[Value<'ll>]) -> Typed<'ll> {
        let scratch = self.scratch(ty, mode);
        for (chunk, &part) in mode.chunks().zip(parts) {
            let at = self.llvm.offset(scratch.pointer, chunk.offset);
            self.llvm.store(part, at, scratch.align_after(chunk.offset), Access::Plain);
        }
        scratch.into()
    }

    /// Room for the value, and for all of its chunks.
    fn scratch(&self, ty: Ty, mode: PassMode) -> Address<'ll> {
        let layout = self.unit.layout(ty);
        let size = mode.chunks().map(|chunk| chunk.offset + chunk.size).fold(layout.size, u64::max);
        self.address(ty, self.bytes(size, layout.align, "chunks"), None)
    }
}
