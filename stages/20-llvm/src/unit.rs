//! Turns one codegen unit into one LLVM module, in two passes.
//!
//! First every function and static is *declared*: it gets a name and a type, and no contents.
//! Then each of the unit's own is *defined*. By that time everything that a body can mention
//! exists, so the order of definitions does not matter, and recursion needs no special care.

use std::cell::RefCell;

use base::{DefId, HashMap, IndexSet};
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage as LlvmLinkage;
use inkwell::values::{BasicValue, FunctionValue, GlobalValue};
use mir::unit::{CodegenUnit, Function, Linkage};
use types::{Instance, PointerTarget};

use crate::builder::{Builder, Value};
use crate::debug_info::DebugInfo;
use crate::function;

/// What all the functions of one unit share while they are built.
pub(crate) struct UnitEmitter<'a, 'll> {
    pub(crate) llvm: &'a Builder<'ll>,
    pub(crate) unit: &'a CodegenUnit,
    pub(crate) debug_info: Option<DebugInfo<'a, 'll>>,
    pub(crate) functions: HashMap<Instance, FunctionValue<'ll>>,
    pub(crate) statics: HashMap<DefId, GlobalValue<'ll>>,
    pub(crate) anonymous: RefCell<Anonymous<'ll>>,
    /// The globals that must reach the program, though LLVM sees nothing use them.
    pub(crate) kept: RefCell<IndexSet<GlobalValue<'ll>>>,
    /// Those that LLVM must keep for the sake of a `sym`. The linker can see that use.
    pub(crate) named_in_text: RefCell<IndexSet<GlobalValue<'ll>>>,
}

/// Constant memory and vtables, each made when it is first mentioned.
pub(crate) type Anonymous<'ll> = HashMap<PointerTarget, Value<'ll>>;

pub(crate) fn translate<'ll>(llvm: &Builder<'ll>, unit: &CodegenUnit) -> Anonymous<'ll> {
    let mut emitter = UnitEmitter {
        llvm,
        unit,
        debug_info: DebugInfo::new(llvm, unit),
        functions: HashMap::default(),
        statics: HashMap::default(),
        anonymous: RefCell::default(),
        kept: RefCell::default(),
        named_in_text: RefCell::default(),
    };
    let c_main = unit.entry.map(|entry| (emitter.declare_c_main(), entry));
    for (&instance, function) in &unit.functions {
        emitter.functions.insert(instance, emitter.declare_function(function));
    }
    for (&def, item) in &unit.statics {
        emitter.statics.insert(def, emitter.declare_static(item));
    }

    if let Some((c_main, (start, main))) = c_main {
        emitter.define_c_main(c_main, start, main);
    } else if !unit.preparations.is_empty() {
        emitter.define_initializer();
    }
    for (def, item) in &unit.statics {
        if let Some((_, value)) = item.definition {
            emitter.statics[def].set_initializer(&emitter.initializer(value));
        }
    }
    emitter.define_functions();
    llvm.keep("llvm.used", &emitter.kept.borrow());
    llvm.keep("llvm.compiler.used", &emitter.named_in_text.borrow());
    if let Some(info) = &emitter.debug_info {
        info.finish();
    }
    emitter.anonymous.take()
}

impl<'ll> UnitEmitter<'_, 'll> {
    fn define_functions(&self) {
        let mut bare_instructions = String::new();
        for (instance, function) in &self.unit.functions {
            let Some((linkage, body)) = &function.definition else { continue };
            if function.is_naked {
                bare_instructions += &self.naked_text(function, *linkage, body);
            } else {
                function::define(self, self.functions[instance], function, body);
            }
        }
        self.llvm.module.set_inline_assembly(&bare_instructions);
    }

    fn declare_function(&self, function: &Function) -> FunctionValue<'ll> {
        // Two `extern` blocks may declare the same C function.
        if let Some(declared) = self.llvm.module.get_function(function.symbol.as_str()) {
            return declared;
        }
        let signature = self.signature(&function.abi);
        // It is the assembler that defines a naked function.
        let definition = function.definition.as_ref().filter(|_| !function.is_naked);
        let linkage = definition.map(|&(linkage, _)| llvm_linkage(linkage));
        let value = self.llvm.module.add_function(function.symbol.as_str(), signature.ty, linkage);
        for (at, attribute) in signature.attributes {
            value.add_attribute(at, attribute);
        }
        for attribute in self.function_attributes(function) {
            value.add_attribute(AttributeLoc::Function, attribute);
        }
        for (at, attribute) in self.allocator_attributes(function) {
            value.add_attribute(at, attribute);
        }
        if let Some(section) = function.section.filter(|_| linkage.is_some()) {
            value.set_section(Some(section.as_str()));
        }
        value
    }

    pub(crate) fn function_address(&self, instance: Instance) -> Value<'ll> {
        self.functions[&instance].as_global_value().as_basic_value_enum()
    }
}

pub(crate) fn llvm_linkage(linkage: Linkage) -> LlvmLinkage {
    match linkage {
        Linkage::External => LlvmLinkage::External,
        Linkage::Internal => LlvmLinkage::Internal,
        Linkage::Weak => LlvmLinkage::WeakAny,
    }
}
