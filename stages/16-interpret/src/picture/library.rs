//! The library's types, as their users think of them.
//!
//! A `Vec` is really a `Buffer` around a `Room` around a `NonNull`. A reader wants its pointer, its
//! length and its capacity. This file knows where the library keeps such things, by their names.

use std::ops::Range;

use base::DefId;
use types::*;

use super::values::{Brackets, Extent, Form, Key, Parts, Pointer, Reader, Shown, Sign};
use crate::machine::Fallible;
use crate::memory::Word;
use crate::places::{Place, length};

/// The structs of these modules lead far into the library, and say nothing about the program.
const CLOSED_MODULES: [&str; 10] =
    ["env", "fmt", "fs", "io", "mpsc", "net", "process", "sys", "task", "thread"];

impl Reader<'_, '_> {
    /// `None` for a type that is best shown just as it is declared.
    pub fn library_type(
        &mut self,
        place: Place,
        def: DefId,
        args: GenericArgs,
    ) -> Fallible<Option<Form>> {
        let adt = self.machine.cx.adt_def(def);
        if def.krate() != DefId::library() {
            return Ok(None);
        }

        let name = def.name().as_str();
        let is_in = |module: &str| def.ancestors().skip(1).any(|it| it.name() == module);
        let form = match name {
            "Option" if is_slot(args.type_at(0)) => self.entry(place)?,
            _ if adt.is_enum() => return Ok(None),
            _ if CLOSED_MODULES.into_iter().any(is_in) => Form::Text(format!("{name} {{ .. }}")),

            "Vec" => self.vector(name, place, TyKind::Slice(args.type_at(0)))?,
            "String" => {
                let bytes = self.at(place, "bytes")?;
                self.vector(name, bytes, TyKind::Str)?
            }
            "VecDeque" => self.ring(place)?,
            "IntoIter" if is_in("vec") => self.draining_vector(place)?,
            "IntoIter" if is_in("array") => self.draining_array(place)?,
            "Table" => self.table(name, place)?,
            "HashMap" | "HashSet" => {
                let table =
                    self.at(place, if name == "HashSet" { "map.store" } else { "store" })?;
                self.table(name, table)?
            }
            "BTreeMap" | "BTreeSet" => {
                let tree =
                    self.at(place, if name == "BTreeSet" { "map.store" } else { "store" })?;
                let [len, root] = [self.at(tree, "len")?, self.at(tree, "root")?];
                self.by_name(name, vec![("len".to_owned(), len), ("root".to_owned(), root)])
            }

            "Box" => self.owner(name, place, "0.pointer")?,
            "Rc" | "Arc" | "Weak" => self.owner(name, place, "block.pointer")?,
            "Block" => self.counted(place)?,
            "NonNull" => self.just(place, "pointer")?,

            "RefCell" => self.ref_cell(place)?,
            "Ref" | "RefMut" | "Cell" | "ManuallyDrop" => self.wrapper(name, place, "value")?,
            "Pin" => self.wrapper(name, place, "pointer")?,
            "MaybeUninit" => self.wrapper(name, place, "value.value")?,
            "Mutex" | "RwLock" => self.wrapper(name, place, "data")?,
            "UnsafeCell" => self.just(place, "value")?,
            _ => return self.without_markers(name, place, &adt),
        };
        Ok(Some(form))
    }

    /// `path` is the names of fields, with dots between them.
    fn at(&mut self, place: Place, path: &str) -> Fallible<Place> {
        path.split('.').try_fold(place, |whole, name| self.machine.field_named(whole, name))
    }

    fn number_at(&mut self, place: Place, path: &str) -> Fallible<u64> {
        let field = self.at(place, path)?;
        Ok(self.machine.load(field.pointer, base::target::POINTER_SIZE)?.as_u64())
    }

    fn just(&mut self, place: Place, path: &str) -> Fallible<Form> {
        let inside = self.at(place, path)?;
        Ok(self.read(inside).form)
    }

