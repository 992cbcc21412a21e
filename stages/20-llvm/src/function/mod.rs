//! Defines one function: a home for each local, and an LLVM block for each MIR block.
//!
//! Blocks are built in reverse postorder, so the instruction that sets a register is always built
//! before those that use it. The block `start` comes before them all. It holds the stack slots,
//! which are then reserved once for the call, not once for each turn of a loop.

mod aggregates;
mod arithmetic;
mod assembly;
mod atomics;
mod calls;
mod casts;
mod chunks;
mod intrinsics;
mod places;
mod profile;
mod statements;
mod terminators;
mod unsized_values;
mod unwinding;
mod values;

use base::target::POINTER_SIZE;
use base::{HashMap, Origin, Reasons};
use index_vec::IndexVec;
use inkwell::values::FunctionValue;
use mir::unit::{CodegenUnit, Function, KeptVariable};
use mir::{BasicBlock, Body, Local, OUTERMOST_SCOPE, RETURN_PLACE, START_BLOCK, SourceScope};
use types::Ty;
use types::fn_abi::PassMode;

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
    let order = body.reverse_postorder();
    let mut emitter = FunctionEmitter::new(shared, value, function, body, &order);
    emitter.llvm.enter(emitter.start);
    if emitter.scopes.is_none() {
        emitter.llvm.raw.unset_current_debug_location();
    }
    emitter.house_locals();
    for block in order {
        emitter.block(block);
    }
    emitter.finish_prologue();
}

impl<'a, 'll> FunctionEmitter<'a, 'll> {
    /// Makes an empty LLVM block for the prologue, and one for each of the `reachable` blocks.
    fn new(
        shared: &'a UnitEmitter<'a, 'll>,
        value: FunctionValue<'ll>,
        function: &'a Function,
        body: &'a Body,
        reachable: &[BasicBlock],
    ) -> Self {
        let UnitEmitter { llvm, unit, .. } = *shared;
        let start = llvm.context.append_basic_block(value, "start");
        let new_block = |&block: &BasicBlock| {
            let kind = if body.blocks[block].is_cleanup { "cleanup." } else { "" };
            (block, llvm.context.append_basic_block(value, &format!("{kind}{block}")))
        };

        FunctionEmitter {
            shared,
            llvm,
            unit,
            function,
            body,
            value,
            start,
            blocks: reachable.iter().map(new_block).collect(),
            locals: body.locals.iter().map(|_| None).collect(),
            slots: HashMap::default(),
            caller_location: None,
            return_block: None,
            unwinding: unwinding::Pads::default(),
            edges: profile::Edges::new(llvm, function, body),
            scopes: shared
                .debug_info
                .as_ref()
                .and_then(|info| info.start_function(value, function, body)),
        }
    }

    fn block(&mut self, block: BasicBlock) {
        self.llvm.enter(self.blocks[&block]);
        for statement in &self.body.blocks[block].statements {
            self.statement(statement);
        }
        self.terminator(block);
    }

    /// Any block may have added a slot to the prologue, so only now can it be ended.
    fn finish_prologue(&self) {
        self.llvm.enter(self.start);
        self.move_to_prologue(self.body.origin);
        self.count(0);
        self.describe_variables();
        self.llvm.jump(self.blocks[&START_BLOCK]);
    }

