//! Sends a jump past a switch whose value is known on the way to it.

use base::HashMap;
use mir::dataflow::{BitSet, borrowed_locals};
use mir::*;
use optimize::{Journal, MirPass, PassContext};
use query::Providers;

pub fn provide(providers: &mut Providers) {
    optimize::add_pass(providers, "JumpThreading", &JumpThreading);
}

struct JumpThreading;

impl MirPass for JumpThreading {
    fn run(&self, _: &PassContext, body: &mut Body, journal: &Journal) {
        let borrowed = borrowed_locals(body);
        for block in body.blocks.indices() {
            let TerminatorKind::Goto { target } = body.blocks[block].terminator.kind else {
                continue;
            };
            let next = &body.blocks[target];
            let Some((value, cases, otherwise)) = next.terminator.kind.as_switch() else {
                continue;
            };
            let path = body.blocks[block].statements.iter().chain(&next.statements);
            let Some(bits) = bits_of(value, &constants_after(path, &borrowed)) else { continue };
            let (target, statements) =
                (switch_target(cases, otherwise, bits), next.statements.clone());
            journal.applied(block, |_| format!("from here the switch always goes to {target}"));
            let data = &mut body.blocks[block];
            data.statements.extend(statements);
            data.terminator.kind = TerminatorKind::Goto { target };
        }
    }
}

fn constants_after<'a>(
    path: impl Iterator<Item = &'a Statement>,
    borrowed: &BitSet,
) -> HashMap<Local, u128> {
    let mut known = HashMap::default();
    for (place, value) in path.filter_map(Statement::as_assignment) {
        let bits = if let Rvalue::Use(operand) = *value { bits_of(operand, &known) } else { None };
        known.remove(&place.local);
        known.extend(place.as_local().filter(|local| !borrowed.contains(local.index())).zip(bits));
    }
    known
}

fn bits_of(operand: Operand, known: &HashMap<Local, u128>) -> Option<u128> {
    match operand {
        Operand::Constant(constant) => constant.bits(),
        Operand::Copy(place) | Operand::Move(place) => known.get(&place.as_local()?).copied(),
    }
}
