//! Packs one codegen unit with the answer to every [need](crate::needs) of its items.

use std::sync::Arc;

use base::{DefId, LineColumn, Origin, Symbol, bug};
use hir::{HirLookups, HirQueries, ItemKind, LangItem, Mutability};
use mir::Body;
use mir::profile::{ProfileQueries, RowId};
use mir::unit::{CodegenUnit, Function, MonoItem, MonoQueries, Position, Preparation};
use mir::unit::{Reference, Sharing, Static};
use query::{Cx, InputQueries};
use types::*;

use crate::needs::{Need, callee, needs_of, signature, sole_instance};

pub(crate) fn codegen_unit(cx: &Cx, name: Symbol, line_tables: bool) -> Arc<CodegenUnit> {
    let plans = cx.partition();
    let plan = plans.iter().find(|plan| plan.name == name).expect("the unit is in the partition");
    let (name, opt_level) = (name.to_string(), cx.options().opt_level);
    let mut packer = Packer { cx, unit: CodegenUnit { name, opt_level, ..CodegenUnit::default() } };
    for &(item, linkage) in &plan.items {
        match item {
            MonoItem::Function(instance) => {
                let body = cx.codegen_mir(instance);
                if line_tables {
                    packer.positions(&body);
                }
                let function = packer.function(instance);
                if let Instance::Item(def, _) = instance
                    && cx.is_local(def)
                {
                    let is_counting = cx.options().profile_generate.is_some();
                    function.counters = is_counting.then(|| RowId::of(&body));
                    function.counts = cx.edge_counts(def);
                }
                function.definition = Some((linkage, body));
            }
            MonoItem::Static(def) => {
                let value = cx.eval_static(def).expect("a unit is asked for only without errors");
                packer.static_item(def).definition = Some((linkage, value));
            }
        }
    }
    if let Some((start, main)) = cx.mono_items().entry
        && packer.unit.functions.contains_key(&start)
    {
        packer.function(main);
        packer.unit.entry = Some((start, main));
        packer.preparations();
    }
    for &(item, _) in &plan.items {
        needs_of(cx, item).into_keys().for_each(|need| packer.answer(need));
    }
    if line_tables && cx.options().debug_info {
        packer.unit.debug_info = Some(crate::debug_info::describe(cx, &mut packer.unit));
    }
    Arc::new(packer.unit)
}

struct Packer<'cx> {
    cx: &'cx Cx,
    unit: CodegenUnit,
}

impl Packer<'_> {
    fn answer(&mut self, need: Need) {
        let (cx, unit) = (self.cx, &mut self.unit);
        match need {
            Need::Item(MonoItem::Function(instance)) => _ = self.function(instance),
            Need::Item(MonoItem::Static(def)) => _ = self.static_item(def),
            Need::Layout(ty) => self.layout(ty),
            Need::Callee(ty) => unit.callees.extend(callee(cx, ty).map(|callee| (ty, callee))),
            Need::FunctionPointer(ty) => {
                unit.function_pointers.insert(ty, cx.function_pointer_to(ty));
            }
            Need::VTable(ty, bounds) => {
                unit.vtables.insert((ty, bounds), cx.vtable_entries(ty, bounds));
            }
            Need::Upcast(from, to) => {
                unit.upcasts.extend(cx.vtable_upcast_slot(from, to).map(|slot| ((from, to), slot)));
            }
            Need::Location(origin) => {
                unit.locations.entry(origin).or_insert_with(|| reflection::location(cx, origin));
            }
            Need::Panic(item) => {
                _ = unit.panics.insert(item, sole_instance(cx, cx.lang_item(item)))
            }
            Need::Memory(_) | Need::CSignature(_) => {}
        }
    }

    fn preparations(&mut self) {
        let (cx, options) = (self.cx, self.cx.options());
        let mut declare = |item| {
            let instance = sole_instance(cx, cx.lang_item(item));
            self.function(instance);
            instance
        };
        let abort = options.panic_aborts.then(|| declare(LangItem::AbortOnPanic));
        let profile = options.profile_generate.clone().map(|directory| {
            let function = declare(LangItem::WriteProfileAtExit);
            Preparation::WriteProfileAtExit { function, directory }
        });
        self.unit
            .preparations
            .extend(abort.map(Preparation::AbortOnPanic).into_iter().chain(profile));
    }

    fn function(&mut self, instance: Instance) -> &mut Function {
        if !self.unit.functions.contains_key(&instance) {
            let cx = self.cx;
            let sig = signature(cx, instance);
            sig.inputs.iter().chain([sig.output]).for_each(|ty| self.layout(ty));
            if self.unit.opt_level > 0 {
                let references = sig.inputs.iter().filter_map(|ty| Some((ty, reference(cx, ty)?)));
                self.unit.references.extend(references);
            }
            let item = match instance {
                Instance::Item(def, _) => cx.owned_item(def),
                _ => None,
            };
            let function = Function {
                name: instance.describe(cx),
                symbol: cx.symbol_name(MonoItem::Function(instance)),
                sig,
                tracks_caller: cx.tracks_caller(instance),
                // A closure or a shim is usually small, and called from one place.
                inline: item
                    .as_ref()
                    .map_or(Some(hir::Inline::Hint), |item| item.attributes.inline),
                cold: item.is_some_and(|item| item.attributes.cold),
                unwinds: sig.abi.can_unwind() && !cx.options().panic_aborts,
                counters: None,
                counts: None,
                definition: None,
            };
            self.unit.functions.insert(instance, function);
        }
        &mut self.unit.functions[&instance]
    }

    fn static_item(&mut self, def: DefId) -> &mut Static {
        let cx = self.cx;
        self.unit.statics.entry(def).or_insert_with(|| {
            let ty = cx.monomorphize(List::empty(), cx.type_of(def));
            let is_mut =
                matches!(cx.item(def).kind, ItemKind::Static { mutability: Mutability::Mut, .. });
            let writable = is_mut || !cx.implements(TypingEnv::monomorphic(), ty, LangItem::Freeze);
            Static { symbol: cx.symbol_name(MonoItem::Static(def)), writable, definition: None }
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

    fn positions(&mut self, body: &Body) {
        let in_blocks = body.blocks.iter().flat_map(|block| {
            block
                .statements
                .iter()
                .map(|statement| statement.origin)
                .chain([block.terminator.origin])
        });
        let declarations = body.locals.iter().map(|local| local.origin);
        let scopes = body.scopes.iter().flat_map(|it| [it.origin].into_iter().chain(it.inlined_at));
        for origin in [body.origin].into_iter().chain(declarations).chain(in_blocks).chain(scopes) {
            self.unit.positions.entry(origin).or_insert_with(|| position(self.cx, origin));
        }
    }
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
fn position(cx: &Cx, origin: Origin) -> Position {
    let nowhere = (cx.options().root_file, LineColumn { line: 0, column: 0 });
    let (file, at) = reflection::position(cx, origin).unwrap_or(nowhere);
    Position { file, at }
}
