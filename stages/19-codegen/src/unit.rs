//! Hands everything in one codegen unit to a builder: start-up code, statics, and then functions.

use std::cell::{OnceCell, RefCell};

use base::{Diagnostic, HashMap, HashSet, Symbol};
use mir::unit::CodegenUnit;
use types::{Instance, PointerTarget};

use crate::builder::{Block, Builder, Signature, Value};
use crate::{errors, function};

/// The symbol of everything that some code or data of a unit points to.
pub type Addresses = HashMap<PointerTarget, Symbol>;

/// The type of [`lower`]. An exercise puts a student's in its place.
pub type Lowering = fn(&CodegenUnit, &dyn Builder) -> Result<Addresses, Box<Diagnostic>>;

/// What all the functions of one unit share while they are built.
pub(crate) struct UnitEmitter<'a> {
    pub(crate) builder: &'a dyn Builder,
    pub(crate) unit: &'a CodegenUnit,
    /// Constant memory and vtables are defined when they are first mentioned.
    pub(crate) addresses: RefCell<Addresses>,
    /// The rows of a profile that have been defined.
    pub(crate) counters: RefCell<HashSet<Symbol>>,
    /// The first thing that the back end could not do.
    failure: OnceCell<Diagnostic>,
}

/// Fails if the unit has assembly, and the back end no assembler.
pub fn lower(unit: &CodegenUnit, builder: &dyn Builder) -> Result<Addresses, Box<Diagnostic>> {
    let emitter = UnitEmitter {
        builder,
        unit,
        addresses: RefCell::default(),
        counters: RefCell::default(),
        failure: OnceCell::new(),
    };
    emitter.define_start_up();
    for item in unit.statics.values() {
        emitter.define_static(item);
    }
    emitter.define_functions();

    match emitter.failure.into_inner() {
        Some(error) => Err(Box::new(error)),
        None => Ok(emitter.addresses.into_inner()),
    }
}

impl UnitEmitter<'_> {
    fn define_functions(&self) {
        for function in self.unit.functions.values() {
            let Some((linkage, body)) = &function.definition else { continue };
            if !function.is_naked {
                function::define(self, function, *linkage, body);
            } else if self.builder.bare_assembly(function).is_err() {
                let (assembly, _) = self.unit.only_assembly(body);
                self.fail(errors::no_assembler(body.origin, assembly.placement));
            }
        }
    }

    pub(crate) fn fail(&self, error: Diagnostic) {
        self.failure.get_or_init(|| error);
    }

    pub(crate) fn function_address(&self, instance: Instance) -> Value {
        Value::address(self.unit.functions[&instance].symbol, 0)
    }

    /// Calls a function that takes only words, and gives nothing back.
    pub(crate) fn call_procedure(&self, callee: Value, arguments: &[Value], pad: Option<Block>) {
        let signature = Signature::plain(arguments.iter().map(|argument| argument.ty), &[]);
        self.builder.call(&signature, callee, arguments, pad);
    }
}
