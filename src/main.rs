//! The `cutaway` command. All of it is in the library, so that a tool can be the same command.

/// A compiler makes millions of small values, and so does LLVM, which gets this allocator too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cutaway::main()
}
