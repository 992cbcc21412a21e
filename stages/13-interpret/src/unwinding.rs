//! Panics: how one starts, passes through each frame's cleanup blocks, and is caught.
//!
//! A compiled program leaves this to the system's unwinder and its tables. Here the stack is a
//! list, and each frame knows what its caller wants done, so unwinding is a short loop.

use hir::LangItem;
use mir::{Check, UnwindAction};
use types::*;

use crate::machine::{After, Fallible, Machine, Stop};
use crate::memory::{Kind, Word};
use crate::places::{Place, Value, length};

impl Machine<'_> {
    /// Takes `action` in the innermost frame.
    pub fn unwind(&mut self, mut action: UnwindAction) -> Fallible {
        loop {
            match action {
                UnwindAction::Cleanup(block) => return self.jump(block),
                UnwindAction::Continue if self.frame().function.may_unwind => {}
                UnwindAction::Continue | UnwindAction::Terminate => {
                    let after = After::new(None, UnwindAction::Terminate);
                    return self.call_lang_item(LangItem::PanicCannotUnwind, Vec::new(), after);
                }
            }
            let after = self.pop_frame().after;
            if let Some(caught) = after.caught {
                self.write(caught, Value::Word(1.into()))?;
                return self.resume(after);
            } else if self.stack.is_empty() {
                return Err(Stop::Abort);
            }
            action = after.unwind;
        }
    }

    pub fn catch_unwind(&mut self, function: Value, data: Value, after: After) -> Fallible {
        let caught = after.destination.expect("an intrinsic is called by a `Call`");
        let (function, data) = (self.function_at(function)?, self.read_word(data)?);
        self.write(caught, Value::Word(0.into()))?;
        self.call(
            function,
            vec![Value::Word(data)],
            After { destination: None, caught: Some(caught), ..after },
        )
    }

    pub fn fail_check(&mut self, check: Check, after: After) -> Fallible {
        let Check::Bounds { index, len } = check else {
            let text =
                self.global(Kind::Constant(Allocation::of_bytes(check.message().as_bytes())))?;
            let message = Value::Wide(text, Word::number(check.message().len() as u64));
            return match self.process {
                Some(_) => self.call_lang_item(LangItem::Panic, vec![message], after),
                None => Err(Stop::Panic(check.message().to_owned())),
            };
        };
        let (index, len) = (self.word(index)?, self.word(len)?);
        if self.process.is_none() {
            let (index, len) = (index.bits, len.bits);
            return Err(Stop::Panic(format!(
                "index out of bounds: the len is {len} but the index is {index}"
            )));
        }
        self.call_lang_item(
            LangItem::PanicBoundsCheck,
            vec![Value::Word(index), Value::Word(len)],
            after,
        )
    }

    /// A constant cannot format, so only a message that is plain text can be shown.
    pub fn panic_message(&mut self, arguments: Value) -> Fallible<String> {
        let Value::At(arguments) = arguments else { base::bug!("`Arguments` should be in memory") };
        let TyKind::Adt(def, _) = arguments.ty.kind() else {
            base::bug!("`Arguments` is a struct")
        };
        let index = self.cx.adt_def(def).variants[0].field_index(base::Symbol::new("text"));
        let text = self.field(arguments, index.expect("`Arguments` has this field") as u32)?;
        let variant = self.variant_of(text)?;
        if self.layout(text.ty)?.variants[variant as usize].fields.is_empty() {
            return Ok("explicit panic".to_owned());
        }
        let reference = self.field(Place { variant, ..text }, 0)?;
        let text = self.dereference(Value::At(reference), reference.ty)?;
        Ok(String::from_utf8_lossy(&self.read_plain_bytes(text.pointer, length(text))?)
            .into_owned())
    }
}
