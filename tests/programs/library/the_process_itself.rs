//@ not-emulated: it starts itself, and qemu does not follow it into `exec`
// What the library promises about descriptors, signals, variables and the end of a process.
// The program starts itself again, with the name of a part to play.
//@ not-interpreted: it starts other processes

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{env, thread};

unsafe extern "C" {
    fn signal(number: i32, handler: extern "C" fn(i32)) -> usize;
    fn siginterrupt(number: i32, interrupts: i32) -> i32;
    fn pthread_self() -> usize;
    fn pthread_kill(thread: usize, number: i32) -> i32;
}

struct Farewell;

impl Drop for Farewell {
    fn drop(&mut self) {
        print!(" farewell");
    }
}

thread_local!(static LAST: Farewell = const { Farewell });

fn play(part: &str, directory: &Path) {
    match part {
        "log" => {
            let mut log = File::create(directory.join("log")).unwrap();
            println!("to nobody");
            eprintln!("to nobody");
            write!(log, "{} {:?}", log.as_raw_fd() > 2, io::stdin().read(&mut [0]).ok()).unwrap();
        }
        "exit" => {
            LAST.with(|_| print!("unfinished"));
            process::exit(3)
        }
        _ => {
            print!("line\nheld back");
            process::abort()
        }
    }
}

fn again(part: &str, directory: &Path, redirection: &str) -> String {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!(r#"ulimit -c 0; exec "$0" "$@" {redirection}"#));
    let output = shell.arg(env::current_exe().unwrap()).arg(part).arg(directory).output().unwrap();
    format!("{:?} {:?}", String::from_utf8_lossy(&output.stdout), output.status.code())
}

fn streams(directory: &Path) {
    println!("{}", again("log", directory, "<&- >&- 2>&-"));
    println!("{}", fs::read_to_string(directory.join("log")).unwrap());
    println!("{}", again("exit", directory, ""));
    println!("{}", again("abort", directory, ""));
}

fn inheritance(directory: &Path) {
    let count = || Command::new("ls").arg("/proc/self/fd").output().unwrap().stdout.len();
    let before = count();
    let file = File::open(directory).unwrap();
    let (reader, writer) = io::pipe().unwrap();
    let _open = (file.try_clone(), reader.try_clone(), writer, fs::read_dir(directory));
    println!("inherited: {}", count() - before);
}

fn kinds(directory: &Path) {
    let kind = |result: io::Result<()>| println!("{:?}", result.map_err(|error| error.kind()));
    let (script, circle) = (directory.join("script"), directory.join("circle"));
    fs::write(&script, "no first line").unwrap();
    kind(Command::new(&script).status().map(drop));
    kind(Command::new("script").env("PATH", directory).status().map(drop));
    kind(Command::new("no such program").status().map(drop));
    fs::set_permissions(&script, fs::Permissions::from_mode(0o700)).unwrap();
    println!("{:?}", Command::new(&script).status().map_err(|error| error.raw_os_error()));
    kind(fs::create_dir_all(script.join("a/b")));
    kind(fs::create_dir_all(&script));
    kind(fs::remove_dir_all(&script));
    symlink(&circle, &circle).unwrap();
    kind(File::open(&circle).map(drop));

    // A link is removed, and not what it leads to.
    let (tree, kept) = (directory.join("tree"), directory.join("kept"));
    fs::create_dir_all(tree.join("a/./b/../c")).unwrap();
    fs::create_dir_all(kept.join("inside")).unwrap();
    symlink(&kept, tree.join("a/link")).unwrap();
    kind(fs::remove_dir_all(&tree));
    println!("{} {}", tree.exists(), kept.join("inside").exists());
}

fn interruption() {
    const SIGUSR1: i32 = 10;
    extern "C" fn ignore(_: i32) {}
    let this_thread = unsafe {
        signal(SIGUSR1, ignore);
        siginterrupt(SIGUSR1, 1);
        pthread_self()
    };
    let (mut reader, _writer) = io::pipe().unwrap();
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(SeqCst) {
                unsafe { pthread_kill(this_thread, SIGUSR1) };
                thread::yield_now();
            }
        });
        let result = reader.read(&mut [0]).map_err(|error| error.kind());
        is_done.store(true, SeqCst);
        println!("{result:?}");
    });
}

fn variables() {
    let writer = thread::spawn(|| {
        for number in 0..2000 {
            unsafe { env::set_var(format!("GROWING_{number}"), "x") }
        }
    });
    while !writer.is_finished() {
        assert!(env::var_os("NEVER_SET").is_none());
    }
    println!("{}", env::vars().filter(|(name, _)| name.starts_with("GROWING_")).count());
}

fn main() {
    if let [_, part, directory] = &Vec::from_iter(env::args())[..] {
        return play(part, Path::new(directory));
    }
    let directory = env::temp_dir().join(format!("process-itself-{}", process::id()));
    fs::create_dir(&directory).unwrap();
    streams(&directory);
    inheritance(&directory);
    kinds(&directory);
    fs::remove_dir_all(directory).unwrap();
    interruption();
    variables();

    let named = thread::Builder::new().name("a name that is too long".to_owned());
    let name = named.spawn(|| fs::read_to_string("/proc/thread-self/comm").unwrap());
    print!("{}", name.unwrap().join().unwrap());
}
