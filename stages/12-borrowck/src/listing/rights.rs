//! The column of rights, and the notes on what has taken them.
//!
//! ```text
//!  3 ┬ RWM  let first = &names[0];
//!  4 ╳ R··  names.push(other);         // names lacks WM: &names of line 3
//! ```

use base::Origin;

use crate::story::{Right, Rights, Story};

/// A right that has been taken away. One that does not apply is left blank.
const TAKEN: char = '·';

/// A column for each place that the story has rights of.
pub(super) struct Columns<'a> {
    story: &'a Story,
    places: Vec<&'a str>,
}

impl<'a> Columns<'a> {
    pub fn of(story: &'a Story) -> Columns<'a> {
        let places = story.rights.iter().map(|rights| rights.place.as_str());
        Columns { story, places: places.collect::<base::IndexSet<_>>().into_iter().collect() }
    }

    /// Says what the columns are, if there are any.
    pub fn legend(&self) -> Option<String> {
        let places = self.places.join(", then ");
        (!places.is_empty()).then(|| format!("  // may be Read, Written, Moved: {places}"))
    }

    pub fn letters(&self, line: u32) -> String {
        let mut text = String::new();
        for place in &self.places {
            let rights = self.on_line(line).find(|rights| rights.place == *place);
            text.extend(Right::ALL.map(|right| rights.map_or(' ', |rights| mark(rights, right))));
            text.push(' ');
        }
        text
    }

    /// Each obstacle is named on the first of the lines in a row that have it.
    pub fn notes(&self, line: u32) -> Vec<(Origin, String)> {
        let mut notes = Vec::new();
        for rights in self.on_line(line) {
            let mut backwards = self.story.rights.iter().rev();
            let above = backwards.find(|it| it.line < line && it.place == rights.place);
            for denial in &rights.lacks {
                if above.is_none_or(|above| !above.lacks.contains(denial)) {
                    let letters: String =
                        denial.rights.iter().map(|right| right.letter()).collect();
                    let note = format!("{} lacks {letters}: {}", rights.place, denial.taken_by);
                    notes.push((denial.origin, note));
                }
            }
        }
        notes
    }

    fn on_line(&self, line: u32) -> impl Iterator<Item = &'a Rights> {
        self.story.rights.iter().filter(move |rights| rights.line == line)
    }
}

fn mark(rights: &Rights, right: Right) -> char {
    if rights.has.contains(&right) {
        right.letter()
    } else if rights.lacks.iter().any(|denial| denial.rights.contains(&right)) {
        TAKEN
    } else {
        ' '
    }
}
