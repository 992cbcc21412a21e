//! The AST to HIR.
