//! Checks that some arm of a `match` takes every value, and otherwise finds one that none takes.
//!
//! The patterns are the rows of a table, with a column for each part of the value. Look at the
//! first column, and list the *constructors* that its type has: `true` and `false`, each variant,
//! each range of numbers that the patterns tell apart.
//!
//! ```text
//! (Some(0), _)        Some:  (0, _)      None:  (true)         `(None, false)` is left over
//! (_, true)                  (_, true)
//! ```
//!
//! For each constructor, keep the rows that allow it, and replace the column by its fields. When no
//! column is left, a table with no rows has found a value that nothing matches. If the patterns
//! never mention some constructor, only wildcards can take it, and the others need not be tried.

use std::cell::Cell;

use base::limits::PATTERN_STEPS;
use base::{DefId, Diagnostic};
use hir::HirQueries;
use query::Cx;
use types::thir::*;
use types::*;

use super::inhabited::Emptiness;

/// How many missing patterns an error names.
const MOST_NAMED: usize = 3;

pub(super) fn check(cx: &Cx, owner: DefId, body: &Body) {
    let emptiness = Emptiness { cx, env: cx.typing_env(owner), user: owner };
    let table = Table { cx, emptiness, steps: Cell::new(0) };
    body.params.iter().for_each(|param| table.require_irrefutable(param, true));
    body.value.walk(&mut |expr| match &expr.kind {
        ExprKind::Match(scrutinee, arms) => table.check_match(scrutinee, arms),
        ExprKind::Block(statements, _) => statements.iter().for_each(|statement| match statement {
            Stmt::Let(local) if local.otherwise.is_none() => {
                table.require_irrefutable(&local.pat, local.init.as_ref().is_none_or(is_valid));
            }
            _ => {}
        }),
        _ => {}
    });
}

/// Behind a pointer there may be garbage, even of a type that has no values.
fn is_valid(place: &Expr) -> bool {
    match &place.kind {
        ExprKind::Deref(_) => false,
        ExprKind::Field(base, _) | ExprKind::Index(base, _) => is_valid(base),
        _ => true,
    }
}

pub(super) struct Table<'a> {
    pub cx: &'a Cx,
    emptiness: Emptiness<'a>,
    /// The work done on the current `match`.
    steps: Cell<usize>,
}

/// The first column is last. `None` is a wildcard.
pub(super) type Row<'thir> = Vec<Option<&'thir Pat>>;

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub ty: Ty,
    pub is_valid: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Constructor {
    /// A variant, or the one way to make a struct, a tuple or a reference.
    Variant(u32),
    /// These values, as sort keys.
    Range(u128, u128),
    /// An array or a slice of this length, or with `or_more`, of any length from there on.
    Slice { length: usize, or_more: bool },
    /// Some value that no pattern can name all of, such as a float, or a variant yet to be added.
    Other,
}

