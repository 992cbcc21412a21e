//! An assembler and a virtual machine, with the instruction set made by a macro.
use std::{collections::HashMap, error::Error, fmt, num::ParseIntError, str::FromStr};
macro_rules! opcodes {
    ($(#[$meta:meta])* $vis:vis enum $name:ident { $($variant:ident $(= $code:literal)? => $text:literal),* $(,)? }) => {
        $(#[$meta])* $vis enum $name { $($variant $(= $code)?),* }
        impl $name { const ALL: [Self; 0 $(+ { let _ = $text; 1 })*] = [$(Self::$variant),*]; }
        impl FromStr for $name { type Err = Fault; fn from_str(s: &str) -> Result<Self, Fault> { match s { $($text => Ok(Self::$variant),)* _ => Err(Fault::Unknown(s.into())) } } }
    };
}
opcodes! { #[derive(Debug, Clone, Copy, PartialEq)] #[repr(u8)] pub enum Op { Push = 1 => "push", Add => "add", Mul => "mul", Dup = 0x10 => "dup", Swap => "swap", Rot => "rot", Jump = 0x20 => "jnz", Print => "print", } }
#[derive(Debug, PartialEq)]
pub enum Fault {
    Unknown(String),
    Number(ParseIntError),
    Underflow { pc: usize },
    Opcode(u8),
}
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unknown(w) => write!(f, "unknown word `{w}`"),
            Self::Number(_) => write!(f, "bad number"),
            Self::Underflow { pc } => write!(f, "underflow at {pc:#06x}"),
            Self::Opcode(b) => write!(f, "opcode {b:08b}"),
        }
    }
}
impl Error for Fault {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        if let Self::Number(e) = self { Some(e) } else { None }
    }
}
impl From<ParseIntError> for Fault {
    fn from(e: ParseIntError) -> Self {
        Self::Number(e)
    }
}
impl TryFrom<u8> for Op {
    type Error = Fault;
    fn try_from(b: u8) -> Result<Self, Fault> {
        Self::ALL.into_iter().find(|&op| op as u8 == b).ok_or(Fault::Opcode(b))
    }
}
fn assemble(source: &str) -> Result<Vec<u8>, Fault> {
    let (mut code, mut labels) = (vec![], HashMap::new());
    for line in source.split_terminator(';').map(str::trim) {
        if let Some(label) = line.strip_suffix(':') {
            labels.insert(label, code.len() as i16);
            continue;
        }
        let (word, operand) = line.split_once(' ').unwrap_or((line, "0"));
        code.push(word.parse::<Op>()? as u8);
        code.extend(
            labels.get(operand).copied().map_or_else(|| operand.parse(), Ok)?.to_le_bytes(),
        );
    }
    Ok(code)
}
fn execute(code: &[u8], mut print: impl FnMut(i64)) -> Result<(), Fault> {
    let (mut stack, mut pc) = (Vec::<i64>::new(), 0);
    while let Some(&[op, ref operand @ ..]) = code[pc..].first_chunk::<3>() {
        let operand = i16::from_le_bytes(*operand);
        macro_rules! pop {
            () => {
                stack.pop().ok_or(Fault::Underflow { pc })?
            };
        }
        match op.try_into()? {
            Op::Push => stack.push(operand.into()),
            op @ (Op::Add | Op::Mul) => {
                let (a, b) = (pop!(), pop!());
                stack.push(if op == Op::Add { a + b } else { a.wrapping_mul(b) })
            }
            Op::Dup => {
                let a = pop!();
                stack.extend([a; 2])
            }
            Op::Swap => stack.last_chunk_mut::<2>().ok_or(Fault::Underflow { pc })?.reverse(),
            Op::Rot => stack.rotate_right(1),
            Op::Jump => {
                if pop!() != 0 {
                    pc = operand as _;
                    continue;
                }
            }
            Op::Print => print(pop!()),
        }
        pc += 3;
    }
    Ok(())
}
fn run(source: &str) -> Result<Vec<i64>, Box<dyn Error>> {
    let mut out = vec![];
    execute(&assemble(source)?, |n| out.push(n))?;
    Ok(out)
}
fn main() -> Result<(), Box<dyn Error>> {
    println!("{:02x?}", assemble("push -2; dup")?);
    println!(
        "{:?}",
        run("push 1; push 10; top:; dup; rot; mul; swap; push -1; add; dup; jnz top; swap; print")?
    );
    for bad in ["pop", "push x", "push 1; add"] {
        let e = run(bad).unwrap_err();
        println!("{e} / {:?} / {:?}", e.source().map(|s| s.to_string()), e.downcast_ref::<Fault>());
    }
    Ok(())
}
#[cfg(test)]
mod tests {
    use super::*;
    #[test]
    fn bad_opcodes_fault() {
        assert_eq!(execute(&[0xff, 0, 0], drop), Err(Fault::Opcode(255)));
    }
}
