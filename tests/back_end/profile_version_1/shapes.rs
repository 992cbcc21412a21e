pub struct Odd;

impl Odd {
    pub fn is(n: u32) -> bool {
        match n % 2 {
            0 => false,
            _ => true,
        }
    }
}
