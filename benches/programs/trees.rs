//! Builds and drops many boxed trees.

enum Tree {
    Leaf,
    Fork(Box<Tree>, Box<Tree>),
}

impl Tree {
    fn full(depth: u32) -> Tree {
        match depth {
            0 => Tree::Leaf,
            _ => Tree::Fork(Box::new(Tree::full(depth - 1)), Box::new(Tree::full(depth - 1))),
        }
    }

    fn size(&self) -> u64 {
        match self {
            Tree::Leaf => 1,
            Tree::Fork(left, right) => 1 + left.size() + right.size(),
        }
    }
}

fn main() {
    println!("{}", (0..300).map(|round| Tree::full(10 + round % 7).size()).sum::<u64>());
}
