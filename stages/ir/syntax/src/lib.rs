//! Tokens and the AST.
