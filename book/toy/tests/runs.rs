//! Links what the toy compiler makes, and runs it.

use std::process::Command;

fn stdout(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

#[test]
fn the_program_takes_either_branch() {
    let directory = tempfile::tempdir().unwrap();
    let (object, program) = (directory.path().join("toy.o"), directory.path().join("hello"));
    std::fs::write(&object, stdout(Command::new(env!("CARGO_BIN_EXE_toy")).arg("object"))).unwrap();
    stdout(Command::new("cc").arg(object).arg("-o").arg(&program));
    assert_eq!(stdout(&mut Command::new(&program)), b"hello\nnobody\n");
    assert_eq!(stdout(Command::new(&program).arg("x")), b"hello\nfriends\n");
}
