fn main() {
    let width = 3 +;
    let height = 4
    let area = width * height;
}
