//! An in-memory file tree with parent links, watchers and visible drop order.
use std::cell::{Cell, Ref, RefCell};
use std::path::{Component, Path, PathBuf};
use std::rc::{Rc, Weak};
thread_local! { static LIVE: Cell<usize> = const { Cell::new(0) }; }
#[derive(Debug)]
enum Event<'a> {
    Created(&'a Path),
    Removed { path: &'a Path, bytes: usize },
}
struct Node {
    name: String,
    data: RefCell<Vec<u8>>,
    parent: Weak<Node>,
    me: Weak<Node>,
    children: RefCell<Vec<Rc<Node>>>,
}
impl Drop for Node {
    fn drop(&mut self) {
        LIVE.set(LIVE.get() - 1);
        println!("drop {:?}", self.name);
    }
}
impl Node {
    fn new(name: impl Into<String>, parent: Weak<Node>) -> Rc<Self> {
        LIVE.with(|n| n.set(n.get() + 1));
        Rc::new_cyclic(|me| Node {
            name: name.into(),
            data: Default::default(),
            parent,
            me: me.clone(),
            children: RefCell::default(),
        })
    }
    fn path(&self) -> PathBuf {
        self.parent.upgrade().map_or_else(|| "/".into(), |p| p.path().join(&self.name))
    }
    fn child(&self, name: &str) -> Option<Rc<Node>> {
        self.children.borrow().iter().find(|c| c.name == name).cloned()
    }
    fn text(&self) -> Ref<'_, str> {
        Ref::map(self.data.borrow(), |d| std::str::from_utf8(d).unwrap_or("?"))
    }
    fn size(&self) -> usize {
        self.data.borrow().len() + self.children.borrow().iter().map(|c| c.size()).sum::<usize>()
    }
    fn walk(self: Rc<Self>, depth: usize) -> Box<dyn Iterator<Item = (usize, Rc<Node>)>> {
        let children = self.children.borrow().clone();
        Box::new(
            std::iter::once((depth, self))
                .chain(children.into_iter().flat_map(move |c| c.walk(depth + 1))),
        )
    }
}
struct Tree<'w> {
    root: Rc<Node>,
    watchers: Vec<Box<dyn FnMut(&Event<'_>) + 'w>>,
}
impl<'w> Tree<'w> {
    fn new() -> Self {
        Tree { root: Node::new("", Weak::new()), watchers: vec![] }
    }
    fn watch(&mut self, watcher: impl FnMut(&Event) + 'w) -> &mut Self {
        self.watchers.push(Box::new(watcher));
        self
    }
    fn tell(&mut self, event: Event) {
        for watcher in &mut self.watchers {
            watcher(&event)
        }
    }
    fn open<P: AsRef<Path>>(&mut self, path: P) -> Option<Rc<Node>> {
        path.as_ref().components().try_fold(self.root.clone(), |at, part| match part {
            Component::ParentDir => at.parent.upgrade(),
            Component::Normal(name) => {
                let name = name.to_str()?;
                at.child(name).or_else(|| {
                    let node = Node::new(name, at.me.clone());
                    at.children.borrow_mut().push(node.clone());
                    self.tell(Event::Created(&node.path()));
                    Some(node)
                })
            }
            _ => Some(at),
        })
    }
    fn remove(&mut self, path: &str) -> Option<()> {
        let node = self.open(path)?;
        node.parent.upgrade()?.children.borrow_mut().retain(|c| !Rc::ptr_eq(c, &node));
        self.tell(Event::Removed { path: &node.path(), bytes: node.size() });
        Some(())
    }
}
fn main() {
    let mut freed = 0;
    {
        let mut tree = Tree::new();
        tree.watch(|e| {
            if let Event::Created(path) | Event::Removed { path, .. } = e {
                println!("{} {:?}", path.display(), path.extension())
            }
        })
        .watch(|e| {
            if let &Event::Removed { bytes, .. } = e {
                freed += bytes
            }
        });
        for (path, text) in
            [("/src/main.rs", "fn main() {}"), ("src/../docs/./a.md", "# A"), ("/src/x/y", "why")]
        {
            tree.open(path).unwrap().data.replace(text.into());
        }
        for (depth, node) in tree.root.clone().walk(0) {
            println!(
                "{:indent$}{}/ {} {}",
                "",
                node.name,
                node.size(),
                node.text(),
                indent = depth * 2
            );
        }
        println!("{:?} {:?} {}", tree.remove("src"), tree.remove("/"), LIVE.get());
    }
    println!("{freed} bytes freed, {} nodes live", LIVE.get());
}
#[cfg(test)]
mod tests {
    #[test]
    fn nothing_is_above_the_root() {
        assert!(super::Tree::new().open("..").is_none());
    }
}
