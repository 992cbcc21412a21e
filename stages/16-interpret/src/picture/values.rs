//! Reads a place by its type, into a tree. The tree stops at each pointer.
//!
//! ```text
//! Player { name: String, age: u32 }    =>    Parts("Player")
//!                                            ├─ name: Parts("String") ─ ptr: Pointer, len, capacity
//!                                            └─ age: Text("31")
//! ```

use std::ops::Range;

use hir::{HirLookups, VariantShape};
use types::*;

use crate::machine::{Fallible, Machine};
use crate::places::{Place, Value, length};
use crate::watching::{Loss, Waiting};

/// The bytes that a value takes.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub address: u64,
    pub size: u64,
    pub ty: Ty,
}

pub(super) struct Shown {
    pub extent: Extent,
    pub form: Form,
}

pub(super) enum Form {
    Text(String),
    Uninitialised,
    /// A variable that its future did not keep across an `.await`.
    NotSaved,
    /// Its bytes are no value of its type.
    Invalid,
    Lost(Loss),
    Pointer(Pointer),
    Parts(Parts),
}

#[derive(Clone)]
pub(super) struct Pointer {
    pub sign: Sign,
    pub target: Place,
    /// Which elements of a buffer hold values, if not all do.
    pub alive: Option<Vec<Range<u64>>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    Reference(Mutability),
    Raw,
    /// That of a `Box`, a `Vec` or an `Rc`, which knows all that is in its block.
    Owner,
}

pub(super) struct Parts {
    /// That of the struct or the variant. A tuple or an array has none.
    pub name: String,
    pub brackets: Brackets,
    pub parts: Vec<(Key, Shown)>,
    pub left_out: u64,
    /// It stays on one row, however long.
    pub is_compact: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brackets {
    Round,
    Square,
    Curly,
}

/// How a part is known within its whole.
pub(super) enum Key {
    Field(String),
    Position(usize),
    Index(u64),
    /// What a `Cell` or the like is wrapped around.
    Inside,
}

impl Extent {
    /// That of something which no pointer can point at.
    pub fn nowhere() -> Extent {
        Extent { address: 0, size: 0, ty: Ty::unit() }
    }

    pub fn contains(self, inner: Extent) -> bool {
        let Some(offset) = inner.address.checked_sub(self.address) else { return false };
        offset.saturating_add(inner.size) <= self.size
    }

    /// Whether `next` is just past these elements, where a raw pointer marks the end of a walk.
    pub fn ends_at(self, next: Extent, sign: Sign) -> bool {
        sign == Sign::Raw && self.address + self.size == next.address && self.is_sequence()
    }

    fn is_sequence(self) -> bool {
        matches!(self.ty.kind(), TyKind::Array(..) | TyKind::Slice(_) | TyKind::Str)
    }

    /// A struct and its first field have one address, and may have one size.
    pub fn is_same(self, other: Extent) -> bool {
        self.address == other.address && self.size == other.size && self.ty == other.ty
    }
}

impl Parts {
    pub fn form(name: impl ToString, brackets: Brackets, parts: Vec<(Key, Shown)>) -> Form {
        let name = name.to_string();
        Form::Parts(Parts { name, brackets, parts, left_out: 0, is_compact: false })
    }
}

impl Shown {
    /// From left to right.
    pub fn pointers(&self) -> Vec<&Pointer> {
        match &self.form {
            Form::Pointer(pointer) => vec![pointer],
            Form::Parts(whole) => {
                whole.parts.iter().flat_map(|(_, part)| part.pointers()).collect()
            }
            Form::Text(_)
            | Form::Uninitialised
            | Form::NotSaved
            | Form::Invalid
            | Form::Lost(_) => Vec::new(),
        }
    }
}

pub(super) struct Reader<'m, 'a> {
    pub machine: &'m mut Machine<'a>,
    pub waiting: &'m Waiting,
    /// What has been moved or dropped out of a variable that is otherwise whole.
    pub lost: Vec<(Extent, Loss)>,
    /// Of one array, no more elements are read than this.
    pub most_elements: u64,
    /// Arrays of arrays multiply, so the whole picture has a limit too.
    pub values_left: u32,
}

impl Reader<'_, '_> {
    pub fn extent(&mut self, place: Place) -> Extent {
        extent_of(self.machine, place)
    }

    pub fn read(&mut self, place: Place) -> Shown {
        let extent = self.extent(place);
        self.values_left = self.values_left.saturating_sub(1);
        let is_lost = |lost: Extent| lost.is_same(extent) || is_in_run_of_elements(extent, lost);

        let form = if let Some(&(_, loss)) = self.lost.iter().find(|(lost, _)| is_lost(*lost)) {
            Form::Lost(loss)
        } else if self.is_uninitialised(place, extent) {
            Form::Uninitialised
        } else {
            self.form(place).unwrap_or(Form::Invalid)
        };
        Shown { extent, form }
    }

    /// What a pointer points at.
    pub fn contents(&mut self, pointer: &Pointer) -> Shown {
        let Some(alive) = pointer.alive.clone() else { return self.read(pointer.target) };
        let form = self.elements(pointer.target, alive).unwrap_or(Form::Invalid);
        Shown { extent: self.extent(pointer.target), form }
    }

