//@ not-emulated: it starts itself, and qemu does not follow it into `exec`
//@ not-interpreted: the interpreter starts no processes
//! What a child does before it becomes its program. That program is a copy of this one.

use std::os::unix::prelude::*;
use std::os::unix::process::parent_id;
use std::process::{self, Command, ExitStatus};
use std::{env, fs, io};

unsafe extern "C" {
    safe fn getuid() -> u32;
    safe fn getgid() -> u32;
    safe fn getpgrp() -> u32;
    safe fn umask(mask: u32) -> u32;
}

fn copy(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(role);
    command
}

fn act(role: &str) {
    match role {
        "name" => println!("called {:?}", env::args().next()),
        "group" => println!("leads its group: {}", getpgrp() == process::id()),
        "mask" => println!("mask {:o}", umask(0)),
        "replace" => panic!("{}", copy("name").arg0("replacement").exec()),
        parent => println!("knows its parent: {}", parent == parent_id().to_string()),
    }
}

fn preparations() -> io::Result<()> {
    copy("name").arg0("another").status()?;
    copy("group").status()?;
    copy("group").process_group(0).status()?;
    copy("replace").status()?;
    copy(&process::id().to_string()).uid(getuid()).gid(getgid()).status()?;

    let set_mask = || Ok(_ = umask(0o20));
    let add_to_mask = || Ok(_ = umask(umask(0) + 7));
    unsafe { copy("mask").pre_exec(set_mask).pre_exec(add_to_mask).status()? };
    for failure in [|| Err(io::Error::from_raw_os_error(9)), || Err(io::ErrorKind::Other.into())] {
        println!("{:?}", unsafe { copy("name").pre_exec(failure).status() });
    }
    println!("{:?}", copy("name").process_group(-1).status().map_err(|error| error.kind()));
    println!("{}", Command::new("/no/such/program").exec());
    Ok(())
}

fn descriptions() {
    let mut command = Command::new("program");
    command.arg0("name").arg("x").env("B", "1").env_remove("A");
    println!("{command:?} {:?}", Vec::from_iter(command.get_envs()));
    println!("{}", command.env_clear().env("C", "2").env_remove("C").get_envs().len());

    for raw in [0, 0x80, 0x300, 9, 0x8B, 64, 0x137F, 0x7F, 0xFF, 0xFFFF, 0x1_0000] {
        let status = ExitStatus::from_raw(raw);
        let ending = (status.success(), status.code(), status.signal(), status.core_dumped());
        println!("{status}: {ending:?} {:?} {}", status.stopped_signal(), status.continued());
    }
}

#[allow(deprecated)]
fn owners_and_times() -> io::Result<()> {
    use std::os::linux::fs::MetadataExt as _;
    use std::os::unix::fs::{chown, chroot, fchown, lchown};
    use std::time::{Duration, UNIX_EPOCH};

    let root = env::temp_dir().join(format!("unix-processes-{}", process::id()));
    fs::create_dir(&root)?;
    let file = fs::File::create(root.join("file"))?;
    fs::soft_link("missing", root.join("link"))?;

    fchown(&file, Some(getuid()), None)?;
    lchown(root.join("link"), None, Some(getgid()))?;
    println!("{:?}", chown(root.join("link"), None, None).map_err(|error| error.kind()));
    println!("{:?}", chroot(root.join("missing")).map_err(|error| error.kind()));

    file.set_len(5)?;
    file.set_times(fs::FileTimes::new().set_accessed(UNIX_EPOCH + Duration::new(1000, 7)))?;
    file.set_modified(UNIX_EPOCH - Duration::from_millis(1500))?;
    let facts = file.metadata()?;
    println!("{:?}", (facts.accessed()?, facts.st_mtime(), facts.st_mtime_nsec()));
    println!("{:?}", (facts.st_size(), facts.as_raw_stat().st_nlink, facts.st_uid() == getuid()));
    fs::remove_dir_all(root)
}

fn main() -> io::Result<()> {
    if let Some(role) = env::args().nth(1) {
        return Ok(act(&role));
    }
    preparations()?;
    descriptions();
    owners_and_times()
}
