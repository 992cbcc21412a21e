//! A codegen unit to LLVM IR and an object file.
