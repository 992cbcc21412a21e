//! Reads one mono item and lists everything that its machine code depends on.
//!
//! A call is the plain way to need a function, but not the only one. Making a function pointer,
//! dropping a value, casting to `dyn Trait` and using a constant that holds a pointer all do too.
//! The collector follows these needs to find more items, and a unit records their answers.

use base::{HirId, IndexMap, Origin};
use hir::intrinsic::{ControlOp, Intrinsic};
use hir::{HirLookups, LangItem};
use mir::unit::{Callee, MonoItem, MonoQueries, unsized_parts};
use mir::*;
use query::{Cx, InputQueries};
use types::fn_abi::CallShape;
use types::layout::VTableEntry;
use types::{Abi, AllocId, Binder, ConstQueries, DynTy, FnSig, Instance, LayoutQueries, List};
use types::{
    PointerCoercion, PointerTarget, Shim, SignatureQueries, TraitQueries, Ty, TyKind, TypeLookups,
    TypingEnv,
};

use crate::items::{signature, sole_instance};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Need {
    Item(MonoItem),
    Layout(Ty),
    /// What a call of this function type runs.
    Callee(Ty),
    /// How to call this type of function pointer, or this method through a vtable.
    IndirectCall(Ty, CallShape),
    /// How to call this type of variadic function, with arguments of these types.
    VariadicCall(Ty, List<Ty>, CallShape),
    /// The address of this function or closure.
    FunctionPointer(Ty),
    /// The bytes of a constant.
    Memory(AllocId),
    VTable(Ty, Binder<DynTy>),
    Upcast(Ty, Ty),
    /// The file and line that a panic here would report.
    Location(Origin),
    /// The function of the library that a failed check calls.
    Panic(LangItem),
    /// A call or a definition that follows C's convention.
    CSignature(FnSig),
}

/// Each need, with the first place that has it. Cleanup counts only if there is no other.
pub(crate) type Needs = IndexMap<Need, Use>;

#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub origin: Origin,
    /// A phrase, such as "calls".
    pub how: &'static str,
    pub is_cleanup: bool,
}

pub(crate) fn needs_of(cx: &Cx, item: MonoItem) -> Needs {
    match item {
        MonoItem::Function(instance) => {
            let body = cx.codegen_mir(instance);
            let mut reader = Reader::new(cx, body.origin);
            if !body.has_errors {
                reader.body(&body, signature(cx, instance));
            }
            reader.needs
        }
        MonoItem::Static(def) => {
            let origin = HirId::of_owner(def).into();
            let mut reader = Reader::new(cx, origin);
            if let Some(value) = cx.eval_static(def) {
                reader.memory(value);
            }
            reader.needs
        }
    }
}

/// The items that a mention would need, if it were still there. A constant is evaluated.
pub(crate) fn items_behind(cx: &Cx, mention: Mention, origin: Origin) -> Vec<MonoItem> {
    let mut reader = Reader::new(cx, origin);
    reader.mention(mention);
    let as_item = |need| if let Need::Item(item) = need { Some(item) } else { None };
    reader.needs.into_keys().filter_map(as_item).collect()
}

/// What a call of this type runs. `None` for a function pointer.
pub(crate) fn callee(cx: &Cx, function: Ty) -> Option<Callee> {
    Some(match resolve(cx, function)? {
        Instance::Intrinsic(def, args) => {
            Callee::Intrinsic(cx.intrinsic(def)?, args.types().next())
        }
        Instance::Virtual(method, args) => {
            Callee::Virtual { slot: cx.vtable_method_slot(method, args) }
        }
        instance @ (Instance::Item(..) | Instance::Shim(_)) => Callee::Function(instance),
    })
}

fn resolve(cx: &Cx, function: Ty) -> Option<Instance> {
    let TyKind::FnDef(def, args) = function.kind() else { return None };
    cx.resolve_instance(TypingEnv::monomorphic(), def, args)
}

struct Reader<'cx> {
    cx: &'cx Cx,
    /// Where in the source the reading has got to.
    origin: Origin,
    is_in_cleanup: bool,
    needs: Needs,
}

