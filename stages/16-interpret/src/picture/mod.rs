//! `show memory`: the stack and the heap at one moment of a run.
//!
//! ```text
//!     main  // line 6
//! ╭──   text = String { ptr: → #1, len: 11, capacity: 11 }
//! │╭─   word = &#1[0..5]  // "hello"
//! ││    name = ‹moved on line 4›
//! ││  heap
//! ╰┴▶   #1 = "hello world"  // 11 bytes, line 2
//! ```
//!
//! Memory is only bytes, so it is read by types. `calls` finds the variables, `values` makes a tree
//! of each, and `library` knows how `Vec`, `Rc` and the like are built, as `futures` does for futures.
//! `roots` follows the pointers
//! in those trees, so the heap shows what the variables can reach. `targets` names what each pointer
//! points at, `rows` lays the trees out, and `drawing` prints them.

mod calls;
mod drawing;
mod futures;
mod library;
mod roots;
mod rows;
mod status;
mod targets;
mod values;

use base::{Class, Origin, Reason};
use serde::{Serialize, Serializer};

use crate::machine::Machine;
use crate::watching::{Event, Sandbox, Waiting};

/// Plain data, which stays true when the machine has moved on.
#[derive(Serialize)]
pub struct Picture {
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    role: Role,
    depth: u32,
    name: String,
    #[serde(serialize_with = "as_one_text")]
    value: Vec<(Class, String)>,
    remark: String,
    /// Where a variable was declared, a block was allocated, or a call has got to.
    origin: Option<Origin>,
    /// The row that holds what this one points at.
    points_to: Option<usize>,
    #[serde(skip)]
    reasons: Vec<Reason>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Role {
    /// What is happening at this moment.
    Status,
    Fault,
    /// A call, the heap, or the output.
    Section,
    Value,
    Note,
}

impl Row {
    fn new(role: Role, depth: u32, name: impl Into<String>) -> Row {
        Row {
            role,
            depth,
            name: name.into(),
            value: Vec::new(),
            remark: String::new(),
            origin: None,
            points_to: None,
            reasons: Vec::new(),
        }
    }
}

fn as_one_text<S: Serializer>(pieces: &[(Class, String)], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&pieces.iter().map(|(_, text)| text.as_str()).collect::<String>())
}

pub(crate) fn take(
    machine: &mut Machine,
    event: &Event,
    waiting: &Waiting,
    sandbox: &Sandbox,
    shows_all: bool,
) -> Picture {
    let mut rows = status::of_run(machine, event, sandbox);
    machine.looking(|machine| {
        let sections = roots::find(machine, waiting, shows_all);
        rows::lay_out(machine, &sections, &mut rows);
    });
    rows.extend(status::output(sandbox, shows_all));
    Picture { rows }
}
