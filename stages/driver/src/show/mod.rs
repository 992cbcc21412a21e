//! One stage's output, for `cutaway show` and the viewer: a listing to read, or data as JSON.
//!
//! To explain a stage, its provider is run again with the journal on, and the reasons are put on
//! the lines that they are about. Then each origin is turned into a span, so that whoever draws
//! the listing needs no source map.

mod back_end;
mod outline;
mod outputs;
mod passes;
mod queries;
#[cfg(test)]
mod round_trip;
mod selection;
mod source;
mod stage;
mod steps;

use base::listing::Step;
use base::{Listing, bug};
use serde::Serialize;
use serde_json::{Value, json};

use crate::failure::Fallible;
use crate::{Compiler, build};
pub use outline::Function;
pub use selection::{MirView, Selection};
pub use stage::Stage;

/// Goes up when the shape of some stage's JSON changes.
const JSON_VERSION: u32 = 2;

impl Compiler {
    /// Every anchor in the listing is a span. The stages up to `types` give a listing even for a
    /// program with errors, which are then among the [diagnostics](Compiler::diagnostics).
    pub fn listing(&mut self, stage: Stage, selection: &Selection) -> Fallible<Listing> {
        let mut listing = self.page(stage, selection, false)?.listing;
        self.session.guarded(|cx| {
            self.locate_all(&mut listing);
            selection.narrow(cx, stage, listing)
        })
    }

    /// The rewrites that make up a stage, in order: none for a stage that works in one go. Every
    /// anchor is a span. Of `selection`, only the function counts.
    pub fn steps(&mut self, stage: Stage, selection: &Selection) -> Fallible<Vec<Step>> {
        self.reach(stage, selection)?;
        self.session.guarded(|cx| {
            let wanted = selection.wanted(cx)?;
            let mut steps = match stage {
                Stage::LlvmPasses => back_end::pass_steps(self, &wanted)?.concat(),
                _ => steps::of(cx, stage, &|def| wanted.contains(def)),
            };
            for step in &mut steps {
                step.anchor = self.locate(step.anchor).unwrap_or(step.anchor);
                self.locate_all(&mut step.listing);
            }
            Ok(steps)
        })
    }

    fn locate_all(&self, listing: &mut Listing) {
        for line in &mut listing.lines {
            for segment in &mut line.segments {
                segment.anchor = segment.anchor.and_then(|anchor| self.locate(anchor));
            }
            for reason in &mut line.reasons {
                reason.anchor = self.locate(reason.anchor).unwrap_or(reason.anchor);
            }
        }
    }

    /// `{"version": 1, "stage": .., "output": ..}`, where `output` is the stage's own data.
    pub fn json(&mut self, stage: Stage, selection: &Selection) -> Fallible<Value> {
        let output = self.page(stage, selection, true)?.data;
        Ok(json!({ "version": JSON_VERSION, "stage": stage.name(), "output": output }))
    }

    fn page(&mut self, stage: Stage, selection: &Selection, wants_json: bool) -> Fallible<Page> {
        selection.validate(&self.session.cx, stage, &*self.source()?, wants_json)?;
        self.reach(stage, selection)?;
        let mut page = Page { wants_json, listing: Listing::default(), data: json!({}) };
        self.session.guarded(|_| outputs::write(self, stage, selection, &mut page))?;
        Ok(page)
    }

    /// Does what must have gone well before `stage` has anything to show.
    fn reach(&mut self, stage: Stage, selection: &Selection) -> Fallible<()> {
        if stage == Stage::Queries {
            return self.ask_all_queries();
        } else if stage >= Stage::Drops {
            self.check()?;
        } else if stage >= Stage::Thir {
            // The functions that are right, or wrong only in their borrows, can still be shown.
            self.prepare()?;
            let _ = self.check();
        } else if stage >= Stage::Expanded || selection.function.is_some() {
            self.prepare()?;
        }
        if stage >= Stage::Mono {
            build::collect(&self.session)?;
        }
        Ok(())
    }
}

/// Gathers a stage's output in the form that was asked for.
struct Page {
    wants_json: bool,
    listing: Listing,
    data: Value,
}

impl Page {
    /// The output of a stage that works on the whole crate at once.
    fn whole(&mut self, data: &impl Serialize, listing: impl FnOnce() -> Listing) {
        match self.wants_json {
            true => self.data = to_json(data),
            false => self.listing = listing(),
        }
    }

    /// The output for one definition. In JSON, each is a field of one object.
    fn part(
        &mut self,
        name: impl ToString,
        data: &impl Serialize,
        listing: impl FnOnce() -> Listing,
    ) {
        match self.wants_json {
            true => self.data[name.to_string()] = to_json(data),
            false => self.listing.append(listing()),
        }
    }
}

fn to_json(data: &impl Serialize) -> Value {
    serde_json::to_value(data).unwrap_or_else(|cause| bug!("an output is not plain data: {cause}"))
}
