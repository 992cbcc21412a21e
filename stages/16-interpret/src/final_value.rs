//! Checks the finished value of a constant or a static, and all that it refers to.
//!
//! ```text
//! const FLAG: &bool = unsafe { transmute(&3_u8) };        0x3 is not a valid `bool`
//! ```
//!
//! While it runs, the machine checks only what it copies. But this value goes into the program,
//! where safe code will trust every part of it.

use base::{DefId, HashSet};
use hir::{HirLookups, LangItem};
use types::*;

use crate::errors::Undefined;
use crate::globals::{can_change, is_foreign_static, is_mutable_static};
use crate::machine::{Fallible, Machine, undefined};
use crate::memory::Kind;
use crate::places::{Place, Value, length};

struct Inspection<'m, 'cx> {
    machine: &'m mut Machine<'cx>,
    /// The constant or the static whose value this is.
    def: DefId,
    /// What has been reached through a reference: its address, its length and its type.
    seen: HashSet<(u64, Option<u64>, Ty)>,
    /// Whether the place being looked at lies in memory that nothing may write.
    is_read_only: bool,
}

pub(crate) fn check(machine: &mut Machine, def: DefId, value: Place) -> Fallible {
    Inspection { machine, def, seen: HashSet::default(), is_read_only: false }.value(value)
}

impl Inspection<'_, '_> {
    fn value(&mut self, place: Place) -> Fallible {
        let cx = self.machine.cx;
        let ty = place.ty;
        if self.machine.layout(ty)?.uninhabited {
            return undefined(Undefined::HoldsImpossibleValue(ty));
        }
        self.machine.check_value(place)?;

        base::with_stack(|| match ty.kind() {
            TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_) => self.number(place),
            TyKind::FnPtr(_) => self.function_pointer(place),
            TyKind::Ref(_, mutability, _) => self.reference(place, mutability),
            TyKind::Adt(..) if cx.boxed_ty(ty).is_some() => self.reference(place, Mutability::Mut),
            TyKind::Adt(def, _) if cx.adt_def(def).kind == AdtKind::Union => Ok(()),
            TyKind::Adt(def, _) if cx.is_lang_item(def, LangItem::UnsafeCell) => self.cell(place),
            TyKind::Adt(..) | TyKind::Tuple(_) | TyKind::Closure(..) => self.fields(place),
            // As in a union, nothing is known of which fields hold a value.
            TyKind::Coroutine(..) => Ok(()),
            TyKind::Array(..) | TyKind::Slice(_) => self.elements(place),
            TyKind::Str => self.machine.read_plain_bytes(place.pointer, length(place)).map(drop),
            TyKind::Dyn(..) => {
                let vtable = place.metadata.expect("a `dyn` is reached by a wide pointer");
                self.value(Place::new(place.pointer, self.machine.vtable_at(vtable)?.0))
            }
            // A raw pointer may point anywhere, and the others have no bytes.
            TyKind::RawPtr(..) | TyKind::FnDef(..) | TyKind::Never => Ok(()),
            TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Infer(_)
            | TyKind::Error => base::bug!("`{ty}` has a layout, so it is monomorphic"),
        })
    }

    fn number(&mut self, place: Place) -> Fallible {
        let size = self.machine.layout(place.ty)?.size;
        let bytes = self.machine.read_bytes(place.pointer, size)?;
        if bytes.iter().any(|byte| byte.provenance.is_some()) {
            return undefined(Undefined::HoldsPointerAsNumber(place.ty));
        }
        Ok(())
    }

    fn function_pointer(&mut self, place: Place) -> Fallible {
        let pointer = self.machine.read_word(Value::At(place))?;
        if !matches!(self.machine.memory.target(pointer)?.kind, Kind::Function(_)) {
            return undefined(Undefined::HoldsDataAsFunction(place.ty));
        }
        Ok(())
    }

    fn cell(&mut self, place: Place) -> Fallible {
        if self.is_read_only && self.machine.size_and_align(place)?.0 > 0 {
            return undefined(Undefined::HoldsReadOnlyCell);
        }
        self.fields(place)
    }

    fn fields(&mut self, place: Place) -> Fallible {
        for field in self.machine.parts(place)?.1 {
            self.value(field)?;
        }
        Ok(())
    }

    /// An element that is the same as the one before it needs no second look.
    fn elements(&mut self, sequence: Place) -> Fallible {
        let first = self.machine.element(sequence, 0)?;
        let size = self.machine.layout(first.ty)?.size;
        let count = if size == 0 { length(sequence).min(1) } else { length(sequence) };
        let mut index = 0;
        while index < count {
            let element = self.machine.element(sequence, index)?;
            self.value(element)?;

            let rest = self.machine.read_bytes(element.pointer, (count - index) * size)?;
            let elements = rest.chunks(size.max(1) as usize);
            let alike = elements.take_while(|bytes| *bytes == &rest[..size as usize]).count();
            index += alike.max(1) as u64;
        }
        Ok(())
    }

    fn reference(&mut self, reference: Place, mutability: Mutability) -> Fallible {
        let pointee = self.machine.dereference(Value::At(reference), reference.ty)?;
        let (size, align) = self.machine.size_and_align(pointee)?;
        if pointee.pointer.as_u64() % align != 0 {
            return undefined(Undefined::HoldsMisalignedReference { ty: reference.ty, align });
        }
        // A reference to no bytes needs no allocation.
        if size == 0 {
            return self.value(pointee);
        }

        let target = self.machine.memory.target(pointee.pointer)?.kind;
        let is_read_only = !self.may_be_written(target);
        if is_read_only && mutability == Mutability::Mut {
            return undefined(Undefined::HoldsMutToReadOnly(reference.ty));
        }
        if let Kind::Static(def) = target
            && !self.looks_into(def)
        {
            return Ok(());
        }
        // All of it must be inside a live allocation, its padding too.
        self.machine.read_bytes(pointee.pointer, size)?;

        let extent = pointee.metadata.map(|metadata| metadata.as_u64());
        if self.seen.insert((pointee.pointer.as_u64(), extent, pointee.ty)) {
            let outer = std::mem::replace(&mut self.is_read_only, is_read_only);
            self.value(pointee)?;
            self.is_read_only = outer;
        }
        Ok(())
    }

    fn may_be_written(&self, target: Kind) -> bool {
        let cx = self.machine.cx;
        match target {
            Kind::Static(def) => can_change(cx, def),
            Kind::Constant(memory) => memory.mutable_in.is_some(),
            // A temporary of the body that is being evaluated, as in `static mut A: &mut u8 = &mut 0`.
            Kind::Local
            | Kind::Heap
            | Kind::System
            | Kind::Function(_)
            | Kind::CFunction(_)
            | Kind::VTable(..) => !self.machine.is_for_constant && is_mutable_static(cx, self.def),
        }
    }

    /// Statics may point to each other, so one does not ask for another's value. A constant does,
    /// if that value is known and stays as it is.
    fn looks_into(&self, target: DefId) -> bool {
        let cx = self.machine.cx;
        self.machine.is_for_constant && !is_foreign_static(cx, target) && !can_change(cx, target)
    }
}
