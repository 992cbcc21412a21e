//! `OsString`, `CString` and `PathBuf`: converting, comparing and taking them apart.

use std::borrow::Cow;
use std::env;
use std::ffi::{CStr, CString, OsStr, OsString};
use std::fmt::Write;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{self, Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

fn system() {
    let mut text = OsString::from_iter([OsStr::new("Caf"), OsStr::from_bytes(b"\xE9")]);
    write!(text, " No{}", 5).unwrap();
    println!("{text:?} {:?} {}", text.to_ascii_lowercase(), text.is_ascii());
    text.make_ascii_uppercase();
    let shared: Rc<OsStr> = Rc::from(&text[..]);
    println!("{shared:?} {:?}", text.clone().into_vec());
    println!("{} {}", text < *"D", Cow::from(&text) == text.as_os_str());
    println!("{:?}", text.into_boxed_os_str().into_os_string());
}

fn c() {
    for bytes in [&b"ab\0"[..], b"a\0b\0", b"ab"] {
        println!(
            "{:?}",
            CString::from_vec_with_nul(bytes.to_vec()).map_err(|error| error.to_string())
        );
    }
    let owned: CString = "hello".parse().unwrap();
    println!("{:?} {:?} {:?}", &owned.as_c_str()[3..], <&CStr>::default(), Arc::<CStr>::from(c"x"));
    println!("{:?}", String::try_from(owned.into_boxed_c_str().into_c_string()));
}

fn paths() {
    for name in ["a/b.tar.gz", ".config.toml", ".hidden", "plain", ".."] {
        println!("{name} {:?}", Path::new(name).file_prefix());
    }
    for name in ["/a/./b//../c/", "//server/x", "///x/.", ""] {
        println!("{:?}", path::absolute(name).map_err(|error| error.to_string()));
    }
    println!("{}", path::absolute("./x").unwrap() == env::current_dir().unwrap().join("x"));

    let mut path = PathBuf::with_capacity(20);
    path.push("/usr/lib");
    path.as_mut_os_string().push("64");
    println!("{:?} {}", Vec::from_iter(&path), path.capacity() >= 20);
    let mut parts = path.iter();
    parts.next();
    println!(
        "{:?} {}",
        parts.as_path(),
        path.components() == Path::new("/usr//lib64/").components()
    );
    println!("{} {}", path == OsStr::new("/usr/./lib64"), Cow::from(&path) < Path::new("/var"));
    println!("{:?}", Arc::<Path>::from(path).parent());

    let list = Vec::from_iter(env::split_paths("/bin::a b:"));
    println!("{list:?} {:?}", env::join_paths(&list).unwrap());
    println!("{}", env::join_paths(["a:b"]).unwrap_err());
}

fn main() {
    system();
    c();
    paths();
}
