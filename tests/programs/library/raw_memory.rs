//! A block laid out by hand: a header, and then an array.

use std::alloc::{Layout, alloc_zeroed, dealloc};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (layout, offset) = Layout::new::<u8>().extend(Layout::array::<u32>(3)?)?;
    let layout = layout.align_to(32)?.pad_to_align();
    println!("{} {} {offset}", layout.size(), layout.align());
    println!("{}", layout.align_to(3).unwrap_err());
    unsafe {
        let block = alloc_zeroed(layout);
        let numbers = block.add(offset).cast::<[u32; 3]>();
        (*numbers)[1] += 7;
        println!("{:?} {}", *numbers, block.addr() % 32);
        dealloc(block, layout);
    }
    Ok(())
}
