//! What a call leads to. Each answer is worked out once, since a loop asks again and again.

use std::rc::Rc;
use std::sync::Arc;

use base::{DefId, HashMap, Symbol};
use hir::{HirLookups, HirQueries, Intrinsic, LangItem};
use mir::{Body, BodyKind, MirQueries};
use query::{Cx, InputQueries};
use types::*;

#[derive(Clone)]
pub(crate) enum Callee {
    Body(Rc<Function>),
    Intrinsic(Intrinsic, GenericArgs),
    /// The method in this slot of the receiver's vtable.
    Virtual(usize),
    Foreign(&'static str),
}

/// A body with its types filled in.
pub(crate) struct Function {
    /// A constant's own body has none.
    pub instance: Option<Instance>,
    pub body: Arc<Body>,
    /// It is written in the program: not in the library, and not by the compiler.
    pub is_users: bool,
    /// It is the program's, but a `#[derive]` wrote it.
    pub is_derived: bool,
    pub tracks_caller: bool,
    pub starts_panic: bool,
    /// It is the library's `__cpuid_count`.
    pub identifies_processor: bool,
    /// C code does not expect to be unwound, so a panic must not leave an `extern "C"` function.
    pub may_unwind: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Functions {
    /// Run the MIR that the passes give, which is a test of them.
    pub are_optimized: bool,
    by_instance: HashMap<Instance, Callee>,
    by_type: HashMap<Ty, Option<Callee>>,
    drop_glue: HashMap<Ty, Option<Callee>>,
}

impl Function {
    pub fn new(cx: &Cx, instance: Option<Instance>, body: Arc<Body>) -> Function {
        let is_written = body.kind != BodyKind::Shim;
        let is_function = body.kind == BodyKind::Function && !body.has_errors;
        let is_c = is_function && !cx.fn_sig(body.def).abi.can_unwind();
        let is_users = is_written && cx.is_local(body.def);
        let is_derive = |def| cx.owned_item(def).is_some_and(|item| item.attributes.derived);
        Function {
            instance,
            is_users,
            is_derived: is_users && body.def.ancestors().any(is_derive),
            tracks_caller: instance.is_some_and(|instance| cx.tracks_caller(instance)),
            starts_panic: is_function && cx.is_lang_item(body.def, LangItem::PanicFmt),
            identifies_processor: hir::editing::is_from_library(body.def, "__cpuid_count"),
            may_unwind: !is_c,
            body,
        }
    }

    pub fn name(&self, cx: &Cx) -> String {
        self.instance
            .map_or_else(|| types::short_path(cx, self.body.def), |instance| instance.describe(cx))
    }
}

impl Functions {
    pub fn get(&mut self, cx: &Cx, instance: Instance) -> Callee {
        if let Some(known) = self.by_instance.get(&instance) {
            return known.clone();
        }
        let callee = self.find(cx, instance);
        self.by_instance.entry(instance).or_insert(callee).clone()
    }

    /// The callee for a function's own zero-sized type.
    pub fn named_by(&mut self, cx: &Cx, ty: Ty) -> Option<Callee> {
        if let Some(known) = self.by_type.get(&ty) {
            return known.clone();
        }
        let TyKind::FnDef(def, args) = ty.kind() else { base::bug!("`{ty}` names no function") };
        let instance = cx.resolve_instance(TypingEnv::monomorphic(), def, args);
        let callee = instance.map(|instance| self.get(cx, instance));
        self.by_type.entry(ty).or_insert(callee).clone()
    }

    /// `None` if there is nothing to drop.
    pub fn drop_glue(&mut self, cx: &Cx, ty: Ty) -> Option<Callee> {
        if let Some(known) = self.drop_glue.get(&ty) {
            return known.clone();
        }
        let needs_drop = cx.needs_drop(TypingEnv::monomorphic(), ty);
        let glue = needs_drop.then(|| self.get(cx, Instance::Shim(Shim::DropGlue(ty))));
        self.drop_glue.entry(ty).or_insert(glue).clone()
    }

    fn find(&mut self, cx: &Cx, instance: Instance) -> Callee {
        let body = match instance {
            Instance::Intrinsic(def, args) => {
                let intrinsic = cx.intrinsic(def).expect("it resolved to one");
                return Callee::Intrinsic(intrinsic, args);
            }
            Instance::Virtual(method, args) => {
                return Callee::Virtual(cx.vtable_method_slot(method, args) as usize);
            }
            Instance::Item(def, _) if is_foreign(cx, def) => {
                return self.link(cx, symbol_of(cx, def));
            }
            Instance::Item(def, _) if let Some(other) = replacement(cx, def) => {
                return self.get(cx, sole_instance(cx, other));
            }
            Instance::Item(..) if self.are_optimized => cx.instance_mir(instance),
            Instance::Item(def, args) => Arc::new(mir::runnable_mir(cx, def).instantiated(
                cx,
                TypingEnv::monomorphic(),
                args,
            )),
            Instance::Shim(shim) => cx.shim_mir(shim),
        };
        Callee::Body(Rc::new(Function::new(cx, Some(instance), body)))
    }

    /// As with a linker, a symbol that the program defines itself comes before the C library's.
    fn link(&mut self, cx: &Cx, symbol: Symbol) -> Callee {
        let defines = |&def: &DefId| {
            let is_it = |item: Arc<hir::Item>| {
                item.attributes.symbol == Some(symbol) && item.as_fn().is_some()
            };
            cx.owned_item(def).is_some_and(is_it) && !is_foreign(cx, def)
        };
        match cx.owners(cx.options().krate).iter().copied().find(defines) {
            Some(def) => self.get(cx, sole_instance(cx, def)),
            None => Callee::Foreign(symbol.as_str()),
        }
    }
}

/// The function that a linker would take in place of `def`, if that is one of the library's hooks.
fn replacement(cx: &Cx, def: DefId) -> Option<DefId> {
    let hook = cx.owned_item(def)?.hook().filter(|_| def.krate() == DefId::library())?;
    cx.runtime().replacements(hook).next()
}

fn sole_instance(cx: &Cx, def: DefId) -> Instance {
    Instance::Item(def, cx.generics_of(def).identity().erase_regions())
}

/// What a linker calls an item of an `extern` block.
pub(crate) fn symbol_of(cx: &Cx, def: DefId) -> Symbol {
    cx.item(def).attributes.symbol.unwrap_or(def.name())
}

fn is_foreign(cx: &Cx, def: DefId) -> bool {
    cx.owned_item(def).is_some_and(|item| item.as_fn().is_some_and(|function| function.foreign))
}
