//! With `-g`, tells the back end where a debugger can find each variable.

use mir::unit::{DebugInfo, KeptVariable};
use mir::{BodyKind, RETURN_PLACE, SELF_ARG};
use types::fn_abi::PassMode;

use super::FunctionEmitter;
use super::values::{Form, Typed};
use crate::builder::{Value, Variable};

impl FunctionEmitter<'_> {
    pub(super) fn describe_variables(&self) {
        let Some(info) = &self.unit.debug_info else { return };
        if !self.unit.positions.contains_key(&self.body.origin) {
            return;
        }
        self.describe_locals();
        if self.body.kind == BodyKind::Poll {
            self.describe_variables_in_future(info);
        }
    }

    fn describe_locals(&self) {
        for (local, declaration) in self.body.locals.iter_enumerated() {
            let Some(Typed { form: Form::Memory(home), .. }) = self.locals[local] else { continue };
            if declaration.name.is_none() {
                continue;
            }
            let is_argument = local != RETURN_PLACE && self.body.is_in_signature(local);
            let argument = is_argument.then_some(local.raw());

            // One that the caller owns is only an address in a register, which will be reused.
            let (slot, offsets): (Value, &[u64]) = if self.slots.contains_key(&local) {
                (home.pointer, &[])
            } else {
                (self.remember(home.pointer), &[0])
            };
            self.builder.describe_variable(&Variable { declaration, argument, slot, offsets });
        }
    }

    fn describe_variables_in_future(&self, info: &DebugInfo) {
        let kept = &info.kept_variables[&self.body.locals[SELF_ARG].ty];
        if kept.is_empty() {
            return;
        }
        let position = usize::from(self.function.abi.result.mode == PassMode::Indirect);
        let slot = self.remember(self.parameters[position]);
        for KeptVariable { declaration, offsets } in kept {
            self.builder.describe_variable(&Variable {
                declaration,
                argument: None,
                slot,
                offsets,
            });
        }
    }

    /// A new slot that holds `address` for as long as the call lasts.
    fn remember(&self, address: Value) -> Value {
        let slot = self.builder.word_slot("address");
        self.builder.store_word(address, slot);
        slot
    }
}
