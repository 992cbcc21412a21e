//! Answers "why is my future so big?", from the homes that `futures` has chosen.
//!
//! ```text
//! async fn send(bytes: [u8; 64]) { pause().await; write(&bytes) }
//!
//! the argument `bytes` is kept twice, at 64 bytes each
//! ```

use base::{HirId, counted, in_a_row};
use mir::{MirQueries, StateMachine};
use query::Cx;
use types::coroutine::FIRST_SUSPENSION;
use types::{Layout, Ty};

use crate::futures::Home;
use crate::pieces::Field;

pub(crate) fn explain(
    cx: &Cx,
    ty: Ty,
    fields: &[Field],
    homes: &[Home],
    layout: &Layout,
    packed: &Layout,
) {
    let Some(machine) = ty.coroutine_body().and_then(|body| cx.state_machine(body)) else { return };
    let at = HirId::of_owner(cx.local_crate());
    let future = Future { cx, at, fields, homes, layout, machine: &machine };
    if packed.size < layout.size {
        future.packed_total(ty, packed.size);
        future.arguments();
        return;
    }
    future.total(ty);
    future.arguments();
    future.held_by_several();
    future.meetings();
}

struct Future<'a> {
    cx: &'a Cx,
    /// The listing moves each reason to the picture of its type.
    at: HirId,
    fields: &'a [Field],
    homes: &'a [Home],
    layout: &'a Layout,
    machine: &'a StateMachine,
}

impl Future<'_> {
    /// The prefix, the largest state, and the padding add up to the size.
    fn total(&self, ty: Ty) {
        let all = 0..self.fields.len();
        let group = |home| all.clone().filter(|&it| self.suspension_of(it) == home).collect();
        let prefix: Vec<usize> = group(None);
        let own = (0..self.machine.states.suspensions.len()).map(|it| (it, group(Some(it))));
        let largest: Option<(usize, Vec<usize>)> =
            own.filter(|(_, own)| !own.is_empty()).rev().max_by_key(|(_, own)| self.end_of(own));

        let mut shares = vec![self.share(&prefix, "set aside in every state")];
        let mut used = self.size_of(&prefix);
        if let Some((suspension, own)) = largest {
            let state = FIRST_SUSPENSION + suspension as u32;
            let waits = self.machine.state_in_words(self.cx, state);
            shares.push(self.share(&own, &format!("more for its largest state, which {waits}")));
            used += self.size_of(&own);
        }
        if self.layout.size > used {
            shares.push(format!("{} of padding", self.layout.size - used));
        }

        let size = counted(self.layout.size, "byte");
        self.cx
            .journal()
            .applied(self.at, || format!("`{ty}` takes {size}: {}", shares.join("; ")));
    }

    fn packed_total(&self, ty: Ty, size: u64) {
        let largest = (0..self.fields.len()).rev().max_by_key(|&field| self.size(field));
        let largest = largest.expect("the state is a field");
        self.cx.journal().applied(self.at, || {
            format!(
                "`{ty}` takes {} (the most, {}, in {}): each local goes wherever there is room while \
                 it is alive, and with a prefix that every state sets aside it would take {}",
                counted(size, "byte"),
                self.size(largest),
                self.describe(largest),
                self.layout.size,
            )
        });
    }

    /// "24 set aside in every state (the most, 16, in `name: &str`)"
    fn share(&self, fields: &[usize], whose: &str) -> String {
        let largest = fields.iter().copied().rev().max_by_key(|&field| self.size(field));
        let largest = largest.expect("the prefix has the state, and a group is not empty");
        let size = self.size_of(fields);
        let part = if self.size(largest) == size {
            "all".to_owned()
        } else {
            format!("the most, {},", self.size(largest))
        };
        format!("{size} {whose} ({part} in {})", self.describe(largest))
    }

    fn arguments(&self) {
        for (field, capture) in self.machine.captures.iter().enumerate() {
            if !capture.is_argument || self.size(field) == 0 {
                continue;
            }
            let name = capture.name;
            let size = counted(self.size(field), "byte");
            self.cx.journal().applied(self.at, || match capture.moved_to {
                Some(_) => format!(
                    "the argument `{name}` is kept twice, at {size} each: where the call puts it, \
                     and in the saved variable that the first poll moves it to"
                ),
                None => format!(
                    "the argument `{name}` keeps its {size} in every state, though the first poll \
                     takes it out"
                ),
            });
        }
    }

    fn held_by_several(&self) {
        let positions = (0..self.homes.len()).filter(|&it| self.homes[it] == Home::SeveralHoldIt);
        for position in positions {
            let field = self.machine.saved_field(position);
            if self.size(field) == 0 {
                continue;
            }
            let holders = (FIRST_SUSPENSION..).zip(&self.machine.states.suspensions);
            let holders = holders.filter(|(_, suspension)| suspension.saved.contains(&position));
            let states: Vec<String> = holders.map(|(state, _)| state.to_string()).collect();
            self.cx.journal().declined(self.at, || {
                format!(
                    "{} shares its {} with nothing: states {} hold it, and it may not move",
                    self.describe(field),
                    counted(self.size(field), "byte"),
                    in_a_row(&states, "and"),
                )
            });
        }
    }

    fn meetings(&self) {
        for (position, &home) in self.homes.iter().enumerate() {
            let field = self.machine.saved_field(position);
            if let Home::Meets(other) = home
                && self.size(field) > 0
            {
                self.cx.journal().declined(self.at, || {
                    format!(
                        "{} shares its {} with nothing: only one state holds it, but between \
                         states it may be alive together with {}",
                        self.describe(field),
                        counted(self.size(field), "byte"),
                        self.describe(self.machine.saved_field(other)),
                    )
                });
            }
        }
    }

    fn suspension_of(&self, field: usize) -> Option<usize> {
        self.homes[field.checked_sub(self.machine.saved_field(0))?].suspension()
    }

    fn size(&self, field: usize) -> u64 {
        self.fields[field].1.size
    }

    fn size_of(&self, fields: &[usize]) -> u64 {
        fields.iter().map(|&field| self.size(field)).sum()
    }

    fn end_of(&self, fields: &[usize]) -> Option<u64> {
        fields.iter().map(|&it| self.layout.field(0, it as u32).offset + self.size(it)).max()
    }

    fn describe(&self, field: usize) -> String {
        format!("`{}: {}`", self.machine.field_name(field), self.fields[field].0)
    }
}
