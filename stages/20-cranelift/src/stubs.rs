//! A few instructions of x86-64 that CLIF has no way to ask for, as ready-made functions.
//!
//! There is no assembler here, so an instruction in an `asm!` is refused. But the library has a few,
//! such as those that answer `is_x86_feature_detected!`, and they are known by heart.

use codegen::builder::{InlineAssembly, Type};

/// Stands for one `asm!`, each of whose outputs has 32 bits. It takes the inputs, and then the
/// address at which to write the outputs.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Stub {
    pub(crate) name: &'static str,
    template: &'static str,
    /// Where the outputs and the inputs are, without what else is changed.
    operands: &'static str,
    pub(crate) instructions: &'static [&'static [u8]],
}

const KNOWN: &[Stub] = &[
    Stub {
        name: "stub.cpuid",
        template: "mov rsi, rbx\ncpuid\nxchg rsi, rbx",
        operands: "=&{ax},=&{cx},=&{si},=&{dx},0,1",
        instructions: &[
            &[0x53],                   // push rbx
            &[0x49, 0x89, 0xd0],       // mov r8, rdx
            &[0x89, 0xf8],             // mov eax, edi
            &[0x89, 0xf1],             // mov ecx, esi
            &[0x0f, 0xa2],             // cpuid
            &[0x41, 0x89, 0x00],       // mov [r8], eax
            &[0x41, 0x89, 0x48, 0x04], // mov [r8 + 4], ecx
            &[0x41, 0x89, 0x58, 0x08], // mov [r8 + 8], ebx
            &[0x41, 0x89, 0x50, 0x0c], // mov [r8 + 12], edx
            &[0x5b],                   // pop rbx
            &[0xc3],                   // ret
        ],
    },
    Stub {
        name: "stub.xgetbv",
        template: "xgetbv",
        operands: "=&{ax},=&{dx},{cx}",
        instructions: &[
            &[0x89, 0xf9],       // mov ecx, edi
            &[0x0f, 0x01, 0xd0], // xgetbv
            &[0x89, 0x06],       // mov [rsi], eax
            &[0x89, 0x56, 0x04], // mov [rsi + 4], edx
            &[0xc3],             // ret
        ],
    },
    Stub {
        name: "stub.rdtsc",
        template: "rdtsc",
        operands: "=&{ax},=&{dx}",
        instructions: &[
            &[0x0f, 0x31],       // rdtsc
            &[0x89, 0x07],       // mov [rdi], eax
            &[0x89, 0x57, 0x04], // mov [rdi + 4], edx
            &[0xc3],             // ret
        ],
    },
    Stub {
        name: "stub.rdtscp",
        template: "rdtscp",
        operands: "=&{ax},=&{dx},=&{cx}",
        instructions: &[
            &[0x0f, 0x01, 0xf9], // rdtscp
            &[0x89, 0x07],       // mov [rdi], eax
            &[0x89, 0x57, 0x04], // mov [rdi + 4], edx
            &[0x89, 0x4f, 0x08], // mov [rdi + 8], ecx
            &[0xc3],             // ret
        ],
    },
    Stub {
        name: "stub.lfence",
        template: "lfence",
        operands: "",
        instructions: &[
            &[0x0f, 0xae, 0xe8], // lfence
            &[0xc3],             // ret
        ],
    },
    Stub {
        name: "stub.clflush",
        template: "clflush [${0:q}]",
        operands: "r",
        instructions: &[
            &[0x0f, 0xae, 0x3f], // clflush [rdi]
            &[0xc3],             // ret
        ],
    },
];

/// `mov al, 8; jmp ..`, which tells a variadic function that any of its eight registers for floats
/// may hold one. The last four bytes are for the linker to fill.
pub(crate) const VARIADIC_ENTRY: [u8; 7] = [0xb0, 8, 0xe9, 0, 0, 0, 0];

pub(crate) fn for_assembly(call: &InlineAssembly) -> Option<&'static Stub> {
    let takes_words =
        call.inputs.iter().all(|input| matches!(input.ty, Type::Int(32 | 64) | Type::Pointer));
    let gives_halves = call.outputs.iter().all(|&ty| ty == Type::Int(32));
    if call.assembly.is_att_syntax || !takes_words || !gives_halves {
        return None;
    }
    let operands = call.assembly.constraints.as_str().split('~').next()?.trim_end_matches(',');
    KNOWN.iter().find(|stub| call.assembly.template == stub.template && operands == stub.operands)
}
