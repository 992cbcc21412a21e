//! The loops, checks and calls that the programmer wrote, as they are before any optimisation.
//!
//! The loops are read from the HIR, and the rest from the MIR as it was built. What the library's
//! macros wrote is left out, since it is the same in every program.

use base::{DefId, HashMap, IndexMap, IndexSet, Origin, Span};
use hir::{ExprKind, HirLookups, HirQueries, LangItem};
use mir::unit::CodegenUnit;
use mir::{BinOp, Body, Check, MirQueries, Rvalue, Statement, TerminatorKind, UnOp};
use query::{Cx, InputQueries};
use types::{GenericArgs, Ty, TyKind, Whereabouts, short_path, written_text};

#[derive(Default)]
pub(super) struct Written {
    /// For each function and closure.
    pub(super) bodies: IndexMap<DefId, WrittenBody>,
    /// For each owner, the outer ones first.
    loops: HashMap<DefId, Vec<(Origin, Span)>>,
    /// `None` for an origin that a closure shares with the function around it.
    body_of: HashMap<Origin, Option<DefId>>,
}

pub(super) struct WrittenBody {
    pub(super) origin: Origin,
    pub(super) checks: IndexSet<(Origin, CheckKind)>,
    /// With the name of what is called.
    pub(super) calls: IndexMap<Origin, String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum CheckKind {
    Bounds,
    /// One that a build may leave out.
    Overflow,
    /// That a divisor is not zero.
    Divisor,
    /// That a signed division is not of the least number by `-1`.
    Quotient,
}

impl Written {
    /// For all the code that has a position in `unit`.
    pub(super) fn in_unit(cx: &Cx, unit: &CodegenUnit) -> Written {
        let owners: IndexSet<DefId> = unit.positions.keys().map(|it| it.node.owner).collect();
        let mut written = Written::default();
        for owner in owners {
            written.loops.insert(owner, loops_in(cx, owner));
            for &def in cx.mir_bodies_of(owner).iter() {
                written.add_body(cx, def, &cx.built_mir(def));
            }
        }
        written
    }

    /// The one function or closure that has code from `origin`.
    pub(super) fn body_with(&self, origin: Origin) -> Option<DefId> {
        *self.body_of.get(&origin)?
    }

    /// Whether it is a `for`, a `while` or a `loop`.
    pub(super) fn is_loop(&self, origin: Origin) -> bool {
        self.loops_of(origin).any(|&(written, _)| written == origin)
    }

    /// The outermost first.
    pub(super) fn loops_around(&self, cx: &Cx, origin: Origin) -> Vec<Origin> {
        let Some(span) = cx.span_of(origin.into()) else { return Vec::new() };
        let around = self
            .loops_of(origin)
            .filter(|(_, whole)| span.backtrace().any(|it| whole.contains(it)));
        around.map(|&(written, _)| written).collect()
    }

    pub(super) fn name_of_call(&self, origin: Origin) -> Option<&String> {
        self.bodies.get(&self.body_with(origin)?)?.calls.get(&origin)
    }

    fn loops_of(&self, origin: Origin) -> impl Iterator<Item = &(Origin, Span)> {
        self.loops.get(&origin.node.owner).into_iter().flatten()
    }

