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
    project: Project,
}

impl Window {
    fn open(term: &str) -> Window {
        Window::run(Project::new("fn main() { let landmark = 1; }\n"), "cutaway view app.rs", term)
    }

    fn run(project: Project, line: &str, term: &str) -> Window {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&terminal).unwrap();
        rustix::io::ioctl_fionbio(&terminal, true).unwrap();
        let size = Winsize { ws_row: 30, ws_col: 100, ws_xpixel: 0, ws_ypixel: 0 };
        termios::tcsetwinsize(&terminal, size).unwrap();

        let name = pty::ptsname(&terminal, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let end = || rustix::fs::open(&name, flags, Mode::empty()).unwrap();
        let mut command = project.command(line);
        // In a job of its own, as a shell would start it.
        command.process_group(0).env("TERM", term).stdin(end()).stdout(end()).stderr(end());
        let viewer = command.spawn().unwrap();
        Window { terminal, unseen: String::new(), viewer, project }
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
        self.quits();
    }

    fn quits(mut self) {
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
    let Window { terminal, mut viewer, project: _project, .. } = Window::drawn();
    drop(terminal);
    wait_until("the viewer ended", || viewer.try_wait().unwrap().is_some());
}

#[test]
fn a_dumb_terminal_is_pointed_to_show() {
    let mut window = Window::open("dumb");
    window.sees("`TERM` is `dumb`").sees("`cutaway show tokens app.rs`");
    assert_eq!(window.viewer.wait().unwrap().code(), Some(1));
}

/// The viewer on a call of a macro that writes down the id of its process, and then never ends.
fn waiting_for_a_macro() -> (Window, u32) {
    let project = Project::new("fn main() { endless::spin!(); }\n");
    let source = r#"use proc_macro::TokenStream;
        #[proc_macro] pub fn spin(input: TokenStream) -> TokenStream {
            std::fs::write("pid", std::process::id().to_string()).unwrap();
            while input.is_empty() { std::thread::park() }
            input
        }"#;
    project.write("endless.rs", source);
    project.run("cutaway endless.rs --crate-type proc-macro --extern proc_macro");

    let line = "cutaway view app.rs --stage expanded --extern endless=libendless.so";
    let mut window = Window::run(project, line, "xterm");
    window.sees("stops");
    let written = || std::fs::read_to_string(window.project.path("pid")).ok()?.parse().ok();
    wait_until("the macro began", || written().is_some());
    let pid = written().unwrap();
    (window, pid)
}

#[test]
fn esc_interrupts_a_macro_that_loops() {
    let (mut window, pid) = waiting_for_a_macro();
    window.terminal.write_all(b"\x1b").unwrap();
    window.sees("interrupted");
    assert_eq!(state_of(pid), None);
    window.quits();
}

#[test]
fn so_does_a_save() {
    let (mut window, pid) = waiting_for_a_macro();
    window.project.write("app.rs", "fn main() { endless::spin!(()); }\n");
    wait_until("the macro was stopped", || state_of(pid).is_none());
    window.sees("Reloaded");
    window.quits();
}

#[test]
fn a_macro_that_loops_does_not_outlive_the_viewer() {
    let (mut window, pid) = waiting_for_a_macro();
    send(Signal::KILL, &window.viewer);
    window.viewer.wait().unwrap();
    wait_until("the macro ended", || state_of(pid).is_none());
}

#[test]
fn in_a_package_a_save_of_the_crate_of_its_library_or_of_its_manifest_is_seen() {
    let project = Project::new("");
    let manifest = |version| {
        format!("[package]\nname = 'demo'\nedition = '2024'\nversion = '{version}'\n[workspace]")
    };
    project.write("Cargo.toml", &manifest("1.0.0"));
    project.write("src/lib.rs", "mod values; pub use values::*;");
    project.write("src/values.rs", "pub const VALUE: i128 = 1;");
    project.write("src/main.rs", "fn main() {\n    let _x = demo::VALUE;\n}\n");

    // Only the cells that change are drawn, so each new word stands where there was none.
    let mut window = Window::run(project, "cutaway view --stage types", "xterm");
    window.sees("cargo").sees(TAKEN).sees("i128");
    window
        .project
        .write("src/values.rs", "pub const VALUE: (i128, u8, Option<char>) = (1, 1, None);");
    window.sees("Option<char>");
    window.project.write("src/main.rs", "fn main() {\n\n\n\n\n\n\n    let _y = [(); env!(\"CARGO_PKG_VERSION\").len() * 1111];\n}\n");
    window.sees("5555]");
    window.project.write("Cargo.toml", &manifest("1.0.10"));
    window.sees("6666");
    window.quits();
}
