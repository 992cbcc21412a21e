//! Replaces an operation by a copy, if the block has computed the same value already.

use base::IndexMap;
use mir::dataflow::{BitSet, borrowed_locals};
use mir::*;
use optimize::{Journal, MirPass, PassContext};
use query::Providers;

pub fn provide(providers: &mut Providers) {
    optimize::add_pass(providers, "ValueNumbering", &ValueNumbering);
}

struct ValueNumbering;

impl MirPass for ValueNumbering {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        for (_, statement) in statements_mut(&mut body.blocks) {
            statement.edit_operands(|operand| *operand = operand.copied());
        }
        let borrowed = borrowed_locals(body);
        for (block, data) in body.blocks.iter_mut_enumerated() {
            let mut table =
                Table { borrowed: &borrowed, values: Vec::new(), held: IndexMap::default() };
            for (index, statement) in data.statements.iter_mut().enumerate() {
                statement.marked_local().map(|local| table.held.swap_remove(&local));
                let StatementKind::Assign(place, value) = &mut statement.kind else { continue };
                let number = table.number_of(value);
                if let Rvalue::Binary(..) = value
                    && let Some((&holder, _)) = table.held.iter().find(|it| *it.1 == number)
                {
                    journal
                        .applied(Location { block, index }, |_| "this is known already".to_owned());
                    *value = Rvalue::Use(Operand::Copy(holder.into()));
                }
                table.held.swap_remove(&place.local);
                table.tracked(*place).map(|local| table.held.insert(local, number));
            }
        }
    }
}

#[derive(PartialEq)]
enum Value {
    Unknown,
    Constant(Constant),
    Binary(BinOp, [usize; 2]),
}

struct Table<'a> {
    borrowed: &'a BitSet,
    /// A value's number is its position here.
    values: Vec<Value>,
    held: IndexMap<Local, usize>,
}

impl Table<'_> {
    fn tracked(&self, place: Place) -> Option<Local> {
        place.as_local().filter(|local| !self.borrowed.contains(local.index()))
    }

    fn number(&mut self, value: Value) -> usize {
        let known = self.values.iter().position(|it| *it == value && value != Value::Unknown);
        known.unwrap_or_else(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }

    fn number_of(&mut self, value: &Rvalue) -> usize {
        use BinOp::*;
        match *value {
            Rvalue::Use(Operand::Constant(constant)) => self.number(Value::Constant(constant)),
            Rvalue::Use(Operand::Copy(place)) => {
                let new = self.number(Value::Unknown);
                self.tracked(place).map_or(new, |local| *self.held.entry(local).or_insert(new))
            }
            Rvalue::Binary(op, left, right) => {
                let mut operands = [left, right].map(|it| self.number_of(&Rvalue::Use(it)));
                let is_commutative = matches!(op, Add | Mul | BitAnd | BitOr | BitXor);
                if is_commutative {
                    operands.sort();
                }
                self.number(Value::Binary(op, operands))
            }
            _ => self.number(Value::Unknown),
        }
    }
}
