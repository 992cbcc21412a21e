//! Files in a cache, each of which ends in a checksum of the rest.
//!
//! Writing a file whole keeps it safe from a compiler that is killed. The checksum keeps it safe
//! from everything else: a power cut, a bad disk, a careless copy. A linker ignores what follows
//! the end of an object, so a sealed object is still an object.

use std::fs::File;
use std::path::Path;

use bytes::Bytes;
use memmap2::MmapOptions;
use session::Fallible;
use twox_hash::XxHash3_128;

use crate::files::write_whole;

/// Wide enough that two different inputs never share one by chance.
pub(crate) fn checksum(bytes: &[u8]) -> u128 {
    XxHash3_128::oneshot(bytes)
}

pub(crate) fn write(path: &Path, contents: &[u8]) -> Fallible<()> {
    write_whole(path, &[contents, &checksum(contents).to_le_bytes()].concat())
}

/// `None` if the file is missing or damaged.
pub(crate) fn read(path: &Path) -> Option<Bytes> {
    // Copying the library's metadata into memory would take longer than checking a small program.
    // SAFETY: a mapped file must not change. A sealed one is only ever replaced, by renaming.
    let mapped = unsafe { MmapOptions::new().populate().map(&File::open(path).ok()?) };
    let bytes = Bytes::from_owner(mapped.ok()?);
    let (contents, &seal) = bytes.split_last_chunk()?;
    (checksum(contents) == u128::from_le_bytes(seal)).then(|| bytes.slice_ref(contents))
}
