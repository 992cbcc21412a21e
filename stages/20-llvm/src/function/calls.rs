//! Calls: of a known function, through a function pointer, or through a vtable.
//!
//! ```text
//! pet.name()    // pet: &dyn Pet     =>     %0 = getelementptr i8, ptr %pet.1, i64 24
//!                                           %1 = load ptr, ptr %0
//!                                           %2 = call { ptr, i64 } %1(ptr %pet.0)
//! ```
//!
//! The three differ only in where the address comes from. [`crate::abi`] says how values travel.

use base::{Origin, bug};
use mir::unit::Callee;
use mir::{Operand, Place, UnwindAction};
use types::{Abi, FnSig, Instance, PointerTarget, Ty, TyKind};

use super::FunctionEmitter;
use super::values::{Address, Form, Typed};
use crate::abi::{Pass, Signature};
use crate::builder::{Block, Value};

/// A call that lacks only the place for its result.
struct Prepared<'ll> {
    signature: Signature<'ll>,
    function: Value<'ll>,
    arguments: Vec<Value<'ll>>,
}

impl<'ll> FunctionEmitter<'_, 'll> {
    pub(super) fn call(
        &mut self,
        callee: Operand,
        args: &[Operand],
        destination: Place,
        unwind: UnwindAction,
        origin: Origin,
    ) {
        let output = destination.ty(&self.body.locals);
        let callee = self.operand(callee);
        let mut call = match self.unit.callees.get(&callee.ty) {
            Some(&Callee::Intrinsic(name, ty)) => {
                let result =
                    self.intrinsic(name.as_str(), ty, &self.operands(args), output, origin);
                return self.assign(destination, result);
            }
            Some(&Callee::Function(instance)) => self.prepare_direct(instance, args, origin),
            Some(&Callee::Virtual { slot, tracks_caller }) => self.prepare_virtual(
                slot,
                args,
                output,
                tracks_caller.then(|| self.location(origin)),
            ),
            None => self.prepare_indirect(callee, args, output),
        };
        let pad = self.landing_pad(unwind);
        if self.shared.pass(output) == Pass::Indirect {
            let direct = self.result_memory(destination, args);
            let result = direct.unwrap_or_else(|| self.slot(output));
            call.arguments.insert(0, result.pointer);
            self.call_pointer(&call.signature, call.function, &call.arguments, pad);
            if direct.is_none() {
                self.assign(destination, result.into());
            }
            return;
        }
        let form = match self.call_pointer(&call.signature, call.function, &call.arguments, pad) {
            None => return,
            Some(pair @ Value::StructValue(_)) => Form::of(&<[_; 2]>::from(self.llvm.unpack(pair))),
            Some(only) => Form::Scalar(only),
        };
        self.assign(destination, Typed { ty: output, form });
    }

    fn prepare_direct(
        &self,
        instance: Instance,
        args: &[Operand],
        origin: Origin,
    ) -> Prepared<'ll> {
        let callee = &self.unit.functions[&instance];
        let mut arguments = self.arguments(args);
        arguments.extend(callee.tracks_caller.then(|| self.location(origin)));
        let signature = self.shared.signature(callee.sig, callee.tracks_caller);
        Prepared { signature, function: self.shared.function_address(instance), arguments }
    }

    fn prepare_indirect(&self, pointer: Typed<'ll>, args: &[Operand], output: Ty) -> Prepared<'ll> {
        let TyKind::FnPtr(sig) = pointer.ty.kind() else {
            bug!("`{}` cannot be called", pointer.ty)
        };
        // A variadic function has more arguments than its type lists.
        let inputs = args[..sig.0.inputs.len()].iter().map(|arg| arg.ty(&self.body.locals));
        let sig = FnSig { inputs: inputs.collect(), output, ..sig.0 };
        let signature = self.shared.signature(sig, false);
        Prepared { signature, function: pointer.first(), arguments: self.arguments(args) }
    }

    /// The method knows its own type, so it is handed the address without the vtable.
    fn prepare_virtual(
        &self,
        slot: u64,
        args: &[Operand],
        output: Ty,
        location: Option<Value<'ll>>,
    ) -> Prepared<'ll> {
        let (receiver, rest) = (self.operand(args[0]), &args[1..]);
        let vtable = receiver.metadata().expect("the receiver is a wide pointer");
        let inputs =
            [None].into_iter().chain(rest.iter().map(|arg| Some(arg.ty(&self.body.locals))));
        let inputs = inputs.chain(location.map(|_| None));
        Prepared {
            signature: self.shared.lower_signature(inputs, Some(output), Abi::Rust, false),
            function: self.vtable_word(vtable, slot, self.llvm.pointer_type()),
            arguments: [vec![receiver.first()], self.arguments(rest), Vec::from_iter(location)]
                .concat(),
        }
    }

    fn arguments(&self, args: &[Operand]) -> Vec<Value<'ll>> {
        let mut arguments = Vec::new();
        for &arg in args {
            let value = self.operand(arg);
            match (value.form, arg) {
                // The callee may overwrite what it is given, so only a moved value needs no copy.
                (Form::Memory(moved), Operand::Move(_)) if self.is_aligned(moved) => {
                    arguments.push(moved.pointer);
                }
                (Form::Memory(_), _) => arguments.push(self.spill(value).pointer),
                _ => arguments.extend(value.scalars()),
            }
        }
        arguments
    }

    /// The destination, if the callee can write there while it is still reading its arguments.
    fn result_memory(&self, destination: Place, args: &[Operand]) -> Option<Address<'ll>> {
        let mut places = args.iter().filter_map(|arg| arg.place());
        if destination.is_indirect() || places.any(|place| place.local == destination.local) {
            return None;
        }
        Some(self.place_address(destination)).filter(|&address| self.is_aligned(address))
    }

    fn is_aligned(&self, address: Address<'ll>) -> bool {
        address.align >= self.unit.layout(address.ty).align
    }

    /// The `Location` to blame: this function's caller if it tracks it, or else `origin`.
    pub(super) fn location(&self, origin: Origin) -> Value<'ll> {
        let here = || self.shared.address_of(PointerTarget::Memory(self.unit.locations[&origin]));
        self.caller_location.unwrap_or_else(here)
    }

    pub(super) fn call_instance(
        &self,
        instance: Instance,
        arguments: &[Value<'ll>],
        pad: Option<Block<'ll>>,
    ) {
        let ty = self.shared.functions[&instance].get_type();
        self.llvm.call(ty, self.shared.function_address(instance), arguments, pad);
    }

    pub(super) fn call_pointer(
        &self,
        signature: &Signature<'ll>,
        function: Value<'ll>,
        arguments: &[Value<'ll>],
        pad: Option<Block<'ll>>,
    ) -> Option<Value<'ll>> {
        let call = self.llvm.call(signature.ty, function, arguments, pad);
        for &(at, attribute) in &signature.attributes {
            call.add_attribute(at, attribute);
        }
        call.try_as_basic_value().basic()
    }
}
