//! CLIF has only numbers. For a listing, this keeps what the programmer called things.

use base::{HashMap, HashSet, Origin, Symbol};
use cranelift_codegen::ir::{Block, StackSlot, Value};
use mir::Body;

/// It has no names in a function that nobody is to read.
#[derive(Default)]
pub(crate) struct Names {
    /// The function's variables. MIR's temporaries, such as `_3`, are not worth a mention.
    variables: HashSet<Symbol>,
    pub(crate) values: HashMap<Value, Symbol>,
    /// With where the variable is declared, if that is known.
    pub(crate) slots: HashMap<StackSlot, (Symbol, Option<Origin>)>,
    /// The slots in which an aligned address is found as the call starts.
    pub(crate) over_aligned: Vec<StackSlot>,
    pub(crate) blocks: HashMap<Block, Symbol>,
}

impl Names {
    pub(super) fn of(body: &Body) -> Names {
        Names {
            variables: body.locals.iter().filter_map(|local| local.name).collect(),
            ..Names::default()
        }
    }

    /// `codegen` calls the halves of a pair `text.0` and `text.1`, which need not be its fields.
    pub(super) fn name_value(&mut self, value: Value, name: &str) {
        let spelled = match name.split_once('.') {
            Some((whole, "0")) => format!("{whole}:first"),
            Some((whole, "1")) => format!("{whole}:second"),
            Some(_) | None => name.to_owned(),
        };
        if self.is_variable(name) {
            self.add(value, &spelled);
        }
    }

    /// After `let before = level`, one value is that of both, and is called `level/before`.
    pub(crate) fn add(&mut self, value: Value, name: &str) {
        let known = self.values.get(&value).map_or("", |names| names.as_str());
        let mut all: Vec<&str> = known.split_terminator('/').collect();
        if !all.contains(&name) {
            all.push(name);
            self.values.insert(value, Symbol::new(&all.join("/")));
        }
    }

    /// All that used one value now use another.
    pub(crate) fn replace(&mut self, old: Value, new: Value) {
        if let Some(names) = self.values.remove(&old) {
            for name in names.as_str().split('/') {
                self.add(new, name);
            }
        }
    }

    pub(super) fn name_slot(&mut self, slot: StackSlot, name: &str, declared: Option<Origin>) {
        if self.is_variable(name) {
            self.slots.insert(slot, (Symbol::new(name), declared));
        }
    }

    fn is_variable(&self, name: &str) -> bool {
        let whole = name.split_once('.').map_or(name, |(whole, _)| whole);
        !self.variables.is_empty() && self.variables.contains(&Symbol::new(whole))
    }
}