    /// Reserves the stack slots, and puts each argument in its home.
    fn house_locals(&mut self) {
        // The parameters come in the order of the locals that they belong to.
        let mut parameters = self.value.get_param_iter();
        let mut parameter = || parameters.next().expect("the signature has every parameter");
        let homes = registers::homes(self.unit, self.body, &Reasons::default());
        for (local, home) in homes.into_iter_enumerated() {
            let ty = self.body.locals[local].ty;
            self.move_to_prologue(self.body.locals[local].origin);

            // Its home is the memory that the caller has set aside.
            let mode = self.pass_mode(local);
            if let Some(PassMode::Indirect | PassMode::OnStack) = mode {
                let pointer = parameter();
                self.llvm.name(pointer, &self.name_of(local));
                self.locals[local] = Some(self.address(ty, pointer, None).into());
                continue;
            }
            if home == Home::Memory {
                self.reserve_slot(local);
            }
            if let Some(mode) = mode
                && local != RETURN_PLACE
            {
                let argument = self.received(ty, mode, &mut parameter);
                self.assign(local.into(), argument);
            }
        }

        if self.function.abi.takes_location {
            let location = parameter();
            self.llvm.name(location, "caller");
            self.caller_location = Some(location);
        }
    }

    /// An argument that has come in registers. `next` gives each of them in turn.
    fn received(&self, ty: Ty, mode: PassMode, mut next: impl FnMut() -> Value<'ll>) -> Typed<'ll> {
        if let PassMode::Chunks(..) = mode {
            let parts: Vec<Value> = mode.chunks().map(|_| next()).collect();
            return self.join_chunks(ty, mode, &parts);
        }
        let scalars: Vec<Value> = self.unit.layout(ty).scalars().iter().map(|_| next()).collect();
        Typed { ty, form: Form::of(&scalars) }
    }

    /// How a local travels, if it is the result or an argument.
    fn pass_mode(&self, local: Local) -> Option<PassMode> {
        let abi = &self.function.abi;
        if local == RETURN_PLACE {
            return Some(abi.result.mode);
        }
        abi.arguments.get(local.index() - 1).map(|argument| argument.mode)
    }

    fn reserve_slot(&mut self, local: Local) {
        let ty = self.body.locals[local].ty;
        let slot = self.named_slot(ty, &self.name_of(local));
        if !self.unit.layout(ty).is_zero_sized() {
            self.slots.insert(local, slot.pointer);
        }
        self.locals[local] = Some(slot.into());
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

    /// With `-g`, tells a debugger where to find each variable.
    fn describe_variables(&self) {
        if self.unit.debug_info.is_none() {
            return;
        }
        let (Some(info), Some(scopes)) = (&self.shared.debug_info, &self.scopes) else { return };
        for (local, declared) in self.body.locals.iter_enumerated() {
            let Some(Typed { form: Form::Memory(home), .. }) = self.locals[local] else { continue };
            if declared.name.is_none() {
                continue;
            }
            let is_argument = local != RETURN_PLACE && self.body.is_in_signature(local);
            let argument = is_argument.then_some(local.raw());

            if self.slots.contains_key(&local) {
                info.declare(scopes, declared, argument, home.pointer, &[]);
            } else {
                // One that the caller owns is only an address in a register, which will be reused.
                info.declare(scopes, declared, argument, self.remember(home.pointer), &[0]);
            }
        }

        let kept = self.variables_in_future();
        if !kept.is_empty() {
            let position = usize::from(self.pass_mode(RETURN_PLACE) == Some(PassMode::Indirect));
            let future =
                self.value.get_param_iter().nth(position).expect("`poll` takes its future");
            let slot = self.remember(future);
            for variable in kept {
                info.declare(scopes, &variable.declaration, None, slot, &variable.offsets);
            }
        }
    }

    /// Only a `poll` function has any.
    fn variables_in_future(&self) -> &[KeptVariable] {
        match &self.unit.debug_info {
            Some(info) if self.body.kind == mir::BodyKind::Poll => {
                &info.kept_variables[&self.body.locals[mir::SELF_ARG].ty]
            }
            Some(_) | None => &[],
        }
    }

    /// A new slot that holds `address` for as long as the call lasts.
    fn remember(&self, address: Value<'ll>) -> Value<'ll> {
        let slot = self.bytes(POINTER_SIZE, POINTER_SIZE, "address");
        self.llvm.store(address, slot, POINTER_SIZE, Access::Plain);
        slot
    }
}
