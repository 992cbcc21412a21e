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

use crate::errors::lifetimes as errors;
use crate::owners::Lowerer;

/// What a lifetime means when it is left out here.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Elision {
    /// A new parameter.
    Input,
    /// The same, but a path may not hide that it has one.
    ImplHeader,
    AsyncInput,
    FromSelf(Lifetime),
    FromOnlyInput(Lifetime),
    /// In an output, when the inputs have this many lifetimes: none, or several.
    NoSingleInput(usize),
    /// In the type of a constant or a static.
    Static,
    /// In a body.
    Inferred,
    /// Nothing: in a bound, or in a generic associated type.
    Bound,
    /// Nothing: in any other associated type.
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
    /// The owner's name, if a suggestion may put `<'a>` there.
    pub could_be_declared_after: Option<Span>,
}

/// How a lifetime was left out.
#[derive(Clone, Copy, PartialEq)]
pub enum Gap {
    /// `&T`.
    Reference,
    /// `'_`.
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

        // In `fn f(g: fn(&u8)) -> &u8`, the output cannot borrow from the lifetime inside `g`.
        let is_free =
            |lifetime: &Lifetime| !matches!(lifetime, Lifetime::Param(def) if bound.contains(def));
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
        let (bound_lifetimes, ()) = self.in_binder(&bound.binder, |_| ());
        (bound_lifetimes, path)
    }

    pub fn binder_lifetimes(&self, params: &[ast::GenericParam]) -> Vec<DefId> {
        params.iter().map(|param| self.names.defs[&param.id]).collect()
    }

    /// Lowers the inputs of a signature, and decides what is elided in its output.
    pub fn lower_inputs<'t>(
        &mut self,
        inputs: impl IntoIterator<Item = &'t ast::Ty>,
        rule: Elision,
        has_self: bool,
    ) -> (Vec<hir::Ty>, Elision) {
        let outer = std::mem::take(&mut self.owner.lifetimes.mentioned);
        let mut lowered = Vec::new();
        // A lifetime counts once for each input that has it, so `fn f(a: &'a A, b: &'a B)` has two.
        let mut candidates = Vec::new();
        for input in inputs {
            lowered.push(self.with_elision(rule, |this| this.lower_ty(input)));
            candidates.append(&mut self.owner.lifetimes.mentioned);
        }
        self.owner.lifetimes.mentioned = outer;

        let of_self = if has_self { lowered.first().and_then(reference_lifetime) } else { None };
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

        // What an output mentions is no input to any signature around it.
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

    /// Supplies the lifetime that is left out at `span`, in the node `of`.
    pub fn elided_lifetime(&mut self, gap: Gap, span: Span, of: HirId) -> Lifetime {
        let lifetime = self.apply_elision(gap, span, of).unwrap_or_else(|error| {
            self.cx.emit(error.fixes(self.supply_lifetime(span)));
            Lifetime::Infer
        });
        self.mention(lifetime)
    }

    fn apply_elision(&mut self, gap: Gap, span: Span, of: HirId) -> Result<Lifetime, Diagnostic> {
        match (self.owner.lifetimes.elision, gap) {
            (Elision::Input, _)
            | (Elision::ImplHeader | Elision::AsyncInput, Gap::Reference | Gap::Marked) => {
                Ok(self.fresh_lifetime(span, of))
            }
            (Elision::FromSelf(lifetime), _) => {
                self.explain_gap(of, || "in a result, that is the lifetime of `self`".to_owned());
                Ok(lifetime)
            }
            (Elision::FromOnlyInput(lifetime), _) => {
                self.explain_gap(of, || {
                    "in a result, that is the inputs' only lifetime".to_owned()
                });
                Ok(lifetime)
            }
            (Elision::Static, _) => {
                self.explain_gap(of, || "in a constant or a static, that is `'static`".to_owned());
                Ok(Lifetime::Static)
            }
            (Elision::Inferred, _) => Ok(Lifetime::Infer),

            // Anywhere else, it must be written.
            (Elision::ImplHeader, Gap::Hidden) => Err(errors::hidden_in_impl_header(span)),
            (Elision::AsyncInput, Gap::Hidden) => Err(errors::hidden_in_async_input(span)),
            (Elision::NoSingleInput(0), _) => Err(errors::no_input(span)),
            (Elision::NoSingleInput(count), _) => Err(errors::several_inputs(span, count)),
            (Elision::ImplArgument, _) => Err(errors::in_impl_argument(span)),
            (Elision::AssociatedType, Gap::Reference) => Err(errors::in_associated_type(span)),
            (Elision::AssociatedType, Gap::Marked)
            | (Elision::Bound, Gap::Reference | Gap::Marked) => Err(errors::not_elidable(span)),
            (Elision::AssociatedType | Elision::Bound, Gap::Hidden) | (Elision::Missing, _) => {
                Err(errors::missing(span))
            }
        }
    }

    /// Makes up a parameter, which the innermost function, impl or binder will declare.
    fn fresh_lifetime(&mut self, span: Span, of: HirId) -> Lifetime {
        let def = self.new_def(self.owner.def, "'_");
        self.owner.lifetimes.fresh.push((def, span));
        self.explain_gap(of, || {
            let in_header = self.owner.lifetimes.elision == Elision::ImplHeader;
            let place = if in_header { "an impl's header" } else { "an input" };
            format!("in {place}, that makes a new parameter, `{}`", crate::listing::param_name(def))
        });
        Lifetime::Param(def)
    }

    /// Says what `rule` supplies in the node `of`, unless a derive or the like wrote that.
    #[track_caller]
    fn explain_gap(&self, of: HirId, rule: impl FnOnce() -> String) {
        let journal = self.cx.journal();
        if !journal.is_on() || of.owner != self.owner.def {
            return;
        }
        let span = self.owner.nodes[of.index as usize].span;
        if !span.is_from_library_macro() {
            journal.applied(of, || {
                format!("`{}` leaves a lifetime out: {}", self.quote(span), rule())
            });
        }
    }

    /// Notes that the input being lowered has this lifetime.
    fn mention(&mut self, lifetime: Lifetime) -> Lifetime {
        if !self.owner.lifetimes.mentioned.contains(&lifetime) {
            self.owner.lifetimes.mentioned.push(lifetime);
        }
        lifetime
    }
}

/// The lifetime of the reference in `&Self` or in `Pin<&mut Self>`.
fn reference_lifetime(ty: &hir::Ty) -> Option<Lifetime> {
    if let TyKind::Ref(lifetime, ..) = ty.kind {
        return Some(lifetime);
    }
    let TyKind::Path(QPath::Resolved(_, path)) = &ty.kind else { return None };
    path.segments.last()?.args.iter().find_map(|arg| match arg {
        GenericArg::Type(ty) => reference_lifetime(ty),
        GenericArg::Lifetime(_) | GenericArg::Const(_) => None,
    })
}
