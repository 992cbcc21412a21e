//! The viewer on a pseudo-terminal, whose other end the test holds.

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Child;

use rustix::fs::{Mode, OFlags};
use rustix::process::Signal;
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{self, LocalModes, Winsize};

use crate::{Project, send, state_of, wait_until};

const TAKEN: &str = "\x1b[?1049h";
const GIVEN_BACK: &str = "\x1b[?1049l";
const CTRL_Z: &[u8] = b"\x1a";

struct Window {
    /// The end that a terminal emulator would hold.
    terminal: File,
    /// What has been written to it, and not yet been looked for.
    unseen: String,
    viewer: Child,
    _project: Project,
}

impl Window {
    fn open(term: &str) -> Window {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&terminal).unwrap();
        rustix::io::ioctl_fionbio(&terminal, true).unwrap();
        let size = Winsize { ws_row: 30, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&terminal, size).unwrap();

        let name = pty::ptsname(&terminal, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let end = || rustix::fs::open(&name, flags, Mode::empty()).unwrap();
        let project = Project::new("fn main() { let landmark = 1; }\n");
        let mut command = project.command("cutaway view app.rs");
        // In a job of its own, as a shell would start it.
        command.process_group(0).env("TERM", term).stdin(end()).stdout(end()).stderr(end());
        let viewer = command.spawn().unwrap();
        Window { terminal, unseen: String::new(), viewer, _project: project }
    }

    fn drawn() -> Window {
        let mut window = Window::open("xterm");
        window.sees(TAKEN).sees("landmark");
        assert!(window.is_raw());
        window
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Window {
        wait_until(&format!("{text:?} was written"), || {
            let mut bytes = Vec::new();
            // The read ends in an error once there is nothing more for now.
            let _ = self.terminal.read_to_end(&mut bytes);
            self.unseen += &String::from_utf8_lossy(&bytes);
            self.unseen.contains(text)
        });
        self.unseen = self.unseen.split_once(text).unwrap().1.to_owned();
        self
    }

    fn is_raw(&self) -> bool {
        !termios::tcgetattr(&self.terminal).unwrap().local_modes.contains(LocalModes::ICANON)
    }

    fn stops_and_redraws(mut self) {
        self.sees(GIVEN_BACK);
        wait_until("the viewer stopped", || state_of(self.viewer.id()) == Some('T'));
        assert!(!self.is_raw());

        send(Signal::CONT, &self.viewer);
        self.sees(TAKEN).sees("landmark");
        self.terminal.write_all(b"q").unwrap();
        assert!(self.sees(GIVEN_BACK).viewer.wait().unwrap().success());
    }
}

#[test]
fn a_fatal_signal_restores_the_terminal_first() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let mut window = Window::drawn();
        send(signal, &window.viewer);
        let status = window.sees(GIVEN_BACK).viewer.wait().unwrap();
        assert_eq!(status.signal(), Some(signal.as_raw()));
        assert!(!window.is_raw());
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_viewer_is_continued() {
    let mut window = Window::drawn();
    window.terminal.write_all(CTRL_Z).unwrap();
    window.stops_and_redraws();
}

#[test]
fn so_does_the_signal_that_ctrl_z_stands_for() {
    let window = Window::drawn();
    send(Signal::TSTP, &window.viewer);
    window.stops_and_redraws();
}

/// This terminal controls no session, so no SIGHUP is sent as it closes.
#[test]
fn the_viewer_ends_when_its_terminal_is_gone() {
    let Window { terminal, mut viewer, _project, .. } = Window::drawn();
    drop(terminal);
    wait_until("the viewer ended", || viewer.try_wait().unwrap().is_some());
}

#[test]
fn a_dumb_terminal_is_pointed_to_show() {
    let mut window = Window::open("dumb");
    window.sees("`TERM` is `dumb`").sees("`cutaway show tokens app.rs`");
    assert_eq!(window.viewer.wait().unwrap().code(), Some(1));
}
