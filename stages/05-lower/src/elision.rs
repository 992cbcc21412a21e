//! Writes out the lifetimes that the programmer left out.
//!
//! ```text
//! fn trim(s: &str) -> &str             =>    fn trim<'_1>(s: &'_1 str) -> &'_1 str
//! fn get(&self, k: &K) -> &V           =>    fn get<'_1, '_2>(&'_1 self, k: &'_2 K) -> &'_1 V
//! fn pick(a: &str, b: &str) -> &str          error: which of the two?
//! ```
//!
//! This is not inference, and never looks at a body. Each lifetime left out of the inputs is a new
//! parameter. One left out of the output is that of `&self`, or else the only one in the inputs.
//! The same rules hold inside `fn(..) -> ..` and `Fn(..) -> ..`.

use base::{DefId, Diagnostic, HirId, Span};
use hir::{GenericArg, Lifetime, QPath, TyKind};
use syntax::ast;

use crate::owners::Lowerer;

/// What a lifetime means when it is left out here.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Elision {
    /// A new parameter.
    Input,
    /// The same, but a path may not hide that it has one.
    ImplHeader,
    FromSelf(Lifetime),
    FromOnlyInput(Lifetime),
    /// In an output, when the inputs have this many lifetimes: none, or several.
    NoSingleInput(usize),
    /// In the type of a constant or a static.
    Static,
    /// In a body.
    Inferred,
    /// Nothing: in a bound.
    Bound,
    /// Nothing: in an associated type.
    AssociatedType,
    /// Nothing: in `impl Trait` as an argument's type.
    ImplArgument,
    /// Nothing: anywhere else.
    #[default]
    Missing,
}

#[derive(Default)]
pub struct Lifetimes {
    pub elision: Elision,
    /// The parameters made up so far for the innermost function, impl or binder.
    pub fresh: Vec<(DefId, Span)>,
    /// The different lifetimes that the input being lowered mentions.
    pub mentioned: Vec<Lifetime>,
}

/// How a lifetime was left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// `&T` or `'_`.
    Marked,
    /// `Formatter` for `Formatter<'_>`.
    Hidden,
}

