//! Copies a finished value out of the machine: as bytes for a back end, or as a tree for a pattern.
//!
//! Inside the machine a pointer has an address. Outside there are no addresses until the program is
//! linked, so each pointer becomes the name of its target and an offset.

use base::target::POINTER_SIZE;
use base::{DefId, Interned};
use types::*;

use crate::errors::Unable;
use crate::machine::{Fallible, Machine};
use crate::memory::{Byte, Kind, Word, decode};
use crate::places::{Place, Value};

/// Pointers that nest deeper than this are taken to form a ring.
const DEPTH_LIMIT: u32 = 256;
const POINTER_BYTES: usize = POINTER_SIZE as usize;

impl Machine<'_> {
    /// Copies out the allocation that `pointer` points into, with all that it points to. If it is
    /// the value of a `static mut`, that is `mutable_in`.
    pub fn export(&self, pointer: Word, mutable_in: Option<DefId>) -> Fallible<AllocId> {
        self.export_at_depth(pointer, mutable_in, 0)
    }

    fn export_at_depth(
        &self,
        pointer: Word,
        owner: Option<DefId>,
        depth: u32,
    ) -> Fallible<AllocId> {
        if depth > DEPTH_LIMIT {
            return Err(Unable::PointsToItself.into());
        }
        let source = self.memory.target(pointer)?;
        let mut bytes: Vec<u8> = source.bytes.iter().map(|byte| byte.value.unwrap_or(0)).collect();

        let mut pointers = Vec::new();
        let mut done = 0;
        while let Some((at, inner)) = next_pointer(&source.bytes, done)? {
            done = at + POINTER_BYTES;
            let offset = inner.as_u64().wrapping_sub(self.memory.target(inner)?.address);
            bytes[at..done].copy_from_slice(&offset.to_le_bytes());
            pointers.push((at as u64, self.name_target(inner, owner, depth)?));
        }

        // In `static mut ROW: &mut [u8] = &mut [0]`, the array has no name but can be written.
        let mutable_in =
            if depth > 0 { owner.zip(pointer.provenance.map(u32::from)) } else { None };
        Ok(Interned::new(Allocation { bytes, align: source.align, pointers, mutable_in }))
    }

    /// What came from outside has a name already. A temporary is copied out in its turn.
    fn name_target(
        &self,
        pointer: Word,
        owner: Option<DefId>,
        depth: u32,
    ) -> Fallible<PointerTarget> {
        Ok(match self.memory.target(pointer)?.kind {
            Kind::Constant(memory) => PointerTarget::Memory(memory),
            Kind::Static(def) => PointerTarget::Static(def),
            Kind::Function(instance) => PointerTarget::Function(instance),
            Kind::CFunction(_) => base::bug!("a constant cannot call `dlsym`"),
            Kind::VTable(ty, bounds) => PointerTarget::VTable(ty, bounds),
            Kind::Local | Kind::Heap | Kind::System => {
                PointerTarget::Memory(self.export_at_depth(pointer, owner, depth + 1)?)
            }
        })
    }

    /// Takes a value apart by its type, as a pattern would.
    pub fn tree(&mut self, place: Place) -> Fallible<ValueTree> {
        let ty = place.ty;
        match ty.kind() {
            TyKind::Ref(..) => {
                let pointee = self.dereference(Value::At(place), ty)?;
                self.tree(pointee)
            }
            // Nothing says which of its fields is there.
            TyKind::Adt(def, _) if self.cx.adt_def(def).kind == AdtKind::Union => {
                Err(Unable::NotAPattern(ty).into())
            }
            TyKind::Adt(..)
            | TyKind::Tuple(_)
            | TyKind::Array(..)
            | TyKind::Slice(_)
            | TyKind::Str => {
                let (variant, parts) = self.parts(place)?;
                let fields = parts.into_iter().map(|part| self.tree(part));
                Ok(ValueTree::Branch { variant, fields: fields.collect::<Fallible<_>>()? })
            }
            TyKind::Bool | TyKind::Char | TyKind::Int(_) | TyKind::Float(_) => self.leaf(place),
            TyKind::RawPtr(..) | TyKind::FnPtr(_) => self.leaf(place),
            TyKind::FnDef(..)
            | TyKind::Closure(..)
            | TyKind::Coroutine(..)
            | TyKind::Dyn(..)
            | TyKind::Never
            | TyKind::Param(_)
            | TyKind::Projection(..)
            | TyKind::Opaque(..)
            | TyKind::Infer(_)
            | TyKind::Error => Err(Unable::NotAPattern(ty).into()),
        }
    }

    /// A pointer will do only if it is a plain number, such as null. Any other has no address yet.
    fn leaf(&mut self, place: Place) -> Fallible<ValueTree> {
        let word = self.read_word(Value::At(place))?;
        if word.provenance.is_some() {
            return Err(Unable::NotAPattern(place.ty).into());
        }
        Ok(ValueTree::Leaf(word.bits))
    }
}

/// The first pointer in `bytes` from the position `from` on, and where it starts.
fn next_pointer(bytes: &[Byte], from: usize) -> Fallible<Option<(usize, Word)>> {
    let Some(skipped) = bytes[from..].iter().position(|byte| byte.provenance.is_some()) else {
        return Ok(None);
    };
    let start = from + skipped;
    let pointer = decode(bytes.get(start..start + POINTER_BYTES).ok_or(Unable::PartOfPointer)?)?;
    if pointer.provenance.is_none() {
        return Err(Unable::PartOfPointer.into());
    }
    Ok(Some((start, pointer)))
}
