//! Functions and data.
//!
//! LLVM wants each *declared* before anything mentions it: given a name and a type, and no
//! contents. So all of the unit's items are declared first, and `codegen` defines them afterwards.

use base::Symbol;
use codegen::builder::{Data, Definition, Piece, Signature, Value};
use inkwell::attributes::AttributeLoc;
use inkwell::module::Linkage as LlvmLinkage;
use inkwell::values::{FunctionValue, GlobalValue};
use inkwell::{GlobalVisibility, ThreadLocalMode};
use mir::unit::{Function, Linkage, Static};

use super::Translator;
use crate::builder as ll;

impl<'ll> Translator<'_, 'll> {
    pub(super) fn declare_items(&self) {
        if self.unit.entry.is_some() {
            let main = codegen::c_main();
            self.function_named(main.symbol, &main.signature);
        }
        for function in self.unit.functions.values() {
            self.declare_function(function);
        }
        for item in self.unit.statics.values() {
            self.declare_static(item);
        }
    }

    fn declare_function(&self, function: &Function) {
        // Two `extern` blocks may declare the same C function.
        if self.globals.borrow().contains_key(&function.symbol) {
            return;
        }
        let signature = Signature::of(&function.abi);
        let value = self.function_named(function.symbol, &signature);
        for (at, attribute) in self.signature_attributes(&signature) {
            value.add_attribute(at, attribute);
        }
        for attribute in self.function_attributes(function) {
            value.add_attribute(AttributeLoc::Function, attribute);
        }
        for (at, attribute) in self.allocator_attributes(function) {
            value.add_attribute(at, attribute);
        }
    }

    fn declare_static(&self, item: &Static) {
        match item.definition {
            // The type depends on where the pointers are, and not on what they point to.
            Some((_, value)) => {
                let blank = self.initializer(&codegen::pieces(&value, |_, _| Value::null()));
                self.add_global(item.symbol, blank.get_type());
            }
            None => _ = self.global(item.symbol),
        }
    }

    /// Declares it, if nothing has.
    pub(super) fn function_named(
        &self,
        symbol: Symbol,
        signature: &Signature,
    ) -> FunctionValue<'ll> {
        let module = &self.llvm.module;
        module.get_function(symbol.as_str()).unwrap_or_else(|| {
            let function =
                module.add_function(symbol.as_str(), self.function_type(signature), None);
            self.globals.borrow_mut().insert(symbol, function.as_global_value());
            function
        })
    }

    /// What has not been declared is some other object's data.
    pub(super) fn global(&self, symbol: Symbol) -> GlobalValue<'ll> {
        let declared = self.globals.borrow().get(&symbol).copied();
        declared.unwrap_or_else(|| self.add_global(symbol, self.llvm.int_type(8)))
    }

    /// Each object that uses it defines it, and the linker keeps one.
    pub(super) fn thread_word_global(&self) -> GlobalValue<'ll> {
        const NAME: &str = "__cutaway_thread_word";
        self.llvm.module.get_global(NAME).unwrap_or_else(|| {
            let zero = self.value(Value::null());
            let word = self.add_global(Symbol::new(NAME), zero.get_type());
            word.set_initializer(&zero);
            word.set_linkage(LlvmLinkage::LinkOnceODR);
            // Another library for C in the same process has a `std` of its own.
            word.set_visibility(GlobalVisibility::Hidden);
            // It is at a fixed distance from the thread's own address, so finding it takes no call.
            word.set_thread_local_mode(Some(ThreadLocalMode::InitialExecTLSModel));
            word
        })
    }

    fn add_global(&self, symbol: Symbol, ty: ll::Type<'ll>) -> GlobalValue<'ll> {
        // LLVM itself puts the mark of an anonymous symbol back.
        let name = Data::anonymous_name(symbol).unwrap_or(symbol.as_str());
        let global = self.llvm.module.add_global(ty, None, name);
        self.globals.borrow_mut().insert(symbol, global);
        global
    }

    /// Begins the definition of a function, and gives its parameters.
    pub(super) fn start(&self, definition: &Definition) -> Vec<Value> {
        let function = self.function_named(definition.symbol, &definition.signature);
        function.set_linkage(llvm_linkage(definition.linkage));
        if let Some(section) = definition.section {
            function.set_section(Some(section.as_str()));
        }
        if let Some((info, (source, body))) = self.debug_info.as_ref().zip(definition.source) {
            self.function.borrow_mut().scopes = info.start_function(function, source, body);
        }

        let first = self.llvm.context.append_basic_block(function, "start");
        self.number_block(first);
        self.llvm.enter(first);

        let parameters = definition.signature.parameters.iter().zip(function.get_param_iter());
        parameters.map(|(parameter, value)| self.number(parameter.ty, value)).collect()
    }

    pub(super) fn data(&self, data: &Data) {
        let contents = self.initializer(&data.pieces);
        let declared = self.globals.borrow().get(&data.symbol).copied();
        let global = declared.unwrap_or_else(|| self.add_global(data.symbol, contents.get_type()));
        global.set_initializer(&contents);
        global.set_alignment(data.align as u32);
        global.set_constant(!data.is_writable);

        if Data::anonymous_name(data.symbol).is_some() {
            global.set_unnamed_addr(true);
            global.set_linkage(LlvmLinkage::Private);
        } else {
            global.set_linkage(llvm_linkage(data.linkage));
        }
        if let Some(section) = data.section {
            global.set_section(Some(section.as_str()));
        }
        if data.is_kept {
            self.kept.borrow_mut().insert(global);
        }
    }

    /// `c"Ada"`, or `<{ ptr @const.0, [8 x i8] c"\03\00.." }>`.
    fn initializer(&self, pieces: &[Piece]) -> ll::Value<'ll> {
        let context = self.llvm.context;
        let value = |&piece: &Piece| match piece {
            Piece::Bytes(bytes) => context.const_string(bytes, false).into(),
            Piece::Word(word) => self.value(word),
        };
        if let [only @ Piece::Bytes(_)] = pieces {
            return value(only);
        }
        // Words alone need no packing.
        let is_packed = pieces.iter().any(|piece| matches!(piece, Piece::Bytes(_)));
        context.const_struct(&pieces.iter().map(value).collect::<Vec<_>>(), is_packed).into()
    }
}

fn llvm_linkage(linkage: Linkage) -> LlvmLinkage {
    match linkage {
        Linkage::External => LlvmLinkage::External,
        Linkage::Internal => LlvmLinkage::Internal,
        Linkage::Weak => LlvmLinkage::WeakAny,
    }
}
