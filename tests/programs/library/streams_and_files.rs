//! Readers and writers, paths, the file system, the environment and C strings.

use std::error::Error;
use std::ffi::{CStr, CString, OsString, c_char};
use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

unsafe extern "C" {
    fn strlen(text: *const c_char) -> usize;
}

fn streams() -> io::Result<()> {
    let text = BufReader::with_capacity(3, "one\r\ntwo\n\nlast".as_bytes());
    println!("{:?}", text.lines().collect::<io::Result<Vec<_>>>()?);
    let mut cursor = Cursor::new(Vec::new());
    write!(cursor, "{:>5}", 42)?;
    cursor.seek(SeekFrom::End(2))?;
    cursor.write_all(b"a,b")?;
    cursor.rewind()?;
    let joined = (&mut cursor).take(9).chain(&b",z"[..]);
    println!("{:?}", joined.split(b',').map(Result::unwrap).collect::<Vec<_>>());
    println!("{:?}", cursor.read_exact(&mut [0; 4]));
    println!("{:?}", io::read_to_string(&[0xFF][..]));
    println!("{:?}", (&mut [0u8; 2][..]).write_all(b"abc"));
    let custom = io::Error::other("custom");
    println!("{custom} {custom:?} {:?}", io::Error::from(io::ErrorKind::TimedOut));
    let mut small = BufWriter::with_capacity(4, Vec::new());
    for piece in ["a", "bcd", "", "e", "fghi", "jk", "lmnop"] {
        let count = small.write(piece.as_bytes())?;
        print!("{count}:{}+{} ", small.get_ref().len(), small.buffer().len());
    }
    println!("{:?}", String::from_utf8(small.into_inner()?));
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "second")?;
    println!("first");
    println!("{}", io::stdin().read_line(&mut String::new())?);
    Ok(())
}

fn paths() {
    for text in ["", "/", ".", "./a", "a//b/./", "/a/../b.tar.gz", ".hidden", "a/.", "x.", "//a"] {
        let path = Path::new(text);
        println!(
            "{path:?} {:?} {:?} {:?} {:?} {:?} {:?}",
            path.components(),
            path.parent(),
            path.file_stem(),
            path.extension(),
            path.with_extension("rs"),
            path.join("c")
        );
    }
    let mut path: PathBuf = ["usr", "/opt", "lib/"].iter().collect();
    path.set_file_name("bin");
    println!(
        "{:>10} {:?} {}",
        path.display(),
        path.strip_prefix("/"),
        path == Path::new("/opt//bin/")
    );
    println!("{:?} {}", path.ancestors().collect::<Vec<_>>(), path.ends_with("in"));
}

fn files(root: &Path) -> Result<(), Box<dyn Error>> {
    fs::create_dir_all(root.join("a/b"))?;
    env::set_current_dir(root)?;
    fs::write("a/one", "hello\n")?;
    writeln!(OpenOptions::new().append(true).open("a/one")?, "world")?;
    println!("{} {:?}", fs::copy("a/one", "a/two")?, fs::read_to_string("a/two")?);
    fs::rename("a/two", "a/three")?;
    let mut file = File::options().read(true).write(true).open("a/three")?;
    file.set_len(8)?;
    file.seek(SeekFrom::End(-3))?;
    println!("{:?} {}", io::read_to_string(&file)?, file.metadata()?.len());
    let age = file.metadata()?.modified()?.elapsed().unwrap_or_default();
    let mut names: Vec<(OsString, bool)> = Vec::new();
    for entry in fs::read_dir("a")? {
        let entry = entry?;
        names.push((entry.file_name(), entry.path().is_dir()));
    }
    names.sort();
    println!("{names:?} {}", age.as_secs() < 60);
    let missing = File::open("missing").unwrap_err();
    println!("{missing} {missing:?} {:?}", File::create_new("a/one").unwrap_err().kind());
    println!(
        "{:?} {}",
        fs::read("a\0").unwrap_err().kind(),
        env::current_dir()? == root.canonicalize()?
    );
    fs::remove_dir_all(root)?;
    println!("{}", root.exists());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    streams()?;
    paths();
    files(&env::temp_dir().join(format!("streams-and-files-{}", process::id())))?;

    unsafe { env::set_var("GREETING", "a=b") };
    println!("{:?} {:?} {}", env::var("GREETING"), env::var("GREETIN"), env::args().len());

    const LITERAL: &CStr = c"hi \"there\"";
    let owned = CString::new("owned")?;
    println!("{LITERAL:?} {:?} {} {owned:?}", c"ab".to_bytes_with_nul(), unsafe {
        strlen(LITERAL.as_ptr())
    });
    println!(
        "{:?} {:?}",
        CString::new("a\0b"),
        unsafe { CString::from_raw(owned.into_raw()) }.to_str()
    );
    Ok(())
}
