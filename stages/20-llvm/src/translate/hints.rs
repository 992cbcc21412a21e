//! LLVM has a use for every hint. Most become *metadata*: a note on an instruction.

use base::Origin;
use codegen::builder::{Hints, Promise, Value, ValueKind, Variable};
use inkwell::values::{BasicMetadataValueEnum, BasicValue};
use mir::SourceScope;

use super::Translator;

impl Hints for Translator<'_, '_> {
    fn locate(&self, position: Option<(Origin, SourceScope)>) {
        let function = self.function.borrow();
        let (Some(info), Some(scopes)) = (&self.debug_info, &function.scopes) else { return };
        match position {
            Some((origin, scope)) => {
                self.llvm.raw.set_current_debug_location(info.location(scopes[scope], origin));
            }
            None => self.llvm.raw.unset_current_debug_location(),
        }
    }

    fn name(&self, value: Value, name: &str) {
        if let ValueKind::Made(_) = value.kind {
            self.llvm.name(self.value(value), name);
        }
    }

    fn describe_variable(&self, variable: &Variable) {
        let function = self.function.borrow();
        let (Some(info), Some(scopes)) = (&self.debug_info, &function.scopes) else { return };
        let Variable { declaration, argument, slot, offsets } = *variable;
        info.declare(scopes, declaration, argument, self.value(slot), offsets);
    }

    fn promise(&self, value: Value, promise: Promise) {
        let result = self.value(value);
        // A `select` of constants is no instruction.
        if result.as_instruction_value().is_none() {
            return;
        }
        match promise {
            Promise::Range { first, last } => {
                let bounds = [first, last.wrapping_add(1)];
                let bounds = bounds.map(|bound| self.llvm.int(result.get_type(), bound));
                self.llvm.promise(result, "range", &bounds);
            }
            Promise::NotNull => self.llvm.promise(result, "nonnull", &[]),
            Promise::Invariant => self.llvm.promise(result, "invariant.load", &[]),
            Promise::Unpredictable => self.llvm.promise(result, "unpredictable", &[]),
        }
    }

    fn assume(&self, condition: Value) {
        self.llvm.intrinsic("llvm.assume", &[], &[self.value(condition)]);
    }

    fn mark_storage(&self, slot: Value, is_live: bool) {
        let marker = if is_live { "llvm.lifetime.start" } else { "llvm.lifetime.end" };
        self.llvm.intrinsic(marker, &[self.llvm.pointer_type()], &[self.value(slot)]);
    }

    fn weigh_branch(&self, weights: &[u64]) {
        let Some(&most) = weights.iter().max().filter(|&&most| most > 0) else { return };
        let llvm = self.llvm;

        // Only the ratios matter, and a weight has only 32 bits.
        let scale = most / u64::from(i32::MAX as u32) + 1;
        let mut note: Vec<BasicMetadataValueEnum> =
            vec![llvm.context.metadata_string("branch_weights").into()];
        for weight in weights {
            note.push(llvm.int(llvm.int_type(32), (weight / scale).into()).into());
        }

        let branch = llvm.current_block().get_last_instruction().expect("a branch was built");
        let note = llvm.context.metadata_node(&note);
        branch.set_metadata(note, llvm.context.get_kind_id("prof")).expect("the note is a node");
    }

    fn expose(&self, address: Value) {
        self.llvm.expose(self.value(address));
    }
}
