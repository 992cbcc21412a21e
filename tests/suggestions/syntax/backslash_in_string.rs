fn main() {
    let _path = "C:\dir";
}
