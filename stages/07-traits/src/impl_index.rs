//! Finds the few impls that may fit, where one kind of type has very many.
//!
//! Impls are filed under the outermost part of their `Self` type. That does not tell apart a
//! thousand `impl From<..> for Error`. So the headers in a long list are spelled out, part by part,
//! and put in a tree that branches where they differ:
//!
//! ```text
//! impl From<Io> for Error              Error -+- Io               the first
//! impl From<Box<Io>> for Error                +- Box -+- Io       the second
//! impl<T> From<Box<[T]>> for Error                    +- [] - _   the third
//! ```
//!
//! A search follows the branches that are spelled like its goal. It may find an impl that does not
//! fit, but never misses one that does.

use std::collections::VecDeque;
use std::sync::Arc;

use base::{DefId, Few, HashMap, Symbol};
use hir::HirLookups;
use query::{Cx, Providers};
use types::*;

/// A list of no more impls than this is quicker to go through than to index.
const SHORT_LIST: usize = 32;

query::queries! {
    pub trait ImplIndexQueries;

    /// The headers of the impls of a trait that are filed under one head.
    fn header_tree(of_trait: DefId, head: Option<TypeHead>) -> Arc<HeaderTree>;
    /// For each name, which of the inherent impls under one head have a member of that name.
    fn impls_by_member(of_trait: Option<DefId>, head: Option<TypeHead>) -> Arc<ImplsByMember>;
}

/// An impl's position in the list that it is filed in.
type Position = usize;

pub type ImplsByMember = HashMap<Symbol, Few<Position>>;

#[derive(Debug, Default, PartialEq)]
pub struct HeaderTree {
    branches: HashMap<Part, HeaderTree>,
    /// The impls whose headers end here.
    impls: Vec<Position>,
}

/// A type's outermost part. The parts of the types inside it come next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Part {
    /// `None` for a parameter, a variable or an alias, which may be any type.
    head: Option<TypeHead>,
    types_inside: usize,
}

pub(crate) fn provide(providers: &mut Providers) {
    providers.set::<header_tree>(plant_header_tree);
    providers.set::<impls_by_member>(index_members);
}

/// The impls filed under `head` whose headers may unify with `goal`, in the order of the file.
pub fn impls_that_may_fit(
    cx: &Cx,
    index: &ImplIndex,
    head: Option<TypeHead>,
    goal: TraitRef,
) -> Few<DefId> {
    let filed = index.with_head(head);
    if filed.len() <= SHORT_LIST {
        return filed.into();
    }
    at_positions(filed, cx.header_tree(goal.def, head).search(goal))
}

/// The inherent impls filed under `head` that may have a member with one of these names.
pub fn impls_that_may_have(
    cx: &Cx,
    head: Option<TypeHead>,
    names: impl IntoIterator<Item = Symbol>,
) -> Few<DefId> {
    let index = cx.impls_of(None);
    let filed = index.with_head(head);
    if filed.len() <= SHORT_LIST {
        return filed.into();
    }
    let by_member = cx.impls_by_member(None, head);
    let positions = names.into_iter().filter_map(|name| by_member.get(&name));
    at_positions(filed, positions.flatten().copied().collect())
}

fn at_positions(filed: &[DefId], mut positions: Vec<Position>) -> Few<DefId> {
    positions.sort_unstable();
    positions.dedup();
    positions.into_iter().map(|position| filed[position]).collect()
}

fn index_members(
    cx: &Cx,
    (of_trait, head): (Option<DefId>, Option<TypeHead>),
) -> Arc<ImplsByMember> {
    let mut by_member = ImplsByMember::default();
    for (position, &block) in cx.impls_of(of_trait).with_head(head).iter().enumerate() {
        for member in cx.item(block).members() {
            by_member.entry(member.def.name()).or_default().push(position);
        }
    }
    Arc::new(by_member)
}

