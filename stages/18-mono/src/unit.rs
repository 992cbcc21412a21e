//! Packs one codegen unit with the answer to every [need](crate::needs) of its items.

use std::sync::Arc;

use base::{DefId, LineColumn, Origin, Symbol, bug};
use hir::{HirLookups, HirQueries, ItemKind, LangItem, Mutability};
use mir::Body;
use mir::profile::{ProfileQueries, RowId};
use mir::unit::{CodegenUnit, Function, Linkage, MonoItem, MonoQueries, Position, Preparation};
use mir::unit::{Reference, Sharing, Static, UnitPlan};
use query::{Cx, InputQueries};
use types::fn_abi::CallShape;
use types::*;

use crate::collect;
use crate::items::{signature, sole_instance};
use crate::needs::{Need, callee, needs_of};

pub(crate) fn codegen_unit(cx: &Cx, name: Symbol, line_tables: bool) -> Arc<CodegenUnit> {
    let plans = cx.partition();
    let plan = plans.iter().find(|plan| plan.name == name).expect("the unit is in the partition");
    pack(cx, plan, line_tables)
}

pub(crate) fn unit_alone(cx: &Cx, instance: Instance) -> Arc<CodegenUnit> {
    let root = MonoItem::Function(instance);
    let linkage = |item| if item == root { Linkage::External } else { Linkage::Internal };
    let items = collect::needed_by(cx, root).map(|item| (item, linkage(item))).collect();
    pack(cx, &UnitPlan { name: Symbol::new("alone"), items }, true)
}

fn pack(cx: &Cx, plan: &UnitPlan, line_tables: bool) -> Arc<CodegenUnit> {
    let options = cx.options();
    let unit = CodegenUnit {
        name: plan.name.to_string(),
        target: options.target,
        processor: options.processor.clone(),
        opt_level: options.opt_level,
        panic_aborts: options.panic_aborts,
        ..CodegenUnit::default()
    };
    let mut packer = Packer { cx, unit, line_tables };

    // What the unit defines comes first, so that a back end emits it in the order of the plan.
    for &(item, linkage) in &plan.items {
        match item {
            MonoItem::Function(instance) => packer.define_function(instance, linkage),
            MonoItem::Static(def) => packer.define_static(def, linkage),
        }
    }
    packer.entry(plan.name);

    for &(item, _) in &plan.items {
        for need in needs_of(cx, item).into_keys() {
            packer.answer(need);
        }
    }
    if line_tables {
        for (instance, function) in &mut packer.unit.functions {
            function.name = instance.describe(cx);
        }
    }
    if line_tables && options.debug_info {
        packer.unit.debug_info = Some(crate::debug_info::describe(cx, &mut packer.unit));
    }
    Arc::new(packer.unit)
}

struct Packer<'cx> {
    cx: &'cx Cx,
    unit: CodegenUnit,
    line_tables: bool,
}