impl Table<'_> {
    /// A `match` on many `bool`s can state any puzzle of logic, so no algorithm is always quick.
    pub(super) fn count_steps(&self, rows: usize) {
        self.steps.update(|steps| steps + rows + 1);
        PATTERN_STEPS.check(self.steps.get(), None);
    }

    fn check_match(&self, scrutinee: &Expr, arms: &[Arm]) {
        self.steps.set(0);
        self.warn_of_unreachable_arms(arms);
        let unguarded = arms.iter().filter(|arm| arm.guard.is_none());
        let rows = unguarded.map(|arm| vec![Some(&arm.pat)]).collect();
        let has_no_variants =
            self.constructors(Column { ty: scrutinee.ty, is_valid: false }, &[]).is_empty();
        let column = Column { ty: scrutinee.ty, is_valid: is_valid(scrutinee) || has_no_variants };
        let Some(missing) = named(self.missing(rows, vec![column])) else {
            let reason = || "every value is matched by some arm".to_owned();
            return self.cx.journal().applied(scrutinee.origin, reason);
        };
        let node = arms.first().map_or(scrutinee.origin.node, |arm| arm.id);
        let desugaring = self.cx.source_map(node.owner).nodes[node.index as usize].desugaring;
        if desugaring == Some(hir::Desugaring::ForLoop) {
            let mut items = arms.iter().flat_map(|arm| arm.pat.children());
            return items.by_ref().for_each(|item| self.require_irrefutable(item, true));
        }
        let error =
            Diagnostic::coded("E0004", scrutinee.origin.node, format!("no arm matches {missing}"));
        self.cx.emit(
            error.here(format!("a `{}`", scrutinee.ty)).help("add an arm, or end with `_ =>`"),
        );
    }

    fn require_irrefutable(&self, pat: &Pat, is_valid: bool) {
        self.steps.set(0);
        if let Some(missing) =
            named(self.missing(vec![vec![Some(pat)]], vec![Column { ty: pat.ty, is_valid }]))
        {
            let error = Diagnostic::coded(
                "E0005",
                pat.id,
                format!("this pattern does not match {missing}"),
            );
            self.cx.emit(error.help("use `if let` or `let .. else` for a pattern that may fail"));
        }
    }

    /// Some values that no row matches, each as a pattern for every column.
    fn missing(&self, rows: Vec<Row>, mut columns: Vec<Column>) -> Vec<Vec<String>> {
        if rows.iter().any(|row| row.iter().all(Option::is_none)) {
            return Vec::new();
        }
        let Some(column) = columns.pop() else { return vec![Vec::new()] };
        let mut split = Vec::new();
        rows.into_iter().for_each(|mut row| {
            split_head(row.pop().expect("one for each column"), row, &mut split)
        });
        self.count_steps(split.len());
        let heads: Vec<&Pat> = split.iter().filter_map(|(head, _)| *head).collect();
        let constructors = self.constructors(column, &heads);
        let is_mentioned =
            |constructor: &Constructor| heads.iter().any(|head| allows(head, *constructor));
        let unmentioned: Vec<_> = constructors
            .iter()
            .copied()
            .filter(|c| !is_mentioned(c))
            .take(MOST_NAMED + 1)
            .collect();
        let mut found = Vec::new();
        for constructor in if unmentioned.is_empty() { constructors } else { unmentioned } {
            let is_mentioned = is_mentioned(&constructor);
            let fields = self.fields(column, constructor);
            let arity = if is_mentioned { fields.len() } else { 0 };
            let kept =
                split.iter().filter(|(head, _)| head.is_none_or(|head| allows(head, constructor)));
            let rows = kept.map(|(head, rest)| {
                rest.iter().copied().chain(parts(*head, arity).into_iter().rev()).collect()
            });
            let columns = columns.iter().chain(fields[..arity].iter().rev()).copied().collect();
            for mut value in base::with_stack(|| self.missing(rows.collect(), columns)) {
                let mut parts: Vec<String> = value.drain(value.len() - arity..).rev().collect();
                parts.resize(fields.len(), "_".to_owned());
                let is_plain = heads.is_empty() && !value.is_empty();
                value.push(if is_plain {
                    "_".to_owned()
                } else {
                    self.spell(column.ty, constructor, &parts, &heads)
                });
                found.push(value);
            }
            if found.len() > MOST_NAMED
                || (heads.is_empty() && found.first().is_none_or(|value| value.len() > 1))
            {
                break;
            }
        }
        found
    }

    /// Constructors that together make every value, none of which a head only partly allows.
    pub(super) fn constructors(
        &self,
        Column { ty, is_valid }: Column,
        heads: &[&Pat],
    ) -> Vec<Constructor> {
        let ranges = |whole: &[(u128, u128)]| {
            whole.iter().flat_map(|&whole| split_range(whole, heads)).collect()
        };
        match ty.kind() {
            _ if is_valid && self.emptiness.of_type(ty, 0) => vec![],
            TyKind::Never => vec![],
            TyKind::Bool => ranges(&[(0, 0), (1, 1)]),
            TyKind::Char => ranges(&[(0, 0xD7FF), (0xE000, char::MAX.into())]),
            // How large a `usize` can be depends on the machine, so only `n..` covers the end of it.
            TyKind::Int(int @ (IntTy::Usize | IntTy::Isize))
                if !heads.iter().any(|it| matches!(it.kind, PatKind::Range { end: None, .. })) =>
            {
                [ranges(&[(0, int.truncate(u128::MAX))]), vec![Constructor::Other]].concat()
            }
            TyKind::Int(int) => ranges(&[(0, int.truncate(u128::MAX))]),
            TyKind::Tuple(_) | TyKind::Ref(..) => vec![Constructor::Variant(0)],
            TyKind::Adt(def, _) => {
                let adt = self.cx.adt_def(def);
                let can_exist = |&variant: &usize| {
                    !(is_valid && self.emptiness.of_variant(ty, &adt, variant, 0))
                };
                (0..adt.variants.len())
                    .filter(can_exist)
                    .map(|index| Constructor::Variant(index as u32))
                    .chain(adt.may_grow_for(self.emptiness.user).then_some(Constructor::Other))
                    .collect()
            }
            TyKind::Array(_, length) => {
                let length = length.as_usize().unwrap_or(0);
                let needed = length.min(telling_length(heads) as u64);
                vec![Constructor::Slice { length: needed as usize, or_more: needed < length }]
            }
            TyKind::Slice(_) => {
                let last = telling_length(heads);
                (0..=last)
                    .map(|length| Constructor::Slice { length, or_more: length == last })
                    .collect()
            }
            _ => vec![Constructor::Other],
        }
    }

    pub(super) fn fields(
        &self,
        Column { ty, is_valid }: Column,
        constructor: Constructor,
    ) -> Vec<Column> {
        let types = match (constructor, ty.kind()) {
            (_, TyKind::Ref(_, _, ty)) => return vec![Column { ty, is_valid: false }],
            (Constructor::Variant(variant), _) => {
                self.cx.field_types(self.emptiness.env, ty, variant as usize)
            }
            (Constructor::Slice { length, .. }, _) => {
                ty.element().into_iter().cycle().take(length).collect()
            }
            _ => Vec::new(),
        };
        types.into_iter().map(|ty| Column { ty, is_valid }).collect()
    }

    fn spell(&self, ty: Ty, constructor: Constructor, parts: &[String], heads: &[&Pat]) -> String {
        let (list, value) = (parts.join(", "), |key| scalar_literal(ty, ty.sort_key(key)));
        match (constructor, ty.kind()) {
            (Constructor::Range(low, high), _) if low == high => value(low),
            (Constructor::Range(low, high), _) => format!("{}..={}", value(low), value(high)),
            (Constructor::Slice { or_more: false, .. }, _) => format!("[{list}]"),
            (Constructor::Slice { .. }, _) => {
                let (before, after) =
                    parts.split_at(parts.len().saturating_sub(longest_suffix(heads)));
                format!("[{}]", [before, &["..".to_owned()], after].concat().join(", "))
            }
            (_, TyKind::Ref(..)) => format!("&{list}"),
            (_, TyKind::Tuple(_)) => format!("({list})"),
            (Constructor::Variant(index), TyKind::Adt(def, _)) => {
                let variant = &self.cx.adt_def(def).variants[index as usize];
                let given = variant.fields.iter().zip(parts).filter(|(_, part)| *part != "_");
                let given: String =
                    given.map(|(field, part)| format!("{}: {part}, ", field.name)).collect();
                match variant.shape {
                    VariantShape::Unit => variant.def.name().to_string(),
                    VariantShape::Tuple => format!("{}({list})", variant.def.name()),
                    VariantShape::Named => format!("{} {{ {given}.. }}", variant.def.name()),
                }
            }
            _ => "_".to_owned(),
        }
    }
}

