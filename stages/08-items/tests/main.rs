//! The rules about declarations. Most programs have an item that keeps a rule and one that breaks it.

mod coherence;
mod impls;
mod objects;
