//! Evaluates constants and statics, and carries values between the machine and the compiler.
//!
//! Inside the machine a pointer has an address. Outside there are no addresses until the program is
//! linked, so each pointer becomes the name of its target and an offset.

use std::rc::Rc;
use std::sync::Arc;

use base::target::POINTER_SIZE;
use base::{DefId, Interned};
use hir::{HirLookups, HirQueries, ItemKind};
use mir::{Body, Constant, ConstantKind, MirQueries};
use query::Cx;
use types::*;

use crate::final_value;
use crate::functions::Function;
use crate::machine::{After, Fallible, Frame, Machine, Stop, undefined};
use crate::memory::{Byte, Kind, Word, decode, encode};
use crate::places::{Place, Value};

/// A constant that takes more steps than this is taken to loop forever.
const STEP_LIMIT: u32 = 30_000_000;
/// So many calls and turns of loops raise the lint `long_running_const_eval`.
const MANY_ROUNDS: u32 = 2_000_000;
/// Pointers that nest deeper than this are taken to form a ring.
const DEPTH_LIMIT: u32 = 256;

pub(crate) fn eval_const(cx: &Cx, id: ConstId) -> Option<AllocId> {
    let (def, args) = definition(cx, id)?;
    let instantiate = |body: &Body| body.instantiated(cx, TypingEnv::monomorphic(), args);
    let body = match id.promoted {
        Some(number) => instantiate(&cx.promoted_mir(def)[number as usize]),
        None => instantiate(&cx.elaborated_mir(def)),
    };
    // What is promoted has no `unsafe` in it, and so is valid if its parts are.
    evaluate(cx, body, None, id.promoted.is_none())
}

pub(crate) fn eval_static(cx: &Cx, def: DefId) -> Option<AllocId> {
    let body = cx.elaborated_mir(def).instantiated(cx, TypingEnv::monomorphic(), List::empty());
    evaluate(cx, body, is_mutable_static(cx, def).then_some(def), true)
}

pub(crate) fn eval_to_tree(cx: &Cx, id: ConstId) -> Option<Arc<ValueTree>> {
    let (memory, mut machine) = (cx.eval_const(id)?, Machine::new(cx));
    // A `const` block declares no type. Only its body has one.
    let is_block = cx.owned_item(id.def).is_none();
    let ty = if is_block { cx.elaborated_mir(id.def).return_ty() } else { cx.type_of(id.def) };
    let ty = cx.monomorphize(id.args, ty);
    // A pattern is compiled to tests of fixed values, so it cannot read what may change.
    machine.is_for_constant = true;
    let tree =
        machine.global(Kind::Constant(memory)).and_then(|at| machine.tree(Place::new(at, ty)));
    tree.map(Arc::new).map_err(|stop| machine.report_pattern(id.def, stop)).ok()
}

/// A trait's constant is whichever one the impl has.
fn definition(cx: &Cx, ConstId { def, args, promoted }: ConstId) -> Option<(DefId, GenericArgs)> {
    if promoted.is_some() || cx.owned_item(def).is_none() {
        return Some((def, args));
    }
    match cx.resolve_instance(TypingEnv::monomorphic(), def, args.erase_regions())? {
        Instance::Item(def, args) => Some((def, args)),
        _ => None,
    }
}

pub(crate) fn is_mutable_static(cx: &Cx, def: DefId) -> bool {
    matches!(cx.item(def).kind, ItemKind::Static { mutability: Mutability::Mut, .. })
}

pub(crate) fn can_change(cx: &Cx, def: DefId) -> bool {
    let ty = cx.monomorphize(List::empty(), cx.type_of(def));
    is_mutable_static(cx, def)
        || !cx.implements(TypingEnv::monomorphic(), ty, hir::LangItem::Freeze)
}

fn evaluate(cx: &Cx, body: Body, mutable_in: Option<DefId>, is_checked: bool) -> Option<AllocId> {
    let (def, mut machine) = (body.def, Machine::new(cx));
    machine.is_for_constant =
        !cx.owned_item(def).is_some_and(|it| matches!(it.kind, ItemKind::Static { .. }));
    let result = machine.run_constant(body).and_then(|result| {
        if is_checked {
            final_value::check(&mut machine, def, result)?;
        }
        machine.export(result.pointer, mutable_in, 0)
    });
    result.map_err(|stop| machine.report_constant(def, stop)).ok()
}

