//! HIR and its types to the typed tree.
