//@ not-emulated: it starts itself, and qemu does not follow it into `exec`
//@ not-interpreted: the interpreter starts no processes
//! The program starts copies of itself, and its first argument tells each what to do.

use std::env;
use std::io::{self, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{self, Command, Stdio};

fn act(role: &str) {
    match role {
        "report" => {
            println!("{:?} in {:?}", Vec::from_iter(env::args().skip(2)), env::current_dir());
            eprint!("{:?}", Vec::from_iter(env::vars()));
            process::exit(3)
        }
        "shout" => print!("{}", io::read_to_string(io::stdin()).unwrap().to_uppercase()),
        // More than a pipe holds, on each stream.
        "flood" => {
            io::stderr().write_all(&[b'e'; 200_000]).unwrap();
            io::stdout().write_all(&[b'o'; 100_000]).unwrap();
        }
        _ => println!("{role}"),
    }
}

fn copy(role: &str) -> Command {
    let mut command = Command::new("/proc/self/exe");
    command.arg(role);
    command
}

fn settings() {
    let mut command = copy("report");
    command.args(["two words", ""]).current_dir("/").env("LOST", "1").env_clear();
    let output =
        command.envs([("B", "2"), ("A", "x=y"), ("C", "3")]).env_remove("C").output().unwrap();
    println!("{output:?}\n{} {:?}", output.status, output.status.code());

    let mut shown = Command::new("tool");
    println!("{:?}", shown.arg("a b").env("K", "v").env_remove("GONE").current_dir("there"));
    println!("{:?} {:?}", shown.get_program(), Vec::from_iter(shown.get_args()));
}

fn streams() {
    let first = copy("piped on").stdout(Stdio::piped()).spawn().unwrap();
    println!("{}", copy("shout").stdin(first.stdout.unwrap()).status().unwrap().success());

    let (mut reader, writer) = io::pipe().unwrap();
    let mut child = copy("shout").stdin(Stdio::piped()).stdout(writer).spawn().unwrap();
    write!(child.stdin.as_mut().unwrap(), "quiet").unwrap();
    println!("{:?} {:?}", child.try_wait().unwrap(), child.wait().unwrap());
    let mut text = String::new();
    reader.read_to_string(&mut text).unwrap();
    println!("{text}");

    let output = copy("flood").output().unwrap();
    println!("{} {}", output.stdout.len(), output.stderr.len());
    copy("report").env_clear().current_dir("/").stderr(io::stdout()).status().unwrap();
    println!("{}", copy("unheard").stdout(Stdio::null()).status().unwrap());
}

fn failures() {
    // If the child inherited an end of this pipe, reading it would never finish.
    let (reader, writer) = io::pipe().unwrap();
    let writers = [writer.try_clone().unwrap(), writer];
    let mut waiting = copy("shout").stdin(Stdio::piped()).spawn().unwrap();
    drop(writers);
    println!("{:?}", io::read_to_string(reader));
    waiting.kill().unwrap();
    let status = waiting.wait().unwrap();
    println!("{status} {:?} {:?} {:?}", status.code(), status.signal(), waiting.kill());

    println!("{}", Command::new("/no/such/program").spawn().unwrap_err());
    println!("{}", copy("idle").current_dir("/no/such/directory").spawn().unwrap_err());
    println!("{}", copy("a\0b").spawn().unwrap_err());
}

fn main() {
    if let Some(role) = env::args().nth(1) {
        return act(&role);
    }
    settings();
    streams();
    failures();
}
