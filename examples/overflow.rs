// One addition, from source to assembly. Try:
//
//     cutaway show mir  examples/overflow.rs --line 9
//     cutaway show llvm examples/overflow.rs --line 9
//     cutaway show asm  examples/overflow.rs --line 9

fn main() {
    let x = 16;
    let y = x + 7;
    println!("{y}");
}
