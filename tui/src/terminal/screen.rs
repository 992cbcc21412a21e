//! Takes over the terminal, and gives it back whatever happens.

use std::io::{self, Stdout, stdout};
use std::mem::ManuallyDrop;
use std::{panic, thread};

use crossterm::event::{DisableMouseCapture, EnableMouseCapture, Event};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use crate::Viewer;

/// The terminal, for as long as it is the viewer's.
pub(super) struct Screen {
    /// Dropping it would only show the cursor, and it panics if the terminal has gone.
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>,
}

impl Screen {
    /// The window may have another size than when the viewer last had it.
    pub fn take(viewer: &mut Viewer) -> io::Result<Screen> {
        let terminal = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(stdout()))?);
        let screen = Screen { terminal };
        terminal::enable_raw_mode()?;
        execute!(stdout(), EnterAlternateScreen, EnableMouseCapture, Clear(ClearType::All))?;

        let size = screen.terminal.size()?;
        viewer.handle(Event::Resize(size.width, size.height));
        Ok(screen)
    }

    pub fn draw(&mut self, viewer: &mut Viewer) -> io::Result<()> {
        self.terminal.draw(|frame| frame.render_widget(viewer, frame.area()))?;
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        // After a panic the hook has done it, and doing it again would move the cursor.
        if !thread::panicking() {
            restore();
        }
    }
}

pub(super) fn restore() {
    // If the terminal has gone, there is nothing to restore.
    let _ = execute!(stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
    let _ = terminal::disable_raw_mode();
}

/// A panic on this thread restores the terminal before its message is printed. One on the
/// compiler's thread prints nothing, since the driver turns it into an error for a pane to show.
pub(super) fn restore_on_panic(restore: impl Fn() + Send + Sync + 'static) {
    let drawing = thread::current().id();
    let report = panic::take_hook();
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
