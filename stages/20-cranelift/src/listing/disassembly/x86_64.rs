//! One instruction of x86-64, spelled as LLVM would spell it.

use cranelift_codegen::binemit::Reloc;
use iced_x86::{Decoder, DecoderOptions, Formatter, GasFormatter, Instruction, IntelFormatter};
use iced_x86::{MemorySizeOptions, Mnemonic, NumberBase, OpKind};
use mir::Syntax;

use super::{Decoded, Flow, Holes, LABEL};

pub(super) struct Disassembler {
    syntax: Syntax,
    formatter: Box<dyn Formatter>,
}

impl Disassembler {
    pub(super) fn new(syntax: Syntax) -> Disassembler {
        let mut formatter: Box<dyn Formatter> = match syntax {
            Syntax::Att => Box::new(GasFormatter::new()),
            Syntax::Intel => Box::new(IntelFormatter::new()),
        };
        let options = formatter.options_mut();
        options.set_number_base(NumberBase::Decimal);
        options.set_signed_immediate_operands(true);
        options.set_show_branch_size(false);
        options.set_gas_show_mnemonic_size_suffix(true);
        options.set_memory_size_options(MemorySizeOptions::Always);
        options.set_space_between_memory_add_operators(true);
        options.set_scale_before_index(true);
        Disassembler { syntax, formatter }
    }

    pub(super) fn decode(&mut self, bytes: &[u8], at: usize, holes: &Holes) -> Decoded {
        let instruction =
            Decoder::with_ip(64, &bytes[at..], at as u64, DecoderOptions::NONE).decode();
        let length = instruction.len();
        let symbol = (at..at + length).find_map(|offset| holes.get(&offset));
        let named = match symbol {
            Some((Reloc::X86GOTPCRel4, symbol)) => format!("{symbol}@GOTPCREL"),
            Some((_, symbol)) => symbol.to_string(),
            None => LABEL.to_owned(),
        };

        let mut text = String::new();
        self.formatter.format_mnemonic(&instruction, &mut text);
        for position in 0..self.formatter.operand_count(&instruction) {
            text += if position == 0 { "\t" } else { ", " };
            text += &self.operand(&instruction, position, &named);
        }
        let flow = if symbol.is_some() { Flow::Next } else { flow(&instruction) };
        Decoded { length, text, flow }
    }

    /// An operand that counts from the instruction's own address is written as what it has `named`.
    fn operand(&mut self, instruction: &Instruction, position: u32, named: &str) -> String {
        let mut text = String::new();
        self.formatter.format_operand(instruction, &mut text, position).expect("it has so many");
        let own =
            self.formatter.get_instruction_operand(instruction, position).expect("it has so many");

        match own.map(|own| instruction.op_kind(own)) {
            Some(OpKind::NearBranch64) => named.to_owned(),
            Some(OpKind::Memory) if instruction.is_ip_rel_memory_operand() => match self.syntax {
                Syntax::Att => format!("{named}(%rip)"),
                Syntax::Intel => {
                    format!("{}[rip + {named}]", text.split('[').next().unwrap_or_default())
                }
            },
            Some(_) | None => text,
        }
    }
}

fn flow(instruction: &Instruction) -> Flow {
    let is_direct = instruction.op0_kind() == OpKind::NearBranch64;
    let target = instruction.near_branch_target() as usize;
    match instruction.mnemonic() {
        Mnemonic::Ret | Mnemonic::Ud2 => Flow::Nowhere,
        Mnemonic::Jmp if is_direct => Flow::Jump(target),
        Mnemonic::Jmp => Flow::Table,
        _ if is_direct => Flow::NextOr(target),
        _ if instruction.is_ip_rel_memory_operand() => {
            Flow::Reads(instruction.ip_rel_memory_address() as usize)
        }
        _ => Flow::Next,
    }
}
