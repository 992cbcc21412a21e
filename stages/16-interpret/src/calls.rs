//! Entering and leaving functions: calls, drops and returns.

use std::rc::Rc;

use base::Aliasing;
use hir::{HirLookups, LangItem};
use index_vec::index_vec;
use mir::{Operand, RETURN_PLACE, START_BLOCK};
use types::layout::VTableEntry;
use types::*;

use crate::errors::{Unable, Undefined};
use crate::functions::{Callee, Function};
use crate::machine::{After, Fallible, Frame, Machine, Stop, undefined};
use crate::memory::Kind;
use crate::places::{Place, Value};

/// A constant whose calls nest deeper than this is taken to recurse forever.
const CONSTANT_STACK_LIMIT: usize = 128;
/// About as many small frames as a real stack of 8 MiB holds.
const PROGRAM_STACK_LIMIT: usize = 1 << 17;

impl Machine<'_> {
    pub fn callee(&mut self, callee: Operand) -> Fallible<Callee> {
        let ty = self.type_of(callee);
        if let TyKind::FnDef(..) = ty.kind() {
            return self.functions.named_by(self.cx, ty).ok_or(Stop::Reported);
        }
        let pointer = self.operand(callee)?;
        let callee = self.function_at(pointer)?;
        if let Callee::Body(function) = &callee {
            self.check_signature(ty, function)?;
        }
        Ok(callee)
    }

    pub fn function_at(&mut self, pointer: Value) -> Fallible<Callee> {
        let pointer = self.read_word(pointer)?;
        match self.memory.target(pointer)?.kind {
            Kind::Function(instance) => Ok(self.functions.get(self.cx, instance)),
            Kind::CFunction(name) => Ok(Callee::Foreign(name)),
            Kind::Local
            | Kind::Heap
            | Kind::System
            | Kind::Constant(_)
            | Kind::Static(_)
            | Kind::VTable(..) => undefined(Undefined::CallOfData),
        }
    }

    pub fn call(&mut self, callee: Callee, args: Vec<Value>, after: After) -> Fallible {
        match callee {
            // A constant has no stream to print on and nobody to catch it, so it just stops.
            Callee::Body(function) if function.starts_panic && self.process.is_none() => {
                Err(Stop::Panic(self.panic_message(args[0])?))
            }
            Callee::Body(function) if function.identifies_processor => {
                self.identify_processor(args[0], after)
            }
            Callee::Body(function) => self.enter(function, args, after),
            Callee::Virtual(slot) => self.call_virtual(slot, args, after),
            Callee::Foreign(name) if self.process.is_some() => self.call_c(name, &args, after),
            Callee::Foreign(name) => Err(Unable::CFunctionInConstant(name).into()),
            Callee::Intrinsic(intrinsic, generics) => {
                self.call_intrinsic(intrinsic, generics, &args, after)
            }
        }
    }

    pub fn call_instance(
        &mut self,
        instance: Instance,
        args: Vec<Value>,
        after: After,
    ) -> Fallible {
        let callee = self.functions.get(self.cx, instance);
        self.call(callee, args, after)
    }

    pub fn call_lang_item(&mut self, item: LangItem, args: Vec<Value>, after: After) -> Fallible {
        let def = self.cx.lang_item(item);
        let generics = self.cx.generics_of(def).identity().erase_regions();
        self.call_instance(Instance::Item(def, generics), args, after)
    }

    fn call_virtual(&mut self, slot: usize, mut args: Vec<Value>, after: After) -> Fallible {
        let (receiver, vtable) = match args[0] {
            // A method that takes `self` by value is given the unsized place itself.
            Value::At(Place { pointer, metadata: Some(vtable), .. }) => (pointer, Some(vtable)),
            pointer => self.pointer_parts(pointer)?,
        };
        let (ty, bounds) = self.vtable_at(vtable.expect("the receiver is wide"))?;
        let Some(&VTableEntry::Function(instance)) = self.cx.vtable_entries(ty, bounds).get(slot)
        else {
            return undefined(Undefined::MissingMethod);
        };
        args[0] = Value::Word(receiver);
        self.call_instance(instance, args, after)
    }

    /// The place that a panic from here reports.
    pub fn blamed_call(&mut self) -> base::Origin {
        let frame = self.frame();
        frame.caller_location.unwrap_or(frame.origin())
    }

    /// Pushes a frame, and copies the arguments into its locals.
    pub fn enter(&mut self, function: Rc<Function>, args: Vec<Value>, after: After) -> Fallible {
        let limit = if self.process.is_some() { PROGRAM_STACK_LIMIT } else { CONSTANT_STACK_LIMIT };
        if function.body.has_errors {
            return Err(Stop::Reported);
        }
        if self.stack.len() >= limit {
            return Err(Stop::StackOverflow { depth: limit });
        }

        let params = function.body.args();
        let frame = Frame {
            locals: index_vec![None; function.body.locals.len()],
            block: START_BLOCK,
            statement: 0,
            caller_location: function.tracks_caller.then(|| self.blamed_call()),
            users_call: self.stack.last().and_then(Frame::users_origin),
            notes: None,
            function,
            after,
            protections: Vec::new(),
        };
        self.stack.push(frame);

        for (param, value) in params.zip(args) {
            let place = self.place(param.into())?;
            self.write(place, value)?;
        }
        if self.checks.aliasing != Aliasing::Off {
            self.borrow_arguments()?;
        }
        Ok(())
    }

    pub fn return_to_caller(&mut self) -> Fallible {
        let after = self.frame().after;
        let result = self.place(RETURN_PLACE.into())?;
        if let Some(destination) = after.destination {
            self.write(destination, Value::At(result))?;
        }
        // What a constant's own body leaves alive is part of its value.
        if self.stack.len() == 1 && self.process.is_none() {
            self.stack.clear();
            return Ok(());
        }
        self.pop_frame();
        if self.stack.is_empty() { Ok(()) } else { self.resume(after) }
    }

    pub fn pop_frame(&mut self) -> Frame {
        let frame = self.stack.pop().expect("a function is running");
        self.end_protections(&frame);
        let at = Some(frame.origin());
        for &local in frame.locals.iter().flatten() {
            self.memory.free(local, at);
        }
        frame
    }

    /// Goes on in the caller, once a call has returned.
    pub fn resume(&mut self, after: After) -> Fallible {
        if let Some(result) = after.destination
            && self.checks.aliasing != Aliasing::Off
        {
            self.borrow_into(result)?;
        }
        match after.target {
            Some(target) => self.jump(target),
            None => undefined(Undefined::UnexpectedReturn),
        }
    }

    pub fn drop_in_place(&mut self, place: Place, after: After) -> Fallible {
        let place = self.behind_dyn(place)?;
        let Some(glue) = self.functions.drop_glue(self.cx, place.ty) else {
            return self.resume(after);
        };
        let pointer = self.lend(place);
        self.call(glue, vec![pointer], after)
    }
}
