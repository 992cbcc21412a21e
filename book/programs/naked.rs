use std::arch::naked_asm;

#[unsafe(naked)]
extern "C" fn scale(n: u32, offset: u32) -> u32 {
    naked_asm!("leal (%rsi,%rdi,4), %eax", "retq", options(att_syntax))
}

fn main() {
    println!("{}", scale(3, 1));
}
