fn main() {
    while true {
        break 1;
    }
}
