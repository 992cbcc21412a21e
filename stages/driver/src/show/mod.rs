//! One stage's output, for `cutaway show` and the viewer: a listing to read, or data as JSON.
//!
//! To explain a stage, its provider is run again with the journal on, and the reasons are put on
//! the lines that they are about. Then each origin is turned into a span, so that whoever draws
//! the listing needs no source map.

mod outputs;
#[cfg(test)]
mod round_trip;
mod selection;
mod stage;

use base::{Anchor, Listing, bug};
use serde::Serialize;
use serde_json::{Value, json};

use crate::failure::Fallible;
use crate::render::outside_foreign_macros;
use crate::{Compiler, build};
pub use selection::Selection;
pub use stage::Stage;

/// Goes up when the shape of some stage's JSON changes.
const JSON_VERSION: u32 = 1;

impl Compiler {
    /// Every anchor in the listing is a span. The stages up to `types` give a listing even for a
    /// program with errors, which are then among the [diagnostics](Compiler::diagnostics).
    pub fn listing(&mut self, stage: Stage, selection: &Selection) -> Fallible<Listing> {
        let mut listing = self.page(stage, selection, false)?.listing;
        self.session.guarded(|cx| {
            let locate = |anchor| {
                Some(Anchor::Span(outside_foreign_macros(cx, self.session.span_of(anchor)?)))
            };
            for line in &mut listing.lines {
                for segment in &mut line.segments {
                    segment.anchor = segment.anchor.and_then(locate);
                }
                for reason in &mut line.reasons {
                    reason.anchor = locate(reason.anchor).unwrap_or(reason.anchor);
                }
            }
            selection.narrow(cx, stage, listing)
        })
    }

    /// `{"version": 1, "stage": .., "output": ..}`, where `output` is the stage's own data.
    pub fn json(&mut self, stage: Stage, selection: &Selection) -> Fallible<Value> {
        let output = self.page(stage, selection, true)?.data;
        Ok(json!({ "version": JSON_VERSION, "stage": stage.name(), "output": output }))
    }

    fn page(&mut self, stage: Stage, selection: &Selection, wants_json: bool) -> Fallible<Page> {
        selection.validate(stage, &*self.source()?, wants_json)?;
        if stage >= Stage::Thir {
            self.check()?;
        } else if stage >= Stage::Expanded || selection.function.is_some() {
            self.prepare()?;
        }
        if stage >= Stage::Mono {
            build::collect(&self.session)?;
        }
        let mut page = Page { wants_json, listing: Listing::default(), data: json!({}) };
        self.session.guarded(|_| outputs::write(self, stage, selection, &mut page))?;
        Ok(page)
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
