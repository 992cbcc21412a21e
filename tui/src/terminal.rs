//! Takes over the terminal, runs the viewer in it, and gives it back whatever happens.

use std::io::{self, stdout};
use std::time::Duration;
use std::{panic, thread};

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::Viewer;

/// How long to wait for a key before looking for an answer from the compiler, or for an edit.
const WHILE_BUSY: Duration = Duration::from_millis(15);
const WHILE_IDLE: Duration = Duration::from_millis(200);

/// Returns when the reader quits.
pub fn run(mut viewer: Viewer) -> io::Result<()> {
    restore_on_panic(restore);
    let _guard = Restore;
    terminal::enable_raw_mode()?;
    execute!(stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    let mut terminal = Terminal::new(CrosstermBackend::new(stdout()))?;
    let size = terminal.size()?;
    viewer.handle(Event::Resize(size.width, size.height));
    let mut is_stale = true;
    while !viewer.has_quit() {
        // Keys that are already waiting come before drawing, so a held key never lags.
        if is_stale && !event::poll(Duration::ZERO)? {
            terminal.draw(|frame| frame.render_widget(&mut viewer, frame.area()))?;
            is_stale = false;
        }
        if event::poll(if viewer.is_busy() { WHILE_BUSY } else { WHILE_IDLE })? {
            viewer.handle(event::read()?);
            is_stale = true;
        }
        is_stale |= viewer.poll() || viewer.is_busy();
    }
    Ok(())
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        // After a panic the hook has done it, and doing it again would move the cursor.
        if !thread::panicking() {
            restore();
        }
    }
}

fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// A panic on this thread restores the terminal before its message is printed. One on the
/// compiler's thread prints nothing, since the driver turns it into an error for a pane to show.
fn restore_on_panic(restore: impl Fn() + Send + Sync + 'static) {
    let (drawing, report) = (thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == drawing {
            restore();
        }
        if thread::current().name() != Some(crate::backstage::THREAD_NAME) {
            report(panic);
        }
    }));
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    #[test]
    fn only_a_panic_on_the_drawing_thread_restores_the_terminal() {
        static IS_RESTORED: AtomicBool = AtomicBool::new(false);
        restore_on_panic(|| IS_RESTORED.store(true, Ordering::SeqCst));
        assert!(thread::spawn(|| panic!("in the compiler")).join().is_err());
        assert!(!IS_RESTORED.load(Ordering::SeqCst));
        assert!(panic::catch_unwind(|| panic!("while drawing")).is_err());
        assert!(IS_RESTORED.load(Ordering::SeqCst));
    }
}