fn plant_header_tree(cx: &Cx, (of_trait, head): (DefId, Option<TypeHead>)) -> Arc<HeaderTree> {
    let mut root = HeaderTree::default();
    for (position, &block) in cx.impls_of(Some(of_trait)).with_head(head).iter().enumerate() {
        let mut tree = &mut root;
        // A header that is in error stays at the root, where every search finds it.
        let mut unread = cx.impl_trait_ref(block).map_or_else(Few::new, types_to_read);
        while let Some(ty) = unread.pop() {
            tree = tree.branches.entry(read_part(ty, &mut unread)).or_default();
        }
        tree.impls.push(position);
    }
    Arc::new(root)
}

/// How far a search has come along one branch.
struct Visit<'a> {
    tree: &'a HeaderTree,
    /// What is left of the goal. The next type is the last.
    unread: Few<Ty>,
    /// How many types of the header lie where the goal may be anything, and are yet to be passed.
    to_pass: usize,
}

impl HeaderTree {
    fn search(&self, goal: TraitRef) -> Vec<Position> {
        const ANY: Part = Part { head: None, types_inside: 0 };
        let mut found = Vec::new();
        let mut work = vec![Visit { tree: self, unread: types_to_read(goal), to_pass: 0 }];
        while let Some(Visit { tree, mut unread, to_pass }) = work.pop() {
            if to_pass > 0 {
                for (part, tree) in &tree.branches {
                    let to_pass = to_pass - 1 + part.types_inside;
                    work.push(Visit { tree, unread: unread.clone(), to_pass });
                }
                continue;
            }

            found.extend(&tree.impls);
            let Some(ty) = unread.pop() else { continue };
            if ty.head().is_none() {
                work.push(Visit { tree, unread, to_pass: 1 });
                continue;
            }

            // A header's parameter takes the whole type. Any other part must be the goal's.
            if let Some(tree) = tree.branches.get(&ANY) {
                work.push(Visit { tree, unread: unread.clone(), to_pass: 0 });
            }
            if let Some(tree) = tree.branches.get(&read_part(ty, &mut unread)) {
                work.push(Visit { tree, unread, to_pass: 0 });
            }
        }
        found
    }
}

/// Whether two lists of arguments differ in a part that is known in both. It looks at the outer
/// parts first, so it seldom reads much of a large type.
pub(crate) fn plainly_differ(a: GenericArgs, b: GenericArgs) -> bool {
    let mut pairs: VecDeque<(Ty, Ty)> = a.types().zip(b.types()).collect();
    while let Some((a, b)) = pairs.pop_front() {
        let (Some(a_head), Some(b_head)) = (a.head(), b.head()) else { continue };
        if a_head != b_head {
            return true;
        }
        if a != b {
            pairs.extend(types_inside(a).into_iter().zip(types_inside(b)));
        }
    }
    false
}

fn types_to_read(header: TraitRef) -> Few<Ty> {
    let mut types: Few<Ty> = header.args.types().collect();
    types.reverse();
    types
}

/// The outermost part of `ty`. The types inside it are put on `unread`.
fn read_part(ty: Ty, unread: &mut Few<Ty>) -> Part {
    let inside = types_inside(ty);
    let part = Part { head: ty.head(), types_inside: inside.len() };
    unread.extend(inside.into_iter().rev());
    part
}

fn types_inside(ty: Ty) -> Few<Ty> {
    use TyKind::*;
    match ty.kind() {
        Adt(_, args) => args.types().collect(),
        Tuple(elements) => elements.iter().collect(),
        Array(inner, _) | Slice(inner) | Ref(_, _, inner) | RawPtr(_, inner) => base::few![inner],
        Bool | Char | Int(_) | Float(_) | Str | Never | Param(_) | Infer(_) | Error => Few::new(),
        // What is inside these is left to unification.
        FnDef(..) | FnPtr(_) | Closure(..) | Coroutine(..) | Dyn(..) | Projection(..)
        | Opaque(..) => Few::new(),
    }
}
