//! Brings constants, statics, functions and vtables into the machine's memory.
//!
//! Each exists once, and gets its allocation when it is first mentioned. Outside the machine a
//! pointer is the name of its target and an offset. Here it is given an address.

use base::DefId;
use base::target::POINTER_SIZE;
use hir::{HirLookups, ItemKind};
use mir::{Constant, ConstantKind};
use query::Cx;
use types::*;

use crate::errors::{Unable, Undefined};
use crate::history::Action;
use crate::machine::{Fallible, Machine, Stop, undefined};
use crate::memory::{Byte, Kind, Word, decode, encode};
use crate::places::{Place, Value};

impl Machine<'_> {
    /// The value of a constant operand.
    pub fn constant(&mut self, Constant { ty, kind }: Constant) -> Fallible<Value> {
        match kind {
            ConstantKind::Scalar(bits) => Ok(Value::Word(bits.into())),
            ConstantKind::ZeroSized => Ok(Value::ZeroSized),
            ConstantKind::Bytes(bytes) => self.reference_to_bytes(bytes, ty),
            ConstantKind::Static(def) => self.global(Kind::Static(def)).map(Value::Word),
            ConstantKind::Generic(argument) => {
                let ConstKind::Value(_, bits) = argument.kind() else { return Err(Stop::Reported) };
                Ok(Value::Word(bits.into()))
            }
            ConstantKind::Unevaluated(id) => {
                let memory = self.cx.eval_const(id).ok_or(Stop::Reported)?;
                self.value_in(memory, ty)
            }
            ConstantKind::Evaluated(memory) => self.value_in(memory, ty),
        }
    }

    fn value_in(&mut self, memory: AllocId, ty: Ty) -> Fallible<Value> {
        Ok(Value::At(Place::new(self.global(Kind::Constant(memory))?, ty)))
    }

    /// A `&str` has the length too, and a `&[u8; N]` has not.
    pub fn reference_to_bytes(&mut self, bytes: AllocId, reference: Ty) -> Fallible<Value> {
        let pointer = self.global(Kind::Constant(bytes))?;
        if self.layout(reference)?.size > POINTER_SIZE {
            Ok(Value::Wide(pointer, Word::number(bytes.bytes.len() as u64)))
        } else {
            Ok(Value::Word(pointer))
        }
    }

    /// A pointer to something that exists once in the whole program.
    pub fn global(&mut self, kind: Kind) -> Fallible<Word> {
        if let Some(&pointer) = self.globals.get(&kind) {
            return Ok(pointer);
        }
        let (size, align) = match kind {
            Kind::Constant(memory) => (memory.bytes.len() as u64, memory.align),
            Kind::Static(def) => {
                let layout = self.layout(type_of_static(self.cx, def))?;
                (layout.size, layout.align)
            }
            // The allocation's kind says all that there is to know, so it needs no bytes.
            Kind::Function(_) | Kind::CFunction(_) | Kind::VTable(..) => (0, POINTER_SIZE),
            Kind::Local | Kind::Heap | Kind::System => base::bug!("there are many of this kind"),
        };

        let pointer = self.memory.allocate(kind, size, align, None)?;
        self.globals.insert(kind, pointer);
        if let Kind::Constant(memory) = kind {
            self.import(memory, pointer)?;
        }
        // A program's statics are ready before it runs, so that looking at one changes nothing.
        if let Kind::Static(def) = kind
            && self.process.is_some()
            && !is_foreign_static(self.cx, def)
        {
            self.prepare_static(def, false)?;
        }
        Ok(pointer)
    }

    /// Comes before each access that the program makes.
    pub fn prepare_access(&mut self, pointer: Word, size: u64, action: Action) -> Fallible {
        let target = self.memory.target(pointer)?;
        let has_history = self.keeps_history_of(target);
        if !matches!(target.kind, Kind::Local | Kind::Heap) {
            self.prepare_allocation(target.kind, action.is_write())?;
        }
        if has_history { self.check_history(pointer, size, action) } else { Ok(()) }
    }

    /// Gives a static its first value if need be, and refuses a write to what cannot change.
    pub fn prepare_allocation(&mut self, kind: Kind, is_write: bool) -> Fallible {
        match kind {
            Kind::Constant(memory) if is_write && memory.mutable_in.is_none() => {
                undefined(Undefined::WriteToConstant)
            }
            Kind::Static(def) => self.prepare_static(def, is_write),
            Kind::Constant(_) | Kind::Function(_) | Kind::CFunction(_) | Kind::VTable(..) => Ok(()),
            Kind::Local | Kind::Heap | Kind::System => Ok(()),
        }
    }

    fn prepare_static(&mut self, def: DefId, is_write: bool) -> Fallible {
        if is_write && self.process.is_none() {
            return Err(Unable::WritesStatic.into());
        }
        if is_write && !can_change(self.cx, def) {
            return undefined(Undefined::WriteToStatic(def.name()));
        }
        if self.is_for_constant && can_change(self.cx, def) {
            return Err(Unable::ReadsChangingStatic(def.name()).into());
        }

        let is_first_access = self.loaded_statics.insert(def);
        if !is_first_access {
            return Ok(());
        }
        if is_foreign_static(self.cx, def) {
            return self.load_foreign_static(def);
        }
        let memory = self.cx.eval_static(def).ok_or(Stop::Reported)?;
        let place = Place::new(self.globals[&Kind::Static(def)], type_of_static(self.cx, def));
        self.import(memory, place.pointer)?;
        self.lose_padding(place)
    }

    /// Copies a finished value in, and gives each of its pointers an address.
    fn import(&mut self, memory: AllocId, to: Word) -> Fallible {
        let mut bytes: Vec<Byte> = memory.bytes.iter().copied().map(Byte::plain).collect();
        for &(at, target) in &memory.pointers {
            let target = self.global(match target {
                PointerTarget::Memory(memory) => Kind::Constant(memory),
                PointerTarget::Static(def) => Kind::Static(def),
                PointerTarget::Function(instance) => Kind::Function(instance),
                PointerTarget::VTable(ty, bounds) => Kind::VTable(ty, bounds),
            })?;
            let slot = &mut bytes[at as usize..][..POINTER_SIZE as usize];
            let offset_in_target = decode(slot)?.as_u64();
            encode(target.offset(offset_in_target), slot);
        }
        self.memory.bytes_mut(to, bytes.len() as u64)?.copy_from_slice(&bytes);
        Ok(())
    }
}

pub(crate) fn is_mutable_static(cx: &Cx, def: DefId) -> bool {
    matches!(cx.item(def).kind, ItemKind::Static { mutability: Mutability::Mut, .. })
}

pub(crate) fn is_foreign_static(cx: &Cx, def: DefId) -> bool {
    matches!(cx.item(def).kind, ItemKind::Static { foreign: true, .. })
}

/// Whether a static is `mut`, or has a cell inside.
pub(crate) fn can_change(cx: &Cx, def: DefId) -> bool {
    let ty = type_of_static(cx, def);
    is_mutable_static(cx, def)
        || !cx.implements(TypingEnv::monomorphic(), ty, hir::LangItem::Freeze)
}

pub(crate) fn type_of_static(cx: &Cx, def: DefId) -> Ty {
    cx.monomorphize(List::empty(), cx.type_of(def))
}