/// Looks through bindings, and makes a row of each alternative.
pub(super) fn split_head<'thir>(
    head: Option<&'thir Pat>,
    rest: Row<'thir>,
    rows: &mut Vec<(Option<&'thir Pat>, Row<'thir>)>,
) {
    match head.map(|head| &head.kind) {
        Some(PatKind::Wild) => rows.push((None, rest)),
        Some(PatKind::Binding(_, inner)) => split_head(inner.as_deref(), rest, rows),
        Some(PatKind::Or(alternatives)) => {
            alternatives
                .iter()
                .for_each(|alternative| split_head(Some(alternative), rest.clone(), rows));
        }
        _ => rows.push((head, rest)),
    }
}

/// The sort keys of the least and the greatest integer that a pattern matches.
fn range_of(pat: &Pat) -> Option<(u128, u128)> {
    let key = |bits| pat.ty.sort_key(bits);
    match pat.kind {
        PatKind::Scalar(bits) => Some((key(bits), key(bits))),
        PatKind::Range { start, end, inclusive } => {
            let high = end.map_or(u128::MAX, |end| key(end).saturating_sub((!inclusive).into()));
            Some((start.map_or(0, key), high))
        }
        _ => None,
    }
}

/// Cuts a range wherever one of the heads starts or ends.
fn split_range((low, high): (u128, u128), heads: &[&Pat]) -> Vec<Constructor> {
    let edges = heads
        .iter()
        .filter_map(|head| range_of(head))
        .flat_map(|(from, to)| [Some(from), to.checked_add(1)]);
    let mut starts: Vec<u128> =
        edges.flatten().filter(|&edge| low < edge && edge <= high).chain([low]).collect();
    starts.sort_unstable();
    starts.dedup();
    let ends = starts.iter().skip(1).map(|next| next - 1).chain([high]);
    starts.iter().zip(ends).map(|(&start, end)| Constructor::Range(start, end)).collect()
}

