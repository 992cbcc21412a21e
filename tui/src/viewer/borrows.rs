//! The two other faces of the stage `borrows`: its graph, and the rights of a selected variable.

use show::{MirForm, View};

use super::Viewer;
use crate::backstage::Question;
use crate::selection::Selection;

impl Viewer {
    /// A variable stays chosen while the reader moves down its lines, until `Esc`.
    pub(super) fn note_selected_variable(&mut self) {
        let variables = &self.outline.variables;
        if self.place.stage == View::Borrows
            && let Selection::Node(node) = self.place.selection
            && let Some(&(_, name)) = variables.iter().find(|(span, _)| *span == node)
        {
            self.place.variable = Some(name);
        }
    }

    /// What to ask for the stage that is open.
    pub(super) fn stage_question(&self) -> Question {
        if self.place.stage != View::Borrows {
            return self.plain_question(self.place.stage);
        }
        if self.look.shows_arrows {
            let form = Some(MirForm::TextGraph { all: false });
            return Question::Borrows(show::Selection { form, ..Default::default() });
        }

        // An edit may have taken the variable away.
        let exists = |name: &_| self.outline.variables.iter().any(|(_, known)| known == name);
        match self.place.variable.filter(exists) {
            Some(name) => {
                let variable = Some(name.to_string());
                Question::Borrows(show::Selection { variable, ..Default::default() })
            }
            None => Question::View(View::Borrows),
        }
    }

    /// What the stage pane shows, in a few words.
    pub(super) fn stage_summary(&self) -> String {
        match self.stage_question() {
            Question::Borrows(show::Selection { variable: Some(name), .. }) => {
                format!("the rights of `{name}`, until Esc")
            }
            Question::Borrows(_) => "the regions, and how loans flow between them".to_owned(),
            Question::Source(_)
            | Question::View(_)
            | Question::OfFile(..)
            | Question::Code(..)
            | Question::Steps(..)
            | Question::Moment(_)
            | Question::Comparison(..)
            | Question::Outline => self.place.stage.summary().to_owned(),
        }
    }
}