impl Packer<'_> {
    fn define_function(&mut self, instance: Instance, linkage: Linkage) {
        let cx = self.cx;
        let body = cx.codegen_mir(instance);
        if self.line_tables {
            self.positions(&body);
        }

        let function = self.function(instance);
        // Only the crate's own functions are profiled.
        if let Instance::Item(def, _) = instance
            && cx.is_local(def)
        {
            let is_counting = cx.options().profile_generate.is_some();
            function.counters = is_counting.then(|| RowId::of(&body));
            function.counts = cx.edge_counts(def);
        }
        function.definition = Some((linkage, body));
    }

    fn define_static(&mut self, def: DefId, linkage: Linkage) {
        let value = self.cx.eval_static(def).expect("a unit is asked for only without errors");
        self.static_item(def).definition = Some((linkage, value));
    }

    /// The unit that has the library's `start` gets the C `main` too, with all that it calls.
    fn entry(&mut self, name: Symbol) {
        let cx = self.cx;
        let options = cx.options();
        if let Some((start, main)) = cx.mono_items().entry {
            if self.unit.functions.contains_key(&start) {
                self.function(main);
                self.unit.entry = Some((start, main));
                self.prepare_for_flags();
            }
            return;
        }

        // Where the `main` is somebody else's, the first unit has the loader prepare `std`.
        let is_first = || cx.partition().first().is_some_and(|first| first.name == name);
        if options.is_last_crate() && cx.runtime().has_std && is_first() {
            let function = self.lang_function(LangItem::KeepArguments);
            self.unit.preparations.push(Preparation::KeepArguments(function));
            self.prepare_for_flags();
        }
    }

    fn prepare_for_flags(&mut self) {
        let options = self.cx.options();
        if options.panic_aborts {
            let function = self.lang_function(LangItem::AbortOnPanic);
            self.unit.preparations.push(Preparation::AbortOnPanic(function));
        }
        if let Some(directory) = options.profile_generate.clone() {
            let function = self.lang_function(LangItem::WriteProfileAtExit);
            self.unit.preparations.push(Preparation::WriteProfileAtExit { function, directory });
        }
    }

    fn answer(&mut self, need: Need) {
        let cx = self.cx;
        let unit = &mut self.unit;
        match need {
            Need::Item(MonoItem::Function(instance)) => _ = self.function(instance),
            Need::Item(MonoItem::Static(def)) => _ = self.static_item(def),
            Need::Layout(ty) => self.layout(ty),
            Need::Callee(ty) => {
                if let Some(callee) = callee(cx, ty) {
                    unit.callees.insert(ty, callee);
                }
            }
            Need::IndirectCall(ty, call) => {
                unit.indirect_calls.entry(ty).or_insert_with(|| cx.fn_abi(call));
            }
            Need::VariadicCall(ty, inputs, call) => {
                unit.variadic_calls.insert((ty, inputs), cx.fn_abi(call));
            }
            Need::FunctionPointer(ty) => {
                unit.function_pointers.insert(ty, cx.function_pointer_to(ty));
            }
            Need::VTable(ty, bounds) => {
                unit.vtables.insert((ty, bounds), cx.vtable_entries(ty, bounds));
            }
            Need::Upcast(from, to) => {
                if let Some(slot) = cx.vtable_upcast_slot(from, to) {
                    unit.upcasts.insert((from, to), slot);
                }
            }
            Need::Location(origin) => {
                unit.locations.entry(origin).or_insert_with(|| reflection::location(cx, origin));
            }
            Need::Panic(item) => {
                unit.panics.insert(item, sole_instance(cx, cx.lang_item(item)));
            }
            // A constant carries its own bytes, and a C signature only had to be checked.
            Need::Memory(_) | Need::CSignature(_) => {}
        }
    }

    /// Declares a function of the library that only the C `main` calls.
    fn lang_function(&mut self, item: LangItem) -> Instance {
        let instance = sole_instance(self.cx, self.cx.lang_item(item));
        self.function(instance);
        instance
    }

    /// The unit's entry for a function, which starts as a declaration.
    fn function(&mut self, instance: Instance) -> &mut Function {
        if !self.unit.functions.contains_key(&instance) {
            let function = declaration(self.cx, instance);
            self.signature(function.sig);
            self.unit.functions.insert(instance, function);
        }
        &mut self.unit.functions[&instance]
    }

    fn signature(&mut self, sig: FnSig) {
        for ty in sig.inputs.iter().chain([sig.output]) {
            self.layout(ty);
        }
        if self.unit.opt_level > 0 {
            let references = sig.inputs.iter().filter_map(|ty| Some((ty, reference(self.cx, ty)?)));
            self.unit.references.extend(references);
        }
    }

    fn static_item(&mut self, def: DefId) -> &mut Static {
        let cx = self.cx;
        self.unit.statics.entry(def).or_insert_with(|| {
            let ty = cx.monomorphize(List::empty(), cx.type_of(def));
            let is_mut =
                matches!(cx.item(def).kind, ItemKind::Static { mutability: Mutability::Mut, .. });
            let writable = is_mut || !cx.implements(TypingEnv::monomorphic(), ty, LangItem::Freeze);
            let hir::Attributes { section, used, .. } = cx.item(def).attributes;
            let symbol = cx.symbol_name(MonoItem::Static(def));
            Static { symbol, writable, section, is_kept: used, definition: None }
        })
    }

    /// Adds the layout of a type and of everything that lies inside it.
    fn layout(&mut self, ty: Ty) {
        if self.unit.layouts.contains_key(&ty) {
            return;
        }
        let layout = layout(self.cx, ty);
        self.unit.layouts.insert(ty, layout.clone());
        let fields = layout.variants.iter().flat_map(|variant| &variant.fields);
        for part in fields.map(|field| field.ty).chain(ty.element()) {
            base::with_stack(|| self.layout(part));
        }
    }

    /// Adds the file and line of everything in a body that has an origin.
    fn positions(&mut self, body: &Body) {
        let mut add = |origin| {
            self.unit.positions.entry(origin).or_insert_with(|| position(self.cx, origin));
        };
        add(body.origin);
        for local in &body.locals {
            add(local.origin);
        }
        for block in &body.blocks {
            for statement in &block.statements {
                add(statement.origin);
            }
            add(block.terminator.origin);
        }
        for scope in &body.scopes {
            add(scope.origin);
            if let Some(call) = scope.inlined_at {
                add(call);
            }
        }
    }
}

