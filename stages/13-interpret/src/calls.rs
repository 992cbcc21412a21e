//! Entering and leaving functions: calls, drops, returns and panics.

use std::rc::Rc;

use hir::{HirLookups, HirQueries, LangItem};
use index_vec::index_vec;
use mir::{Body, Check, MirQueries, Operand, RETURN_PLACE, START_BLOCK, UnwindAction};
use types::layout::VTableEntry;
use types::*;

use crate::machine::{After, Fallible, Frame, Machine, Stop, undefined};
use crate::memory::Kind;
use crate::places::{Place, Value, length};

/// A constant whose calls nest deeper than this is taken to recurse forever.
const STACK_LIMIT: usize = 128;

impl Machine<'_> {
    pub fn callee(&mut self, callee: Operand) -> Fallible<Instance> {
        if let TyKind::FnDef(def, args) = self.type_of(callee).kind() {
            return self
                .cx
                .resolve_instance(TypingEnv::monomorphic(), def, args)
                .ok_or(Stop::Reported);
        }
        let pointer = self.operand(callee)?;
        self.function_at(pointer)
    }

    pub fn function_at(&mut self, pointer: Value) -> Fallible<Instance> {
        let pointer = self.read_word(pointer)?;
        match self.memory.target(pointer)?.kind {
            Kind::Function(instance) => Ok(instance),
            _ => undefined("a pointer that is called does not point to a function"),
        }
    }

    pub fn call(&mut self, instance: Instance, mut args: Vec<Value>, after: After) -> Fallible {
        match instance {
            Instance::Intrinsic(def, generic_args) => {
                let destination = after.destination.expect("an intrinsic is called by a `Call`");
                self.intrinsic(def.name().as_str(), generic_args, &args, destination)?;
                self.resume(after)
            }
            Instance::Virtual(method, generic_args) => {
                let (receiver, vtable) = match args[0] {
                    Value::At(Place { pointer, metadata: Some(vtable), .. }) => {
                        (pointer, Some(vtable))
                    }
                    pointer => self.pointer_parts(pointer)?,
                };
                let (ty, bounds) = self.vtable_at(vtable.expect("the receiver is wide"))?;
                let slot = self.cx.vtable_method_slot(method, generic_args) as usize;
                let Some(&VTableEntry::Function(instance)) =
                    self.cx.vtable_entries(ty, bounds).get(slot)
                else {
                    return undefined("a vtable lacks the method that is called");
                };
                args[0] = Value::Word(receiver);
                self.call(instance, args, after)
            }
            Instance::Item(def, _) if self.cx.is_lang_item(def, LangItem::PanicFmt) => {
                Err(Stop::Panic(self.panic_message(args[0])?))
            }
            Instance::Item(def, _) if is_foreign(self.cx, def) => {
                Err(Stop::Unable(format!("the C function `{}` cannot be called here", def.name())))
            }
            Instance::Item(..) | Instance::Shim(_) => {
                let body = self.body_of(instance);
                let location = self.cx.tracks_caller(instance).then(|| self.blamed_call());
                self.enter(body, args, after)?;
                self.frame().caller_location = location;
                Ok(())
            }
        }
    }

    /// The place that a panic from here reports.
    pub fn blamed_call(&mut self) -> base::Origin {
        let frame = self.frame();
        frame.caller_location.unwrap_or(frame.origin())
    }

    fn body_of(&mut self, instance: Instance) -> Rc<Body> {
        let instantiate = || match instance {
            Instance::Item(def, args) => {
                self.cx.elaborated_mir(def).instantiated(self.cx, TypingEnv::monomorphic(), args)
            }
            Instance::Shim(shim) => Body::clone(&self.cx.shim_mir(shim)),
            _ => base::bug!("{instance:?} has no body"),
        };
        self.bodies.entry(instance).or_insert_with(|| Rc::new(instantiate())).clone()
    }

    pub fn enter(&mut self, body: Rc<Body>, args: Vec<Value>, after: After) -> Fallible {
        if body.has_errors {
            return Err(Stop::Reported);
        }
        if self.stack.len() >= STACK_LIMIT {
            return Err(Stop::Unable(format!("calls nest more than {STACK_LIMIT} deep")));
        }
        let (locals, params) = (index_vec![None; body.locals.len()], body.args());
        self.stack.push(Frame {
            body,
            locals,
            block: START_BLOCK,
            statement: 0,
            caller_location: None,
            after,
        });
        params.zip(args).try_for_each(|(param, value)| {
            let place = self.place(param.into())?;
            self.write(place, value)
        })
    }

    pub fn return_to_caller(&mut self) -> Fallible {
        let (after, result) = (self.frame().after, self.place(RETURN_PLACE.into())?);
        if let Some(destination) = after.destination {
            self.write(destination, Value::At(result))?;
        }
        // What a constant's own body leaves alive is part of its value.
        if self.stack.len() == 1 {
            self.stack.clear();
            return Ok(());
        }
        self.pop_frame();
        self.resume(after)
    }

    pub fn pop_frame(&mut self) -> Frame {
        let frame = self.stack.pop().expect("a function is running");
        frame.locals.iter().flatten().for_each(|&local| self.memory.free(local, frame.origin()));
        frame
    }

    fn resume(&mut self, after: After) -> Fallible {
        after.target.map_or_else(
            || undefined("a function that cannot return did"),
            |target| self.jump(target),
        )
    }

    pub fn unwind(&mut self, mut action: UnwindAction) -> Fallible {
        loop {
            match action {
                UnwindAction::Cleanup(block) => return self.jump(block),
                UnwindAction::Continue => action = self.pop_frame().after.unwind,
                UnwindAction::Terminate => {
                    return Err(Stop::Panic("a destructor panicked".to_owned()));
                }
            }
        }
    }

    pub fn drop_in_place(&mut self, mut place: Place, after: After) -> Fallible {
        if let (TyKind::Dyn(..), Some(vtable)) = (place.ty.kind(), place.metadata) {
            place = Place::new(place.pointer, self.vtable_at(vtable)?.0);
        }
        if !self.cx.needs_drop(TypingEnv::monomorphic(), place.ty) {
            return self.resume(after);
        }
        self.call(Instance::Shim(Shim::DropGlue(place.ty)), vec![place.address()], after)
    }

    pub fn fail_check(&mut self, check: Check, _after: After) -> Fallible {
        let Check::Bounds { index, len } = check else {
            return Err(Stop::Panic(check.message().to_owned()));
        };
        let (index, len) = (self.word(index)?.bits, self.word(len)?.bits);
        Err(Stop::Panic(format!("index out of bounds: the len is {len} but the index is {index}")))
    }

    /// A constant cannot format, so only a message that is plain text can be shown.
    fn panic_message(&mut self, arguments: Value) -> Fallible<String> {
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

fn is_foreign(cx: &query::Cx, def: base::DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| item.as_fn().is_some_and(|function| function.foreign))
}
