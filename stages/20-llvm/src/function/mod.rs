//! Defines one function: a home for each local, and an LLVM block for each MIR block.
//!
//! Blocks are built in reverse postorder, so the instruction that sets a register is always built
//! before those that use it. The block `start` comes before them all. It holds the stack slots,
//! which are then reserved once for the call, not once for each turn of a loop.

mod aggregates;
mod arithmetic;
mod calls;
mod casts;
mod intrinsics;
mod places;
mod profile;
mod statements;
mod terminators;
mod unsized_values;
mod unwinding;
mod values;

use base::{HashMap, Journal, Origin};
use index_vec::IndexVec;
use inkwell::values::FunctionValue;
use mir::unit::{CodegenUnit, Function};
use mir::{BasicBlock, Body, Local, OUTERMOST_SCOPE, RETURN_PLACE, START_BLOCK, SourceScope};
use types::Ty;
use types::target::POINTER_SIZE;

use crate::abi::Pass;
use crate::builder::{Access, Block, Builder, Value};
use crate::debug_info::Scopes;
use crate::registers::{self, Home};
use crate::unit::UnitEmitter;
pub(crate) use profile::bounds_of_counters;
use values::{Address, Form, Typed};

struct FunctionEmitter<'a, 'll> {
    shared: &'a UnitEmitter<'a, 'll>,
    llvm: &'a Builder<'ll>,
    unit: &'a CodegenUnit,
    function: &'a Function,
    body: &'a Body,
    value: FunctionValue<'ll>,
    start: Block<'ll>,
    blocks: HashMap<BasicBlock, Block<'ll>>,
    /// `None` for a local in registers that has not been assigned yet.
    locals: IndexVec<Local, Option<Typed<'ll>>>,
    /// The locals that this function has made an `alloca` for.
    slots: HashMap<Local, Value<'ll>>,
    /// The hidden argument of a `#[track_caller]` function.
    caller_location: Option<Value<'ll>>,
    return_block: Option<Block<'ll>>,
    unwinding: unwinding::Pads<'ll>,
    edges: profile::Edges<'ll>,
    scopes: Option<Scopes<'ll>>,
}

pub(crate) fn define<'ll>(
    shared: &UnitEmitter<'_, 'll>,
    value: FunctionValue<'ll>,
    function: &Function,
    body: &Body,
) {
    let UnitEmitter { llvm, unit, .. } = *shared;
    let start = llvm.context.append_basic_block(value, "start");
    let order = body.reverse_postorder();
    let new_block = |&block: &BasicBlock| {
        let kind = if body.blocks[block].is_cleanup { "cleanup." } else { "" };
        (block, llvm.context.append_basic_block(value, &format!("{kind}{block}")))
    };
    let mut emitter = FunctionEmitter {
        shared,
        llvm,
        unit,
        function,
        body,
        value,
        start,
        blocks: order.iter().map(new_block).collect(),
        locals: body.locals.iter().map(|_| None).collect(),
        slots: HashMap::default(),
        caller_location: None,
        return_block: None,
        unwinding: unwinding::Pads::default(),
        edges: profile::Edges::new(llvm, function, body),
        scopes: shared.debug_info.as_ref().map(|info| info.start_function(value, function, body)),
    };
    llvm.enter(start);
    emitter.house_locals();
    for block in order {
        llvm.enter(emitter.blocks[&block]);
        body.blocks[block].statements.iter().for_each(|statement| emitter.statement(statement));
        emitter.terminator(block);
    }
    llvm.enter(start);
    emitter.move_to_prologue(body.origin);
    emitter.count(0);
    emitter.describe_variables();
    llvm.jump(emitter.blocks[&START_BLOCK]);
}

