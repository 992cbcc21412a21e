//! `show passes`: what became of each pass, in as few lines as will say it.

use base::listing::{Line, Step, Switch};
use base::{Class, Listing, Printer};

/// Every pass with the lines that it changed or declined to, or one pass with the whole body.
pub(super) fn report(steps: Vec<Step>, only: Option<&str>) -> Listing {
    let mut report = Listing::default();
    let mut heading = Printer::default();
    if let Some(step) = steps.first() {
        heading.keyword("fn ").heading(&step.subject);
    }
    for step in steps {
        match only {
            None => {
                report.lines.extend(title(&step, "").lines);
                report.lines.extend(excerpt(step.listing.lines));
            }
            Some(name) if step.name == name || step.name.split('-').next() == Some(name) => {
                report.append(title(&step, &format!(" on {}", step.subject)));
                report.lines.extend(step.listing.lines);
            }
            Some(_) => {}
        }
    }
    if only.is_none() {
        report.lines.iter_mut().for_each(|line| line.depth += 1);
        report.lines.splice(..0, heading.finish().lines);
    }
    report
}

fn title(step: &Step, subject: &str) -> Listing {
    let has_reasons = step.listing.lines.iter().any(|line| !line.reasons.is_empty());
    let outcome = match step.switch {
        Switch::Off => "turned off",
        _ if !step.is_idle => "changed",
        _ if has_reasons => "declined",
        _ => "nothing to do",
    };
    let mut out = Printer::default();
    let class = if step.is_idle && subject.is_empty() { Class::Comment } else { Class::Heading };
    out.text(class, format_args!("{}{subject}: {outcome}", step.name));
    if step.switch == Switch::OnlyOptimized {
        out.comment(" (only with -O)");
    }
    out.finish()
}

/// The lines that changed or have a reason, each under the label of its block.
fn excerpt(lines: Vec<Line>) -> Vec<Line> {
    let mut kept: Vec<Line> = Vec::new();
    let mut label: Option<Line> = None;
    for mut line in lines {
        let is_label = line.segments.first().is_some_and(|first| first.class == Class::Label);
        if is_label {
            line.segments.truncate(1);
            label = Some(line);
        } else if (line.change.is_some() || !line.reasons.is_empty()) && line.text() != "}" {
            kept.extend(label.take());
            kept.push(line);
        }
    }
    // A label is as noisy as what is under it.
    for block in kept.chunk_by_mut(|_, next| next.depth > 1) {
        if let [label, under @ ..] = block
            && under.iter().all(|line| line.noise.is_some())
        {
            label.noise = label.noise.or(under.first().and_then(|line| line.noise));
        }
    }
    // If only noise changed, the noise is the news.
    if kept.iter().all(|line| line.change.is_none() || line.noise.is_some())
        && kept.iter().any(|line| line.change.is_some())
    {
        kept.iter_mut().for_each(|line| line.noise = None);
    }
    kept
}
