//! Defines one function: a home for each local, and a block for each MIR block.
//!
//! Blocks are built in reverse postorder, so the instruction that sets a register is always built
//! before those that use it. The block `start` comes before them all, and puts the
//! arguments in their homes.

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
mod variables;

use base::{HashMap, Origin, Reasons};
use index_vec::IndexVec;
use mir::unit::{CodegenUnit, Function, Linkage};
use mir::{BasicBlock, Body, Local, OUTERMOST_SCOPE, RETURN_PLACE, START_BLOCK};
use types::Ty;
use types::fn_abi::PassMode;

use crate::builder::{Block, Builder, Definition, Signature, Type, Value, Where};
use crate::registers::{self, Home};
use crate::unit::UnitEmitter;
pub(crate) use profile::bounds_of_counters;
use values::{Address, Form, Typed};

struct FunctionEmitter<'a> {
    shared: &'a UnitEmitter<'a>,
    builder: &'a dyn Builder,
    unit: &'a CodegenUnit,
    function: &'a Function,
    body: &'a Body,
    parameters: &'a [Value],
    start: Block,
    blocks: HashMap<BasicBlock, Block>,
    /// `None` for a local in registers that has not been assigned yet.
    locals: IndexVec<Local, Option<Typed>>,
    /// The locals that this function has made a stack slot for.
    slots: HashMap<Local, Value>,
    /// The hidden argument of a `#[track_caller]` function.
    caller_location: Option<Value>,
    return_block: Option<Block>,
    unwinding: unwinding::Pads,
    edges: profile::Edges,
}

pub(crate) fn define(shared: &UnitEmitter, function: &Function, linkage: Linkage, body: &Body) {
    let parameters = shared.builder.begin_function(&Definition {
        symbol: function.symbol,
        linkage,
        section: function.section,
        signature: Signature::of(&function.abi),
        source: Some((function, body)),
    });

    let order = body.reverse_postorder();
    let mut emitter = FunctionEmitter::new(shared, function, body, &parameters, &order);
    emitter.house_locals();
    for block in order {
        emitter.block(block);
    }
    emitter.finish_prologue();
    shared.builder.end_function();
}

impl<'a> FunctionEmitter<'a> {
    /// Makes an empty block for each of those that are `reachable`.
    fn new(
        shared: &'a UnitEmitter<'a>,
        function: &'a Function,
        body: &'a Body,
        parameters: &'a [Value],
        reachable: &[BasicBlock],
    ) -> Self {
        let UnitEmitter { builder, unit, .. } = *shared;
        let new_block = |&block: &BasicBlock| {
            let kind = if body.blocks[block].is_cleanup { "cleanup." } else { "" };
            (block, builder.new_block(&format!("{kind}{block}"), Where::Last))
        };

        FunctionEmitter {
            shared,
            builder,
            unit,
            function,
            body,
            parameters,
            start: builder.current_block(),
            blocks: reachable.iter().map(new_block).collect(),
            locals: body.locals.iter().map(|_| None).collect(),
            slots: HashMap::default(),
            caller_location: None,
            return_block: None,
            unwinding: unwinding::Pads::default(),
            edges: profile::Edges::new(shared, function, body),
        }
    }

    fn block(&mut self, block: BasicBlock) {
        self.builder.enter(self.blocks[&block]);
        for statement in &self.body.blocks[block].statements {
            self.statement(statement);
        }
        self.terminator(block);
    }

    /// Any block may have added a slot to the prologue, so only now can it be ended.
    fn finish_prologue(&self) {
        self.builder.enter(self.start);
        self.move_to_prologue(self.body.origin);
        self.count(0);
        self.describe_variables();
        self.builder.jump(self.blocks[&START_BLOCK]);
    }

    /// Reserves the stack slots, and puts each argument in its home.
    fn house_locals(&mut self) {
        // The parameters come in the order of the locals that they belong to.
        let mut parameters = self.parameters.iter().copied();
        let mut parameter = || parameters.next().expect("the signature has every parameter");
        let homes = registers::homes(self.unit, self.body, &Reasons::default());
        for (local, home) in homes.into_iter_enumerated() {
            let ty = self.body.locals[local].ty;
            self.move_to_prologue(self.body.locals[local].origin);

            // Its home is the memory that the caller has set aside.
            let mode = self.pass_mode(local);
            if let Some(PassMode::Indirect | PassMode::OnStack) = mode {
                let pointer = parameter();
                self.builder.name(pointer, &self.name_of(local));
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
            self.builder.name(location, "caller");
            self.caller_location = Some(location);
        }
    }

    /// An argument that has come in registers. `next` gives each of them in turn.
    fn received(&self, ty: Ty, mode: PassMode, mut next: impl FnMut() -> Value) -> Typed {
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
    fn slot(&self, ty: Ty) -> Address {
        self.named_slot(ty, "temporary")
    }

    fn named_slot(&self, ty: Ty, name: &str) -> Address {
        let layout = self.unit.layout(ty);
        let pointer = match layout.size {
            // Any aligned address but null will do for no bytes.
            0 => Value::constant(Type::Pointer, layout.align.into()),
            size => self.builder.stack_slot(size, layout.align, name),
        };
        self.address(ty, pointer, None)
    }

    /// A debugger stops at the first instruction with a position, and by then the arguments must
    /// be in their homes.
    fn move_to_prologue(&self, origin: Origin) {
        let is_for_debugger = self.unit.debug_info.is_some();
        self.builder.locate((!is_for_debugger).then_some((origin, OUTERMOST_SCOPE)));
    }
}
