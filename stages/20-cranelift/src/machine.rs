//! Hands one function to Cranelift, which optimises it a little and makes machine code.

use base::{Arch, Reasons, bug};
use cranelift_codegen::control::ControlPlane;
use cranelift_codegen::isa::{self, OwnedTargetIsa};
use cranelift_codegen::print_errors::pretty_verifier_error;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_codegen::{CodegenError, CompiledCode, Context, verify_function};
use mir::unit::CodegenUnit;

use crate::translate::Clif;
use crate::{Fallible, errors, ssa};

pub(crate) struct Machine {
    pub(crate) isa: OwnedTargetIsa,
    /// These two keep their memory from one function to the next.
    context: Context,
    pub(crate) allocator: regalloc2::Ctx,
    /// Cranelift is to tell the log all that it does.
    is_watched: bool,
}

const SETTINGS: &[(&str, &str)] = &[
    ("is_pic", "true"),
    ("use_colocated_libcalls", "true"),
    // It would merge two loads, and CLIF has no way to say that one is volatile.
    ("enable_alias_analysis", "false"),
    // A result may take a third register, as LLVM's does.
    ("enable_llvm_abi_extensions", "true"),
    // A huge frame touches each page in turn, so it cannot jump over the stack's end.
    ("enable_probestack", "true"),
    ("probestack_strategy", "inline"),
    // A debugger finds the caller by it, even in a function that has no frame otherwise.
    ("preserve_frame_pointers", "true"),
    // These guard a sandbox, which a Rust program is not in.
    ("enable_table_access_spectre_mitigation", "false"),
    // `prepare` checks the IR once, where Cranelift would do so after each of its passes.
    ("enable_verifier", "false"),
];

impl Machine {
    pub(crate) fn new(unit: &CodegenUnit) -> Machine {
        Machine::with_log(unit, false)
    }

    pub(crate) fn with_log(unit: &CodegenUnit, is_watched: bool) -> Machine {
        let mut flags = settings::builder();
        let chosen = [
            ("opt_level", if unit.opt_level == 0 { "none" } else { "speed" }),
            ("regalloc_verbose_logs", if is_watched { "true" } else { "false" }),
        ];
        for (name, value) in SETTINGS.iter().chain(&chosen) {
            flags.set(name, value).expect("Cranelift has this setting");
        }

        let isa = processor(unit).finish(settings::Flags::new(flags));
        let isa = isa.expect("the settings suit the target");
        Machine { isa, context: Context::new(), allocator: regalloc2::Ctx::default(), is_watched }
    }

    pub(crate) fn compile(&mut self, clif: &mut Clif) -> Fallible<CompiledCode> {
        self.prepare(clif, &Reasons::default());
        self.generate(clif)
    }

    /// Brings the IR into the form from which instructions are chosen.
    pub(crate) fn prepare(&mut self, clif: &mut Clif, journal: &Reasons) {
        let isa = &*self.isa;
        let context = &mut self.context;
        std::mem::swap(&mut context.func, &mut clif.ir);

        context.flowgraph();
        context.eliminate_unreachable_code(isa).expect("only the verifier can object");
        ssa::promote_slots(
            &mut context.func,
            &context.cfg,
            &context.domtree,
            &mut clif.names,
            journal,
        );

        // Cranelift trusts its input, so IR that breaks a rule could turn into a wrong program.
        if cfg!(debug_assertions)
            && let Err(complaints) = verify_function(&context.func, isa)
        {
            let complaints = pretty_verifier_error(&context.func, None, complaints);
            bug!("Cranelift rejects the IR that we made:\n{complaints}");
        }

        context.optimize(isa, &mut ControlPlane::default()).expect("only the verifier can object");
        context.flowgraph();
        std::mem::swap(&mut context.func, &mut clif.ir);
    }

    /// For the function that has just been prepared.
    pub(crate) fn generate(&mut self, clif: &Clif) -> Fallible<CompiledCode> {
        let outcome = self.isa.compile_function(
            &clif.ir,
            &self.context.domtree,
            &mut self.allocator,
            self.is_watched,
            &mut ControlPlane::default(),
        );
        match outcome {
            Ok(code) => Ok(code.apply_params(&clif.ir.params)),
            Err(CodegenError::ImplLimitExceeded | CodegenError::CodeTooLarge) => {
                Err(errors::huge_frame(clif.source.map(|(_, body)| body.origin)).into())
            }
            Err(complaint) => bug!("Cranelift cannot compile `{}`: {complaint}", clif.symbol),
        }
    }
}

/// The oldest processor of the target, with whatever more the flags allow and Cranelift knows of.
/// To use less than is allowed is always right.
fn processor(unit: &CodegenUnit) -> isa::Builder {
    let mut isa = isa::lookup_by_name(unit.target.triple).expect("Cranelift has every target");
    let features = &unit.processor.features;
    // To turn one feature off is to turn off all that build on it.
    if features.iter().any(|feature| feature.starts_with('-')) {
        return isa;
    }

    if let (Arch::X86_64, Some(name)) = (unit.target.arch, &unit.processor.name) {
        let _unknown = isa.enable(name);
    }
    for feature in features {
        let _unknown = isa.enable(&format!("has_{}", feature.replace(['+', '.'], "")));
    }
    isa
}
