//! Places as the programmer would write them: `*(*_1).0` in a closure is the outer `count`.

use std::sync::Arc;

use base::{DefId, HashMap, HashSet, HirId, Part, Span, Symbol, with_article};
use hir::{BindingMode, HirLookups, HirQueries, LangItem, PatKind};
use mir::*;
use query::Cx;
use traits::errors::describe_region;
use traits::regions::Constraints;
use types::*;

pub struct Names<'a> {
    cx: &'a Cx,
    body: &'a Body,
    results: Arc<TypeckResults>,
    /// The temporaries that point to a static.
    statics: HashMap<Local, DefId>,
    /// The temporaries that become fields of a closure.
    captured: HashSet<Local>,
}

/// A value that is no pointer or array, and that `*` or `[]` looks into by calling a method.
pub struct Container {
    pub ty: Ty,
    /// The trait that would let its contents be changed.
    pub mutable_twin: &'static str,
}

/// A place, starting from something that has a name in the source if there is such a thing.
pub struct SourcePlace {
    pub variable: Option<Variable>,
    /// Each step, with the type that it is taken from.
    pub steps: Vec<(PlaceTy, Projection)>,
    /// How many of them the enclosing body took, when it made this closure.
    pub captured_steps: usize,
}

#[derive(Clone, Copy)]
pub struct Variable {
    pub id: HirId,
    pub name: Symbol,
    pub is_mutable: bool,
    /// It is declared outside the closure that is being checked.
    pub is_outer: bool,
}

impl<'a> Names<'a> {
    pub fn new(cx: &'a Cx, body: &'a Body) -> Names<'a> {
        let mut statics = HashMap::default();
        let mut captured = HashSet::default();
        for statement in body.blocks.iter().flat_map(|block| &block.statements) {
            let StatementKind::Assign(place, value) = &statement.kind else { continue };
            if let Rvalue::Use(Operand::Constant(constant)) = value
                && let ConstantKind::Static(def) = constant.kind
            {
                statics.insert(place.local, def);
            } else if let Rvalue::Aggregate(
                AggregateKind::Closure(..) | AggregateKind::Coroutine(..),
                fields,
            ) = value
            {
                captured.extend(fields.iter().filter_map(|field| Some(field.place()?.local)));
            }
        }
        Names { cx, body, results: cx.typeck(cx.owner_of(body.def)), statics, captured }
    }

    /// Whether a statement is a closure's taking of one of its captures.
    pub fn is_capture(&self, statement: Option<&Statement>) -> bool {
        let Some(StatementKind::Assign(place, _)) = statement.map(|it| &it.kind) else {
            return false;
        };
        self.captured.contains(&place.local)
    }

    /// Where a closure uses the outer place that this statement borrows for it.
    pub fn use_of_capture(&self, statement: Option<&Statement>, place: Place) -> Option<HirId> {
        if !self.is_capture(statement) {
            return None;
        }
        let closure = statement?.origin.node;
        let variable = self.source_place(place).variable?.id;
        // A closure's nodes are numbered after it, so the first use beyond it is its own.
        let uses = self.results.captures.values().flatten().filter(|it| it.variable == variable);
        uses.map(|it| it.used_at).filter(|it| it.index > closure.index).min_by_key(|it| it.index)
    }

    pub fn source_place(&self, place: Place) -> SourcePlace {
        if let Some(captured) = self.outer_place(place) {
            return captured;
        }
        let LocalDecl { ty, mutability, name, origin, .. } = self.body.locals[place.local];
        let is_mutable = mutability == Mutability::Mut;
        let variable =
            name.map(|name| Variable { id: origin.node, name, is_mutable, is_outer: false });
        SourcePlace { variable, steps: typed_steps(ty, place.projection.iter()), captured_steps: 0 }
    }

    /// In a closure's body, a field of the closure itself stands for a place of the enclosing body.
    fn outer_place(&self, place: Place) -> Option<SourcePlace> {
        if place.local != SELF_ARG {
            return None;
        }
        let closure = self.body.holder_of_captures()?;
        let inside = place.projection.strip_prefix(closure.projection.as_slice())?;
        let [Projection::Field(index, _), rest @ ..] = inside else { return None };
        let captures = self.results.captures.get(&self.body.def)?;
        let Capture { variable: id, name, ref path, mode, .. } = captures[*index as usize];

        let to_capture = path.iter().map(|&(step, ty)| match step {
            CaptureStep::Deref => Projection::Deref,
            CaptureStep::Field(index) => Projection::Field(index, ty),
        });
        // A capture by reference adds a `*` that the programmer did not write.
        let unwritten = if mode == CaptureMode::Value { 0 } else { 1 };
        let from_capture = rest.iter().copied().skip(unwritten);

        let is_mutable =
            self.results.binding_modes.get(id) == Some(&BindingMode::Value(Mutability::Mut));
        Some(SourcePlace {
            variable: Some(Variable { id, name, is_mutable, is_outer: true }),
            steps: typed_steps(*self.results.variables.get(id)?, to_capture.chain(from_capture)),
            captured_steps: path.len(),
        })
    }

    /// As in `point.x`, `*cursor` or `rows[_]`. `None` for a temporary.
    pub fn name(&self, place: Place) -> Option<String> {
        let SourcePlace { variable, steps, .. } = self.source_place(place);
        let (mut text, steps) = match (variable, self.statics.get(&place.local)) {
            (Some(variable), _) if self.is_desugared(variable.id) => return None,
            (Some(variable), _) => (variable.name.to_string(), &steps[..]),
            // A static is reached through a pointer that the programmer did not write.
            (None, Some(def)) => (def.name().to_string(), steps.get(1..)?),
            (None, None) => return None,
        };

        // `.` and `[]` dereference by themselves, so only the last stars are written.
        let mut stars = 0;
        for &(from, step) in steps {
            stars = if step == Projection::Deref { stars + 1 } else { 0 };
            match step {
                Projection::Deref | Projection::Downcast(..) => {}
                Projection::Field(index, _) => {
                    text += &format!(".{}", from.field_name(self.cx, index))
                }
                Projection::Index(_)
                | Projection::ConstantIndex { .. }
                | Projection::Subslice { .. } => text += "[_]",
            }
        }
        Some("*".repeat(stars) + &text)
    }

    /// A `for` loop and `println!` have variables and calls, but not ones that the programmer wrote.
    pub fn is_desugared(&self, node: HirId) -> bool {
        self.desugaring(node).is_some() || self.cx.noise_at(node).is_some()
    }

    /// The macro of the library that the programmer has called, and that `node` comes from.
    pub fn library_macro_around(&self, node: HirId) -> Option<Symbol> {
        let calls = self.cx.span_of(node.into())?.backtrace().filter_map(Span::expansion);
        Some(calls.take_while(|call| !self.cx.is_local(call.krate)).last()?.macro_name)
    }

    pub fn desugaring(&self, node: HirId) -> Option<hir::Desugaring> {
        self.cx.source_map(node.owner).nodes[node.index as usize].desugaring
    }

    /// Whether `local` holds a whole argument, of which the parameter's pattern names only parts.
    pub fn is_unnamed_argument(&self, local: Local) -> bool {
        let LocalDecl { name, origin, .. } = self.body.locals[local];
        match name {
            None => local != RETURN_PLACE && self.body.is_in_signature(local),
            Some(_) => self.desugaring(origin.node) == Some(hir::Desugaring::AsyncFn),
        }
    }

    /// The container whose `deref` or `index` gave the reference that this place lies behind.
    pub fn container_of(&self, place: Place) -> Option<Container> {
        let behind_another = place.projection.iter().skip(1).any(|step| step == Projection::Deref);
        if behind_another {
            return None;
        }
        let TyKind::FnDef(method, args) = self.operator_giving(place.local)?.kind() else {
            return None;
        };
        let of_trait = method.parent()?;
        let mutable_twin = if self.cx.is_lang_item(of_trait, LangItem::Deref) {
            "DerefMut"
        } else if self.cx.is_lang_item(of_trait, LangItem::Index) {
            "IndexMut"
        } else {
            return None;
        };
        Some(Container { ty: args.type_at(0), mutable_twin })
    }

    /// The function whose result is in `temporary`, unless it was called by its name.
    fn operator_giving(&self, temporary: Local) -> Option<Ty> {
        if self.body.locals[temporary].name.is_some() {
            return None;
        }
        self.body.blocks.iter().find_map(|block| {
            let Terminator { kind, origin, .. } = &block.terminator;
            let TerminatorKind::Call { callee, destination, .. } = kind else { return None };
            let is_it = *destination == temporary.into() && origin.part != Part::Name;
            is_it.then(|| callee.ty(&self.body.locals))
        })
    }

    /// The name in backticks, or words that can stand for it in a sentence.
    pub fn quoted(&self, place: Place) -> String {
        match self.name(place) {
            Some(name) => format!("`{name}`"),
            None if let Some(Container { ty, .. }) = self.container_of(place) => {
                format!("data inside {}", with_article(ty))
            }
            None => "this value".to_owned(),
        }
    }
}

