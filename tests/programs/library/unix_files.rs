//@ not-interpreted: the interpreter makes no symbolic links, and knows no inodes
//! Modes, links, descriptors and locks.

use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::{DirBuilderExt, symlink};
use std::os::unix::prelude::*;
use std::path::Path;
use std::sync::Arc;

fn modes(root: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(root.join("a/b"))?;
    println!("{:o}", root.join("a").metadata()?.mode() & 0o170777);
    let file = File::options().write(true).create_new(true).mode(0o600).open(root.join("file"))?;
    println!("{:o}", file.metadata()?.permissions().mode());
    file.set_permissions(Permissions::from_mode(0o640))?;
    println!("{:o}", file.metadata()?.mode());
    Ok(())
}

fn links(root: &Path) -> io::Result<()> {
    symlink("file", root.join("soft"))?;
    fs::hard_link(root.join("file"), root.join("hard"))?;
    let (file, soft) = (root.join("file").metadata()?, root.join("soft").symlink_metadata()?);
    println!(
        "{:?} {} {} {}",
        root.join("soft").read_link()?,
        soft.size(),
        soft.is_symlink(),
        file.nlink()
    );
    println!("{} {}", file.dev() == soft.dev(), file.ino() == soft.ino());
    let entries = fs::read_dir(root)?.flatten().filter(|entry| entry.ino() == file.ino());
    let mut names = Vec::from_iter(entries.map(|entry| entry.file_name()));
    names.sort();
    println!("{names:?}");
    let age = file.modified()?.duration_since(std::time::UNIX_EPOCH).unwrap();
    println!("{} {}", age.as_secs() == file.mtime() as u64, file.accessed().is_ok());
    let null = fs::metadata("/dev/null")?;
    println!("{} {:x}", null.file_type().is_char_device(), null.rdev());
    Ok(())
}

fn descriptors(root: &Path) -> io::Result<()> {
    let raw = File::create(root.join("file"))?.into_raw_fd();
    let mut shared = Arc::new(unsafe { File::from_raw_fd(raw) });
    let copy = shared.as_fd().try_clone_to_owned()?;
    println!("{} {} {}", shared.as_raw_fd() == raw, copy.as_raw_fd() == raw, copy.is_terminal());
    write!(shared, "one ")?;
    drop(shared);
    write!(File::from(copy), "two")?;
    println!("{} {:?}", fs::read_to_string(root.join("hard"))?, io::stderr().as_fd());
    Ok(())
}

fn locks(path: &Path) -> io::Result<()> {
    let (first, second) = (File::open(path)?, File::open(path)?);
    first.lock_shared()?;
    println!("{:?} {:?}", second.try_lock_shared(), second.try_lock());
    drop(first);
    second.lock()?;
    println!("{}", File::open(path)?.try_lock_shared().unwrap_err());
    second.unlock()?;
    Ok(File::open(path)?.try_lock()?)
}

fn main() -> io::Result<()> {
    let root = std::env::temp_dir().join(format!("unix-files-{}", std::process::id()));
    modes(&root)?;
    links(&root)?;
    descriptors(&root)?;
    locks(&root.join("file"))?;
    fs::remove_dir_all(root)
}
