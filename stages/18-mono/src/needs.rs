//! Reads one mono item and lists everything that its machine code depends on.
//!
//! A call is the plain way to need a function, but not the only one. Making a function pointer,
//! dropping a value, casting to `dyn Trait` and using a constant that holds a pointer all do too.
//! The collector follows these needs to find more items, and a unit records their answers.

use base::{DefId, HirId, IndexMap, Origin};
use hir::{HirLookups, HirQueries, LangItem};
use mir::unit::Callee;
use mir::unit::{MonoItem, MonoQueries, unsized_parts};
use mir::*;
use query::Cx;
use types::layout::VTableEntry;
use types::{Abi, Foldable, Ty, TyKind, TypeLookups, TypingEnv};
use types::{AllocId, Binder, ConstQueries, DynTy, FnSig, Instance, LayoutQueries, List};
use types::{PointerCoercion, PointerTarget, Shim, SignatureQueries, TraitQueries};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    Item(MonoItem),
    Layout(Ty),
    /// What a call of this function type runs.
    Callee(Ty),
    FunctionPointer(Ty),
    Memory(AllocId),
    VTable(Ty, Binder<DynTy>),
    Upcast(Ty, Ty),
    Location(Origin),
    Panic(LangItem),
    /// A call or a definition that follows C's convention.
    CSignature(FnSig),
}

/// Each need, with the first place that has it and a phrase that says how.
pub(crate) type Needs = IndexMap<Need, (Origin, &'static str)>;

pub(crate) fn needs_of(cx: &Cx, item: MonoItem) -> Needs {
    match item {
        MonoItem::Function(instance) => {
            let body = cx.codegen_mir(instance);
            let mut reader = Reader { cx, origin: body.origin, needs: Needs::default() };
            if !body.has_errors {
                reader.body(&body, signature(cx, instance));
            }
            reader.needs
        }
        MonoItem::Static(def) => {
            let origin = HirId::of_owner(def).into();
            let mut reader = Reader { cx, origin, needs: Needs::default() };
            if let Some(value) = cx.eval_static(def) {
                reader.memory(value);
            }
            reader.needs
        }
    }
}

/// The items that a mention would need, if it were still there. A constant is evaluated.
pub(crate) fn items_behind(cx: &Cx, mention: Mention, origin: Origin) -> Vec<MonoItem> {
    let mut reader = Reader { cx, origin, needs: Needs::default() };
    match mention {
        Mention::Function(ty) if matches!(ty.kind(), TyKind::Closure(..)) => {
            reader.function(cx.function_pointer_to(ty), "names");
        }
        Mention::Function(ty) => {
            if let Some(Callee::Function(instance)) = callee(cx, ty) {
                reader.function(instance, "names");
            }
        }
        Mention::Drop(ty) => {
            let has_glue = !matches!(ty.kind(), TyKind::Dyn(..));
            if has_glue && cx.needs_drop(TypingEnv::monomorphic(), ty) {
                reader.function(Instance::Shim(Shim::DropGlue(ty)), "names");
            }
        }
        Mention::Unsize(from, to) => {
            reader.cast(CastKind::Coercion(PointerCoercion::Unsize), from, to);
        }
        Mention::Const(id) => {
            if let Some(value) = cx.eval_const(id) {
                reader.memory(value);
            }
        }
    }
    let as_item = |need| if let Need::Item(item) = need { Some(item) } else { None };
    reader.needs.into_keys().filter_map(as_item).collect()
}

/// The types that an instance takes and gives. Only its body knows those of a closure or a shim.
pub(crate) fn signature(cx: &Cx, instance: Instance) -> FnSig {
    if let Instance::Item(def, args) = instance
        && cx.owned_item(def).is_some()
    {
        return cx.monomorphize(args, cx.fn_sig(def));
    }
    let body = cx.codegen_mir(instance);
    FnSig::new(body.args().map(|argument| body.locals[argument].ty), body.return_ty())
}

pub(crate) fn callee(cx: &Cx, function: Ty) -> Option<Callee> {
    let TyKind::FnDef(def, args) = function.kind() else { return None };
    Some(match cx.resolve_instance(TypingEnv::monomorphic(), def, args)? {
        Instance::Intrinsic(def, args) => Callee::Intrinsic(def.name(), args.types().next()),
        instance @ Instance::Virtual(method, args) => Callee::Virtual {
            slot: cx.vtable_method_slot(method, args),
            tracks_caller: cx.tracks_caller(instance),
        },
        instance => Callee::Function(instance),
    })
}

/// The one instance of a function whose only parameters are lifetimes.
pub(crate) fn sole_instance(cx: &Cx, def: DefId) -> Instance {
    Instance::Item(def, cx.generics_of(def).identity().erase_regions())
}

struct Reader<'cx> {
    cx: &'cx Cx,
    origin: Origin,
    needs: Needs,
}

