//! What name resolution hands to lowering, and to other crates.
//!
//! Resolution leaves the AST as it is. Its answers are tables on the side, keyed by `NodeId`.

use std::sync::Arc;

use base::{DefId, IndexMap, IndexSet, Span, Symbol};
use serde::{Deserialize, Serialize};
use syntax::MacroDefinition;
use syntax::ast::{self, NodeId};

use crate::{Lifetime, Res, VariantShape, Visibility};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Resolved {
    /// The crate after expansion.
    pub krate: ast::Crate,
    pub names: Resolutions,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resolutions {
    /// For each item, variant and generic parameter.
    pub defs: IndexMap<NodeId, DefId>,
    /// For each item and field.
    pub visibilities: IndexMap<NodeId, Visibility>,
    /// The items of the library that are marked `#[unstable]`, or are inside one that is.
    pub unstable: IndexSet<DefId>,
    /// For each path, and each pattern that is a lone name.
    pub paths: IndexMap<NodeId, PartialRes>,
    /// For each lifetime that has a name. Elided ones are left to lowering.
    pub lifetimes: IndexMap<NodeId, Lifetime>,
    /// For the label of a `break` or a `continue`, the expression that declares it.
    pub labels: IndexMap<NodeId, NodeId>,
    /// For each leaf of a `use`, what it names: one thing for each namespace.
    pub imports: IndexMap<NodeId, Vec<Res<NodeId>>>,
    /// The imports that no path goes through, each with the trait, if any, that it brings into scope.
    pub unnamed_imports: Vec<(Span, Vec<DefId>)>,
    /// The path of each macro call, which is no longer in the tree, and the macro that it named.
    pub macro_calls: Vec<(Span, DefId)>,
    /// The traits that each module or block brings into scope. A module's include the prelude's.
    pub traits_in_scope: IndexMap<NodeId, Vec<DefId>>,
    /// How many lifetime parameters each type and trait has. A path may elide them.
    pub lifetime_counts: IndexMap<DefId, usize>,
    pub exports: IndexMap<DefId, Arc<Exports>>,
    pub macros: IndexMap<DefId, Arc<MacroDefinition>>,
    pub declared_macros: Vec<syntax::Procedural>,
    pub entry_point: Option<DefId>,
    /// All but the hooks, which lowering finds.
    pub runtime: crate::Runtime,
    pub native_libraries: Vec<base::NativeLibrary>,
    /// Whether some bound or impl is left out, because its trait is not known.
    pub has_lost_a_trait: bool,
}

/// The meaning of as much of a path as can be known without types. In `Vec::new`, that is `Vec`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PartialRes {
    pub res: Res<NodeId>,
    /// How many segments at the end are left to the type checker.
    pub unresolved: usize,
}

/// One word can name a type, a value and a macro at once. Where it stands decides which is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Namespace {
    /// Also modules and traits.
    Type,
    Value,
    Macro,
}

/// What a name stands for in one module.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub res: Res<NodeId>,
    pub visibility: Visibility,
    /// For a struct or a variant, the shape of its fields.
    pub shape: Option<VariantShape>,
    /// It names a part of the library that only nightly Rust may use.
    pub is_unstable: bool,
}

/// Everything that a module, an enum or a trait holds, with its globs spelled out.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Exports {
    pub names: Vec<(Symbol, Namespace, Binding)>,
}

impl Namespace {
    pub const ALL: [Namespace; 3] = [Namespace::Type, Namespace::Value, Namespace::Macro];
}

impl From<Res<NodeId>> for PartialRes {
    fn from(res: Res<NodeId>) -> PartialRes {
        PartialRes { res, unresolved: 0 }
    }
}

impl Binding {
    pub fn public(res: Res<NodeId>) -> Binding {
        Binding { res, visibility: Visibility::Public, shape: None, is_unstable: false }
    }
}

impl From<ast::Shape> for VariantShape {
    fn from(shape: ast::Shape) -> VariantShape {
        match shape {
            ast::Shape::Unit => VariantShape::Unit,
            ast::Shape::Tuple => VariantShape::Tuple,
            ast::Shape::Named => VariantShape::Named,
        }
    }
}

impl Resolutions {
    /// Whether the last argument of a call of `callee` is [really a constant](crate::takes_constant_last).
    pub fn wants_constant_last(&self, callee: &syntax::ast::Expr) -> bool {
        let syntax::ast::ExprKind::Path(path) = &callee.kind else { return false };
        let Some(Res::Def(crate::DefKind::Fn, def)) = self.paths.get(&path.id).map(|it| it.res)
        else {
            return false;
        };
        crate::takes_constant_last(def) && path.segments.last().is_some_and(|it| it.args.is_none())
    }
}