impl Lowerer<'_> {
    pub fn with_elision<R>(&mut self, elision: Elision, lower: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.owner.lifetimes.elision, elision);
        let result = lower(self);
        self.owner.lifetimes.elision = outer;
        result
    }

    /// Lowers what follows `for<params>`. Also returns the lifetimes that it binds: those written,
    /// and those made up inside it.
    pub fn in_binder<R>(
        &mut self,
        params: &[ast::GenericParam],
        lower: impl FnOnce(&mut Self) -> R,
    ) -> (Vec<DefId>, R) {
        let outer = std::mem::take(&mut self.owner.lifetimes.fresh);
        let result = lower(self);
        let fresh = std::mem::replace(&mut self.owner.lifetimes.fresh, outer);
        let mut bound = self.binder_lifetimes(params);
        bound.extend(fresh.into_iter().map(|(def, _)| def));
        let is_free = |it: &Lifetime| !matches!(it, Lifetime::Param(def) if bound.contains(def));
        self.owner.lifetimes.mentioned.retain(is_free);
        (bound, result)
    }

    /// Lowers the path of a bound, and returns the lifetimes that it binds. Only `Fn(&T)` binds one
    /// that is left out: that of `dyn Visitor<'_>` belongs to the function around it.
    pub fn lower_bound_path(&mut self, bound: &ast::TraitBound) -> (Vec<DefId>, hir::Path) {
        let args = bound.path.segments.last().and_then(|last| last.args.as_deref());
        if let Some(ast::GenericArgs::Parenthesized { .. }) = args {
            return self.in_binder(&bound.binder, |this| this.lower_trait_path(&bound.path));
        }
        let path = self.lower_trait_path(&bound.path);
        (self.in_binder(&bound.binder, |_| ()).0, path)
    }

    pub fn binder_lifetimes(&self, params: &[ast::GenericParam]) -> Vec<DefId> {
        params.iter().map(|param| self.names.defs[&param.id]).collect()
    }

    /// Lowers the inputs of a signature, and decides what is elided in its output.
    pub fn lower_inputs<'t>(
        &mut self,
        inputs: impl IntoIterator<Item = &'t ast::Ty>,
        has_self: bool,
    ) -> (Vec<hir::Ty>, Elision) {
        let outer = std::mem::take(&mut self.owner.lifetimes.mentioned);
        let (mut lowered, mut candidates) = (Vec::new(), Vec::new());
        for input in inputs {
            lowered.push(self.with_elision(Elision::Input, |this| this.lower_ty(input)));
            candidates.append(&mut self.owner.lifetimes.mentioned);
        }
        self.owner.lifetimes.mentioned = outer;
        let of_self = lowered.first().filter(|_| has_self).and_then(reference_lifetime);
        let elision = match (of_self, &candidates[..]) {
            (Some(lifetime), _) => Elision::FromSelf(lifetime),
            (None, &[only]) => Elision::FromOnlyInput(only),
            (None, _) => Elision::NoSingleInput(candidates.len()),
        };
        (lowered, elision)
    }

    /// No output is `()`, which is placed at `end`.
    pub fn lower_output(
        &mut self,
        output: Option<&ast::Ty>,
        elision: Elision,
        end: Span,
    ) -> hir::Ty {
        let Some(output) = output else {
            return hir::Ty { id: self.id(end), kind: TyKind::Tuple(Vec::new()) };
        };
        let mentioned = self.owner.lifetimes.mentioned.len();
        let output = self.with_elision(elision, |this| this.lower_result_ty(output));
        self.owner.lifetimes.mentioned.truncate(mentioned);
        output
    }

    /// Lowers a lifetime that belongs to the node `of`.
    pub fn lower_lifetime(&mut self, lifetime: ast::Lifetime, of: HirId) -> Lifetime {
        match self.names.lifetimes.get(&lifetime.id) {
            Some(&named) => self.mention(named),
            None => self.elided_lifetime(Gap::Marked, lifetime.ident.span, of),
        }
    }

    pub fn elided_lifetime(&mut self, gap: Gap, span: Span, of: HirId) -> Lifetime {
        let journal = self.cx.journal();
        let lifetime = match (self.owner.lifetimes.elision, gap) {
            (Elision::Input, _) | (Elision::ImplHeader, Gap::Marked) => {
                let def = self.new_def(self.owner.def, "'_");
                self.owner.lifetimes.fresh.push((def, span));
                let name = crate::listing::param_name(def);
                journal.applied(of, || {
                    format!("an elided input lifetime is a new parameter, `{name}`")
                });
                Lifetime::Param(def)
            }
            (Elision::FromSelf(lifetime), _) => {
                journal.applied(of, || "an elided output lifetime is that of `self`".to_owned());
                lifetime
            }
            (Elision::FromOnlyInput(lifetime), _) => {
                journal
                    .applied(of, || "an elided output lifetime is the inputs' only one".to_owned());
                lifetime
            }
            (Elision::Static, _) => {
                journal.applied(of, || "a constant or a static borrows for `'static`".to_owned());
                Lifetime::Static
            }
            (Elision::Inferred, _) => Lifetime::Infer,
            (elision, _) => {
                self.cx.emit(cannot_elide(elision, gap, span));
                Lifetime::Infer
            }
        };
        self.mention(lifetime)
    }

    fn mention(&mut self, lifetime: Lifetime) -> Lifetime {
        if !self.owner.lifetimes.mentioned.contains(&lifetime) {
            self.owner.lifetimes.mentioned.push(lifetime);
        }
        lifetime
    }
}

/// The lifetime of the reference in `&Self` or in `Pin<&mut Self>`.
fn reference_lifetime(ty: &hir::Ty) -> Option<Lifetime> {
    match &ty.kind {
        TyKind::Ref(lifetime, ..) => Some(*lifetime),
        TyKind::Path(QPath::Resolved(_, path)) => {
            path.segments.last()?.args.iter().find_map(|arg| match arg {
                GenericArg::Type(ty) => reference_lifetime(ty),
                GenericArg::Lifetime(_) | GenericArg::Const(_) => None,
            })
        }
        _ => None,
    }
}

fn cannot_elide(elision: Elision, gap: Gap, span: Span) -> Diagnostic {
    let missing = |code| Diagnostic::coded(code, span, "a lifetime must be written here");
    let declare = "declare one, as in `<'a>`, and use it here";
    match (elision, gap) {
        (Elision::ImplHeader, _) => missing("E0726").help("write `<'_>` after the name"),
        (Elision::NoSingleInput(0), _) => missing("E0106")
            .note("the result is borrowed, and there is no input for it to be borrowed from")
            .help("return an owned value, or write `'static`"),
        (Elision::NoSingleInput(count), _) => missing("E0106")
            .note(format!(
                "the inputs have {count} lifetimes, and the result could have any of them"
            ))
            .help(
                "give the same name to the result's lifetime and to those that it may borrow from",
            ),
        (Elision::ImplArgument, _) => missing("E0658").help(declare),
        (Elision::Bound, Gap::Marked) => missing("E0637").help(declare),
        (Elision::AssociatedType, _) => {
            Diagnostic { code: None, ..missing("E0637").help(declare) }.leaving_a_gap()
        }
        _ => missing("E0106").help(declare),
    }
}
