mod bank {
    pub fn open(u8 n) {}
    pub fn close() {}
}

use bank::open;

fn main() {
    bank::close();
    undeclared();
}
