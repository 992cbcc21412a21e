struct Unit; impl Unit { fn go(&self); }

fn main() {}