/// Whether `def` is `Fn`, `AsyncFn` or one of their like.
pub fn is_fn_trait(cx: &Cx, def: DefId) -> bool {
    CallTrait::named(cx, def).is_some()
}

/// Whether it is the method that `value(..)` stands for.
pub fn is_call_operator(cx: &Cx, function: DefId) -> bool {
    function.parent().is_some_and(|parent| is_fn_trait(cx, parent))
}

/// `None` if the parameter is a pattern, or the function has no body here.
pub fn parameter_name(cx: &Cx, function: DefId, position: usize) -> Option<Symbol> {
    if !cx.is_local(function) {
        return None;
    }
    let body = cx.hir_body(function)?;
    let PatKind::Binding { name, .. } = body.params.get(position)?.kind else { return None };
    Some(name)
}

/// The name of the first parameter that has `lifetime` in its type.
pub fn parameter_with(cx: &Cx, function: DefId, lifetime: Region) -> Option<Symbol> {
    cx.item(function).as_fn()?;
    let inputs = cx.fn_sig(function).inputs;
    let position = inputs.iter().position(|input| input.free_regions().contains(&lifetime))?;
    parameter_name(cx, function, position)
}

/// A free region. One that is left out goes by its parameter, or by its part in a closure.
pub fn lifetime_in_words(constraints: &Constraints, owner: DefId, lifetime: Region) -> String {
    if constraints.free.per_call.contains(&lifetime) {
        return "the lifetime of one call".to_owned();
    }
    if constraints.free.outer.contains(&lifetime) {
        return "a lifetime from outside the closure".to_owned();
    }
    match parameter_with(constraints.cx, owner, lifetime) {
        Some(parameter) if !lifetime.has_name() => format!("the lifetime in `{parameter}`"),
        Some(_) | None => describe_region(lifetime),
    }
}

fn typed_steps(root: Ty, steps: impl Iterator<Item = Projection>) -> Vec<(PlaceTy, Projection)> {
    let mut ty = PlaceTy::from(root);
    let mut typed = Vec::new();
    for step in steps {
        typed.push((ty, step));
        ty = ty.project(step);
    }
    typed
}
