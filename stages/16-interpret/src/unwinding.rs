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

    /// A constant cannot format. Its message is plain text, or `"{}"` with a `&str`.
    pub fn panic_message(&mut self, arguments: Value) -> Fallible<String> {
        let Value::At(arguments) = arguments else { base::bug!("`Arguments` should be in memory") };
        let text = self.field_named(arguments, "text")?;
        let variant = self.variant_of(text)?;
        if self.layout(text.ty)?.variants[variant as usize].fields.is_empty() {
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

    fn field_named(&mut self, place: Place, name: &str) -> Fallible<Place> {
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
