mod shop {
    pub const PRICE = 1;
}

use shop::PRICE;

fn main() {
    shop::PRICE;
    undeclared();
}
