struct Unit; impl Drop for Unit { pub fn drop(&mut self) {} }

fn main() {}
