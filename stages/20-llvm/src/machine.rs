//! Hands a finished module to LLVM, which checks it, optimises it and makes machine code.

use base::{Processor, Target, bug};
use inkwell::OptimizationLevel;
use inkwell::comdat::ComdatSelectionKind;
use inkwell::llvm_sys::core::LLVMIsASwitchInst;
use inkwell::module::Module;
use inkwell::passes::PassBuilderOptions;
use inkwell::targets::{self, CodeModel, FileType, RelocMode, TargetMachine, TargetTriple};
use inkwell::values::{AsValueRef, FunctionValue};
use mir::Artifact;
use mir::unit::CodegenUnit;

pub(crate) struct Machine {
    raw: TargetMachine,
    opt_level: u8,
}

impl Machine {
    pub(crate) fn new(
        &CodegenUnit { target, ref processor, opt_level, .. }: &CodegenUnit,
    ) -> Machine {
        let effort = match opt_level {
            0 => OptimizationLevel::None,
            1 => OptimizationLevel::Less,
            2 => OptimizationLevel::Default,
            _ => OptimizationLevel::Aggressive,
        };
        let triple = TargetTriple::create(target.triple);
        let found = targets::Target::from_triple(&triple).expect("the target was initialised");
        let (cpu, features) = cpu_and_features(target, processor);
        let raw = found.create_target_machine(
            &triple,
            &cpu,
            &features,
            effort,
            RelocMode::PIC,
            CodeModel::Default,
        );
        Machine { raw: raw.expect("the target makes machine code"), opt_level }
    }

    /// Tells an empty module what it is for.
    pub(crate) fn prepare(&self, module: &Module) {
        module.set_triple(&self.raw.get_triple());
        module.set_data_layout(&self.raw.get_target_data().get_data_layout());
    }

    pub(crate) fn emit(&self, module: &Module, artifact: Artifact) -> Vec<u8> {
        // LLVM trusts its input, so IR that breaks a rule could turn into a wrong program.
        if cfg!(debug_assertions)
            && let Err(complaint) = module.verify()
        {
            bug!("LLVM rejects the IR that we made:\n{}", complaint.to_string_lossy());
        }
        if artifact != Artifact::UnoptimizedIr {
            self.optimize(module);
        }
        let machine_code = |kind| match self.raw.write_to_memory_buffer(module, kind) {
            Ok(buffer) => buffer.as_slice().to_vec(),
            Err(complaint) => bug!("LLVM cannot make machine code: {complaint}"),
        };
        match artifact {
            Artifact::UnoptimizedIr | Artifact::Ir => module.print_to_string().to_bytes().to_vec(),
            Artifact::Bitcode => module.write_bitcode_to_memory().as_slice().to_vec(),
            Artifact::Assembly => machine_code(FileType::Assembly),
            Artifact::AnnotatedAssembly(_) => {
                self.raw.set_asm_verbosity(true);
                machine_code(FileType::Assembly)
            }
            Artifact::Object => {
                split_sections(module);
                machine_code(FileType::Object)
            }
        }
    }

    /// Runs LLVM's usual passes. At level 0 they do little but honour `#[inline(always)]`.
    pub(crate) fn optimize(&self, module: &Module) {
        let options = PassBuilderOptions::create();
        options.set_loop_vectorization(self.opt_level >= 2);
        options.set_loop_slp_vectorization(self.opt_level >= 3);
        let pipeline = format!("default<O{}>", self.opt_level.min(3));
        if let Err(complaint) = module.run_passes(&pipeline, &self.raw, options) {
            bug!("LLVM cannot run `{pipeline}`: {complaint}");
        }
    }
}

/// As LLVM takes them. `native` is the processor that we run on, with what it really has.
pub(crate) fn cpu_and_features(target: &Target, processor: &Processor) -> (String, String) {
    let for_llvm = |switch: &String| {
        let (sign, name) = switch.split_at(1);
        format!("{sign}{}", target.feature(name).map_or(name, |feature| feature.llvm_name))
    };
    let mut features: Vec<String> = processor.features.iter().map(for_llvm).collect();
    let mut cpu = processor.name.as_deref().unwrap_or(target.cpu).to_owned();
    if cpu == "native" {
        cpu = TargetMachine::get_host_cpu_name().to_string();
        features.insert(0, TargetMachine::get_host_cpu_features().to_string());
    }
    (cpu, features.join(","))
}

/// The linker keeps or drops a whole section. With one for each function, and for each constant
/// that may point to a function, a program holds only the part of the library that it uses.
fn split_sections(module: &Module) {
    let functions = module.get_functions().filter(|function| function.count_basic_blocks() > 0);
    for (number, function) in functions.enumerate() {
        if function.get_section().is_none() {
            function.set_section(Some(&format!(".text.{number}")));
        }
        if has_switch(function) {
            give_own_tables(module, function);
        }
    }
    for (number, global) in module.get_globals().enumerate() {
        let has_pointers = global.get_initializer().is_some_and(|value| value.is_struct_value());
        if global.is_constant() && has_pointers && global.get_section().is_none() {
            global.set_section(Some(&format!(".data.rel.ro.{number}")));
        }
    }
}

fn has_switch(function: FunctionValue) -> bool {
    let mut ends = function.get_basic_block_iter().filter_map(|block| block.get_last_instruction());
    // SAFETY: the instruction is alive.
    ends.any(|end| !unsafe { LLVMIsASwitchInst(end.as_value_ref()) }.is_null())
}

/// A `switch` may become a table of addresses. If all such tables shared one section, whatever kept
/// that would keep all of their functions. LLVM sets apart those of a function that is in a group.
fn give_own_tables(module: &Module, function: FunctionValue) {
    let group = module.get_or_insert_comdat(&function.get_name().to_string_lossy());
    group.set_selection_kind(ComdatSelectionKind::NoDuplicates);
    function.as_global_value().set_comdat(group);
}
