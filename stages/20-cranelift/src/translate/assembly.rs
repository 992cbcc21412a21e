//! The two kinds of `asm!` that need no assembler: one that is known by heart, and one that is blank.
//!
//! ```text
//! asm!("/* {0} */", inout(reg) digits)     // keeps an optimiser from knowing `digits`
//! ```

use base::Arch;
use codegen::builder::{Access, InlineAssembly, Type, Value};

use super::operands::Emitter;
use crate::stubs::{self, Stub};

impl Emitter<'_> {
    pub(super) fn inline_assembly(&mut self, call: &InlineAssembly) -> Option<Vec<Value>> {
        if call.assembly.labels == 0 && is_blank(call.assembly.template.as_str()) {
            return self.pass_through(call);
        }
        match self.unit.target.arch {
            Arch::X86_64 => Some(self.by_stub(stubs::for_assembly(call)?, call)),
            Arch::AArch64 => None,
        }
    }

    fn by_stub(&mut self, stub: &'static Stub, call: &InlineAssembly) -> Vec<Value> {
        let width = Type::Int(32).size();
        let outputs = self.stack_slot(width * call.outputs.len() as u64, width, "stub.outputs");
        self.call_stub(stub, &[call.inputs, &[outputs]].concat());

        let load = |(position, &ty)| {
            let place = self.offset(outputs, width * position);
            self.load(ty, place, Access::Plain)
        };
        (0..).zip(call.outputs).map(load).collect()
    }

    /// Each output is the input that was in its register, or anything at all if none was.
    fn pass_through(&mut self, call: &InlineAssembly) -> Option<Vec<Value>> {
        for &input in call.inputs {
            self.expose(input);
        }

        // `=&r,={ax},0,{ax}`: an input names its output by position, or else by register.
        let places: Vec<&str> = call.assembly.constraints.as_str().split(',').collect();
        let (of_outputs, of_inputs) = places.split_at(call.outputs.len());
        let mut outputs = Vec::new();
        for (position, (place, &ty)) in of_outputs.iter().zip(call.outputs).enumerate() {
            let register = place.find('{').map(|start| &place[start..]);
            let is_there = |place: &str| place.parse() == Ok(position) || Some(place) == register;
            match of_inputs.iter().zip(call.inputs).find(|(place, _)| is_there(place)) {
                Some((_, &input)) if input.ty == ty => outputs.push(input),
                Some(_) => return None,
                None => outputs.push(Value::undefined(ty)),
            }
        }
        Some(outputs)
    }
}

/// It has only comments and white space.
fn is_blank(template: &str) -> bool {
    let mut rest = template.trim_start();
    while !rest.is_empty() {
        let after_comment = if let Some(inside) = rest.strip_prefix("/*") {
            inside.split_once("*/").map(|(_, after)| after)
        } else if rest.starts_with("//") || rest.starts_with('#') {
            Some(rest.split_once('\n').map_or("", |(_, after)| after))
        } else {
            None
        };
        let Some(after) = after_comment else { return false };
        rest = after.trim_start();
    }
    true
}
