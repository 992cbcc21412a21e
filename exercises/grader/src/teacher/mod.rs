//! The teacher's commands: marking a class, proving a course sound, and starting an exercise.

mod grade;
mod reports;
mod scaffold;
mod verify;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};

use crate::confinement::Confinement;
use crate::course::Course;
use crate::kit::Kit;
use crate::{Sources, parallel};
pub use scaffold::scaffold;

const CANNOT_CONFINE: &str = "cannot run a student's code confined (`--unconfined` runs it with \
    all your rights, so use that only in a machine that you will throw away)";

pub struct Teacher {
    sources: Sources,
    course: Course,
    threads: usize,
    confinement: Confinement,
}

impl Teacher {
    /// Without `course`, it is the one that comes with cutaway.
    pub fn new(
        sources: Sources,
        course: Option<&Path>,
        hidden_cases: Option<&Path>,
        threads: Option<NonZeroUsize>,
        confinement: Confinement,
    ) -> Result<Teacher> {
        let mut course = Course::load(course.unwrap_or(&sources.exercises()))?;
        hidden_cases.map(|directory| course.add_hidden_cases(directory)).transpose()?;
        Ok(Teacher {
            sources,
            course,
            threads: threads.map_or(parallel::processors(), usize::from),
            confinement,
        })
    }

    /// A machine on which nothing can run must not give every student 0.
    fn kit(&self) -> Result<Kit> {
        let kit = Kit::prepare(&self.sources, self.confinement)?;
        kit.try_a_program().context(match self.confinement {
            Confinement::Confined => CANNOT_CONFINE,
            Confinement::Unconfined => "cannot run a student's code",
        })?;
        Ok(kit)
    }
}
