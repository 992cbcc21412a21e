//! Generics, predicates and types of items.
