//! The picture of a future: its bytes in each state.
//!
//! ```text
//! state 4  // waits on line 7
//!       0  #ftttttt
//!       2  t text: [u8; 6]  // shares room with `digits`, held on line 4
//! ```

use base::Origin;
use mir::{MirQueries, StateMachine};
use query::Cx;
use types::coroutine::{PANICKED, RETURNED};
use types::{Layout, Ty};

use super::parts::part;
use super::{Form, Part, Role};

/// One for each state in which it holds anything. `None` unless `ty` is a future.
pub(super) fn forms(cx: &Cx, ty: Ty, layout: &Layout) -> Option<Vec<Form>> {
    let machine = cx.state_machine(ty.coroutine_body()?)?;
    let future = Future { cx, machine: &machine, layout };
    let states = (0..machine.state_count()).filter(|state| ![RETURNED, PANICKED].contains(state));
    Some(states.map(|state| future.form(state)).collect())
}

pub(super) fn about_state(ty: Ty) -> Option<String> {
    let remark = "`#` is the state. `·` is padding, or room that only other states use";
    ty.coroutine_body().map(|_| remark.to_owned())
}

struct Future<'a> {
    cx: &'a Cx,
    machine: &'a StateMachine,
    layout: &'a Layout,
}

impl Future<'_> {
    fn form(&self, state: u32) -> Form {
        let held = self.machine.fields_in(state).into_iter();
        let mut parts: Vec<Part> =
            held.map(|field| Part { cause: self.sharing(field), ..self.part(field) }).collect();
        parts.push(Part { role: Role::Tag, ..self.part(self.machine.state_field()) });
        parts.sort_by_key(|part| (part.offset, part.size));

        let title = (format!("state {state}"), self.machine.state_in_words(self.cx, state));
        Form { title: Some(title), parts, niche: None }
    }

    fn part(&self, field: usize) -> Part {
        part(self.cx, self.machine.field_name(field), self.layout.field(0, field as u32))
    }

    /// Names the locals of another state that lie in the same bytes: those of the first such state.
    fn sharing(&self, field: usize) -> Option<(Origin, String)> {
        let own = self.part(field);
        let overlaps = |other: &Part| {
            own.offset.max(other.offset) < (own.offset + own.size).min(other.offset + other.size)
        };
        self.machine.states.suspensions.iter().find_map(|suspension| {
            let others =
                suspension.saved.iter().map(|&position| self.machine.saved_field(position));
            let others = others.filter(|&other| other != field).map(|other| self.part(other));
            let names: Vec<String> =
                others.filter(overlaps).map(|other| format!("`{}`", other.name)).collect();
            let is_shown = !names.is_empty() && self.cx.is_local(suspension.origin.node.owner);
            is_shown.then(|| {
                (suspension.origin, format!("shares room with {}, held", names.join(", ")))
            })
        })
    }
}
