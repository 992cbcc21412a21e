//! A future that is not running, and the variables of one that is.
//!
//! ```text
//!      #1 = brew::{async fn} {…}
//!        state = 3 (waits on line 11)
//! ╭▶     label = String { ptr: → #2, len: 7, capacity: 8 }
//! ╰─     name = &#1.label
//! ```

use hir::{Desugaring, HirQueries};
use mir::{Body, FutureVariable};
use query::Cx;
use types::Whereabouts;

use super::calls::has_no_initializer;
use super::roots::Root;
use super::values::{Brackets, Extent, Form, Key, Parts, Reader, Shown};
use crate::machine::Fallible;
use crate::places::Place;
use crate::watching::{Holding, Loss, Notes};

impl Reader<'_, '_> {
    /// Its state, and the fields that this state holds. The others are stale, or lie under these.
    pub fn future(&mut self, place: Place) -> Fallible<Form> {
        let future = self.machine.future_at(place)?;
        for &(part, loss) in self.waiting.losses(&future) {
            self.note_loss_in_future(place, part, loss);
        }

        let state = self.machine.field(place, future.machine.state_field() as u32)?;
        let words = format!("{} ({})", future.state, self.machine.state_in_words(&future));
        let state = Shown { extent: self.extent(state), form: Form::Text(words) };

        let mut parts = vec![(Key::Field("state".to_owned()), state)];
        for field in future.machine.fields_in(future.state) {
            let value = self.machine.field(place, field as u32)?;
            parts.push((Key::Field(future.machine.field_name(field)), self.read(value)));
        }
        Ok(Parts::form(place.ty, Brackets::Curly, parts))
    }

    /// `part` is a place of the future's `poll`, and so starts with `*_1.pointer`.
    fn note_loss_in_future(&mut self, future: Place, part: mir::Place, loss: Loss) {
        let mut steps = part.projection.iter().skip(2);
        if let Ok(place) = steps.try_fold(future, |at, step| self.machine.project(at, step)) {
            let extent = self.extent(place);
            self.lost.push((extent, loss));
        }
    }

    /// The variables that a call keeps in its future. Only a `poll` function has any.
    pub fn variables_in_future(&mut self, body: &Body, notes: &Notes) -> Vec<Root> {
        let Some(polled) = &notes.polled else { return Vec::new() };
        let future = polled.future.place;
        let variables = polled.variables(body);

        // What was lost from a field that is out of use says nothing of those that share its bytes.
        for &(part, loss) in &notes.lost_parts {
            let is_in_use = |&(variable, holding): &(&FutureVariable, Holding)| {
                body.field_of_future(part) == Some(variable.field)
                    && matches!(holding, Holding::AsInMemory)
            };
            if variables.iter().any(is_in_use) {
                self.note_loss_in_future(future, part, loss);
            }
        }
        let root = |(variable, holding)| self.variable_in_future(future, variable, holding);
        variables.into_iter().filter_map(root).collect()
    }

    fn variable_in_future(
        &mut self,
        future: Place,
        variable: &FutureVariable,
        holding: Holding,
    ) -> Option<Root> {
        let cx = self.machine.cx;
        let origin = variable.declaration.origin;
        let remark = remark_on(cx, variable)?.to_owned();
        let empty = |form| Shown { extent: Extent::nowhere(), form };

        let shown = match holding {
            Holding::AsInMemory => {
                let place = self.machine.place_in_future(future, variable).ok()?;
                self.read(place)
            }
            Holding::Lost(loss) => empty(Form::Lost(loss)),
            Holding::NotSaved => empty(Form::NotSaved),
            Holding::Declared if has_no_initializer(cx, origin.node) => empty(Form::Uninitialised),
            Holding::Declared => return None,
        };
        let name = variable.declaration.name?.to_string();
        let remark = if matches!(holding, Holding::AsInMemory) { remark } else { String::new() };
        Some(Root { name, shown, remark, origin: Some(origin), allocated: None })
    }
}

/// `None` for the variables that `for` and `println!` declare.
fn remark_on(cx: &Cx, variable: &FutureVariable) -> Option<&'static str> {
    let origin = variable.declaration.origin;
    let node = cx.source_map(origin.node.owner).nodes[origin.node.index as usize];
    if node.desugaring == Some(Desugaring::Await) {
        return Some("awaited");
    }
    let remark = if variable.path.is_empty() { "in the future" } else { "captured" };
    Whereabouts::of(cx, origin).is_written().then_some(remark)
}
