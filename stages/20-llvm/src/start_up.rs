//! The code that runs before any of the program's own.
//!
//! An ordinary executable gets a C `main`. Where that is somebody else's, as in a `cdylib` or under
//! `#![no_main]`, a function is listed in the section `.init_array`. The C library calls all that
//! are listed there as the program is loaded, and gives each the arguments that `main` will get.

use base::target::POINTER_SIZE;
use inkwell::module::Linkage;
use inkwell::values::FunctionValue;
use mir::unit::Preparation;
use types::{Allocation, Instance, PointerTarget};

use crate::builder::Value;
use crate::function;
use crate::unit::UnitEmitter;

impl<'ll> UnitEmitter<'_, 'll> {
    pub(crate) fn declare_c_main(&self) -> FunctionValue<'ll> {
        self.declare_like_main("main", Linkage::External)
    }

    /// `int main(int argc, char **argv) { return start(rust_main, argc, argv); }`
    pub(crate) fn define_c_main(
        &self,
        c_main: FunctionValue<'ll>,
        start: Instance,
        main: Instance,
    ) {
        self.begin_with_preparations(c_main);
        let arguments = [self.function_address(main)].into_iter().chain(c_main.get_param_iter());
        let arguments: Vec<Value> = arguments.collect();
        let ty = self.functions[&start].get_type();
        let status = self.llvm.call(ty, self.function_address(start), &arguments, None);
        self.llvm.ret(status.try_as_basic_value().basic());
    }

    pub(crate) fn define_initializer(&self) {
        let llvm = self.llvm;
        let initializer = self.declare_like_main("prepare.std", Linkage::Internal);
        self.begin_with_preparations(initializer);
        llvm.ret(Some(llvm.int(llvm.int_type(32), 0)));

        let entry = llvm.module.add_global(llvm.pointer_type(), None, "prepare.entry");
        entry.set_initializer(&initializer.as_global_value());
        entry.set_linkage(Linkage::Internal);
        entry.set_alignment(POINTER_SIZE as u32);
        entry.set_section(Some(".init_array"));
        self.kept.borrow_mut().insert(entry);
    }

    fn declare_like_main(&self, name: &str, linkage: Linkage) -> FunctionValue<'ll> {
        let int = self.llvm.context.i32_type();
        let ty = int.fn_type(&[int.into(), self.llvm.pointer_type().into()], false);
        self.llvm.module.add_function(name, ty, Some(linkage))
    }

    fn begin_with_preparations(&self, caller: FunctionValue<'ll>) {
        self.llvm.enter(self.llvm.context.append_basic_block(caller, "start"));
        for preparation in &self.unit.preparations {
            let (function, arguments) = match preparation {
                Preparation::KeepArguments(function) => {
                    (function, caller.get_param_iter().collect())
                }
                Preparation::AbortOnPanic(function) => (function, Vec::new()),
                Preparation::WriteProfileAtExit { function, directory } => {
                    let text = PointerTarget::Memory(Allocation::of_bytes(directory.as_bytes()));
                    let [start, end] = function::bounds_of_counters(self.llvm);
                    let length = self.llvm.usize(directory.len() as u64);
                    (function, vec![self.address_of(text), length, start, end])
                }
            };
            let ty = self.functions[function].get_type();
            self.llvm.call(ty, self.function_address(*function), &arguments, None);
        }
    }
}