impl<'cx> Reader<'cx> {
    fn new(cx: &'cx Cx, origin: Origin) -> Reader<'cx> {
        Reader { cx, origin, is_in_cleanup: false, needs: Needs::default() }
    }

    /// Says whether the need is new.
    fn need(&mut self, need: Need, how: &'static str) -> bool {
        let is_new = !self.needs.contains_key(&need);
        let this = Use { origin: self.origin, how, is_cleanup: self.is_in_cleanup };
        let known = self.needs.entry(need).or_insert(this);
        if known.is_cleanup && !this.is_cleanup {
            *known = this;
        }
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
        for ty in sig.inputs.iter().chain([sig.output]) {
            self.layout(ty);
        }
        if sig.abi != Abi::Rust {
            self.need(Need::CSignature(sig), "calls");
        }
    }

    fn mention(&mut self, mention: Mention) {
        let cx = self.cx;
        match mention {
            Mention::Function(ty) if matches!(ty.kind(), TyKind::Closure(..)) => {
                self.function(cx.function_pointer_to(ty), "names");
            }
            Mention::Function(ty) => {
                if let Some(Callee::Function(instance)) = callee(cx, ty) {
                    self.function(instance, "names");
                }
            }
            // A body's own drops of what has no destructor are gone by now, but a mention is not.
            Mention::Drop(ty) if cx.needs_drop(TypingEnv::monomorphic(), ty) => self.drop_glue(ty),
            Mention::Drop(_) => {}
            Mention::Unsize(from, to) => self.unsize(from, to),
            Mention::Const(id) => {
                if let Some(value) = cx.eval_const(id) {
                    self.memory(value);
                }
            }
        }
    }

    fn body(&mut self, body: &Body, sig: FnSig) {
        self.signature(sig);
        // A panic that reaches the edge of an `extern "C"` function aborts there.
        if !sig.abi.can_unwind() && !self.cx.options().panic_aborts {
            self.panic(LangItem::PanicCannotUnwind);
        }
        for local in &body.locals {
            self.origin = local.origin;
            self.layout(local.ty);
        }

        for block in body.reverse_postorder() {
            let block = &body.blocks[block];
            self.is_in_cleanup = block.is_cleanup;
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
                    ConstantKind::Scalar(_) | ConstantKind::ZeroSized | ConstantKind::Bytes(_) => {}
                    // `codegen_mir` has evaluated these.
                    ConstantKind::Generic(_) | ConstantKind::Unevaluated(_) => {}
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
                for &field in fields {
                    self.operand(field, locals);
                }
            }
            Rvalue::Cast(kind, operand, to) => {
                self.operand(operand, locals);
                self.cast(kind, operand.ty(locals), to);
            }
        }
    }

    fn cast(&mut self, kind: CastKind, from: Ty, to: Ty) {
        let CastKind::Coercion(coercion) = kind else { return };
        match coercion {
            PointerCoercion::ReifyFnPointer | PointerCoercion::ClosureFnPointer => {
                self.need(Need::FunctionPointer(from), "takes the address of");
                self.function(self.cx.function_pointer_to(from), "takes the address of");
            }
            PointerCoercion::Unsize => self.unsize(from, to),
            PointerCoercion::UnsafeFnPointer | PointerCoercion::MutToConstPointer => {}
        }
    }

    /// A cast to `dyn` needs a vtable, or from another `dyn`, the way from one vtable to the next.
    fn unsize(&mut self, from: Ty, to: Ty) {
        self.layout(to);
        let (from, to) = unsized_parts(from, to, &mut |ty| {
            self.layout(ty);
            self.cx.field_types(TypingEnv::monomorphic(), ty, 0)
        });
        if let TyKind::Dyn(..) = from.kind() {
            self.need(Need::Upcast(from, to), "upcasts");
        } else if let TyKind::Dyn(bounds, _) = to.kind() {
            self.vtable(from, bounds);
        }
    }

