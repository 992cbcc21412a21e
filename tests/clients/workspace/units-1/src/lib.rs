//! The old version. Its paths are the new one's, and its types and statics must stay its own.

#[derive(Debug)]
pub struct Length(pub u8);

pub static VERSION: u32 = 1;

pub fn unit() -> &'static str {
    "inch"
}