impl Reader<'_> {
    /// Says whether the need is new.
    fn need(&mut self, need: Need, how: &'static str) -> bool {
        let is_new = !self.needs.contains_key(&need);
        self.needs.entry(need).or_insert((self.origin, how));
        is_new
    }

    fn function(&mut self, instance: Instance, how: &'static str) {
        self.need(Need::Item(MonoItem::Function(instance)), how);
    }

    fn layout(&mut self, ty: Ty) {
        self.need(Need::Layout(ty), "uses");
    }

    fn panic(&mut self, item: LangItem) {
        if self.need(Need::Panic(item), "panics through") {
            self.function(sole_instance(self.cx, self.cx.lang_item(item)), "panics through");
        }
    }

    fn signature(&mut self, sig: FnSig) {
        sig.inputs.iter().chain([sig.output]).for_each(|ty| self.layout(ty));
        if sig.abi != Abi::Rust {
            self.need(Need::CSignature(sig), "calls");
        }
    }

    fn body(&mut self, body: &Body, sig: FnSig) {
        self.signature(sig);
        if !sig.abi.can_unwind() {
            self.panic(LangItem::PanicCannotUnwind);
        }
        for local in &body.locals {
            self.origin = local.origin;
            self.layout(local.ty);
        }
        for block in body.reverse_postorder() {
            let block = &body.blocks[block];
            for statement in &block.statements {
                if let StatementKind::Assign(place, value) = &statement.kind {
                    self.origin = statement.origin;
                    self.place(*place, &body.locals);
                    self.rvalue(value, &body.locals);
                }
            }
            self.origin = block.terminator.origin;
            self.terminator(&block.terminator.kind, &body.locals);
        }
    }

    fn place(&mut self, place: Place, locals: &Locals) {
        let mut ty = PlaceTy::from(locals[place.local].ty);
        for step in place.projection {
            ty = ty.project(step);
            self.layout(ty.ty);
        }
    }

    fn operand(&mut self, operand: Operand, locals: &Locals) {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.place(place, locals),
            Operand::Constant(Constant { ty, kind }) => {
                self.layout(ty);
                match kind {
                    ConstantKind::Evaluated(memory) => self.memory(memory),
                    ConstantKind::Static(def) => self.pointer(PointerTarget::Static(def)),
                    _ => {}
                }
            }
        }
    }

    fn rvalue(&mut self, value: &Rvalue, locals: &Locals) {
        match *value {
            Rvalue::Use(only) | Rvalue::Repeat(only, _) | Rvalue::Unary(_, only) => {
                self.operand(only, locals);
            }
            Rvalue::Ref(_, place) | Rvalue::RawPtr(_, place) => self.place(place, locals),
            Rvalue::Len(place) | Rvalue::Discriminant(place) => self.place(place, locals),
            Rvalue::Binary(_, left, right) => {
                self.operand(left, locals);
                self.operand(right, locals);
            }
            Rvalue::Aggregate(_, ref fields) => {
                fields.iter().for_each(|&field| self.operand(field, locals));
            }
            Rvalue::Cast(kind, operand, to) => {
                self.operand(operand, locals);
                self.cast(kind, operand.ty(locals), to);
            }
        }
    }

    fn cast(&mut self, kind: CastKind, from: Ty, to: Ty) {
        use PointerCoercion::{ClosureFnPointer, ReifyFnPointer, Unsize};
        match kind {
            CastKind::Coercion(ReifyFnPointer | ClosureFnPointer) => {
                self.need(Need::FunctionPointer(from), "takes the address of");
                self.function(self.cx.function_pointer_to(from), "takes the address of");
            }
            CastKind::Coercion(Unsize) => {
                self.layout(to);
                let (from, to) = unsized_parts(from, to, &mut |ty| {
                    self.layout(ty);
                    self.cx.field_types(TypingEnv::monomorphic(), ty, 0)
                });
                match (from.kind(), to.kind()) {
                    (TyKind::Dyn(..), _) => _ = self.need(Need::Upcast(from, to), "upcasts"),
                    (_, TyKind::Dyn(bounds, _)) => self.vtable(from, bounds),
                    _ => {}
                }
            }
            _ => {}
        }
    }

    fn terminator(&mut self, kind: &TerminatorKind, locals: &Locals) {
        if kind.unwind() == Some(UnwindAction::Terminate) {
            self.panic(LangItem::PanicCannotUnwind);
        }
        match *kind {
            TerminatorKind::SwitchInt { value, .. } => self.operand(value, locals),
            TerminatorKind::Drop { place, .. } => {
                self.place(place, locals);
                let ty = place.ty(locals);
                if !matches!(ty.kind(), TyKind::Dyn(..)) {
                    self.function(Instance::Shim(Shim::DropGlue(ty)), "drops a value with");
                }
            }
            TerminatorKind::Call { callee, ref args, destination, .. } => {
                args.iter().chain([&callee]).for_each(|&operand| self.operand(operand, locals));
                self.place(destination, locals);
                self.call(callee.ty(locals), args.iter().map(|arg| arg.ty(locals)).collect());
            }
            TerminatorKind::Assert { condition, check, .. } => {
                self.operand(condition, locals);
                self.need(Need::Location(self.origin), "reports");
                if let Check::Bounds { index, len } = check {
                    self.operand(index, locals);
                    self.operand(len, locals);
                    self.panic(LangItem::PanicBoundsCheck);
                } else {
                    self.panic(LangItem::Panic);
                }
            }
            TerminatorKind::Goto { .. } | TerminatorKind::Return => {}
            TerminatorKind::Unreachable | TerminatorKind::UnwindResume => {}
        }
    }

    fn call(&mut self, function: Ty, inputs: List<Ty>) {
        let is_new = self.need(Need::Callee(function), "calls");
        let passes_location = match callee(self.cx, function) {
            Some(Callee::Function(instance)) => {
                self.function(instance, "calls");
                self.cx.tracks_caller(instance)
            }
            Some(Callee::Intrinsic(name, argument)) => {
                if let Some(ty) = argument {
                    self.layout(ty);
                }
                name == "caller_location"
            }
            Some(Callee::Virtual { tracks_caller, .. }) => tracks_caller,
            None => false,
        };
        if passes_location {
            self.need(Need::Location(self.origin), "reports");
        }
        if is_new && let Some(sig) = self.cx.callable_sig(TypingEnv::monomorphic(), function) {
            self.signature(FnSig { inputs, ..sig });
        }
    }

    fn memory(&mut self, memory: AllocId) {
        if self.need(Need::Memory(memory), "uses") {
            base::with_stack(|| memory.pointers.iter().for_each(|&(_, to)| self.pointer(to)));
        }
    }

    fn pointer(&mut self, target: PointerTarget) {
        match target {
            PointerTarget::Memory(memory) => self.memory(memory),
            PointerTarget::Static(def) => _ = self.need(Need::Item(MonoItem::Static(def)), "uses"),
            PointerTarget::Function(instance) => {
                self.function(instance, "has a constant that points to")
            }
            PointerTarget::VTable(ty, bounds) => self.vtable(ty, bounds),
        }
    }

    fn vtable(&mut self, ty: Ty, bounds: Binder<DynTy>) {
        if !self.need(Need::VTable(ty, bounds), "uses") {
            return;
        }
        self.layout(ty);
        for &entry in self.cx.vtable_entries(ty, bounds).iter() {
            match entry {
                VTableEntry::Function(method) => self.function(method, "makes a vtable that holds"),
                VTableEntry::Supertrait(bounds) => self.vtable(ty, bounds),
                VTableEntry::Number(_) | VTableEntry::Vacant => {}
            }
        }
    }
}