    fn wrapper(&mut self, name: &str, place: Place, path: &str) -> Fallible<Form> {
        let inside = self.at(place, path)?;
        Ok(Parts::form(name, Brackets::Round, vec![(Key::Inside, self.read(inside))]))
    }

    fn owner(&mut self, name: &str, place: Place, path: &str) -> Fallible<Form> {
        let pointer = self.at(place, path)?;
        let shown =
            Shown { extent: self.extent(pointer), form: self.pointer(pointer, Sign::Owner)? };
        Ok(Parts::form(name, Brackets::Round, vec![(Key::Inside, shown)]))
    }

    /// An iterator or the like shows its own fields, but for those that have no bytes.
    fn without_markers(
        &mut self,
        name: &str,
        place: Place,
        adt: &AdtDef,
    ) -> Fallible<Option<Form>> {
        if adt.kind == AdtKind::Union || adt.variants[0].shape != VariantShape::Named {
            return Ok(None);
        }
        let mut fields = Vec::new();
        for (declared, field) in adt.variants[0].fields.iter().zip(self.machine.parts(place)?.1) {
            if self.extent(field).size > 0 {
                fields.push((declared.name.to_string(), field));
            }
        }
        Ok(Some(self.by_name(name, fields)))
    }

    fn vector(&mut self, name: &str, vec: Place, contents: TyKind) -> Fallible<Form> {
        let target = self.machine.vec_contents(vec, contents)?;
        let capacity = self.number_at(vec, "buffer.room.capacity")?;
        let pointer = Pointer { sign: Sign::Owner, target, alive: None };
        Ok(header(name, pointer, &[("len", length(target)), ("capacity", capacity)]))
    }

    /// All the room of a `Vec` that is kept only for its buffer.
    fn room_of(&mut self, vec: Place) -> Fallible<Place> {
        let TyKind::Adt(_, args) = vec.ty.kind() else { base::bug!("`{}` is no `Vec`", vec.ty) };
        let start = self.machine.vec_contents(vec, TyKind::Slice(args.type_at(0)))?;
        let capacity = self.number_at(vec, "buffer.room.capacity")?;
        Ok(Place { metadata: Some(Word::number(capacity)), ..start })
    }

    /// Its elements start at `head`, and go on from the end of the buffer at its start.
    fn ring(&mut self, queue: Place) -> Fallible<Form> {
        let room = self.at(queue, "room")?;
        let target = self.room_of(room)?;
        let capacity = length(target);
        let head = self.number_at(queue, "head")?;
        let len = self.number_at(queue, "len")?;

        let end = head.saturating_add(len);
        let alive = vec![head..end.min(capacity), 0..end.saturating_sub(capacity)];
        let pointer = Pointer { sign: Sign::Owner, target, alive: Some(alive) };
        Ok(header("VecDeque", pointer, &[("head", head), ("len", len), ("capacity", capacity)]))
    }

    fn draining_vector(&mut self, iterator: Place) -> Fallible<Form> {
        let storage = self.at(iterator, "storage")?;
        let target = self.room_of(storage)?;
        let unread = self.unread(iterator)?;
        let numbers = [("start", unread.start), ("end", unread.end)];
        let pointer = Pointer { sign: Sign::Owner, target, alive: Some(vec![unread]) };
        Ok(header("IntoIter", pointer, &numbers))
    }

    /// The bytes of an element that it has given out are still there, but are no longer a value.
    fn draining_array(&mut self, iterator: Place) -> Fallible<Form> {
        let array = self.at(iterator, "array.value.value")?;
        let unread = self.unread(iterator)?;
        let [start, end] = [fact("start", unread.start), fact("end", unread.end)];
        let left = Shown { extent: self.extent(array), form: self.elements(array, vec![unread])? };
        let parts = vec![(Key::Field("array".to_owned()), left), start, end];
        Ok(Parts::form("IntoIter", Brackets::Curly, parts))
    }

