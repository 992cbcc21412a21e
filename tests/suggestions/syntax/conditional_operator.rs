fn main() {
    let age = 3;
    let _kind = age >= 18 ? "adult" : "child";
}
