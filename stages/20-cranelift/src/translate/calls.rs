//! The two ends of a call: receiving parameters and returning, and passing arguments.
//!
//! ```text
//! try_call fn0(v1), sig0, block2(ret0), [ default: block3(exn0) ]
//! ```
//!
//! A call that has a landing pad ends its block. The results are then parameters of the block where
//! it returns, and the exception is a parameter of the pad.

use base::{Arch, Few, Symbol};
use codegen::builder::{Access, Definition, Parameter, Signature, Type, Value, ValueKind, Where};
use cranelift_codegen::ir::{self, AbiParam, BlockArg, InstBuilder};

use super::convention::{Convention, Part};
use super::memory::STACK_ALIGN;
use super::operands::{Emitter, POINTER};
use super::{Names, Purpose, Target};
use crate::errors;
use crate::stubs::Stub;

#[derive(Clone, Copy)]
enum Callee {
    Known(ir::FuncRef),
    At(ir::Value),
}

impl Emitter<'_> {
    pub(super) fn begin_function(&mut self, definition: &Definition) -> Vec<Value> {
        self.clif.symbol = definition.symbol;
        self.clif.linkage = definition.linkage;
        self.clif.section = definition.section;
        self.clif.source = self.module.source_of(definition.symbol);
        if let (Purpose::Listing, Some((_, body))) = (self.purpose, definition.source) {
            self.clif.names = Names::of(body);
        }
        let convention = self.convention_of(&definition.signature);
        self.clif.ir.signature = convention.signature();

        self.here = self.new_block(Where::Last);
        let received = self.add_parameters(self.here, &convention.parameters);
        self.result_address = convention.returns_in_memory().then(|| received[0]);
        let parameters =
            self.joined(&definition.signature.parameters, &convention.parameters, &received);
        self.convention = convention;
        parameters.into_vec()
    }

    pub(super) fn ret(&mut self, results: &[Value]) {
        if let Some(address) = self.result_address {
            let memory = self.number(Type::Pointer, address);
            for (position, &result) in results.iter().enumerate() {
                let place = self.place_of_result(memory, position);
                self.store(result, place, Access::Plain);
            }
        }
        let parts = self.convention.results.clone();
        let registers = self.split(results, &parts, None);
        self.ins().return_(&registers);
    }

    /// Calls a function of C's that cannot panic.
    pub(super) fn call_c(
        &mut self,
        name: &str,
        arguments: &[Value],
        results: &[Type],
    ) -> Few<Value> {
        let signature = Signature::plain(arguments.iter().map(|argument| argument.ty), results);
        self.call(&signature, Value::address(Symbol::new(name), 0), arguments, None)
    }

    pub(super) fn call(
        &mut self,
        signature: &Signature,
        callee: Value,
        arguments: &[Value],
        landing_pad: Option<ir::Block>,
    ) -> Few<Value> {
        let convention = self.convention_of(signature);
        let declared = self.declare_signature(&convention);
        let callee = self.callee(callee, signature, declared);
        let size = STACK_ALIGN * signature.results.len() as u64;
        let memory =
            convention.returns_in_memory().then(|| self.stack_slot(size, STACK_ALIGN, "results"));
        let arguments = self.split(arguments, &convention.parameters, memory);

        let registers = match landing_pad {
            Some(pad) => self.try_call(callee, declared, &arguments, &convention, pad),
            None => self.plain_call(callee, declared, &arguments),
        };
        match memory {
            Some(memory) => self.load_results(&signature.results, memory),
            None => self.joined(&signature.results, &convention.results, &registers),
        }
    }

    pub(super) fn call_stub(&mut self, stub: &'static Stub, arguments: &[Value]) {
        let convention =
            self.convention_of(&Signature::plain(arguments.iter().map(|it| it.ty), &[]));
        let declared = self.declare_signature(&convention);
        let callee = Callee::Known(self.declare_function(Target::Stub(stub), declared));
        let arguments = self.split(arguments, &convention.parameters, None);
        self.plain_call(callee, declared, &arguments);
    }

    fn plain_call(
        &mut self,
        callee: Callee,
        signature: ir::SigRef,
        arguments: &[ir::Value],
    ) -> Vec<ir::Value> {
        let call = match callee {
            Callee::Known(function) => self.ins().call(function, arguments),
            Callee::At(address) => self.ins().call_indirect(signature, address, arguments),
        };
        self.clif.ir.dfg.inst_results(call).to_vec()
    }

    fn try_call(
        &mut self,
        callee: Callee,
        signature: ir::SigRef,
        arguments: &[ir::Value],
        convention: &Convention,
        pad: ir::Block,
    ) -> Vec<ir::Value> {
        let returned = self.new_block(Where::AfterCurrent);
        let registers = self.add_parameters(returned, &convention.results);
        self.exception_at(pad);

        let dfg = &mut self.clif.ir.dfg;
        let results: Vec<_> = (0..registers.len() as u32).map(BlockArg::TryCallRet).collect();
        let on_return = dfg.block_call(returned, &results);
        let on_panic =
            ir::ExceptionTableItem::Default(dfg.block_call(pad, &[BlockArg::TryCallExn(0)]));
        let ways_out = dfg.exception_tables.push(ir::ExceptionTableData::new(
            signature,
            on_return,
            [on_panic],
        ));

        match callee {
            Callee::Known(function) => self.ins().try_call(function, arguments, ways_out),
            Callee::At(address) => self.ins().try_call_indirect(address, arguments, ways_out),
        };
        self.here = returned;
        registers
    }

    /// The parameter of a landing pad. A call may name a pad before it is built, or after.
    pub(super) fn exception_at(&mut self, pad: ir::Block) -> ir::Value {
        let ir = &mut self.clif.ir;
        if ir.dfg.num_block_params(pad) == 0 {
            ir.dfg.append_block_param(pad, POINTER);
            ir.layout.set_cold(pad);
        }
        ir.dfg.block_params(pad)[0]
    }

    fn convention_of(&mut self, signature: &Signature) -> Convention {
        let convention = Convention::of(self.unit, signature);
        if convention.is_impossible {
            self.fail(errors::over_aligned_argument);
        }
        convention
    }

    fn declare_signature(&mut self, convention: &Convention) -> ir::SigRef {
        let known = self.imports.signatures.entry(convention.signature());
        *known.or_insert_with_key(|signature| self.clif.ir.import_signature(signature.clone()))
    }

    fn callee(&mut self, callee: Value, signature: &Signature, declared: ir::SigRef) -> Callee {
        // A variadic function of x86-64 looks in `al` to see whether it has been given any floats.
        // Cranelift cannot set that register, so such a call goes by way of some code that does.
        let is_float =
            |parameter: &Parameter| matches!(parameter.ty, Type::Float(_) | Type::Vector(_));
        let must_tell_of_floats = self.unit.target.arch == Arch::X86_64
            && signature.variadic_after.is_some()
            && signature.parameters.iter().any(is_float);

        let ValueKind::Address { symbol, offset: 0 } = callee.kind else {
            if must_tell_of_floats {
                self.fail(errors::floats_through_variadic_pointer);
            }
            return Callee::At(self.operand(callee));
        };
        let target = if must_tell_of_floats {
            Target::VariadicEntry(symbol)
        } else {
            Target::Symbol(symbol)
        };
        Callee::Known(self.declare_function(target, declared))
    }

    /// The linker can bring any function within reach of a call, so each counts as `colocated`.
    fn declare_function(&mut self, target: Target, signature: ir::SigRef) -> ir::FuncRef {
        *self.imports.functions.entry((target, signature)).or_insert_with(|| {
            let ir = &mut self.clif.ir;
            let name = ir.declare_imported_user_function(self.module.symbols.number(target));
            let name = ir::ExternalName::user(name);
            ir.import_function(ir::ExtFuncData {
                name,
                signature,
                colocated: true,
                patchable: false,
            })
        })
    }

    fn add_parameters(&mut self, block: ir::Block, parts: &[(Part, AbiParam)]) -> Vec<ir::Value> {
        let dfg = &mut self.clif.ir.dfg;
        parts.iter().map(|(_, part)| dfg.append_block_param(block, part.value_type)).collect()
    }

    /// From `codegen`'s values to what travels.
    fn split(
        &mut self,
        values: &[Value],
        parts: &[(Part, AbiParam)],
        memory: Option<Value>,
    ) -> Vec<ir::Value> {
        let mut registers = Vec::new();
        for &(part, _) in parts {
            let whole = match part {
                Part::Whole(position) | Part::Low(position) | Part::High(position) => {
                    values[position]
                }
                Part::Filling => Value::usize(0),
                Part::ResultMemory => memory.expect("the caller has reserved it"),
            };
            let whole = self.operand(whole);
            registers.push(match part {
                Part::Low(_) => self.ins().isplit(whole).0,
                Part::High(_) => self.ins().isplit(whole).1,
                Part::Whole(_) | Part::Filling | Part::ResultMemory => whole,
            });
        }
        registers
    }

    /// From what has travelled to `codegen`'s values.
    fn joined(
        &mut self,
        expected: &[Parameter],
        parts: &[(Part, AbiParam)],
        registers: &[ir::Value],
    ) -> Few<Value> {
        let mut values: Few<Value> = expected.iter().map(|it| Value::undefined(it.ty)).collect();
        for (index, &(part, _)) in parts.iter().enumerate() {
            let (position, whole) = match part {
                Part::Whole(position) => (position, registers[index]),
                Part::Low(position) => {
                    (position, self.ins().iconcat(registers[index], registers[index + 1]))
                }
                Part::High(_) | Part::Filling | Part::ResultMemory => continue,
            };
            // LLVM leaves anything at all above the one bit of a `bool`, unless it is told not to.
            let parameter = expected[position];
            let is_ragged = parameter.ty == Type::BOOL && parameter.extension().is_none();
            let whole = if is_ragged { self.ins().band_imm_u(whole, 1) } else { whole };
            values[position] = self.number(parameter.ty, whole);
        }
        values
    }

    fn load_results(&mut self, expected: &[Parameter], memory: Value) -> Few<Value> {
        let load = |(position, result): (usize, &Parameter)| {
            let place = self.place_of_result(memory, position);
            self.load(result.ty, place, Access::Plain)
        };
        expected.iter().enumerate().map(load).collect()
    }

    /// Only integers of 16 bytes are ever too many for the registers.
    fn place_of_result(&mut self, memory: Value, position: usize) -> Value {
        self.offset(memory, Type::Int(128).size() * position as u64)
    }
}
