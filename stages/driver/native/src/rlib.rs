//! A compiled library, as the file `libNAME.rlib`. Without its objects, it is `libNAME.rmeta`.
//!
//! ```text
//! | magic | the compiler's build | who it is, and whom it needs | metadata | objects | checksum |
//! ```
//!
//! A crate of procedural macros is `libNAME.so`, since cargo looks for that name. It is really an
//! executable, followed by all of the above, with the executable's length before the checksum.
//!
//! Metadata is the compiler's own data structures, so only the build that wrote it may read it.
//! rustc has the same rule. Its `.rlib` is an `ar` archive, and neither can read the other's.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

use base::{DefId, Symbol, Target};
use serde::{Deserialize, Serialize};
use session::Fallible;

use crate::library::compiler_build;
use crate::{Config, errors, sealed};

/// What rustc is told of the compiler that wrote the file.
const MAKER: &str = "cutaway (for doc tests, run `cargo cutaway test` or set RUSTDOC=cutaway)";
const EXECUTABLE_MAGIC: &[u8] = b"\x7fELF";

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Rlib {
    pub(crate) identity: Identity,
    pub(crate) target: &'static Target,
    /// Every crate that it was compiled against, directly or not.
    pub(crate) needs: Vec<Identity>,
    pub(crate) native_libraries: Vec<base::NativeLibrary>,
    pub(crate) panic_aborts: bool,
    pub(crate) metadata: Vec<u8>,
    /// One for each codegen unit.
    pub(crate) objects: Option<Vec<Vec<u8>>>,
    pub(crate) is_macro_crate: bool,
    /// The file that it was read from, if that can be run.
    #[serde(skip)]
    pub(crate) program: Option<PathBuf>,
}

/// One build of one crate.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub(crate) name: String,
    number: u32,
    /// Tells this build from one of the same crate after an edit.
    fingerprint: u128,
}

impl Identity {
    pub(crate) fn root(&self) -> DefId {
        DefId::numbered_crate_root(Symbol::new(&self.name), self.number)
    }
}

impl Rlib {
    pub(crate) fn new(
        config: &Config,
        needs: Vec<Identity>,
        native_libraries: Vec<base::NativeLibrary>,
        metadata: Vec<u8>,
    ) -> Rlib {
        let options = config.options();
        let name = options.krate.to_string();
        let number = options.krate.number();
        Rlib {
            identity: Identity { name, number, fingerprint: sealed::checksum(&metadata) },
            target: options.target,
            needs,
            native_libraries,
            panic_aborts: options.panic_aborts,
            metadata,
            objects: None,
            is_macro_crate: config.is_macro_crate(),
            program: None,
        }
    }

    pub(crate) fn write(&self, path: &Path) -> Fallible<()> {
        sealed::write(path, &self.encode()?)
    }

    /// Writes a crate of macros, whose code is `program`.
    pub(crate) fn write_after(&self, program: &[u8], path: &Path) -> Fallible<()> {
        sealed::write(path, &[program, &self.encode()?, &program.len().to_le_bytes()].concat())?;
        let made_executable = fs::set_permissions(path, Permissions::from_mode(0o755));
        Ok(made_executable.map_err(|cause| errors::unwritable(path, cause))?)
    }

    fn encode(&self) -> Fallible<Vec<u8>> {
        let start = [&magic()[..], &compiler_build()?.to_le_bytes()].concat();
        Ok(postcard::to_extend(self, start).expect("a crate is plain data"))
    }

    pub(crate) fn read(path: &Path) -> Fallible<Rlib> {
        File::open(path).map_err(|cause| errors::unusable_crate(path, cause))?;
        let not_ours = || errors::not_our_crate(path);
        let bytes = if path.is_file() { sealed::read(path) } else { None }.ok_or_else(not_ours)?;

        let is_program = bytes.starts_with(EXECUTABLE_MAGIC);
        let encoded = if is_program { after_program(&bytes) } else { Some(&bytes[..]) };
        let rest =
            encoded.and_then(|bytes| bytes.strip_prefix(&magic()[..])).ok_or_else(not_ours)?;
        let Some(rest) = rest.strip_prefix(&compiler_build()?.to_le_bytes()) else {
            return Err(errors::crate_of_another_build(path).into());
        };

        let rlib = postcard::from_bytes(rest).map_err(|_| not_ours())?;
        let program = if is_program { path::absolute(path).ok() } else { None };
        Ok(Rlib { program, ..rlib })
    }
}

/// The start of every file. Plain `cargo test` hands a library to rustdoc, which cannot read it.
/// This is just enough of rustc's own format for its error to quote [`MAKER`], and so the remedy.
fn magic() -> Vec<u8> {
    let name = [&[MAKER.len() as u8], MAKER.as_bytes(), b"\xc1"].concat();
    let member = [&b"rust\0\0\0\x0a"[..], &[0; 8], &name, b"rust-end-file"].concat();
    let header = format!("!<arch>\n{:48}{:<10}`\n", "lib.rmeta/", member.len());
    [header.into_bytes(), member].concat()
}

fn after_program(file: &[u8]) -> Option<&[u8]> {
    let (rest, length) = file.split_last_chunk()?;
    rest.get(usize::from_le_bytes(*length)..)
}
