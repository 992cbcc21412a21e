//! Which blocks every path must go through to reach another.
//!
//! ```text
//!       bb0               bb0
//!      /   \            /  |  \          bb0 dominates all four. bb1 does not dominate bb3,
//!    bb1   bb2       bb1  bb2  bb3       which can be reached by way of bb2.
//!      \   /
//!       bb3
//!    the graph          the tree
//! ```
//!
//! One block *dominates* another if every path from the start to the second goes through the
//! first. Each block but the start has a nearest such block, its parent in the *dominator tree*.

use index_vec::{IndexVec, index_vec};

use crate::{BasicBlock, Predecessors};

/// The dominator tree. Blocks are numbered in reverse postorder, so a parent's number is lower.
pub struct Dominators {
    /// `None` for a block that nothing reaches.
    number: IndexVec<BasicBlock, Option<usize>>,
    /// By number. The start block is its own parent.
    parent: Vec<usize>,
}

impl Dominators {
    /// A block's parent is the nearest common ancestor of its predecessors. A loop makes that
    /// circular, so start from the forward edges and repeat until nothing changes.
    pub fn new(reverse_postorder: &[BasicBlock], predecessors: &Predecessors) -> Dominators {
        let mut number = index_vec![None; predecessors.len()];
        for (position, &block) in reverse_postorder.iter().enumerate() {
            number[block] = Some(position);
        }

        let mut tree = Dominators { number, parent: vec![0] };
        loop {
            let before = tree.parent.clone();
            for (position, &block) in reverse_postorder.iter().enumerate().skip(1) {
                let parent = tree.ancestor_of_all(&predecessors[block]);
                match tree.parent.get_mut(position) {
                    Some(earlier_guess) => *earlier_guess = parent,
                    None => tree.parent.push(parent),
                }
            }
            if tree.parent == before {
                return tree;
            }
        }
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: BasicBlock, below: BasicBlock) -> bool {
        let both = self.number[above].zip(self.number[below]);
        both.is_some_and(|(above, below)| self.common_ancestor(above, below) == above)
    }

    /// The nearest common ancestor of those of `blocks` that are in the tree so far.
    fn ancestor_of_all(&self, blocks: &[BasicBlock]) -> usize {
        let reachable = blocks.iter().filter_map(|&block| self.number[block]);
        let in_tree = reachable.filter(|&number| number < self.parent.len());
        let ancestor = in_tree.reduce(|a, b| self.common_ancestor(a, b));
        ancestor.expect("a forward edge leads to each block")
    }

    /// The one with the higher number cannot be the other's ancestor, so it climbs.
    fn common_ancestor(&self, mut a: usize, mut b: usize) -> usize {
        while a != b {
            if a > b {
                a = self.parent[a];
            } else {
                b = self.parent[b];
            }
        }
        a
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each block, those that dominate it. The blocks are numbered in reverse postorder.
    fn dominators(count: usize, edges: &[(usize, usize)]) -> Vec<Vec<usize>> {
        let blocks: Vec<BasicBlock> = (0..count).map(BasicBlock::new).collect();
        let mut predecessors = index_vec![Vec::new(); count];
        for &(from, to) in edges {
            predecessors[blocks[to]].push(blocks[from]);
        }
        let tree = Dominators::new(&blocks, &predecessors);
        let of =
            |&below| (0..count).filter(|&above| tree.dominates(blocks[above], below)).collect();
        blocks.iter().map(of).collect()
    }

    #[test]
    fn neither_arm_of_a_diamond_dominates_the_join() {
        let found = dominators(4, &[(0, 1), (0, 2), (1, 3), (2, 3)]);
        assert_eq!(found, [vec![0], vec![0, 1], vec![0, 2], vec![0, 3]]);
    }

    #[test]
    fn a_back_edge_can_lead_around_the_first_guess() {
        // By forward edges bb2 is reached only through bb1. But there is also 0, 3, 2.
        let found = dominators(4, &[(0, 1), (1, 2), (2, 3), (0, 3), (3, 2)]);
        assert_eq!(found[2], [0, 2]);
    }
}
