//! Turns one codegen unit into one LLVM module, in two passes.
//!
//! First every function and static is *declared*: it gets a name and a type, and no contents.
//! Then each of the unit's own is *defined*. By that time everything that a body can mention
//! exists, so the order of definitions does not matter, and recursion needs no special care.

use std::cell::RefCell;

use base::{DefId, HashMap};
use hir::Inline;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::module::Linkage as LlvmLinkage;
use inkwell::values::{BasicValue, FunctionValue, GlobalValue};
use mir::unit::{CodegenUnit, Function, Linkage};
use types::{Abi, Instance, PointerTarget};

use crate::builder::{Builder, Value};
use crate::function;
use crate::line_tables::LineTables;

/// What all the functions of one unit share while they are built.
pub(crate) struct UnitEmitter<'a, 'll> {
    pub(crate) llvm: &'a Builder<'ll>,
    pub(crate) unit: &'a CodegenUnit,
    pub(crate) lines: Option<LineTables<'ll>>,
    pub(crate) functions: HashMap<Instance, FunctionValue<'ll>>,
    pub(crate) statics: HashMap<DefId, GlobalValue<'ll>>,
    /// Constant memory and vtables, each made when it is first mentioned.
    pub(crate) anonymous: RefCell<HashMap<PointerTarget, Value<'ll>>>,
}

pub(crate) fn translate(llvm: &Builder, unit: &CodegenUnit) {
    let mut emitter = UnitEmitter {
        llvm,
        unit,
        lines: LineTables::new(llvm, unit),
        functions: HashMap::default(),
        statics: HashMap::default(),
        anonymous: RefCell::default(),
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
    }
    for (def, item) in &unit.statics {
        if let Some((_, value)) = item.definition {
            emitter.statics[def].set_initializer(&emitter.initializer(value));
        }
    }
    for (instance, function) in &unit.functions {
        if let Some((_, body)) = &function.definition {
            function::define(&emitter, emitter.functions[instance], function, body);
        }
    }
    emitter.lines.iter().for_each(LineTables::finish);
}

impl<'ll> UnitEmitter<'_, 'll> {
    fn declare_function(&self, function: &Function) -> FunctionValue<'ll> {
        // Two `extern` blocks may declare the same C function.
        if let Some(declared) = self.llvm.module.get_function(function.symbol.as_str()) {
            return declared;
        }
        let signature = self.signature(function.sig, function.tracks_caller);
        let linkage = function.definition.as_ref().map(|&(linkage, _)| llvm_linkage(linkage));
        let value = self.llvm.module.add_function(function.symbol.as_str(), signature.ty, linkage);
        for (at, attribute) in signature.attributes {
            value.add_attribute(at, attribute);
        }
        for attribute in self.function_attributes(function) {
            value.add_attribute(AttributeLoc::Function, attribute);
        }
        value
    }

    fn function_attributes(&self, function: &Function) -> Vec<Attribute> {
        let inline = function.inline.map(|inline| match inline {
            Inline::Hint => "inlinehint",
            Inline::Always => "alwaysinline",
            Inline::Never => "noinline",
        });
        let facts = [
            function.cold.then_some("cold"),
            self.unit.layout(function.sig.output).uninhabited.then_some("noreturn"),
            (function.sig.abi == Abi::C).then_some("nounwind"),
        ];
        let names = facts.into_iter().flatten().chain(inline);
        let mut attributes: Vec<_> = names.map(|name| self.llvm.attribute(name)).collect();
        if function.definition.is_some() {
            // A huge frame touches each page in turn, so it cannot jump over the stack's end.
            attributes.push(self.llvm.context.create_string_attribute("probe-stack", "inline-asm"));
        }
        attributes
    }

    fn declare_c_main(&self) -> FunctionValue<'ll> {
        let int = self.llvm.context.i32_type();
        let ty = int.fn_type(&[int.into(), self.llvm.pointer_type().into()], false);
        self.llvm.module.add_function("main", ty, None)
    }

    /// `int main(int argc, char **argv) { return start(rust_main, argc, argv); }`
    fn define_c_main(&self, c_main: FunctionValue<'ll>, start: Instance, main: Instance) {
        self.llvm.enter(self.llvm.context.append_basic_block(c_main, "start"));
        let arguments = [self.function_address(main)].into_iter().chain(c_main.get_param_iter());
        let arguments: Vec<Value> = arguments.collect();
        let ty = self.functions[&start].get_type();
        let status = self.llvm.call(ty, self.function_address(start), &arguments, None);
        self.llvm.ret(status.try_as_basic_value().basic());
    }

    pub(crate) fn function_address(&self, instance: Instance) -> Value<'ll> {
        self.functions[&instance].as_global_value().as_basic_value_enum()
    }
}

pub(crate) fn llvm_linkage(linkage: Linkage) -> LlvmLinkage {
    match linkage {
        Linkage::External => LlvmLinkage::External,
        Linkage::Internal => LlvmLinkage::Internal,
    }
}
