//! Tokens to the AST.
