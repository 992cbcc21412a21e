//! Hindley-Milner inference over terms that live in an arena.
use std::{
    cell::{Cell, OnceCell, RefCell},
    collections::HashMap,
    fmt, ptr,
};
struct Arena<T>(RefCell<Vec<Vec<T>>>);
impl<T> Arena<T> {
    fn alloc(&self, value: T) -> &T {
        let mut chunks = self.0.borrow_mut();
        if chunks.last().is_none_or(|c| c.len() == c.capacity()) {
            chunks.push(Vec::with_capacity(16));
        }
        let chunk = chunks.last_mut().unwrap();
        chunk.push(value);
        unsafe { &*chunk.as_ptr().add(chunk.len() - 1) }
    }
}
type Ty<'t> = &'t Type<'t>;
enum Type<'t> {
    Named(&'static str),
    Function(Ty<'t>, Ty<'t>),
    Variable { level: Cell<u32>, link: OnceCell<Ty<'t>> },
}
#[derive(Debug, Clone, Copy)]
enum Term<'e> {
    Int,
    Bool,
    Var(char),
    Lambda(char, &'e Self),
    Apply(&'e Self, &'e Self),
    Let(char, &'e Self, &'e Self),
}
struct Scope<'s, 't> {
    name: char,
    ty: Ty<'t>,
    generic_above: u32,
    outer: Option<&'s Scope<'s, 't>>,
}
impl<'t> Type<'t> {
    fn resolved(&'t self) -> Ty<'t> {
        if let Type::Variable { link, .. } = self
            && let Some(ty) = link.get()
        {
            ty.resolved()
        } else {
            self
        }
    }
    fn occurs(&'t self, variable: Ty<'t>, limit: u32) -> bool {
        match self.resolved() {
            Type::Function(a, b) => a.occurs(variable, limit) || b.occurs(variable, limit),
            ty @ Type::Variable { level, .. } => {
                level.set(level.get().min(limit));
                ptr::eq(ty, variable)
            }
            _ => false,
        }
    }
    fn show(&'t self, seen: &mut Vec<*const Self>, out: &mut impl fmt::Write) -> fmt::Result {
        match self.resolved() {
            Type::Named(n) => out.write_str(n),
            Type::Function(a, b) => {
                out.write_char('(')?;
                a.show(seen, out)?;
                out.write_str(" -> ")?;
                b.show(seen, out)?;
                out.write_char(')')
            }
            v => {
                if !seen.contains(&(v as *const _)) {
                    seen.push(v)
                }
                write!(out, "'{}", ('a'..).zip(seen).find(|(_, s)| ptr::eq(**s, v)).unwrap().0)
            }
        }
    }
}
fn unify<'t>(a: Ty<'t>, b: Ty<'t>) -> Result<(), String> {
    match (a.resolved(), b.resolved()) {
        (a, b) if ptr::eq(a, b) => Ok(()),
        (v @ Type::Variable { level, link }, other)
        | (other, v @ Type::Variable { level, link }) => {
            if other.occurs(v, level.get()) {
                Err("infinite type".into())
            } else {
                link.get_or_init(|| other);
                Ok(())
            }
        }
        (Type::Function(a, b), Type::Function(c, d)) => unify(a, c).and(unify(b, d)),
        (Type::Named(a), Type::Named(b)) if a == b => Ok(()),
        _ => Err(String::from("mismatch")),
    }
}
impl<'t> Arena<Type<'t>> {
    fn fresh(&'t self, level: u32) -> Ty<'t> {
        self.alloc(Type::Variable { level: level.into(), link: OnceCell::new() })
    }
    fn copy(
        &'t self,
        ty: Ty<'t>,
        above: u32,
        at: u32,
        map: &mut HashMap<*const Type<'t>, Ty<'t>>,
    ) -> Ty<'t> {
        match ty.resolved() {
            Type::Function(a, b) => self
                .alloc(Type::Function(self.copy(a, above, at, map), self.copy(b, above, at, map))),
            v @ Type::Variable { level, .. } if level.get() > above => {
                map.entry(v).or_insert_with(|| self.fresh(at))
            }
            other => other,
        }
    }
    fn infer(
        &'t self,
        term: &Term,
        outer: Option<&Scope<'_, 't>>,
        level: u32,
    ) -> Result<Ty<'t>, String> {
        Ok(match *term {
            Term::Int => self.alloc(Type::Named("int")),
            Term::Bool => self.alloc(Type::Named("bool")),
            Term::Var(name) => {
                let s = std::iter::successors(outer, |s| s.outer)
                    .find(|s| s.name == name)
                    .ok_or(format!("unbound {name}"))?;
                self.copy(s.ty, s.generic_above, level, &mut <_>::default())
            }
            Term::Lambda(name, body) => {
                let ty = self.fresh(level);
                self.alloc(Type::Function(
                    ty,
                    self.infer(body, Some(&Scope { name, ty, generic_above: !0, outer }), level)?,
                ))
            }
            Term::Apply(f, x) => {
                let out = self.fresh(level);
                unify(
                    self.infer(f, outer, level)?,
                    self.alloc(Type::Function(self.infer(x, outer, level)?, out)),
                )?;
                out
            }
            Term::Let(name, value, body) => self.infer(
                body,
                Some(&Scope {
                    name,
                    ty: self.infer(value, outer, level + 1)?,
                    generic_above: level,
                    outer,
                }),
                level,
            )?,
        })
    }
}
fn type_of(term: &Term) -> Result<String, String> {
    let (arena, mut text) = (Arena(RefCell::default()), String::new());
    arena.infer(term, None, 0)?.show(&mut vec![], &mut text).map_err(|e| e.to_string())?;
    Ok(text)
}
use Term::*;
const TERMS: &[Term] = &[
    Lambda('f', &Lambda('x', &Apply(&Var('f'), &Apply(&Var('f'), &Var('x'))))),
    Let('i', &Lambda('x', &Var('x')), &Apply(&Apply(&Var('i'), &Var('i')), &Bool)),
    Lambda('x', &Apply(&Var('x'), &Var('x'))),
    Apply(&Int, &Int),
    Var('q'),
];
fn main() {
    for term in TERMS {
        println!("{term:?}\n  {:?}", type_of(term));
    }
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn identity() {
        assert_eq!(type_of(&Lambda('x', &Var('x'))).as_deref(), Ok("('a -> 'a)"));
    }
}
