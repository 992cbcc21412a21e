//! Every fact about the machine that we compile for.

pub const TRIPLE: &str = "x86_64-unknown-linux-gnu";
/// The oldest processor that the code must run on.
pub const CPU: &str = "x86-64";
/// In bytes, like every size. A number or a pointer is aligned to its own size.
pub const POINTER_SIZE: u64 = 8;
/// The least that a `repr(C)` enum's tag takes: C's `int`.
pub const C_ENUM_SIZE: u64 = 4;
/// No value is this large, so that even its size in bits fits in a `u64`.
pub const SIZE_LIMIT: u64 = 1 << 61;
/// What `#[cfg]` finds true of it.
pub const CFG: [(&str, Option<&str>); 14] = [
    ("unix", None),
    ("target_abi", Some("")),
    ("target_arch", Some("x86_64")),
    ("target_endian", Some("little")),
    ("target_env", Some("gnu")),
    ("target_family", Some("unix")),
    ("target_has_atomic", Some("16")),
    ("target_has_atomic", Some("32")),
    ("target_has_atomic", Some("64")),
    ("target_has_atomic", Some("8")),
    ("target_has_atomic", Some("ptr")),
    ("target_os", Some("linux")),
    ("target_pointer_width", Some("64")),
    ("target_vendor", Some("unknown")),
];