/// The length from which on the heads treat all slices alike.
fn telling_length(heads: &[&Pat]) -> usize {
    let (mut past_exact, mut prefix) = (0, 0);
    for head in heads {
        match &head.kind {
            PatKind::Slice { before, rest: None, .. } => {
                past_exact = past_exact.max(before.len() + 1)
            }
            PatKind::Slice { before, .. } => prefix = prefix.max(before.len()),
            _ => {}
        }
    }
    past_exact.max(prefix + longest_suffix(heads))
}

/// The most elements that a head names after its `..`.
fn longest_suffix(heads: &[&Pat]) -> usize {
    let suffix = |head: &&Pat| match &head.kind {
        PatKind::Slice { after, .. } => after.len(),
        _ => 0,
    };
    heads.iter().map(suffix).max().unwrap_or(0)
}

pub(super) fn allows(head: &Pat, constructor: Constructor) -> bool {
    match (constructor, &head.kind) {
        (Constructor::Variant(index), PatKind::Fields { variant, .. }) => {
            variant.unwrap_or(0) == index
        }
        (Constructor::Variant(_), _) => true,
        (Constructor::Range(low, high), _) => {
            range_of(head).is_some_and(|(from, to)| from <= low && high <= to)
        }
        (Constructor::Slice { length, .. }, PatKind::Slice { before, rest, after }) => {
            before.len() + after.len() == length
                || (rest.is_some() && before.len() + after.len() < length)
        }
        _ => false,
    }
}

/// The patterns that a head has for the fields of a constructor that it allows.
pub(super) fn parts(head: Option<&Pat>, arity: usize) -> Row<'_> {
    let mut parts = vec![None; arity];
    match head.map(|head| &head.kind) {
        Some(PatKind::Fields { fields, .. }) => {
            fields.iter().for_each(|(index, pat)| parts[*index as usize] = Some(pat))
        }
        Some(PatKind::Deref(inner)) => parts[0] = Some(&**inner),
        Some(PatKind::Slice { before, after, .. }) => {
            parts.iter_mut().zip(before).for_each(|(part, pat)| *part = Some(pat));
            parts
                .iter_mut()
                .rev()
                .zip(after.iter().rev())
                .for_each(|(part, pat)| *part = Some(pat));
        }
        _ => {}
    }
    parts
}

/// The missing values as words for a message, if there are any.
fn named(missing: Vec<Vec<String>>) -> Option<String> {
    let names: Vec<String> =
        missing.iter().take(MOST_NAMED).map(|value| format!("`{}`", value.concat())).collect();
    let more = if missing.len() > MOST_NAMED { ", and more" } else { "" };
    (!names.is_empty()).then(|| names.join(" or ") + more)
}
