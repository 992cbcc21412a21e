//! The exercises' grader: builds a student's file into the compiler, and marks what that does.
//!
//! ```text
//! exercises/course/NAME ──starter──▶ the student's file ──leaf──▶ a copy of one stage
//!                                                                      │ kit: rustc, and the
//!                 a mark ◀──mark── each case's verdict ◀──judge── a compiler   prebuilt rest
//! ```
//!
//! `student` and `teacher` hold the commands. They mark in the same way, so a student who passes
//! a case at home passes it in the teacher's run.
//!
//! Courses and students' folders outlive a release. `source_file` finds an exercise's functions in
//! today's compiler, and `origin` tells whether a student's file was made for an earlier one.
//!
//! **Invariant:** a student's code runs only in a child process, under `limits`, and on a teacher's
//! machine under `confinement` too. This crate depends on no stage, so an edit to one does not
//! rebuild it.

mod case;
pub mod confinement;
mod course;
mod errors;
mod exercise;
mod files;
mod judge;
mod kit;
mod leaf;
mod limits;
mod mark;
mod origin;
mod source_file;
mod sources;
mod starter;
pub mod student;
pub mod teacher;
mod terminal;

pub use anyhow::Result;
pub use exercise::Kind;
pub use sources::{Bundle, Sources};
