//! Shows a body much as rustc does, but with the programmer's names for variables.

use base::{Class, HashMap, Listing, Noise, Printer, Symbol};
use index_vec::IndexVec;
use query::Cx;
use types::*;

use crate::*;

pub fn listing(cx: &Cx, body: &Body) -> Listing {
    let mut out = Printer::default();
    let title = title(cx, body);
    BodyPrinter::new(cx, body).body(&mut out, &title);
    for (number, promoted) in body.promoted.iter().enumerate() {
        out.newline();
        BodyPrinter::new(cx, promoted).body(&mut out, &format!("{title}::promoted[{number}]"));
    }
    out.finish()
}

/// The path of the body's function.
pub fn title(cx: &Cx, body: &Body) -> String {
    generic_path(cx, body.def)
}

/// Prints one body, or any part of it.
pub struct BodyPrinter<'a> {
    pub(crate) cx: &'a Cx,
    pub(crate) body: &'a Body,
    local_names: IndexVec<Local, String>,
}

impl<'a> BodyPrinter<'a> {
    /// Variables that share a name are told apart as `x`, `x#2`, `x#3`.
    pub fn new(cx: &'a Cx, body: &'a Body) -> BodyPrinter<'a> {
        let mut seen: HashMap<Symbol, u32> = HashMap::default();
        let local_names = body.locals.iter_enumerated().map(|(local, declaration)| {
            let Some(name) = declaration.name else { return local.to_string() };
            match *seen.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                1 => name.to_string(),
                count => format!("{name}#{count}"),
            }
        });
        BodyPrinter { cx, body, local_names: local_names.collect() }
    }

    pub fn body(&self, out: &mut Printer, title: &str) {
        self.opening(out, title, |_| true);
        out.indented(|out| {
            for block in self.body.blocks.indices() {
                self.block(out, block);
            }
        });
        out.plain("}").newline();
    }

    /// The signature, and the declarations of the locals that are wanted.
    pub fn opening(&self, out: &mut Printer, title: &str, is_wanted: impl Fn(Local) -> bool) {
        let body = self.body;
        out.at(body.origin, |out| {
            out.keyword("fn ").heading(title).plain("(");
            out.separated(", ", body.args(), |out, arg| self.declaration(out, arg));
            out.plain(") -> ").ty(body.return_ty()).plain(" {").newline();
        });
        out.indented(|out| {
            let declared = body.locals.indices().filter(|&local| !body.is_in_signature(local));
            for local in declared.filter(|&local| is_wanted(local)) {
                let is_temporary = body.locals[local].name.is_none();
                out.noisy(is_temporary.then_some(Noise::StorageMarker), |out| {
                    self.declaration(out.keyword("let "), local);
                    out.newline();
                });
            }
        });
    }

    fn declaration(&self, out: &mut Printer, local: Local) {
        let LocalDecl { ty, origin, .. } = self.body.locals[local];
        out.at(origin, |out| _ = out.name(&self.local_names[local]).plain(": ").ty(ty));
    }

    pub fn block(&self, out: &mut Printer, block: BasicBlock) {
        let data = &self.body.blocks[block];
        out.noisy(data.is_cleanup.then_some(Noise::Cleanup), |out| {
            out.label(block);
            out.plain(if data.is_cleanup { " (cleanup): {" } else { ": {" }).newline();
            out.indented(|out| {
                for statement in &data.statements {
                    self.statement(out, statement);
                }
                self.terminator(out, &data.terminator);
            });
            out.plain("}").newline();
        });
    }

    pub fn statement(&self, out: &mut Printer, statement: &Statement) {
        let is_marker = !matches!(statement.kind, StatementKind::Assign(..));
        let print = |out: &mut Printer| {
            match statement.kind {
                StatementKind::Assign(place, ref value) => {
                    self.rvalue(out.name(self.place(place)).plain(" = "), value);
                }
                StatementKind::StorageLive(local) => self.applied(out, "StorageLive", local.into()),
                StatementKind::StorageDead(local) => self.applied(out, "StorageDead", local.into()),
                StatementKind::PlaceMention(place) => self.applied(out, "PlaceMention", place),
                StatementKind::AscribeUserType(place, _) => {
                    self.applied(out, "AscribeUserType", place)
                }
                StatementKind::Nop => _ = out.keyword("nop"),
            }
            out.newline();
        };
        out.at(statement.origin, |out| out.noisy(is_marker.then_some(Noise::StorageMarker), print));
    }

    fn applied(&self, out: &mut Printer, operation: &str, place: Place) {
        out.keyword(operation).plain("(").name(self.place(place)).plain(")");
    }

    pub fn terminator(&self, out: &mut Printer, terminator: &Terminator) {
        out.at(terminator.origin, |out| {
            self.terminator_head(out, &terminator.kind);
            let edges = self.edges(&terminator.kind);
            let may_unwind = terminator.kind.unwind().is_some();
            // One edge needs no name, unless it is the way that a panic takes.
            if let [(_, only)] = edges[..]
                && !(may_unwind && self.body.blocks[only].is_cleanup)
            {
                out.plain(" -> ").label(only);
            } else if !edges.is_empty() {
                out.plain(" -> [").separated(", ", edges, |out, (name, target)| {
                    out.plain(name).plain(": ").label(target);
                });
                out.plain("]");
            }
            out.newline();
        });
    }

    pub(crate) fn terminator_head(&self, out: &mut Printer, kind: &TerminatorKind) {
        match *kind {
            TerminatorKind::Goto { .. } => _ = out.keyword("goto"),
            TerminatorKind::Return => _ = out.keyword("return"),
            TerminatorKind::Unreachable => _ = out.keyword("unreachable"),
            TerminatorKind::UnwindResume => _ = out.keyword("resume"),
            TerminatorKind::Yield { .. } => _ = out.keyword("yield"),
            TerminatorKind::CoroutineDrop => _ = out.keyword("coroutine_drop"),
            TerminatorKind::Drop { place, .. } => self.applied(out, "drop", place),
            TerminatorKind::SwitchInt { value, .. } => {
                self.operands(out.keyword("switchInt"), "(", &[value], ")");
            }
            TerminatorKind::Call { callee, ref args, destination, .. } => {
                self.operand(out.name(self.place(destination)).plain(" = "), callee);
                self.operands(out, "(", args, ")");
            }
            TerminatorKind::Assert { condition, expected, check, .. } => {
                let opening = if expected { "(" } else { "(!" };
                self.operands(out.keyword("assert"), opening, &[condition], ", ");
                out.literal(format!("{:?}", check.message())).plain(")");
            }
        }
    }

    /// Each successor, with the name of the edge that leads to it.
    pub fn edges(&self, kind: &TerminatorKind) -> Vec<(String, BasicBlock)> {
        let names: Vec<String> = match kind {
            TerminatorKind::SwitchInt { value, cases, .. } => {
                let ty = value.ty(&self.body.locals);
                let literal = |&(bits, _): &(u128, _)| scalar_literal(ty, bits);
                cases.iter().map(literal).chain(["otherwise".to_owned()]).collect()
            }
            TerminatorKind::Call { target: None, .. } => vec!["unwind".to_owned()],
            TerminatorKind::Goto { .. } => vec![String::new()],
            TerminatorKind::Call { .. }
            | TerminatorKind::Drop { .. }
            | TerminatorKind::Assert { .. } => vec!["return".to_owned(), "unwind".to_owned()],
            TerminatorKind::Yield { .. } => vec!["resume".to_owned(), "drop".to_owned()],
            TerminatorKind::Return
            | TerminatorKind::Unreachable
            | TerminatorKind::UnwindResume
            | TerminatorKind::CoroutineDrop => Vec::new(),
        };
        names.into_iter().zip(kind.successors()).collect()
    }

    pub(crate) fn rvalue(&self, out: &mut Printer, value: &Rvalue) {
        match *value {
            Rvalue::Use(operand) => self.operand(out, operand),
            Rvalue::Repeat(operand, length) => {
                self.operands(out, "[", &[operand], &format!("; {length}]"));
            }
            Rvalue::Ref(BorrowKind::Shared, place) => self.borrow(out, "&", place),
            Rvalue::Ref(BorrowKind::Mut { .. }, place) => self.borrow(out, "&mut ", place),
            Rvalue::Ref(BorrowKind::Fake, place) => self.borrow(out, "&fake ", place),
            Rvalue::RawPtr(Mutability::Not, place) => self.borrow(out, "&raw const ", place),
            Rvalue::RawPtr(Mutability::Mut, place) => self.borrow(out, "&raw mut ", place),
            Rvalue::Len(place) => self.applied(out, "Len", place),
            Rvalue::Discriminant(place) => self.applied(out, "discriminant", place),
            Rvalue::Cast(kind, operand, ty) => self.cast(out, kind, operand, ty),
            Rvalue::Binary(op, left, right) => {
                self.operands(out.keyword(format!("{op:?}")), "(", &[left, right], ")");
            }
            Rvalue::Unary(op, operand) => {
                self.operands(out.keyword(format!("{op:?}")), "(", &[operand], ")");
            }
            Rvalue::Aggregate(kind, ref fields) => self.aggregate(out, kind, fields),
        }
    }

    fn borrow(&self, out: &mut Printer, sign: &str, place: Place) {
        out.keyword(sign).name(self.place(place));
    }

    fn cast(&self, out: &mut Printer, kind: CastKind, operand: Operand, to: Ty) {
        self.operand(out, operand);
        out.keyword(" as ").ty(to);
        if let CastKind::Coercion(coercion) = kind {
            out.comment(format_args!(" ({coercion:?})"));
        } else {
            out.comment(format_args!(" ({kind:?})"));
        }
    }

    fn aggregate(&self, out: &mut Printer, kind: AggregateKind, fields: &[Operand]) {
        match kind {
            AggregateKind::Tuple if fields.len() == 1 => self.operands(out, "(", fields, ",)"),
            AggregateKind::Tuple => self.operands(out, "(", fields, ")"),
            AggregateKind::Array(_) => self.operands(out, "[", fields, "]"),
            AggregateKind::Closure(def, _) | AggregateKind::Coroutine(def, _) => {
                self.operands(
                    out.link(Class::Type, short_path(self.cx, def), def),
                    "(",
                    fields,
                    ")",
                );
            }
            AggregateKind::Union(def, ..) => self.operands(out.ty(def.name()), "(", fields, ")"),
            AggregateKind::Adt(def, _, variant) => {
                let variant = self.cx.adt_def(def).variants[variant as usize].def;
                out.link(Class::Type, variant.name(), variant);
                if !fields.is_empty() {
                    self.operands(out, "(", fields, ")");
                }
            }
        }
    }

    fn operands(&self, out: &mut Printer, open: &str, operands: &[Operand], close: &str) {
        out.plain(open).separated(", ", operands, |out, &operand| self.operand(out, operand));
        out.plain(close);
    }

    fn operand(&self, out: &mut Printer, operand: Operand) {
        match operand {
            Operand::Copy(place) => out.name(self.place(place)),
            Operand::Move(place) => out.keyword("move ").name(self.place(place)),
            Operand::Constant(constant) if let TyKind::FnDef(def, args) = constant.ty.kind() => {
                out.link(Class::Name, item_path(self.cx, def, args), def)
            }
            Operand::Constant(constant) => out.literal(self.constant(constant)),
        };
    }

    pub fn local(&self, local: Local) -> &str {
        &self.local_names[local]
    }

    /// An operand, without saying whether it is moved.
    pub fn value(&self, operand: Operand) -> String {
        match operand {
            Operand::Copy(place) | Operand::Move(place) => self.place(place),
            Operand::Constant(constant) => self.constant(constant),
        }
    }

    pub fn constant(&self, Constant { ty, kind }: Constant) -> String {
        match kind {
            ConstantKind::Scalar(bits) if ty.is_integral() || ty.is_float() => {
                format!("{}_{ty}", scalar_literal(ty, bits))
            }
            ConstantKind::Scalar(bits) => scalar_literal(ty, bits),
            ConstantKind::ZeroSized => ty.to_string(),
            ConstantKind::Bytes(memory) => memory.literal(ty),
            ConstantKind::Static(def) => format!("&{}", def.name()),
            ConstantKind::Generic(constant) => constant.to_string(),
            ConstantKind::Unevaluated(ConstId { promoted: Some(number), .. }) => {
                format!("promoted[{number}]")
            }
            ConstantKind::Unevaluated(id) => item_path(self.cx, id.def, id.args),
            ConstantKind::Evaluated(_) => format!("{{constant: {ty}}}"),
        }
    }

    pub fn place(&self, place: Place) -> String {
        let mut text = self.local_names[place.local].clone();
        let mut place_ty = PlaceTy::from(self.body.locals[place.local].ty);
        for step in place.projection {
            text = match step {
                Projection::Deref => format!("(*{text})"),
                Projection::Field(index, _) => {
                    format!("{text}.{}", place_ty.field_name(self.cx, index))
                }
                Projection::Index(index) => format!("{text}[{}]", self.local_names[index]),
                Projection::ConstantIndex { offset, from_end: false, .. } => {
                    format!("{text}[{offset}]")
                }
                Projection::ConstantIndex { offset, .. } => format!("{text}[len - {offset}]"),
                Projection::Subslice { from, to } => format!("{text}[{from}..len - {to}]"),
                Projection::Downcast(_, name) => format!("({text} as {name})"),
            };
            place_ty = place_ty.project(step);
        }
        // The outermost `(*p)` needs no brackets.
        match place.projection.last() {
            Some(Projection::Deref) => text[1..text.len() - 1].to_owned(),
            _ => text,
        }
    }
}

impl PlaceTy {
    /// The name of a field of this place, or its number if it has none.
    pub fn field_name(self, cx: &Cx, index: u32) -> String {
        if let Some(name) = self.name_in_future(cx, index as usize) {
            return name;
        }
        let TyKind::Adt(def, _) = self.ty.kind() else { return index.to_string() };
        let variant = &cx.adt_def(def).variants[self.variant.unwrap_or(0) as usize];
        variant.fields[index as usize].name.to_string()
    }

    /// What follows the captures of a coroutine: `state`, and the saved locals.
    fn name_in_future(self, cx: &Cx, index: usize) -> Option<String> {
        let TyKind::Coroutine(_, args) = self.ty.kind() else { return None };
        let after_captures = index.checked_sub(CoroutineArgs(args).captures().len())?;
        let Some(position) = after_captures.checked_sub(1) else { return Some("state".to_owned()) };
        Some(cx.coroutine_states(self.ty.coroutine_body()?)?.field_name(position))
    }
}
