//! Runs the viewer in a terminal, which it shares with the shell.
//!
//! The viewer has the `screen` only while it is the job in the foreground. It gives it back before
//! it stops or ends, be that by a key, a signal or a panic.

mod job_control;
mod screen;

use std::time::Duration;
use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

use crate::Viewer;
use screen::Screen;

/// How long to wait for a key before looking for an answer from the compiler, an edit or a signal.
const WHILE_BUSY: Duration = Duration::from_millis(15);
const WHILE_IDLE: Duration = Duration::from_millis(200);

/// Why the viewer gave the screen back.
enum Pause {
    Quit,
    CtrlZ,
    Signal(i32),
}

/// Returns when the reader quits.
pub fn run(mut viewer: Viewer) -> io::Result<()> {
    screen::restore_on_panic(screen::restore);
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
    let _watch = job_control::end_with_the_terminal(WHILE_IDLE)?;
    loop {
        let pause = if let Some(signal) = signals.pending().next() {
            Pause::Signal(signal)
        } else if job_control::is_in_foreground() {
            show(&mut viewer, &mut signals)?
        } else {
            thread::sleep(WHILE_IDLE);
            continue;
        };
        match pause {
            Pause::Quit => return Ok(()),
            Pause::CtrlZ | Pause::Signal(SIGTSTP) => job_control::suspend(),
            // The shell has had the terminal meanwhile, so it is taken and drawn afresh.
            Pause::Signal(SIGCONT) => {}
            Pause::Signal(fatal) => emulate_default_handler(fatal)?,
        }
    }
}

/// Holds the screen, and answers keys, until there is a reason to give it back.
fn show(viewer: &mut Viewer, signals: &mut Signals) -> io::Result<Pause> {
    let mut screen = Screen::take(viewer)?;
    let mut is_stale = true;
    while !viewer.has_quit() {
        if let Some(signal) = signals.pending().next() {
            return Ok(Pause::Signal(signal));
        }

        // Keys that are already waiting come before drawing, so a held key never lags.
        if is_stale && !event::poll(Duration::ZERO)? {
            screen.draw(viewer)?;
            is_stale = false;
        }
        if event::poll(if viewer.is_busy() { WHILE_BUSY } else { WHILE_IDLE })? {
            let event = event::read()?;
            // In raw mode the terminal sends no signal for it.
            if event == Event::Key(KeyEvent::new(KeyCode::Char('z'), KeyModifiers::CONTROL)) {
                return Ok(Pause::CtrlZ);
            }
            viewer.handle(event);
            is_stale = true;
        }
        is_stale |= viewer.poll() || viewer.is_busy();
    }
    Ok(Pause::Quit)
}
