//! The graph of constraints, as data that can be drawn: what each region is, what code makes each
//! edge, and which paths the errors blame.

use base::{IndexMap, IndexSet, Origin, Symbol};
use mir::*;
use serde::{Deserialize, Serialize};
use traits::regions::{Category, Constraint, Unmet};
use types::*;

use super::Teller;
use crate::check::Subject;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    pub regions: Vec<Node>,
    pub constraints: Vec<Edge>,
    pub blamed: Vec<Blamed>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// As in `'3`, `'a` or `'static`.
    pub name: String,
    pub is_free: bool,
    /// Where borrows enter the graph here: a loan, as in `&x`, or the parameter of a free region.
    pub source: Option<String>,
    /// The variable that has it in its type, as in `r: &'5 u8`.
    pub variable: Option<String>,
}

/// `longer: shorter`. Each is a position among the regions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub longer: usize,
    pub shorter: usize,
    pub origin: Origin,
    /// The function that is given an argument here.
    pub call: Option<String>,
    pub is_return: bool,
}

/// The path that makes an error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blamed {
    /// Positions among the constraints.
    pub path: Vec<usize>,
    pub error: String,
    pub origin: Origin,
}

/// Each constraint once, by its two ends.
type Edges = IndexMap<(Region, Region), Constraint>;

impl Teller<'_> {
    pub(super) fn graph(&self, unmet: &[Unmet]) -> Graph {
        let mut edges = Edges::default();
        for &constraint in self.loans.regions.constraints.all() {
            edges.entry((constraint.longer, constraint.shorter)).or_insert(constraint);
        }
        let regions = self.regions_in_order(&edges);
        let position = |region| regions.get_index_of(&region).expect("each end has been listed");

        let edge = |constraint: &Constraint| Edge {
            longer: position(constraint.longer),
            shorter: position(constraint.shorter),
            origin: constraint.cause.origin,
            call: self.callee(constraint),
            is_return: constraint.cause.category == Category::Return,
        };
        Graph {
            regions: self.nodes(&regions),
            constraints: edges.values().map(edge).collect(),
            blamed: self.blamed(unmet, &edges),
        }
    }

    /// Those that a loan reaches come first, so that the numbers along its path go up.
    fn regions_in_order(&self, edges: &Edges) -> IndexSet<Region> {
        let mut regions = IndexSet::default();
        for (_, loan) in self.told() {
            regions.extend(loan.reach.regions());
        }
        regions.extend(edges.keys().flat_map(|&(longer, shorter)| [longer, shorter]));
        regions
    }

    fn nodes(&self, regions: &IndexSet<Region>) -> Vec<Node> {
        let mut sources = IndexMap::default();
        for (_, loan) in self.told() {
            sources.insert(loan.reach.regions().next(), self.named(loan).name.borrow);
        }

        let node = |&region: &Region| {
            let is_free = self.loans.regions.constraints.free.contains(region);
            let source = if is_free {
                self.parameter_of(region)
            } else {
                sources.get(&Some(region)).cloned()
            };
            let variable = self.variable_with(region, regions);
            Node { name: name_of(region, regions), is_free, source, variable }
        };
        regions.iter().map(node).collect()
    }

    fn parameter_of(&self, region: Region) -> Option<String> {
        if region == Region::Static {
            return None;
        }
        let Subject { body, names, .. } = self.subject;
        let has_it =
            |&local: &Local| self.loans.regions.locals[local].free_regions().contains(&region);
        let parameter = body.args().find(has_it)?;
        let is_the_closure = body.kind == BodyKind::Closure && parameter == 1;
        let unnamed = if is_the_closure { "{captures}" } else { "{parameter}" };
        Some(names.name(parameter.into()).unwrap_or(unnamed.to_owned()))
    }

    fn variable_with(&self, region: Region, regions: &IndexSet<Region>) -> Option<String> {
        let local = self.loans.liveness.owner_of(region)?;
        let name = self.subject.names.name(local.into())?;
        // A type is printed with the lifetimes that have names, so each is lent its number as one.
        let numbered = self.loans.regions.locals[local].map_free_regions(|region, _| {
            Region::Param(Param { index: 0, name: Symbol::new(&name_of(region, regions)) })
        });
        Some(format!("{name}: {numbered}"))
    }

    fn callee(&self, constraint: &Constraint) -> Option<String> {
        if constraint.cause.category != Category::Argument {
            return None;
        }
        let argument = self.loans.liveness.owner_of(constraint.longer)?;
        let (call, _) = self.loans.call_with_argument(constraint.cause.origin.node, argument)?;
        Some(match self.subject.names.library_macro_around(call.origin.node) {
            Some(name) => format!("{name}!"),
            None => short_path(self.subject.cx, call.function),
        })
    }

    fn blamed(&self, unmet: &[Unmet], edges: &Edges) -> Vec<Blamed> {
        let names = &self.subject.names;
        let positions = |path: &[Constraint]| {
            path.iter().filter_map(|it| edges.get_index_of(&(it.longer, it.shorter))).collect()
        };

        let mut blamed = Vec::new();
        for (life, loan) in self.told() {
            let Some(&conflict) = self.conflicts_to_tell(life).first() else { continue };
            let Some((keeper, _)) = self.keeper(&self.named(loan), conflict.point) else {
                continue;
            };
            let origin = self.loans.origin_of(conflict);
            let touched = names.quoted(conflict.place);
            let done = conflict.action.participle();
            let error = format!("{touched} is {done} on line {}, but {keeper}", self.line(origin));
            let path = positions(&self.loans.path_at(loan, conflict.point));
            blamed.push(Blamed { path, error, origin });
        }

        for unmet in unmet {
            let GenericArg::Lifetime(longer) = unmet.longer else { continue };
            let words = |region| self.lifetime(region);
            let error =
                format!("nothing says that {} outlives {}", words(longer), words(unmet.shorter));
            blamed.push(Blamed { path: positions(&unmet.path), error, origin: unmet.cause.origin });
        }
        blamed
    }
}

/// A region that is in no constraint has no number.
fn name_of(region: Region, regions: &IndexSet<Region>) -> String {
    match regions.get_index_of(&region) {
        Some(position) if !region.has_name() => format!("'{}", position + 1),
        Some(_) | None => region.to_string(),
    }
}
