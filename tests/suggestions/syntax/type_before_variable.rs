fn main() {
    u8 count = 1;
}
