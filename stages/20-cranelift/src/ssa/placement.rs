//! Decides which blocks need a parameter for which variables.
//!
//! A block *dominates* those that cannot be reached without passing it. Its *frontier* is where that
//! ends: the blocks that can be reached from it in one more step, and by some other way too. So a
//! store in a block meets other stores exactly at the frontier. A parameter there is itself a kind of
//! store, and so has a frontier in turn.
//!
//! No parameter is needed where the variable is *dead*: where each path stores it before loading it.

use base::HashSet;
use cranelift_codegen::dominator_tree::DominatorTree;
use cranelift_codegen::entity::SecondaryMap;
use cranelift_codegen::flowgraph::ControlFlowGraph;
use cranelift_codegen::ir::{Block, Function, Opcode, Value};

use super::variables::{VariableId, Variables};

/// The new parameters of each block, in order.
pub(super) type Parameters = SecondaryMap<Block, Vec<(VariableId, Value)>>;

/// The blocks in which one variable is touched.
#[derive(Clone, Default)]
struct Sites {
    storing: HashSet<Block>,
    /// Those that load it before any store of their own.
    loading_first: Vec<Block>,
}

pub(super) fn add_parameters(
    function: &mut Function,
    graph: &ControlFlowGraph,
    dominators: &DominatorTree,
    variables: &Variables,
) -> Parameters {
    let frontiers = frontiers(function, graph, dominators);
    let mut parameters = Parameters::new();
    for (variable, sites) in sites(function, variables).iter().enumerate() {
        let live = live_on_entry(graph, sites);
        for block in joins(&frontiers, sites, &live) {
            let value = function.dfg.append_block_param(block, variables.all[variable].ty);
            parameters[block].push((variable, value));
        }
    }
    parameters
}

fn sites(function: &Function, variables: &Variables) -> Vec<Sites> {
    let mut all = vec![Sites::default(); variables.all.len()];
    for block in function.layout.blocks() {
        for instruction in function.layout.block_insts(block) {
            let Some(&variable) = variables.touched_by.get(&instruction) else { continue };
            let sites = &mut all[variable];
            if function.dfg.insts[instruction].opcode() == Opcode::Store {
                sites.storing.insert(block);
            } else if !sites.storing.contains(&block) {
                sites.loading_first.push(block);
            }
        }
    }
    all
}

/// A join is on the frontier of each block from a predecessor up to its own dominator.
fn frontiers(
    function: &Function,
    graph: &ControlFlowGraph,
    dominators: &DominatorTree,
) -> SecondaryMap<Block, Vec<Block>> {
    let mut frontiers = SecondaryMap::<Block, Vec<Block>>::new();
    for join in function.layout.blocks() {
        for predecessor in graph.pred_iter(join) {
            let upwards = std::iter::successors(Some(predecessor.block), |&it| dominators.idom(it));
            for block in upwards.take_while(|&block| Some(block) != dominators.idom(join)) {
                // The way up from another predecessor has done the rest.
                if frontiers[block].last() == Some(&join) {
                    break;
                }
                frontiers[block].push(join);
            }
        }
    }
    frontiers
}

/// Walks back from the loads, and stops at each store.
fn live_on_entry(graph: &ControlFlowGraph, sites: &Sites) -> HashSet<Block> {
    let mut live = HashSet::default();
    let mut pending = sites.loading_first.clone();
    while let Some(block) = pending.pop() {
        if live.insert(block) {
            let before = graph.pred_iter(block).map(|predecessor| predecessor.block);
            pending.extend(before.filter(|block| !sites.storing.contains(block)));
        }
    }
    live
}

/// The frontiers of the stores, the frontiers of those, and so on.
fn joins(
    frontiers: &SecondaryMap<Block, Vec<Block>>,
    sites: &Sites,
    live: &HashSet<Block>,
) -> Vec<Block> {
    let mut joins = HashSet::default();
    let mut pending: Vec<Block> = sites.storing.iter().copied().collect();
    while let Some(block) = pending.pop() {
        for &join in &frontiers[block] {
            if live.contains(&join) && joins.insert(join) {
                pending.push(join);
            }
        }
    }

    let mut joins = Vec::from_iter(joins);
    joins.sort_unstable();
    joins
}
