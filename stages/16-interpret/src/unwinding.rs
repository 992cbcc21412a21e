//! Panics: how one starts, passes through each frame's cleanup blocks, and is caught.
//!
//! A compiled program leaves this to the system's unwinder and its tables. Here the stack is a
//! list, and each frame knows what its caller wants done, so unwinding is a short loop.

use hir::LangItem;
use mir::{Check, UnwindAction};
use types::*;

use crate::errors;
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

            // This frame has nothing more to do, so the panic goes on in its caller.
            let after = self.pop_frame().after;
            if let Some(caught) = after.caught {
                self.write(caught, Value::Word(1.into()))?;
                return self.resume(after);
            }
            if self.stack.is_empty() {
                return Err(Stop::Abort);
            }
            action = after.unwind;
        }
    }

    pub fn catch_unwind(&mut self, function: Value, data: Value, after: After) -> Fallible {
        let caught = after.destination.expect("an intrinsic is called by a `Call`");
        let function = self.function_at(function)?;
        let data = self.read_word(data)?;
        // The answer is `false`, unless `unwind` comes by and changes it.
        self.write(caught, Value::Word(0.into()))?;
        self.call(
            function,
            vec![Value::Word(data)],
            After { destination: None, caught: Some(caught), ..after },
        )
    }

    /// A program panics through the library, as compiled code does. A constant just stops.
    pub fn fail_check(&mut self, check: Check, after: After) -> Fallible {
        if let Check::Bounds { index, len } = check {
            let (index, len) = (self.word(index)?, self.word(len)?);
            if self.process.is_none() {
                return Err(Stop::Panic(errors::index_out_of_bounds(index.bits, len.bits)));
            }
            let args = vec![Value::Word(index), Value::Word(len)];
            return self.call_lang_item(LangItem::PanicBoundsCheck, args, after);
        }

        let message = check.message();
        if self.process.is_none() {
            return Err(Stop::Panic(message.to_owned()));
        }
        let text = self.global(Kind::Constant(Allocation::of_bytes(message.as_bytes())))?;
        let args = vec![Value::Wide(text, Word::number(message.len() as u64))];
        self.call_lang_item(LangItem::Panic, args, after)
    }

    /// A constant cannot format. Its message is plain text, or `"{}"` with a `&str`.
    pub fn panic_message(&mut self, arguments: Value) -> Fallible<String> {
        let Value::At(arguments) = arguments else { base::bug!("`Arguments` should be in memory") };
        let text = self.field_named(arguments, "text")?;
        let variant = self.variant_of(text)?;
        let is_none = self.layout(text.ty)?.variants[variant as usize].fields.is_empty();
        if is_none {
            let unknown = |_| Ok("(a message that would need formatting)".to_owned());
            return self.only_argument(arguments).or_else(unknown);
        }
        let reference = self.field(Place { variant, ..text }, 0)?;
        self.text_behind(reference)
    }

    fn only_argument(&mut self, arguments: Place) -> Fallible<String> {
        let list = self.field_named(arguments, "arguments")?;
        let list = self.dereference(Value::At(list), list.ty)?;
        let first = self.element(list, 0)?;
        let value = self.field_named(first, "value")?;
        let value = self.read_word(Value::At(value))?;
        self.text_behind(Place::new(value, Ty::str_ref()))
    }

    pub fn field_named(&mut self, place: Place, name: &str) -> Fallible<Place> {
        let TyKind::Adt(def, _) = place.ty.kind() else {
            base::bug!("`{}` is no struct", place.ty)
        };
        let index = self.cx.adt_def(def).variants[0].field_index(base::Symbol::new(name));
        self.field(place, index.expect("the library's struct has this field") as u32)
    }

    fn text_behind(&mut self, reference: Place) -> Fallible<String> {
        let text = self.dereference(Value::At(reference), reference.ty)?;
        let bytes = self.read_plain_bytes(text.pointer, length(text))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
