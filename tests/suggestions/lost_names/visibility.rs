mod bank {
    public fn open() {}
}

use bank::open;

fn main() {
    bank::open();
    undeclared();
}
