//! CLIF has only numbers. For a listing, this keeps what the programmer called things.

use base::{HashMap, HashSet, Origin, Symbol};
use cranelift_codegen::ir::{Block, StackSlot, Value};
use mir::Body;

/// It stays empty in a function that nobody is to read.
#[derive(Default)]
pub(crate) struct Names {
    /// The function's variables. MIR's temporaries, such as `_3`, are not worth a mention.
    variables: HashSet<Symbol>,
    pub(crate) values: HashMap<Value, Symbol>,
    /// With where the variable is declared, if that is known.
    pub(crate) slots: HashMap<StackSlot, (Symbol, Option<Origin>)>,
    pub(crate) blocks: HashMap<Block, Symbol>,
}

impl Names {
    pub(super) fn of(body: &Body) -> Names {
        Names {
            variables: body.locals.iter().filter_map(|local| local.name).collect(),
            ..Names::default()
        }
    }

    /// `name` may be that of half a variable, as `text.1` is. A value keeps the first that it gets.
    pub(crate) fn name_value(&mut self, value: Value, name: &str) {
        if self.is_variable(name) {
            self.values.entry(value).or_insert_with(|| Symbol::new(name));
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