    fn terminator(&mut self, kind: &TerminatorKind, locals: &Locals) {
        // A second panic, in a destructor that runs because of the first, aborts.
        if kind.unwind() == Some(UnwindAction::Terminate) {
            self.panic(LangItem::PanicCannotUnwind);
        }
        match *kind {
            TerminatorKind::SwitchInt { value, .. } => self.operand(value, locals),
            TerminatorKind::Drop { place, .. } => {
                self.place(place, locals);
                self.drop_glue(place.ty(locals));
            }
            TerminatorKind::Call { callee, ref args, destination, .. } => {
                for &operand in args.iter().chain([&callee]) {
                    self.operand(operand, locals);
                }
                self.place(destination, locals);
                self.call(callee.ty(locals), args.iter().map(|arg| arg.ty(locals)).collect());
            }
            TerminatorKind::Assert { condition, check, .. } => {
                self.operand(condition, locals);
                self.failed_check(check, locals);
            }
            TerminatorKind::Goto { .. } | TerminatorKind::Return => {}
            TerminatorKind::Unreachable | TerminatorKind::UnwindResume => {}
            TerminatorKind::Yield { .. } | TerminatorKind::CoroutineDrop => {
                mir::no_coroutine_here()
            }
        }
    }

    /// A `dyn` has no glue of its own. That of the real type is in the vtable.
    fn drop_glue(&mut self, ty: Ty) {
        if !matches!(ty.kind(), TyKind::Dyn(..)) {
            self.function(Instance::Shim(Shim::DropGlue(ty)), "drops a value with");
        }
    }

    fn failed_check(&mut self, check: Check, locals: &Locals) {
        self.need(Need::Location(self.origin), "reports");
        if let Check::Bounds { index, len } = check {
            self.operand(index, locals);
            self.operand(len, locals);
            self.panic(LangItem::PanicBoundsCheck);
        } else {
            self.panic(LangItem::Panic);
        }
    }

    /// `inputs` are the types that are really passed, of which `printf` has more than it declares.
    fn call(&mut self, function: Ty, inputs: List<Ty>) {
        let is_new = self.need(Need::Callee(function), "calls");
        let callee = callee(self.cx, function);
        if let Some(Callee::Function(instance)) = callee {
            self.function(instance, "calls");
        } else if let Some(Callee::Intrinsic(_, Some(type_argument))) = callee {
            self.layout(type_argument);
        }

        let tracks_caller = callee.is_some_and(|callee| self.tracks_caller(function, callee));
        if tracks_caller {
            self.need(Need::Location(self.origin), "reports");
        }

        // The rest is the same at every call of this type, unless it is variadic.
        let Some(sig) = self.signature_to_read(function, is_new) else { return };
        self.signature(FnSig { inputs, ..sig });
        let declared = inputs.iter().take(sig.inputs.len()).collect();
        let call = CallShape {
            sig: FnSig { inputs: declared, ..sig },
            extra: inputs.iter().skip(sig.inputs.len()).collect(),
            tracks_caller,
            is_virtual: matches!(callee, Some(Callee::Virtual { .. })),
        };
        if sig.variadic {
            self.need(Need::VariadicCall(function, inputs, call), "calls");
        } else if call.is_virtual || callee.is_none() {
            self.need(Need::IndirectCall(function, call), "calls");
        }
    }

    fn signature_to_read(&self, function: Ty, is_new: bool) -> Option<FnSig> {
        let is_variadic = match function.kind() {
            TyKind::FnDef(def, _) => self.cx.fn_sig(def).variadic,
            kind => matches!(kind, TyKind::FnPtr(Binder(sig)) if sig.variadic),
        };
        if !is_new && !is_variadic {
            return None;
        }
        self.cx.callable_sig(TypingEnv::monomorphic(), function)
    }

    /// Whether a call of `function` is told where it was written.
    fn tracks_caller(&self, function: Ty, callee: Callee) -> bool {
        match callee {
            Callee::Function(instance) => self.cx.tracks_caller(instance),
            Callee::Intrinsic(intrinsic, _) => {
                intrinsic == Intrinsic::Control(ControlOp::CallerLocation)
            }
            Callee::Virtual { .. } => {
                resolve(self.cx, function).is_some_and(|method| self.cx.tracks_caller(method))
            }
        }
    }

    fn memory(&mut self, memory: AllocId) {
        if self.need(Need::Memory(memory), "uses") {
            for &(_, target) in &memory.pointers {
                base::with_stack(|| self.pointer(target));
            }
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
