//! What the lowering often says, in terms of what every [`Builder`] can do.

use base::target::POINTER_SIZE;

use super::{Access, Block, Builder, Comparison, Conversion, Sign, Type, Value, Where};

impl dyn Builder + '_ {
    /// A new block, just after the current one.
    pub fn block(&self, name: &str) -> Block {
        self.new_block(name, Where::AfterCurrent)
    }

    /// Builds at the end of another block, and comes back.
    pub fn elsewhere(&self, block: Block, build: impl FnOnce()) {
        let here = self.current_block();
        self.enter(block);
        build();
        self.enter(here);
    }

    /// The address `bytes` further on, within the same allocation.
    pub fn offset(&self, pointer: Value, bytes: u64) -> Value {
        if bytes == 0 { pointer } else { self.element(pointer, 1, Value::usize(bytes), true) }
    }

    /// A stack slot for a pointer or a `usize`.
    pub fn word_slot(&self, name: &str) -> Value {
        self.stack_slot(POINTER_SIZE, POINTER_SIZE, name)
    }

    pub fn load_word(&self, ty: Type, from: Value) -> Value {
        self.load(ty, from.aligned(POINTER_SIZE), Access::Plain)
    }

    pub fn store_word(&self, word: Value, to: Value) {
        self.store(word, to.aligned(POINTER_SIZE), Access::Plain);
    }

    pub fn equal(&self, left: Value, right: Value) -> Value {
        self.compare(Comparison::Equal, Sign::Unsigned, left, right)
    }

    /// Compares as unsigned numbers.
    pub fn less(&self, left: Value, right: Value) -> Value {
        self.compare(Comparison::Less, Sign::Unsigned, left, right)
    }

    /// An integer as one of any width.
    pub fn resize(&self, value: Value, to: Type, sign: Sign) -> Value {
        if value.ty == to { value } else { self.convert(Conversion::IntToInt(sign), value, to) }
    }

    /// The same bits as another type of the same size. One bit counts as one byte.
    pub fn reinterpret(&self, value: Value, to: Type) -> Value {
        let convert = |value, to| self.convert(Conversion::Reinterpret, value, to);
        match (value.ty, to) {
            (from, to) if from == to => value,
            (Type::Int(_), Type::Int(_)) => self.resize(value, to, Sign::Unsigned),
            (Type::Pointer, _) => self.reinterpret(convert(value, Type::USIZE), to),
            (_, Type::Pointer) => convert(self.reinterpret(value, Type::USIZE), to),
            (_, _) => convert(value, to),
        }
    }
}
