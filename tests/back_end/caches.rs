//! `-C incremental`, and what may go wrong with it or with the compiled library.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use crate::{Project, SHAPES, has_in_order};

const CACHED: &str = "-C incremental=cache";

fn flip_a_bit(path: &Path) {
    let mut bytes = fs::read(path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(path, bytes).unwrap();
}

/// Where the objects of a debug build go.
fn kept_in(cache: &str) -> String {
    format!("{cache}/app-O0-llvm-{}-unknown-linux-gnu", std::env::consts::ARCH)
}

#[test]
fn only_the_unit_that_changed_is_compiled_again() {
    let project = Project::new(SHAPES);
    let all = project.compiled_units(CACHED).len();
    assert!(all > 3 && project.compiled_units(CACHED).is_empty());
    project.write("app.rs", &SHAPES.replace("side * 4", "side * 5"));
    assert_eq!(project.compiled_units(CACHED), ["app.square"]);
    assert_eq!(project.run("./app"), "9 15\n");
    assert_eq!(project.files_in(&kept_in("cache")).len(), all, "the old object is removed");
    assert!(!project.compiled_units(&format!("{CACHED} -C overflow-checks=off")).is_empty());
}

#[test]
fn a_damaged_or_half_written_object_is_compiled_again() {
    let project = Project::new(SHAPES);
    project.compiled_units(CACHED);
    let (sound, objects) = (project.read("app"), project.files_in(&kept_in("cache")));
    flip_a_bit(&objects[0]);
    fs::write(&objects[1], &fs::read(&objects[1]).unwrap()[..100]).unwrap();
    fs::write(&objects[2], "").unwrap();
    assert_eq!(project.compiled_units(CACHED).len(), 3);
    assert!(project.read("app") == sound && project.compiled_units(CACHED).is_empty());
}

#[test]
fn a_cache_that_cannot_be_written_is_named_and_the_build_goes_on() {
    let project = Project::new(SHAPES);
    project.write("file", "");
    let said = project.run("cutaway run app.rs -C incremental=file");
    has_in_order(&said, &["9 12", &format!("warning: cannot write `{}`", kept_in("file"))]);

    // Every write to this device fails as on a full disk.
    project.compiled_units(CACHED);
    let object = &project.files_in(&kept_in("cache"))[0];
    fs::remove_file(object).and_then(|()| std::os::unix::fs::symlink("/dev/full", object)).unwrap();
    let said = project.run(&format!("cutaway run app.rs {CACHED}"));
    has_in_order(&said, &["9 12", "warning: cannot write `cache/app-O0", "No space left"]);
}

#[test]
fn compilers_can_share_a_cache_and_be_killed() {
    let project = Project::new(SHAPES);
    fs::create_dir(project.path("other")).unwrap();
    project.write("other/app.rs", &SHAPES.replace("side * 4", "side * 5"));
    project.run("cutaway --print sysroot");
    for round in 0..6 {
        let start = |rest| project.command(&format!("cutaway {CACHED} {rest}")).spawn().unwrap();
        let mut victim = start("app.rs -g -o victim");
        let others = [start("app.rs -o first"), start("other/app.rs -o second")];
        sleep(Duration::from_millis(25 * round));
        victim.kill().and_then(|()| victim.wait()).unwrap();
        assert!(others.map(|mut other| other.wait().unwrap().success()) == [true; 2]);
        assert_eq!([project.run("./first"), project.run("./second")], ["9 12\n", "9 15\n"]);
    }
}

#[test]
fn a_damaged_library_is_built_again() {
    let project = Project::new(SHAPES);
    let sysroot = PathBuf::from(project.run("cutaway --print sysroot").trim());
    fs::create_dir(project.path("copy")).unwrap();
    let names = ["std.metadata", "std.o"];
    for name in names {
        fs::copy(sysroot.join(name), project.path("copy").join(name)).unwrap();
        flip_a_bit(&project.path("copy").join(name));
    }
    assert_eq!(project.run("cutaway run app.rs --sysroot copy"), "9 12\n");
    for name in names {
        assert!(project.read(&format!("copy/{name}")) == fs::read(sysroot.join(name)).unwrap());
    }
}