impl<'ll> FunctionEmitter<'_, 'll> {
    /// Reserves the stack slots, and puts each argument in its home.
    fn house_locals(&mut self) {
        let body = self.body;
        let mut parameters = self.value.get_param_iter();
        let mut parameter = || parameters.next().expect("the signature has every parameter");
        for (local, home) in
            registers::homes(self.unit, body, &Journal::default()).into_iter_enumerated()
        {
            let (ty, pass) = (body.locals[local].ty, self.shared.pass(body.locals[local].ty));
            let is_argument = local != RETURN_PLACE && local.index() <= body.arg_count;
            self.move_to_prologue(body.locals[local].origin);
            if pass == Pass::Indirect && (is_argument || local == RETURN_PLACE) {
                let pointer = parameter();
                self.llvm.name(pointer, &self.name_of(local));
                self.locals[local] = Some(self.address(ty, pointer, None).into());
                continue;
            }
            if home == Home::Memory {
                let slot = self.named_slot(ty, &self.name_of(local));
                self.slots.extend((pass != Pass::Ignore).then_some((local, slot.pointer)));
                self.locals[local] = Some(slot.into());
            }
            if is_argument {
                let scalars: Vec<Value> = pass.scalars().iter().map(|_| parameter()).collect();
                self.assign(local.into(), Typed { ty, form: Form::of(&scalars) });
            }
        }
        self.caller_location = self.function.tracks_caller.then(parameter);
        self.caller_location.iter().for_each(|&location| self.llvm.name(location, "caller"));
    }

    fn name_of(&self, local: Local) -> String {
        self.body.locals[local].name.map_or_else(|| local.to_string(), |name| name.to_string())
    }

    /// Fresh memory for a value, which lasts until the function returns.
    fn slot(&self, ty: Ty) -> Address<'ll> {
        self.named_slot(ty, "temporary")
    }

    fn named_slot(&self, ty: Ty, name: &str) -> Address<'ll> {
        let layout = self.unit.layout(ty);
        let pointer = match layout.size {
            // Any aligned address but null will do for no bytes.
            0 => self.llvm.reinterpret(self.llvm.usize(layout.align), self.llvm.pointer_type()),
            size => self.bytes(size, layout.align, name),
        };
        self.address(ty, pointer, None)
    }

    fn bytes(&self, size: u64, align: u64, name: &str) -> Value<'ll> {
        self.elsewhere(self.start, || self.llvm.alloca(size, align, name))
    }

    /// Builds at the end of another block, and comes back.
    fn elsewhere<R>(&self, block: Block<'ll>, build: impl FnOnce() -> R) -> R {
        let here = self.llvm.current_block();
        self.llvm.enter(block);
        let result = build();
        self.llvm.enter(here);
        result
    }

    /// The instructions that are built from now on come from `origin`.
    fn move_to(&self, origin: Origin, scope: SourceScope) {
        if let Some((info, scopes)) = self.shared.debug_info.as_ref().zip(self.scopes.as_ref()) {
            self.llvm.raw.set_current_debug_location(info.location(scopes[scope], origin));
        }
    }

    /// A debugger stops at the first instruction with a position, and by then the arguments must
    /// be in their homes.
    fn move_to_prologue(&self, origin: Origin) {
        match self.unit.debug_info {
            Some(_) => self.llvm.raw.unset_current_debug_location(),
            None => self.move_to(origin, OUTERMOST_SCOPE),
        }
    }

    fn describe_variables(&self) {
        let both = self.shared.debug_info.as_ref().zip(self.scopes.as_ref());
        let Some((info, scopes)) = both.filter(|_| self.unit.debug_info.is_some()) else { return };
        for (local, declared) in self.body.locals.iter_enumerated() {
            if let (Some(_), Some(Typed { form: Form::Memory(home), .. })) =
                (declared.name, self.locals[local])
            {
                let argument = (local.index() <= self.body.arg_count).then_some(local.raw());
                // One that the caller owns is only an address in a register, which will be reused.
                let is_borrowed = !self.slots.contains_key(&local);
                let slot = match is_borrowed {
                    true => self.bytes(POINTER_SIZE, POINTER_SIZE, "address"),
                    false => home.pointer,
                };
                if is_borrowed {
                    self.llvm.store(home.pointer, slot, POINTER_SIZE, Access::Plain);
                }
                let argument = argument.filter(|_| local != RETURN_PLACE);
                info.declare(scopes, declared, argument, slot, is_borrowed);
            }
        }
    }
}
