//! Shows an elaborated body, with each reason beside the drop that it is about.
//!
//! Every drop at one closing brace has the same origin, so the origin alone cannot place a reason.

use base::listing::Line;
use base::{Anchor, Class, HashMap, Listing, Outcome, Part, Reason};
use mir::Body;
use query::Cx;

pub fn listing(cx: &Cx, body: &Body, reasons: Vec<Reason>) -> Listing {
    let mut listing = mir::listing(cx, body);

    // The lines of each origin that have no reason yet.
    let mut unclaimed: HashMap<Anchor, Vec<usize>> = HashMap::default();
    for (number, line) in listing.lines.iter().enumerate() {
        if line.noise.is_none()
            && let Some(anchor) = line.anchors().next()
        {
            unclaimed.entry(anchor).or_default().push(number);
        }
    }

    let mut homeless = Vec::new();
    for reason in reasons {
        let numbers = unclaimed.entry(reason.anchor).or_default();
        match numbers.iter().position(|&number| is_about(&reason, &listing.lines[number])) {
            Some(found) => listing.lines[numbers.remove(found)].reasons.push(reason),
            None => homeless.push(reason),
        }
    }

    // A drop that was split may have left no line that names it. It must not seem to be another's.
    for reason in &mut homeless {
        if matches!(reason.anchor, Anchor::Origin(origin) if origin.part == Part::ClosingBrace) {
            reason.sentence += ", on one way out of its scope";
        }
    }
    listing.attach(homeless);
    listing
}

/// A reason quotes the place that is dropped. A drop that was removed has become a `goto`.
fn is_about(reason: &Reason, line: &Line) -> bool {
    let of_class = |class| line.segments.iter().find(|it| it.class == class).map(|it| &*it.text);
    let quoted = reason.sentence.split('`').nth(1).unwrap_or_default();
    let is_part = |place: &str| place.split(['.', '(', ')', '*', ' ', '[']).any(|it| it == quoted);
    match (reason.outcome, of_class(Class::Keyword), of_class(Class::Name)) {
        (Outcome::Applied, Some("drop"), Some(place)) => place == quoted || is_part(place),
        (Outcome::Declined, Some("goto"), _) => true,
        _ => false,
    }
}