    fn add_body(&mut self, cx: &Cx, def: DefId, body: &Body) {
        let mut found = WrittenBody {
            origin: body.origin,
            checks: IndexSet::default(),
            calls: IndexMap::default(),
        };
        for block in &body.blocks {
            let origin = block.terminator.origin;
            for origin in block.statements.iter().map(|it| it.origin).chain([origin]) {
                let known = self.body_of.entry(origin).or_insert(Some(def));
                *known = known.filter(|&known| known == def);
            }
            // With overflow checks off, the MIR is built without them.
            for statement in block.statements.iter().filter(|_| !cx.options().overflow_checks) {
                if can_overflow(body, statement)
                    && Whereabouts::of(cx, statement.origin).is_written()
                {
                    found.checks.insert((statement.origin, CheckKind::Overflow));
                }
            }
            if matches!(Whereabouts::of(cx, origin), Whereabouts::Line(_) | Whereabouts::Sugar(..))
            {
                found.add(cx, body, &block.terminator.kind, origin);
            }
        }
        self.bodies.insert(def, found);
    }
}

impl WrittenBody {
    fn add(&mut self, cx: &Cx, body: &Body, terminator: &TerminatorKind, origin: Origin) {
        if let TerminatorKind::Assert { check, .. } = *terminator {
            self.checks.extend(kind_of(check).map(|kind| (origin, kind)));
        }
        if let TerminatorKind::Call { callee, .. } = terminator
            && let TyKind::FnDef(def, args) = callee.ty(&body.locals).kind()
        {
            let Some(kind) = check_inside(cx, def, args) else {
                self.calls.insert(origin, name_of(cx, def, origin));
                return;
            };
            self.checks.insert((origin, kind));

            let operand = args.type_at(0);
            if kind == CheckKind::Divisor && operand.pointee().unwrap_or(operand).is_signed() {
                self.checks.insert((origin, CheckKind::Quotient));
            }
        }
    }
}

fn loops_in(cx: &Cx, owner: DefId) -> Vec<(Origin, Span)> {
    let mut loops = Vec::new();
    let Some(body) = cx.hir_body(owner) else { return loops };
    body.value.walk(&mut |expr| {
        if let ExprKind::Loop { .. } = expr.kind
            && let Some(span) = cx.span_of(expr.id.into())
        {
            loops.push((expr.id.into(), span));
        }
    });
    loops
}

fn can_overflow(body: &Body, statement: &Statement) -> bool {
    use BinOp::{Add, Mul, Sub};
    match statement.as_assignment() {
        Some((
            _,
            Rvalue::Binary(Add | Sub | Mul, operand, _) | Rvalue::Unary(UnOp::Neg, operand),
        )) => operand.ty(&body.locals).is_integral(),
        Some(_) | None => false,
    }
}

fn kind_of(check: Check) -> Option<CheckKind> {
    Some(match check {
        Check::Bounds { .. } => CheckKind::Bounds,
        Check::DivisionByZero | Check::RemainderByZero => CheckKind::Divisor,
        Check::Overflow(BinOp::Div | BinOp::Rem) => CheckKind::Quotient,
        Check::Overflow(_) | Check::NegationOverflow => CheckKind::Overflow,
        Check::ResumedAfterReturn | Check::ResumedAfterPanic => return None,
    })
}

/// `v[i]` on a `Vec` and `x * y` on references are calls, and the library makes the check.
fn check_inside(cx: &Cx, method: DefId, args: GenericArgs) -> Option<CheckKind> {
    use LangItem::{Add, Div, Index, IndexMut, Mul, Neg, Rem, Shl, Shr, Sub};
    use LangItem::{AddAssign, DivAssign, MulAssign, RemAssign, ShlAssign, ShrAssign, SubAssign};
    let of_trait = method.parent()?;
    let is_one_of = |traits: &[LangItem]| traits.iter().any(|&it| cx.is_lang_item(of_trait, it));

    if is_one_of(&[Index, IndexMut]) {
        let has_ends = !is_from_library(args.type_at(1), &["RangeFull"]);
        return (is_sequence(args.type_at(0)) && has_ends).then_some(CheckKind::Bounds);
    }
    let kind = if is_one_of(&[Div, Rem, DivAssign, RemAssign]) {
        CheckKind::Divisor
    } else if is_one_of(&[Add, Sub, Mul, Neg, Shl, Shr])
        || is_one_of(&[AddAssign, SubAssign, MulAssign, ShlAssign, ShrAssign])
    {
        CheckKind::Overflow
    } else {
        return None;
    };
    let is_integer = |ty: Ty| ty.pointee().unwrap_or(ty).is_integral();
    let operands = if is_one_of(&[Neg]) { 1 } else { 2 };
    (0..operands).all(|position| is_integer(args.type_at(position))).then_some(kind)
}

fn is_sequence(ty: Ty) -> bool {
    matches!(ty.kind(), TyKind::Array(..) | TyKind::Slice(_) | TyKind::Str)
        || is_from_library(ty, &["Vec", "VecDeque", "String"])
}

fn is_from_library(ty: Ty, names: &[&str]) -> bool {
    let TyKind::Adt(def, _) = ty.kind() else { return false };
    def.krate() == DefId::library() && names.contains(&def.name().as_str())
}

/// Calling a closure is calling `Fn::call`, but nobody thinks of it so. Such a call is quoted.
fn name_of(cx: &Cx, function: DefId, call: Origin) -> String {
    let traits = [LangItem::Fn, LangItem::FnMut, LangItem::FnOnce];
    let is_call = |of_trait| traits.iter().any(|&it| cx.is_lang_item(of_trait, it));
    let text = written_text(cx, call.node).filter(|_| function.parent().is_some_and(is_call));
    format!("`{}`", text.unwrap_or_else(|| short_path(cx, function)))
}
