//! The code that runs before any of the program's own.
//!
//! An ordinary executable gets a C `main`. Where that is somebody else's, as in a `cdylib` or under
//! `#![no_main]`, a function is listed in the section `.init_array`. The C library calls all that
//! are listed there as the program is loaded, and gives each the arguments that `main` will get.

use base::Symbol;
use base::target::POINTER_SIZE;
use mir::unit::{Linkage, Preparation};
use types::{Allocation, Instance, PointerTarget};

use crate::builder::{Data, Definition, Piece, Signature, Type, Value};
use crate::function;
use crate::unit::UnitEmitter;

const C_INT: Type = Type::Int(32);

/// `int main(int argc, char **argv)`
pub fn c_main() -> Definition<'static> {
    Definition {
        symbol: Symbol::new("main"),
        linkage: Linkage::External,
        section: None,
        signature: Signature::plain([C_INT, Type::Pointer], &[C_INT]),
        source: None,
    }
}

impl UnitEmitter<'_> {
    pub(crate) fn define_start_up(&self) {
        if let Some((start, main)) = self.unit.entry {
            self.define_c_main(start, main);
        } else if !self.unit.preparations.is_empty() {
            self.define_initializer();
        }
    }

    /// `{ return start(rust_main, argc, argv); }`
    fn define_c_main(&self, start: Instance, main: Instance) {
        let builder = self.builder;
        let mut arguments = builder.begin_function(&c_main());
        self.prepare(&arguments);

        arguments.insert(0, self.function_address(main));
        let signature = Signature::plain(arguments.iter().map(|it| it.ty), &[C_INT]);
        builder.ret(&builder.call(&signature, self.function_address(start), &arguments, None));
        builder.end_function();
    }

    fn define_initializer(&self) {
        let builder = self.builder;
        let symbol = Symbol::new("prepare.std");
        let initializer = Definition { symbol, linkage: Linkage::Internal, ..c_main() };
        self.prepare(&builder.begin_function(&initializer));
        builder.ret(&[Value::constant(C_INT, 0)]);
        builder.end_function();

        let address = vec![Piece::Word(Value::address(symbol, 0))];
        builder.define_data(&Data {
            section: Some(Symbol::new(".init_array")),
            is_kept: true,
            ..Data::new(Symbol::new("prepare.entry"), Linkage::Internal, POINTER_SIZE, address)
        });
    }

    fn prepare(&self, command_line: &[Value]) {
        for preparation in &self.unit.preparations {
            let (function, arguments) = match preparation {
                Preparation::KeepArguments(function) => (function, command_line.to_vec()),
                Preparation::AbortOnPanic(function) => (function, Vec::new()),
                Preparation::WriteProfileAtExit { function, directory } => {
                    let text = PointerTarget::Memory(Allocation::of_bytes(directory.as_bytes()));
                    let length = Value::usize(directory.len() as u64);
                    let [start, end] = function::bounds_of_counters();
                    (function, vec![self.address_of(text), length, start, end])
                }
            };
            self.call_procedure(self.function_address(*function), &arguments, None);
        }
    }
}
