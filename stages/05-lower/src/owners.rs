//! The state of lowering, and the numbering of nodes.
//!
//! Each owner numbers its nodes from 0, so adding a line to one function changes no id in any
//! other. When lowering meets an owner inside another, such as an item in a block or the length
//! of an array, it puts the outer one aside and starts afresh.

use std::sync::Arc;

use base::{DefId, Edition, HashMap, HirId, Span, Symbol};
use hir::{Desugaring, LoweredCrate, NodeSource, Resolutions, SourceMap};
use query::{Cx, InputQueries};
use syntax::ast::{self, NodeId};

use crate::elision::Lifetimes;
use crate::jumps::Jumps;
use crate::types::ImplTrait;

pub struct Lowerer<'a> {
    pub cx: &'a Cx,
    pub krate: &'a ast::Crate,
    pub names: &'a Resolutions,
    pub out: LoweredCrate,
    pub owner: Owner,
    /// The traits that the enclosing module, impl and blocks bring into scope.
    pub traits_in_scope: Vec<DefId>,
    /// How many children of each definition have had each made-up name.
    namesakes: HashMap<(DefId, Symbol), u32>,
}

/// What lowering knows about the owner that it is in.
pub struct Owner {
    pub def: DefId,
    pub nodes: Vec<NodeSource>,
    /// The innermost closure or `const` block, or else the owner.
    pub innermost: DefId,
    /// The id in HIR of each pattern that binds a variable.
    pub variables: HashMap<NodeId, HirId>,
    pub jumps: Jumps,
    pub lifetimes: Lifetimes,
    pub impl_trait: ImplTrait,
    /// The parameters and bounds that `impl Trait` in an argument stands for.
    pub synthetic: hir::Generics,
    /// The signature, if the owner is a function that `async` could be written before.
    pub could_be_async: Option<Span>,
}

impl Owner {
    fn new(def: DefId) -> Owner {
        Owner {
            def,
            nodes: Vec::new(),
            innermost: def,
            could_be_async: None,
            variables: HashMap::default(),
            jumps: Jumps::default(),
            lifetimes: Lifetimes::default(),
            impl_trait: ImplTrait::Forbidden,
            synthetic: hir::Generics::default(),
        }
    }
}

impl<'a> Lowerer<'a> {
    pub fn new(cx: &'a Cx, krate: &'a ast::Crate, names: &'a Resolutions) -> Lowerer<'a> {
        Lowerer {
            cx,
            krate,
            names,
            out: LoweredCrate::default(),
            owner: Owner::new(cx.local_crate()),
            traits_in_scope: Vec::new(),
            namesakes: HashMap::default(),
        }
    }

    /// Lowers the owner `def`, and files its item and its source map.
    pub fn lower_owner(
        &mut self,
        def: DefId,
        span: Span,
        name: Option<Span>,
        lower: impl FnOnce(&mut Self) -> hir::Item,
    ) {
        self.out.owners.push(def);
        let outer = std::mem::replace(&mut self.owner, Owner::new(def));
        // Node 0 is the owner itself.
        self.push_node(NodeSource { span, focus: name, desugaring: None, sugar: None });
        let item = base::with_stack(|| lower(self));

        let mut nodes = std::mem::replace(&mut self.owner, outer).nodes;
        nodes.shrink_to_fit();
        self.out.items.insert(def, Arc::new(item));
        self.out.source_maps.insert(def, Arc::new(SourceMap { nodes }));
    }

    /// The item of an owner that has no name, attributes or parameters.
    pub fn bare_item(&self, kind: hir::ItemKind) -> hir::Item {
        hir::Item {
            def: self.owner.def,
            visibility: hir::Visibility::Public,
            attributes: hir::Attributes::default(),
            generics: hir::Generics::default(),
            kind,
        }
    }

    /// Gives the current owner its body.
    pub fn set_body(&mut self, params: Vec<hir::Pat>, value: hir::Expr) {
        let body = hir::Body { params, value, traits_in_scope: self.traits_in_scope.clone() };
        self.out.bodies.insert(self.owner.def, Arc::new(body));
    }

    /// Makes the `DefId` of something that has no name in the source.
    pub fn new_def(&mut self, parent: DefId, description: &str) -> DefId {
        let name = Symbol::new(description);
        let namesakes = self.namesakes.entry((parent, name)).or_default();
        *namesakes += 1;
        parent.child(name, *namesakes - 1)
    }

    /// Records where a variant, a closure or a `const` block is.
    pub fn locate(&mut self, def: DefId, span: Span, focus: Option<Span>) {
        let nodes = vec![NodeSource { span, focus, desugaring: None, sugar: None }];
        self.out.source_maps.insert(def, Arc::new(SourceMap { nodes }));
    }

    pub fn id(&mut self, span: Span) -> HirId {
        self.push_node(NodeSource { span, focus: None, desugaring: None, sugar: None })
    }

    /// The id of a node that has a name or an operator, at `focus`.
    pub fn focused_id(&mut self, span: Span, focus: Span) -> HirId {
        self.push_node(NodeSource { span, focus: Some(focus), desugaring: None, sugar: None })
    }

    /// The id of a node that the programmer did not write.
    pub fn desugared_id(&mut self, span: Span, desugaring: Desugaring) -> HirId {
        self.push_node(NodeSource { span, focus: None, desugaring: Some(desugaring), sugar: None })
    }

    fn push_node(&mut self, source: NodeSource) -> HirId {
        self.owner.nodes.push(source);
        HirId { owner: self.owner.def, index: self.owner.nodes.len() as u32 - 1 }
    }

    pub fn edition_at(&self, span: Span) -> Edition {
        ast::edition_at(span, self.cx.options().edition)
    }

    /// The source text of `span` on one line, to quote in a reason.
    pub fn quote(&self, span: Span) -> String {
        hir::excerpt(self.cx, span)
    }
}

pub fn mutability(written: ast::Mutability) -> hir::Mutability {
    match written {
        ast::Mutability::Not => hir::Mutability::Not,
        ast::Mutability::Mut => hir::Mutability::Mut,
    }
}