    fn is_uninitialised(&self, place: Place, extent: Extent) -> bool {
        let Ok(bytes) = self.machine.memory.bytes(place.pointer, extent.size) else { return false };
        !bytes.is_empty() && bytes.iter().all(|byte| byte.value.is_none())
    }

    pub fn form(&mut self, place: Place) -> Fallible<Form> {
        match place.ty.kind() {
            TyKind::Bool
            | TyKind::Char
            | TyKind::Int(_)
            | TyKind::Float(_)
            | TyKind::Str
            | TyKind::FnPtr(_) => self.machine.try_to_describe(place).map(Form::Text),

            TyKind::Ref(_, mutability, _) => self.pointer(place, Sign::Reference(mutability)),
            TyKind::RawPtr(..) => self.pointer(place, Sign::Raw),
            TyKind::Dyn(..) => {
                let concrete = self.machine.behind_dyn(place)?;
                self.form(concrete)
            }

            TyKind::Array(..) | TyKind::Slice(_) => {
                let all = 0..length(place);
                self.elements(place, vec![all])
            }
            TyKind::Tuple(_) => {
                let (_, fields) = self.machine.parts(place)?;
                Ok(self.by_position("", fields))
            }
            TyKind::Closure(def, _) => self.closure(place, def),
            TyKind::Adt(def, args) => match self.library_type(place, def, args)? {
                Some(known) => Ok(known),
                None => self.adt(place, &self.machine.cx.adt_def(def)),
            },

            TyKind::Coroutine(..) => self.future(place),
            TyKind::FnDef(def, args) => Ok(Form::Text(item_path(self.machine.cx, def, args))),
            TyKind::Never
            | TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Infer(_)
            | TyKind::Error => Ok(Form::Invalid),
        }
    }

    pub fn pointer(&mut self, place: Place, sign: Sign) -> Fallible<Form> {
        let target = self.machine.dereference(Value::At(place), place.ty)?;
        Ok(Form::Pointer(Pointer { sign, target, alive: None }))
    }

    pub fn elements(&mut self, array: Place, alive: Vec<Range<u64>>) -> Fallible<Form> {
        let mut parts = Vec::new();
        let mut left_out = alive.iter().map(|run| run.end.saturating_sub(run.start)).sum();
        for index in alive.into_iter().flatten() {
            if parts.len() as u64 >= self.most_elements || self.values_left == 0 {
                break;
            }
            let element = self.machine.element(array, index)?;
            parts.push((Key::Index(index), self.read(element)));
            left_out -= 1;
        }
        let brackets = Brackets::Square;
        Ok(Form::Parts(Parts { name: String::new(), brackets, parts, left_out, is_compact: false }))
    }

    fn by_position(&mut self, name: &str, fields: Vec<Place>) -> Form {
        let read = |(position, field)| (Key::Position(position), self.read(field));
        Parts::form(name, Brackets::Round, fields.into_iter().enumerate().map(read).collect())
    }

    pub fn by_name(&mut self, name: &str, fields: Vec<(String, Place)>) -> Form {
        let read = |(name, field)| (Key::Field(name), self.read(field));
        Parts::form(name, Brackets::Curly, fields.into_iter().map(read).collect())
    }

    /// Each capture goes by the place that it was taken from.
    fn closure(&mut self, place: Place, closure: base::DefId) -> Fallible<Form> {
        let cx = self.machine.cx;
        let (_, fields) = self.machine.parts(place)?;
        if fields.is_empty() {
            return Ok(Form::Text("closure".to_owned()));
        }
        if !cx.is_local(closure) {
            return Ok(self.by_position("closure", fields));
        }

        let results = cx.typeck(cx.owner_of(closure));
        let names = results.captures[&closure].iter().map(|capture| {
            let variable = *results.variables.get(capture.variable).expect("it was bound");
            capture.place_in_source(cx, variable, |ty| ty)
        });
        Ok(self.by_name("closure", names.zip(fields).collect()))
    }

    fn adt(&mut self, place: Place, adt: &AdtDef) -> Fallible<Form> {
        // Nothing says which field of a union is in use.
        if adt.kind == AdtKind::Union {
            return Ok(Form::Text(format!("{} {{ .. }}", adt.def.name())));
        }
        let (variant, fields) = self.machine.parts(place)?;
        let Some(variant) = adt.variants.get(variant as usize) else { return Ok(Form::Invalid) };
        let name = variant.def.name();

        Ok(match variant.shape {
            VariantShape::Unit => Form::Text(name.to_string()),
            VariantShape::Tuple => self.by_position(name.as_str(), fields),
            VariantShape::Named => {
                let names = variant.fields.iter().map(|field| field.name.to_string());
                self.by_name(name.as_str(), names.zip(fields).collect())
            }
        })
    }
}

/// That of the value itself, for a `dyn`.
pub(super) fn extent_of(machine: &mut Machine, place: Place) -> Extent {
    let place = machine.behind_dyn(place).unwrap_or(place);
    let size = machine.size_and_align(place).map_or(0, |(size, _)| size);
    Extent { address: place.pointer.as_u64(), size, ty: place.ty }
}

/// `let [first, rest @ ..] = names;` moves out a run of elements, which is no part by itself.
fn is_in_run_of_elements(element: Extent, lost: Extent) -> bool {
    lost.ty.element() == Some(element.ty) && lost.contains(element)
}
