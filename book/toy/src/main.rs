//! A whole compiler: from a toy syntax tree to a `main` that calls `puts`.
//!
//! `toy ir` prints the LLVM IR, `toy asm` the assembly, and `toy object` an object file.

use std::error::Error;
use std::io::Write;

use inkwell::builder::Builder;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::{CodeModel, FileType, RelocMode, Target, TargetTriple};
use inkwell::values::{FunctionValue, IntValue, PointerValue};
use inkwell::{AddressSpace, IntPredicate, OptimizationLevel};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// Every expression is a piece of text, and a program prints each of its own on a line.
enum Expr {
    Text(&'static str),
    /// The first if the program was given any arguments, and otherwise the second.
    IfArguments(&'static Expr, &'static Expr),
}

const PROGRAM: &[Expr] =
    &[Expr::Text("hello"), Expr::IfArguments(&Expr::Text("friends"), &Expr::Text("nobody"))];

fn compile<'c>(context: &'c Context, program: &[Expr]) -> Fallible<Module<'c>> {
    let module = context.create_module("toy");
    let (int, pointer) = (context.i32_type(), context.ptr_type(AddressSpace::default()));
    let puts = module.add_function("puts", int.fn_type(&[pointer.into()], false), None);
    let main = module.add_function("main", int.fn_type(&[int.into()], false), None);
    let argc = main.get_first_param().expect("it was given one").into_int_value();
    argc.set_name("argc");

    let function = Function { context, builder: context.create_builder(), main, argc };
    function.builder.position_at_end(context.append_basic_block(main, "start"));
    for expr in program {
        let text = function.value(expr)?;
        function.builder.build_call(puts, &[text.into()], "")?;
    }
    function.builder.build_return(Some(&int.const_zero()))?;
    module.verify()?;
    Ok(module)
}

struct Function<'c> {
    context: &'c Context,
    builder: Builder<'c>,
    main: FunctionValue<'c>,
    argc: IntValue<'c>,
}

impl<'c> Function<'c> {
    /// Writes the instructions that compute `expr`, and gives the value that holds the result.
    fn value(&self, expr: &Expr) -> Fallible<PointerValue<'c>> {
        let Function { context, builder, main, argc } = self;
        match *expr {
            Expr::Text(text) => {
                Ok(builder.build_global_string_ptr(text, "text")?.as_pointer_value())
            }
            Expr::IfArguments(first, second) => {
                let [then, otherwise, join] =
                    ["then", "else", "join"].map(|name| context.append_basic_block(*main, name));
                let one = context.i32_type().const_int(1, false);
                let any = builder.build_int_compare(IntPredicate::SGT, *argc, one, "any")?;
                builder.build_conditional_branch(any, then, otherwise)?;

                builder.position_at_end(join);
                let phi = builder.build_phi(context.ptr_type(AddressSpace::default()), "chosen")?;
                for (block, arm) in [(then, first), (otherwise, second)] {
                    builder.position_at_end(block);
                    let value = self.value(arm)?;
                    // An arm with branches of its own ends in another block than it began in.
                    let last = builder.get_insert_block().expect("the builder was positioned");
                    builder.build_unconditional_branch(join)?;
                    phi.add_incoming(&[(&value, last)]);
                }
                builder.position_at_end(join);
                Ok(phi.as_basic_value().into_pointer_value())
            }
        }
    }
}

fn machine_code(module: &Module, kind: FileType) -> Fallible<Vec<u8>> {
    let triple = TargetTriple::create("x86_64-unknown-linux-gnu");
    let (effort, relocation) = (OptimizationLevel::Default, RelocMode::PIC);
    let machine = Target::from_triple(&triple)?
        .create_target_machine(&triple, "x86-64", "", effort, relocation, CodeModel::Default)
        .ok_or("this LLVM makes no code for x86-64")?;
    Ok(machine.write_to_memory_buffer(module, kind)?.as_slice().to_vec())
}

fn main() -> Fallible<()> {
    // The one thing borrowed from cutaway: opening the LLVM that came with Rust.
    llvm::load().map_err(|error| error.message)?;
    let context = Context::create();
    let module = compile(&context, PROGRAM)?;
    let output = match std::env::args().nth(1).as_deref() {
        Some("ir") => module.print_to_string().to_bytes().to_vec(),
        Some("asm") => machine_code(&module, FileType::Assembly)?,
        Some("object") => machine_code(&module, FileType::Object)?,
        _ => return Err("usage: toy ir | toy asm | toy object".into()),
    };
    Ok(std::io::stdout().write_all(&output)?)
}
