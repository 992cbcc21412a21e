//! A world in which a program does the same each time, and changes nothing.
//!
//! It has no files and no environment. Its input and its random bytes are fixed beforehand, and time
//! passes only in sleep.

use std::cell::RefCell;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use query::{Cx, InputQueries};

use crate::machine::Machine;
use crate::memory::Limits;
use crate::process::{Answer, FileCall, Host};

/// Only the end of the output is ever shown, in bytes.
const OUTPUT_KEPT: usize = 1 << 10;
/// The most that a watched machine may weigh, in bytes. Its checkpoints make do with what it leaves.
pub(super) const ROOM: u64 = 64 << 20;
const LIMITS: Limits = Limits { weight: ROOM, graveyard: 1 << 11 };
const PERMISSION_DENIED: i32 = 13;

#[derive(Clone, Default)]
pub(crate) struct Sandbox {
    input: Option<Arc<[u8]>>,
    input_read: usize,
    /// The program has asked for input, and none was given.
    pub lacks_input: bool,
    /// What both of its output streams ended with.
    output: Vec<u8>,
    slept: Duration,
    random_bytes_given: u64,
}

impl<'a> Machine<'a> {
    pub fn for_sandbox(cx: &'a Cx, sandbox: Rc<RefCell<Sandbox>>) -> Machine<'a> {
        let mut machine = Machine::for_program(cx, sandbox);
        machine.memory.limits = LIMITS;
        machine
    }
}

impl Sandbox {
    pub fn new(cx: &Cx) -> Sandbox {
        let input = cx.options().watched_input.and_then(|file| cx.file_bytes(file).ok());
        Sandbox { input, ..Sandbox::default() }
    }

    pub fn last_lines(&self, count: usize) -> Vec<String> {
        let text = String::from_utf8_lossy(&self.output);
        let lines: Vec<&str> = text.lines().filter(|line| !line.is_empty()).collect();
        lines[lines.len().saturating_sub(count)..].iter().map(|&line| line.to_owned()).collect()
    }
}

impl Host for Sandbox {
    fn arguments(&self) -> Vec<Vec<u8>> {
        vec![b"program".to_vec()]
    }

    fn environment(&self) -> Vec<Vec<u8>> {
        Vec::new()
    }

    fn process_id(&self) -> u32 {
        1
    }

    fn now(&self) -> Duration {
        self.slept
    }

    fn fill_randomly(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        for byte in buffer {
            self.random_bytes_given += 1;
            *byte = base::stable_hash(&self.random_bytes_given) as u8;
        }
        Ok(())
    }

    fn sleep(&mut self, time: Duration) {
        self.slept = self.slept.saturating_add(time);
    }

    fn read(&mut self, _: i32, buffer: &mut [u8]) -> io::Result<usize> {
        self.lacks_input = self.input.is_none();
        let mut unread = &self.input.as_deref().unwrap_or_default()[self.input_read..];
        let count = io::Read::read(&mut unread, buffer)?;
        self.input_read += count;
        Ok(count)
    }

    fn write(&mut self, _: i32, bytes: &[u8]) -> io::Result<usize> {
        self.output.extend(bytes);
        self.output.drain(..self.output.len().saturating_sub(OUTPUT_KEPT));
        Ok(bytes.len())
    }

    fn file_call(&mut self, _: FileCall) -> io::Result<Answer> {
        Err(io::Error::from_raw_os_error(PERMISSION_DENIED))
    }
}