/// All that a caller must know of a function.
fn declaration(cx: &Cx, instance: Instance) -> Function {
    let sig = signature(cx, instance);
    let call = CallShape { tracks_caller: cx.tracks_caller(instance), ..CallShape::of(sig) };
    let item = if let Instance::Item(def, _) = instance { cx.owned_item(def) } else { None };
    let inline = match &item {
        Some(item) => item.attributes.inline,
        // A closure or a shim is usually small, and called from one place.
        None => Some(hir::Inline::Hint),
    };
    Function {
        name: String::new(),
        symbol: cx.symbol_name(MonoItem::Function(instance)),
        sig,
        abi: cx.fn_abi(call),
        inline,
        is_naked: item.as_ref().is_some_and(|item| item.attributes.naked),
        features: features(cx, instance),
        section: item.as_ref().and_then(|item| item.attributes.section),
        cold: item.is_some_and(|item| item.attributes.cold),
        unwinds: sig.abi.can_unwind() && !cx.options().panic_aborts,
        counters: None,
        counts: None,
        definition: None,
    }
}

/// A closure has the features of the function that it is in.
fn features(cx: &Cx, instance: Instance) -> hir::Features {
    let Instance::Item(def, _) = instance else { return hir::Features::default() };
    cx.item(cx.owner_of(def)).attributes.features
}

/// What the borrow rules promise about a parameter of type `ty`, if that is a reference.
fn reference(cx: &Cx, ty: Ty) -> Option<Reference> {
    let TyKind::Ref(_, mutability, target) = ty.kind() else { return None };
    let env = TypingEnv::monomorphic();
    let layout = cx.layout_of(env, target).ok()?;
    let sharing = match mutability {
        Mutability::Mut if cx.implements(env, target, LangItem::Unpin) => Sharing::Unique,
        Mutability::Not if cx.implements(env, target, LangItem::Freeze) => Sharing::Frozen,
        Mutability::Mut | Mutability::Not => Sharing::Open,
    };
    Some(Reference { size: layout.size, align: layout.align, sharing })
}

fn layout(cx: &Cx, ty: Ty) -> Arc<Layout> {
    let layout = cx.layout_of(TypingEnv::monomorphic(), ty);
    layout.unwrap_or_else(|error| bug!("collection should have refused `{ty}`: {error}"))
}

/// Line 0 means nowhere.
pub(crate) fn position(cx: &Cx, origin: Origin) -> Position {
    let nowhere = (cx.options().root_file, LineColumn { line: 0, column: 0 });
    let (file, at) = reflection::position(cx, origin).unwrap_or(nowhere);
    let source = cx.source_beside(origin.node.owner, file);
    Position { file: source.map_or(file, |source| source.shown_name), at }
}
