//! A least-recently-used cache over a linked list of raw pointers.
use std::{
    borrow::Borrow, collections::HashMap, fmt, hash::Hash, marker::PhantomData, mem, ptr::NonNull,
};
type Link<K, V> = Option<NonNull<Node<K, V>>>;
struct Node<K, V> {
    key: K,
    value: V,
    newer: Link<K, V>,
    older: Link<K, V>,
}
pub struct Cache<K, V, const CAPACITY: usize> {
    index: HashMap<K, NonNull<Node<K, V>>>,
    newest: Link<K, V>,
    oldest: Link<K, V>,
}
impl<K: Hash + Eq + Clone, V, const CAPACITY: usize> Cache<K, V, CAPACITY> {
    pub fn new() -> Self {
        const { assert!(CAPACITY > 0) };
        Self { index: HashMap::with_capacity(CAPACITY), newest: None, oldest: None }
    }
    unsafe fn unlink(&mut self, node: NonNull<Node<K, V>>) {
        let &Node { newer, older, .. } = unsafe { node.as_ref() };
        *newer.map_or(&mut self.newest, |mut n| unsafe { &mut n.as_mut().older }) = older;
        *older.map_or(&mut self.oldest, |n| unsafe { &mut (*n.as_ptr()).newer }) = newer;
    }
    unsafe fn link(&mut self, mut node: NonNull<Node<K, V>>) {
        let older = self.newest.replace(node);
        unsafe {
            (node.as_mut().newer, node.as_mut().older) = (None, older);
            match older {
                Some(n) => (&raw mut (*n.as_ptr()).newer).write(Some(node)),
                None => self.oldest = Some(node),
            }
        }
    }
    pub fn get<Q>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let mut node = *self.index.get(key)?;
        unsafe {
            self.unlink(node);
            self.link(node);
            Some(&mut node.as_mut().value)
        }
    }
    pub fn put(&mut self, key: K, value: V) -> Option<(K, V)> {
        if let Some(slot) = self.get(&key) {
            return Some((key, mem::replace(slot, value)));
        }
        let evicted = self.oldest.filter(|_| self.index.len() == CAPACITY).map(|node| unsafe {
            self.unlink(node);
            let Node { key, value, .. } = *Box::from_raw(node.as_ptr());
            self.index.remove(&key);
            (key, value)
        });
        let node = NonNull::from(Box::leak(Box::new(Node {
            key: key.clone(),
            value,
            newer: None,
            older: None,
        })));
        self.index.insert(key, node);
        unsafe { self.link(node) };
        evicted
    }
}
impl<K, V, const N: usize> Drop for Cache<K, V, N> {
    fn drop(&mut self) {
        while let Some(node) = self.newest {
            self.newest = unsafe { Box::from_raw(node.as_ptr()) }.older;
        }
    }
}
pub struct Iter<'a, K, V>(Link<K, V>, PhantomData<&'a Node<K, V>>);
impl<'a, K, V> Iterator for Iter<'a, K, V> {
    type Item = (&'a K, &'a V);
    fn next(&mut self) -> Option<Self::Item> {
        let node = unsafe { self.0?.as_ref() };
        self.0 = node.older;
        Some((&node.key, &node.value))
    }
}
impl<'a, K, V, const N: usize> IntoIterator for &'a Cache<K, V, N> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;
    fn into_iter(self) -> Self::IntoIter {
        Iter(self.newest, PhantomData)
    }
}
impl<K: fmt::Debug, V: fmt::Debug, const N: usize> fmt::Debug for Cache<K, V, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self).finish()
    }
}
fn paths(cache: &mut Cache<(u8, u8), u64, 24>, at: (u8, u8)) -> u64 {
    if let (0, _) | (_, 0) = at {
        return 1;
    }
    if let Some(&mut known) = cache.get(&at) {
        return known;
    }
    let count = paths(cache, (at.0 - 1, at.1)) + paths(cache, (at.0, at.1 - 1));
    cache.put(at, count);
    count
}
fn main() {
    let mut cache = Cache::<String, Vec<usize>, 3>::new();
    for (i, word) in "a b c a d b a e".split(' ').enumerate() {
        if let Some(seen) = cache.get(word) {
            seen.push(i)
        } else if let Some((key, seen)) = cache.put(word.to_owned(), vec![i]) {
            println!("evicted {key} {seen:?}");
        }
    }
    println!("{cache:?}\n{}", paths(&mut Cache::new(), (8, 8)));
}
#[cfg(test)]
mod tests {
    use super::Cache;
    #[test]
    fn the_oldest_goes() {
        let mut c: Cache<_, _, 1> = Cache::new();
        assert_eq!((c.put(1, 'a'), c.put(2, 'b')), (None, Some((1, 'a'))));
    }
}