    /// The positions of the elements that an `IntoIter` has yet to give.
    fn unread(&mut self, iterator: Place) -> Fallible<Range<u64>> {
        Ok(self.number_at(iterator, "alive.start")?..self.number_at(iterator, "alive.end")?)
    }

    fn table(&mut self, name: &str, table: Place) -> Fallible<Form> {
        let slots = self.at(table, "slots")?;
        let count = self.number_at(slots, "len")?;
        let target = Place { metadata: Some(Word::number(count)), ..self.room_of(slots)? };
        let len = self.number_at(table, "len")?;

        // The slots of a table that has been freed cannot be read, and its pointer will say why.
        let alive = self.full_slots(target).unwrap_or_default();
        let pointer = Pointer { sign: Sign::Owner, target, alive: Some(alive) };
        Ok(header(name, pointer, &[("len", len), ("slots", count)]))
    }

    fn full_slots(&mut self, slots: Place) -> Fallible<Vec<Range<u64>>> {
        const SOME: u32 = 1;
        let mut full = Vec::new();
        for index in 0..length(slots) {
            let slot = self.machine.element(slots, index)?;
            if self.machine.variant_of(slot)? == SOME {
                full.push(index..index + 1);
            }
        }
        Ok(full)
    }

    /// A table's slot, as its key and value. A set's value is `()`.
    fn entry(&mut self, slot: Place) -> Fallible<Form> {
        let (_, contents) = self.machine.parts(slot)?;
        let [full] = contents[..] else { return Ok(Form::Text("empty".to_owned())) };
        let pair = self.at(full, "item")?;
        let value = self.machine.field(pair, 1)?;
        let shown = if value.ty == Ty::unit() { self.machine.field(pair, 0)? } else { pair };
        Ok(self.read(shown).form)
    }

    /// The block of an `Rc` or an `Arc`, with the counts that `strong_count` and `weak_count` give.
    fn counted(&mut self, block: Place) -> Fallible<Form> {
        let strong = self.number_at(block, "strong")?;
        // The strong pointers together hold one weak count.
        let weak = self.number_at(block, "weak")?.saturating_sub((strong > 0).into());

        let value = self.at(block, "value")?;
        let value = match strong {
            0 => Shown { extent: self.extent(value), form: Form::Text("‹dropped›".to_owned()) },
            _ => self.read(value),
        };
        let value = (Key::Field("value".to_owned()), value);
        Ok(Parts::form(
            "",
            Brackets::Curly,
            vec![fact("strong", strong), fact("weak", weak), value],
        ))
    }

    fn ref_cell(&mut self, cell: Place) -> Fallible<Form> {
        let loans = self.number_at(cell, "loans")?.cast_signed();
        let state = match loans {
            0 => return self.wrapper("RefCell", cell, "value"),
            1.. => fact("readers", loans),
            _ => fact("writers", loans.unsigned_abs()),
        };
        let value = self.at(cell, "value")?;
        let value = (Key::Field("value".to_owned()), self.read(value));
        Ok(Parts::form("RefCell", Brackets::Curly, vec![state, value]))
    }
}

fn is_slot(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Adt(def, _) if def.krate() == DefId::library() && def.name() == "Full")
}

/// `Vec { ptr: → #1, len: 2, capacity: 4 }`
fn header(name: &str, pointer: Pointer, numbers: &[(&str, u64)]) -> Form {
    let mut parts = vec![made_up("ptr", Form::Pointer(pointer))];
    parts.extend(numbers.iter().map(|&(name, number)| fact(name, number)));
    let brackets = Brackets::Curly;
    Form::Parts(Parts { name: name.to_owned(), brackets, parts, left_out: 0, is_compact: true })
}

fn fact(name: &str, number: impl ToString) -> (Key, Shown) {
    made_up(name, Form::Text(number.to_string()))
}

/// A part that the program cannot name, and so one that no pointer is said to point at.
fn made_up(name: &str, form: Form) -> (Key, Shown) {
    (Key::Field(name.to_owned()), Shown { extent: Extent::nowhere(), form })
}