impl Machine<'_> {
    fn run_constant(&mut self, body: Body) -> Fallible<Place> {
        if body.has_errors {
            return Err(Stop::Reported);
        }
        let result = self.new_place(body.return_ty(), None)?;
        let function = Function::new(self.cx, None, Arc::new(body));
        self.enter(Rc::new(function), Vec::new(), After::outermost(Some(result)))?;
        let mut rounds = 0;
        for _ in 0..STEP_LIMIT {
            if self.stack.is_empty() {
                return Ok(result);
            }
            self.step_and_count(&mut rounds)?;
        }
        Err(Stop::Unable(format!("it did not finish in {STEP_LIMIT} steps")))
    }

    /// Takes a step. A call or a jump backward, in the user's own code, starts a new round.
    fn step_and_count(&mut self, rounds: &mut u32) -> Fallible {
        let depth = self.stack.len();
        let (block, is_users) = (self.frame().block, self.frame().function.is_users);
        self.step()?;

        let jumped_back = |frame: &Frame| frame.statement == 0 && frame.block <= block;
        let starts_a_round = self.stack.len() > depth
            || (self.stack.len() == depth && self.stack.last().is_some_and(jumped_back));
        if is_users && starts_a_round {
            *rounds += 1;
            if *rounds == MANY_ROUNDS {
                self.warn_of_long_evaluation(*rounds);
            }
        }
        Ok(())
    }

    pub fn constant(&mut self, Constant { ty, kind }: Constant) -> Fallible<Value> {
        let memory = match kind {
            ConstantKind::Scalar(bits) => return Ok(Value::Word(bits.into())),
            ConstantKind::ZeroSized => return Ok(Value::ZeroSized),
            ConstantKind::Bytes(bytes) => return self.reference_to_bytes(bytes, ty),
            ConstantKind::Static(def) => return self.global(Kind::Static(def)).map(Value::Word),
            ConstantKind::Generic(constant) => match constant.kind() {
                ConstKind::Value(_, bits) => return Ok(Value::Word(bits.into())),
                _ => return Err(Stop::Reported),
            },
            ConstantKind::Unevaluated(id) => self.cx.eval_const(id).ok_or(Stop::Reported)?,
            ConstantKind::Evaluated(memory) => memory,
        };
        Ok(Value::At(Place::new(self.global(Kind::Constant(memory))?, ty)))
    }

    pub fn reference_to_bytes(&mut self, bytes: AllocId, reference: Ty) -> Fallible<Value> {
        let pointer = self.global(Kind::Constant(bytes))?;
        let is_wide = self.layout(reference)?.size > POINTER_SIZE;
        let metadata = is_wide.then(|| Word::number(bytes.bytes.len() as u64));
        Ok(Place { metadata, ..Place::new(pointer, reference) }.address())
    }

    /// A pointer to something that exists once in the whole program.
    pub fn global(&mut self, kind: Kind) -> Fallible<Word> {
        if let Some(&pointer) = self.globals.get(&kind) {
            return Ok(pointer);
        }
        let (size, align) = match kind {
            Kind::Constant(memory) => (memory.bytes.len() as u64, memory.align),
            Kind::Static(def) => {
                let layout =
                    self.layout(self.cx.monomorphize(List::empty(), self.cx.type_of(def)))?;
                (layout.size, layout.align)
            }
            _ => (0, POINTER_SIZE),
        };
        let pointer = self.memory.allocate(kind, size, align, None)?;
        self.globals.insert(kind, pointer);
        if let Kind::Constant(memory) = kind {
            self.import(memory, pointer)?;
        }
        Ok(pointer)
    }

    /// Gives a static its first value if need be, and refuses a write to what cannot change.
    pub fn prepare_access(&mut self, pointer: Word, is_write: bool) -> Fallible {
        match self.memory.target(pointer)?.kind {
            Kind::Constant(memory) if is_write && memory.mutable_in.is_none() => {
                undefined("memory that belongs to a constant is written")
            }
            Kind::Static(_) if is_write && self.process.is_none() => {
                Err(Stop::Unable("a static cannot be changed here".to_owned()))
            }
            Kind::Static(def) if self.is_for_constant && can_change(self.cx, def) => {
                Err(Stop::Unable(format!("it reads `{}`, which can change", def.name())))
            }
            Kind::Static(def) if self.loaded_statics.insert(def) => {
                if matches!(self.cx.item(def).kind, ItemKind::Static { foreign: true, .. }) {
                    return self.load_foreign_static(def);
                }
                let memory = self.cx.eval_static(def).ok_or(Stop::Reported)?;
                self.import(memory, self.globals[&Kind::Static(def)])
            }
            _ => Ok(()),
        }
    }

    fn import(&mut self, memory: AllocId, to: Word) -> Fallible {
        let mut bytes: Vec<Byte> = memory
            .bytes
            .iter()
            .map(|&value| Byte { value: Some(value), provenance: None })
            .collect();
        for &(offset, target) in &memory.pointers {
            let target = self.global(match target {
                PointerTarget::Memory(memory) => Kind::Constant(memory),
                PointerTarget::Static(def) => Kind::Static(def),
                PointerTarget::Function(instance) => Kind::Function(instance),
                PointerTarget::VTable(ty, bounds) => Kind::VTable(ty, bounds),
            })?;
            let slot = &mut bytes[offset as usize..][..POINTER_SIZE as usize];
            encode(target.offset(decode(slot)?.as_u64()), slot);
        }
        self.memory.bytes_mut(to, bytes.len() as u64).map(|target| target.copy_from_slice(&bytes))
    }

    /// Copies out the allocation that `pointer` points into, with all that it points to.
    fn export(&self, pointer: Word, mutable_in: Option<DefId>, depth: u32) -> Fallible<AllocId> {
        if depth > DEPTH_LIMIT {
            return Err(Stop::Unable("its value points to itself".to_owned()));
        }
        let source = self.memory.target(pointer)?;
        let mut bytes: Vec<u8> = source.bytes.iter().map(|byte| byte.value.unwrap_or(0)).collect();
        let (mut pointers, mut offset, size) = (Vec::new(), 0, POINTER_SIZE as usize);
        while let Some(skipped) =
            source.bytes[offset..].iter().position(|byte| byte.provenance.is_some())
        {
            let start = offset + skipped;
            let inner = source.bytes.get(start..start + size).map(decode).transpose()?;
            let Some(inner) = inner.filter(|inner| inner.provenance.is_some()) else {
                return Err(Stop::Unable("its value holds a part of a pointer".to_owned()));
            };
            let allocation = self.memory.target(inner)?;
            let target = match allocation.kind {
                Kind::Constant(memory) => PointerTarget::Memory(memory),
                Kind::Static(def) => PointerTarget::Static(def),
                Kind::Function(instance) => PointerTarget::Function(instance),
                Kind::VTable(ty, bounds) => PointerTarget::VTable(ty, bounds),
                _ => PointerTarget::Memory(self.export(inner, mutable_in, depth + 1)?),
            };
            offset = start + size;
            bytes[start..offset]
                .copy_from_slice(&inner.as_u64().wrapping_sub(allocation.address).to_le_bytes());
            pointers.push((start as u64, target));
        }
        let mutable_in = mutable_in.filter(|_| depth > 0).zip(pointer.provenance.map(u32::from));
        Ok(Interned::new(Allocation { bytes, align: source.align, pointers, mutable_in }))
    }

    fn tree(&mut self, place: Place) -> Fallible<ValueTree> {
        let (variant, parts) = match place.ty.kind() {
            TyKind::Ref(..) => {
                let pointee = self.dereference(Value::At(place), place.ty)?;
                return self.tree(pointee);
            }
            TyKind::Adt(def, _) if self.cx.adt_def(def).kind == AdtKind::Union => {
                return not_a_pattern(place.ty);
            }
            TyKind::Adt(..)
            | TyKind::Tuple(_)
            | TyKind::Array(..)
            | TyKind::Slice(_)
            | TyKind::Str => self.parts(place)?,
            _ if place.ty.is_scalar() && self.layout(place.ty)?.size <= 16 => {
                return match self.read_word(Value::At(place))? {
                    Word { bits, provenance: None } => Ok(ValueTree::Leaf(bits)),
                    _ => not_a_pattern(place.ty),
                };
            }
            _ => return not_a_pattern(place.ty),
        };
        let fields = parts.into_iter().map(|part| self.tree(part)).collect::<Fallible<_>>()?;
        Ok(ValueTree::Branch { variant, fields })
    }
}

fn not_a_pattern<T>(ty: Ty) -> Fallible<T> {
    Err(Stop::Unable(format!("a `{ty}` cannot be compared at compile time")))
}
