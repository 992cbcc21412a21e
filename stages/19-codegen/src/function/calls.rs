//! Calls: of a known function, through a function pointer, or through a vtable.
//!
//! ```text
//! pet.name()    // pet: &dyn Pet     =>     method = load(pet.1 + 24)
//!                                           name   = call(method, pet.0)
//! ```
//!
//! The three differ only in where the address comes from. An [`FnAbi`] says how values travel.

use base::Origin;
use hir::Intrinsic;
use mir::unit::Callee;
use mir::{Operand, Place, UnwindAction};
use types::fn_abi::{ArgAbi, FnAbi, PassMode};
use types::{Instance, PointerTarget};

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::builder::{Block, Signature, Type, Value};

/// A call that lacks only the place for its result.
struct Prepared {
    signature: Signature,
    function: Value,
    arguments: Vec<Value>,
    /// Where it goes if it panics.
    pad: Option<Block>,
}

impl FunctionEmitter<'_> {
    pub(super) fn call(
        &mut self,
        callee: Operand,
        args: &[Operand],
        destination: Place,
        unwind: UnwindAction,
        origin: Origin,
    ) {
        let unit = self.unit;
        let callee = self.operand(callee);
        let mut receiver = None;
        let (abi, function) = match unit.callees.get(&callee.ty) {
            Some(&Callee::Intrinsic(intrinsic, ty)) => {
                let output = destination.ty(&self.body.locals);
                let result = if let Intrinsic::Assembly(assembly) = intrinsic {
                    self.assembly(assembly, args, output, origin)
                } else {
                    self.intrinsic(intrinsic, ty, &self.operands(args), output, origin)
                };
                self.assign(destination, result);
                return;
            }
            Some(&Callee::Function(instance)) => {
                (Some(&unit.functions[&instance].abi), self.shared.function_address(instance))
            }
            Some(&Callee::Virtual { slot }) => {
                let object = self.operand(args[0]);
                receiver = Some(object.first());
                let vtable = object.metadata().expect("the receiver is a wide pointer");
                let method = self.vtable_word(vtable, slot, Type::Pointer);
                (unit.indirect_calls.get(&callee.ty), method)
            }
            None => (unit.indirect_calls.get(&callee.ty), callee.first()),
        };

        // How the arguments of a variadic function travel depends on what this call passes.
        let abi = abi.filter(|abi| abi.variadic_after.is_none()).unwrap_or_else(|| {
            let inputs = args.iter().map(|arg| arg.ty(&self.body.locals)).collect();
            &unit.variadic_calls[&(callee.ty, inputs)]
        });

        let mut arguments = self.arguments(abi, args, receiver);
        if abi.takes_location {
            arguments.push(self.location(origin));
        }
        let signature = Signature::of(abi);
        let call = Prepared { signature, function, arguments, pad: self.landing_pad(unwind) };
        if abi.result.mode == PassMode::Indirect {
            self.call_into_memory(call, destination, args);
        } else {
            self.call_into_registers(call, destination, abi.result.mode);
        }
    }

    fn call_into_registers(&mut self, call: Prepared, destination: Place, mode: PassMode) {
        let Prepared { signature, function, arguments, pad } = call;
        let registers = self.builder.call(&signature, function, &arguments, pad);
        if registers.is_empty() {
            return;
        }

        let ty = destination.ty(&self.body.locals);
        let value = if let PassMode::Chunks(..) = mode {
            self.join_chunks(ty, mode, &registers)
        } else {
            Typed { ty, form: Form::of(&registers) }
        };
        self.assign(destination, value);
    }

    /// The callee is told where to put its result: in the destination, or else in a temporary.
    fn call_into_memory(&mut self, call: Prepared, destination: Place, args: &[Operand]) {
        let Prepared { signature, function, mut arguments, pad } = call;
        let direct = self.result_memory(destination, args);
        let result = direct.unwrap_or_else(|| self.slot(destination.ty(&self.body.locals)));
        arguments.insert(0, result.pointer);
        self.builder.call(&signature, function, &arguments, pad);
        if direct.is_none() {
            self.assign(destination, result.into());
        }
    }

    /// The registers and addresses that carry the arguments. A virtual call has read its `receiver`.
    fn arguments(&self, abi: &FnAbi, args: &[Operand], receiver: Option<Value>) -> Vec<Value> {
        let mut arguments = Vec::new();
        for (&arg, &ArgAbi { mode, .. }) in args.iter().zip(&abi.arguments) {
            match mode {
                PassMode::Receiver => arguments.extend(receiver),
                PassMode::Indirect | PassMode::OnStack => {
                    arguments.push(self.given_away(arg).pointer);
                }
                PassMode::Chunks(..) => {
                    arguments.extend(self.cut_into_chunks(self.operand(arg), mode));
                }
                PassMode::Ignore | PassMode::Direct(_) | PassMode::Pair(..) => {
                    arguments.extend(self.operand(arg).scalars());
                }
            }
        }
        arguments
    }

    /// The callee may overwrite what it is given, so only a moved value needs no copy.
    fn given_away(&self, arg: Operand) -> Address {
        let value = self.operand(arg);
        match (arg, value.form) {
            (Operand::Move(_), Form::Memory(moved)) if self.is_aligned(moved) => moved,
            _ => self.spill(value),
        }
    }

    /// The destination, if the callee can write there while it is still reading its arguments.
    fn result_memory(&self, destination: Place, args: &[Operand]) -> Option<Address> {
        let mut places = args.iter().filter_map(|arg| arg.place());
        if destination.is_indirect() || places.any(|place| place.local == destination.local) {
            return None;
        }
        // C returns some pairs in memory, and those may have their homes in registers.
        self.locals[destination.local]?;
        Some(self.place_address(destination)).filter(|&address| self.is_aligned(address))
    }

    fn is_aligned(&self, address: Address) -> bool {
        address.align >= self.unit.layout(address.ty).align
    }

    /// The `Location` to blame: this function's caller if it tracks it, or else `origin`.
    pub(super) fn location(&self, origin: Origin) -> Value {
        let here = || self.shared.address_of(PointerTarget::Memory(self.unit.locations[&origin]));
        self.caller_location.unwrap_or_else(here)
    }

    pub(super) fn call_instance(
        &self,
        instance: Instance,
        arguments: &[Value],
        pad: Option<Block>,
    ) {
        self.shared.call_procedure(self.shared.function_address(instance), arguments, pad);
    }
}
