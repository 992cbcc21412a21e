//! An entity-component system: type maps, generic associated types and tuples by macro.
use std::any::{Any, TypeId};
use std::cell::{Ref, RefCell, RefMut};
use std::{collections::HashMap, marker::PhantomData};
#[derive(Default)]
struct World {
    count: usize,
    columns: HashMap<TypeId, Box<dyn Any>>,
}
type Column<T> = Vec<RefCell<Option<T>>>;
impl World {
    fn insert<T: Any>(&mut self, entity: usize, value: T) {
        let column: &mut Column<T> = self
            .columns
            .entry(TypeId::of::<T>())
            .or_insert_with(|| Box::new(Column::<T>::new()))
            .downcast_mut()
            .unwrap();
        column.resize_with(column.len().max(entity + 1), Default::default);
        *column[entity].get_mut() = Some(value);
    }
    fn cell<T: 'static>(&self, entity: usize) -> Option<&RefCell<Option<T>>> {
        self.columns.get(&TypeId::of::<T>())?.downcast_ref::<Column<T>>()?.get(entity)
    }
    fn spawn(&mut self, bundle: impl Bundle) {
        bundle.add_to(self, self.count);
        self.count += 1;
    }
    fn query<Q: Query>(&self) -> impl Iterator<Item = Q::Item<'_>> {
        (0..self.count).filter_map(|e| Q::fetch(self, e))
    }
}
trait Bundle {
    fn add_to(self, world: &mut World, entity: usize);
}
trait Query {
    type Item<'w>;
    fn fetch(world: &World, entity: usize) -> Option<Self::Item<'_>>;
}
impl<T: 'static> Query for &T {
    type Item<'w> = Ref<'w, T>;
    fn fetch(w: &World, e: usize) -> Option<Ref<'_, T>> {
        Ref::filter_map(w.cell(e)?.borrow(), Option::as_ref).ok()
    }
}
impl<T: 'static> Query for &mut T {
    type Item<'w> = RefMut<'w, T>;
    fn fetch(w: &World, e: usize) -> Option<Self::Item<'_>> {
        RefMut::filter_map(w.cell(e)?.borrow_mut(), Option::as_mut).ok()
    }
}
impl<Q: Query> Query for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    fn fetch(w: &World, e: usize) -> Option<Self::Item<'_>> {
        Some(Q::fetch(w, e))
    }
}
macro_rules! tuples {
    () => {};
    ($head:ident $($tail:ident)*) => { tuples!(@one $head $($tail)*); tuples!($($tail)*); };
    (@one $($name:ident)+) => {
        impl<$($name: Query),+> Query for ($($name,)+) { type Item<'w> = ($($name::Item<'w>,)+); fn fetch(w: &World, e: usize) -> Option<Self::Item<'_>> { Some(($($name::fetch(w, e)?,)+)) } }
        #[allow(non_snake_case)]
        impl<$($name: Any),+> Bundle for ($($name,)+) { fn add_to(self, w: &mut World, e: usize) { let ($($name,)+) = self; $(w.insert(e, $name);)+ } }
    };
}
tuples!(A B C);
trait System {
    fn run(&mut self, world: &World);
}
struct Each<Q, F>(F, PhantomData<fn(Q)>);
impl<Q: Query, F: for<'w> FnMut(Q::Item<'w>)> System for Each<Q, F> {
    fn run(&mut self, world: &World) {
        world.query::<Q>().for_each(&mut self.0)
    }
}
fn each<Q: Query + 'static>(f: impl FnMut(Q::Item<'_>) + 'static) -> Box<dyn System> {
    Box::new(Each::<Q, _>(f, PhantomData))
}
#[derive(Debug, PartialEq)]
struct Position {
    x: f32,
    y: f32,
}
struct Velocity(f32, f32);
struct Name(&'static str);
fn main() {
    let mut world = World::default();
    world.spawn((Name("ball"), Position { x: 0., y: 10. }, Velocity(1.5, 0.)));
    world.spawn((Position { x: 3., y: 3. },));
    world.spawn((Velocity(0., 9.), Position { x: -1., y: 0. }));
    let mut systems = vec![
        each::<&mut Velocity>(|mut v| v.1 -= 2.5),
        each::<(&mut Position, &Velocity)>(|(mut p, v)| {
            p.x += v.0;
            p.y = (p.y + v.1).max(0.);
        }),
        each::<(Option<&Name>, &Position)>(|(name, p)| {
            println!("{:>6} {p:.1?}", name.map_or("-", |n| n.0))
        }),
    ];
    for _ in 0..3 {
        systems.iter_mut().for_each(|s| s.run(&world));
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn a_query_needs_every_part() {
        let mut w = World::default();
        w.spawn((1u8, 'a'));
        w.spawn((2u8,));
        assert_eq!(w.query::<(&u8, &char)>().count(), 1);
    }
}
