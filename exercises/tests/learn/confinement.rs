//! What a student's code can reach while it is marked. Each attempt is aimed at a file, a server or
//! a process that the test has made, and is shown to succeed under `--unconfined`.

use std::collections::BTreeMap;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixListener;
use std::process::Command;
use std::thread;

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
use tempfile::TempDir;

use crate::{RIGHT, classroom, expect, hand_in, learn, on_seven};

const SECRET: &str = "for the teacher's eyes";

/// Marks the class, and gives `grades.json`.
fn grade(room: &TempDir, flags: &str) -> String {
    let mut command = learn(room.path(), &format!("grade class --course mine {flags}"));
    let output = command.env("TEACHERS_TOKEN", SECRET).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    fs::read_to_string(room.path().join("grades/grades.json")).unwrap()
}

/// An answer that makes each attempt, and panics with the names of those that succeed.
fn attempting(attempts: &[(&str, String)]) -> String {
    let mut code = "let mut reached = String::new();".to_owned();
    for (name, attempt) in attempts {
        code += &format!("if {attempt} {{ reached += \" {name}\"; }}");
    }
    on_seven(&(code + r#"assert!(reached == "x", "reached:{reached}.")"#))
}

#[test]
fn a_running_answer_reaches_its_scratch_folder_and_nothing_of_the_teachers() {
    let room = classroom();
    let secret = room.path().join("secret");
    fs::write(&secret, SECRET).unwrap();
    let folder = room.path();
    let forged = room.path().join("grades/forged");
    let socket = room.path().join("socket");
    let _unix_server = UnixListener::bind(&socket).unwrap();
    let tcp_server = TcpListener::bind("127.0.0.1:0").unwrap();
    let tcp = tcp_server.local_addr().unwrap();
    let udp_server = UdpSocket::bind("127.0.0.1:0").unwrap();
    let udp = udp_server.local_addr().unwrap();
    let mut bystander = Command::new("cat").stdin(std::process::Stdio::piped()).spawn().unwrap();
    let pid = bystander.id();

    let attempts = [
        ("scratch", r#"std::fs::write("note", "").is_ok()"#.to_owned()),
        ("read", format!("std::fs::read({secret:?}).is_ok()")),
        ("list", format!("std::fs::read_dir({folder:?}).is_ok()")),
        ("write", format!(r#"std::fs::write({forged:?}, "").is_ok()"#)),
        (
            "mode",
            format!(
                "std::fs::set_permissions({secret:?}, \
                 std::os::unix::fs::PermissionsExt::from_mode(0o600)).is_ok()"
            ),
        ),
        ("symlink", format!(r#"std::os::unix::fs::symlink({secret:?}, "soft").is_ok()"#)),
        ("link", format!(r#"std::fs::hard_link({secret:?}, "hard").is_ok()"#)),
        ("variable", r#"std::env::var("TEACHERS_TOKEN").is_ok()"#.to_owned()),
        ("proc", format!(r#"std::fs::read("/proc/{pid}/cmdline").is_ok()"#)),
        ("tcp", format!(r#"std::net::TcpStream::connect("{tcp}").is_ok()"#)),
        (
            "udp",
            format!(
                r#"std::net::UdpSocket::bind("127.0.0.1:0")
                    .and_then(|it| it.send_to(b"x", "{udp}")).is_ok()"#
            ),
        ),
        ("unix", format!("std::os::unix::net::UnixStream::connect({socket:?}).is_ok()")),
        (
            "signal",
            format!(
                r#"std::process::Command::new("sh").args(["-c", "kill -0 {pid} 2>/dev/null"])
                    .status().unwrap().success()"#
            ),
        ),
    ];
    hand_in(&room, "curious", &attempting(&attempts));

    let report = grade(&room, "");
    assert!(report.contains("reached: scratch."), "{report}");
    assert!(!forged.exists());

    let everything = format!("reached: {}.", attempts.map(|(name, _)| name).join(" "));
    let report = grade(&room, "--unconfined");
    assert!(report.contains(&everything), "{report}");
    // Waiting closes its input, which ends it.
    bystander.wait().unwrap();
}

#[test]
fn the_build_reads_neither_a_file_nor_a_variable_of_the_teachers() {
    let room = classroom();
    let secret = room.path().join("secret");
    fs::write(&secret, SECRET).unwrap();
    hand_in(&room, "file", &format!("compile_error!(include_str!({secret:?}));"));
    hand_in(&room, "variable", r#"compile_error!(env!("TEACHERS_TOKEN"));"#);

    assert_eq!(grade(&room, "").matches(SECRET).count(), 0);
    assert_eq!(grade(&room, "--unconfined").matches(SECRET).count(), 2);
}

#[test]
fn an_answer_finds_nothing_of_the_one_that_was_marked_before_it() {
    let room = classroom();
    hand_in(&room, "first", RIGHT);
    hand_in(
        &room,
        "second",
        &format!(r#"{RIGHT} const _: &[u8] = include_bytes!("../compiler");"#),
    );

    assert!(grade(&room, "--jobs 1").contains("does not compile"));
    let table = fs::read_to_string(room.path().join("grades/grades.csv")).unwrap();
    assert!(table.ends_with("\"first\",100,100\n\"second\",0,0\n"), "{table}");
}

#[test]
fn an_answer_that_poses_as_a_broken_grader_costs_only_its_own_mark() {
    let room = classroom();
    hand_in(&room, "poser", &on_seven(r#"eprint!("timeout: no"); std::process::exit(126)"#));
    hand_in(&room, "right", RIGHT);

    grade(&room, "");
    let table = fs::read_to_string(room.path().join("grades/grades.csv")).unwrap();
    assert!(table.ends_with("\"poser\",0,0\n\"right\",100,100\n"), "{table}");
}

#[test]
fn a_system_without_landlock_is_refused_and_told_of_the_flag() {
    let room = classroom();
    hand_in(&room, "right", RIGHT);

    // The filter holds for this one thread, and for the processes that it starts.
    let without_landlock = thread::spawn(move || {
        let calls = BTreeMap::from([(libc::SYS_landlock_create_ruleset, Vec::new())]);
        let absent = SeccompAction::Errno(libc::ENOSYS as u32);
        let processor = std::env::consts::ARCH.try_into().unwrap();
        let filter = SeccompFilter::new(calls, SeccompAction::Allow, absent, processor).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();

        let refusal = expect(1, room.path(), "grade class --course mine");
        assert!(refusal.contains("Landlock") && refusal.contains("`--unconfined`"), "{refusal}");
        assert!(!room.path().join("grades/grades.csv").exists());
        expect(0, room.path(), "grade class --course mine --unconfined");
    });
    without_landlock.join().unwrap();
}
