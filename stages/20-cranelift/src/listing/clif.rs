//! Prints a function's IR in Cranelift's own notation, with the programmer's names in comments.
//!
//! ```text
//! block2(v4: i32):                ; bb1, v4 is total
//!     v6 = call fn0(v4)           ; double
//! ```

use base::{Class, Listing, Noise, Printer, Symbol};
use codegen::listing::{at, words};
use cranelift_codegen::ir::{Block, Inst, Value};

use super::Subject;

pub(super) fn listing(subject: &Subject) -> Listing {
    let ir = &subject.clif.ir;
    subject.reader.function(subject.clif.symbol.as_str(), ";", |out| {
        code(out, &format!("function {} {{", ir.signature)).newline();
        out.indented(|out| declarations(subject, out));
        for block in ir.layout.blocks() {
            out.noisy(subject.cleanup.contains(&block).then_some(Noise::Cleanup), |out| {
                label(subject, out, block);
                for instruction in ir.layout.block_insts(block) {
                    let origin = subject.origin(ir.srcloc(instruction));
                    out.indented(|out| at(out, origin, |out| line(subject, out, instruction)));
                }
            });
        }
        out.plain("}").newline();
    })
}

/// What the instructions name by number: slots in the frame, symbols, signatures and functions.
fn declarations(subject: &Subject, out: &mut Printer) {
    let ir = &subject.clif.ir;
    for (slot, data) in ir.sized_stack_slots.iter().filter(|(_, data)| data.size > 0) {
        let named = subject.clif.names.slots.get(&slot);
        at(out, named.and_then(|&(_, origin)| origin), |out| {
            code(out, &format!("{slot} = {data}"));
            if let Some((name, _)) = named {
                out.comment(format_args!("  ; {name}"));
            }
            out.newline();
        });
    }

    out.noisy(Some(Noise::Directive), |out| {
        for (global, data) in &ir.global_values {
            let (name, _) = subject.name_of(data.symbol_name());
            code(out, &format!("{global} = {data}")).comment(format_args!("  ; {name}")).newline();
        }
        for (signature, data) in &ir.dfg.signatures {
            code(out, &format!("{signature} = {data}")).newline();
        }
        for (function, data) in &ir.dfg.ext_funcs {
            let (name, _) = subject.name_of(&data.name);
            code(out, &format!("{function} = {}", data.display(Some(&ir.params))));
            out.comment(format_args!("  ; {name}")).newline();
        }
    });
}

fn label(subject: &Subject, out: &mut Printer, block: Block) {
    let ir = &subject.clif.ir;
    let parameters = ir.dfg.block_params(block);
    let first = ir.layout.first_inst(block).and_then(|first| subject.origin(ir.srcloc(first)));
    at(out, first, |out| {
        out.label(block);
        if !parameters.is_empty() {
            let typed = |&value: &Value| format!("{value}: {}", ir.dfg.value_type(value));
            code(
                out,
                &format!("({})", parameters.iter().map(typed).collect::<Vec<_>>().join(", ")),
            );
        }
        out.plain(":");

        let own_name = subject.clif.names.blocks.get(&block).map(Symbol::to_string);
        let remarks: Vec<String> =
            own_name.into_iter().chain(variables(subject, parameters)).collect();
        if !remarks.is_empty() {
            out.comment(format_args!("  ; {}", remarks.join(", ")));
        }
        out.newline();
    });
}

fn line(subject: &Subject, out: &mut Printer, instruction: Inst) {
    let dfg = &subject.clif.ir.dfg;
    code(out, &subject.text_of(instruction));

    let mut sign = "  ; ";
    if let Some((name, def)) = subject.outside_name(instruction) {
        out.comment(std::mem::replace(&mut sign, ", "));
        match def {
            Some(def) => out.link(Class::Comment, name, def),
            None => out.comment(name),
        };
    }
    for remark in variables(subject, dfg.inst_results(instruction)) {
        out.comment(std::mem::replace(&mut sign, ", ")).comment(remark);
    }
    out.newline();
}

/// `v4 is total`, for each of the values that is a variable's.
fn variables(subject: &Subject, values: &[Value]) -> Vec<String> {
    let named = |value| Some(format!("{value} is {}", subject.clif.names.values.get(value)?));
    values.iter().filter_map(named).collect()
}

fn code<'out>(out: &'out mut Printer, text: &str) -> &'out mut Printer {
    for word in words(text) {
        out.text(class_of(word), word);
    }
    out
}

fn class_of(word: &str) -> Class {
    let stem = word.trim_end_matches(':').trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered = stem.len() < word.len();
    match stem {
        "block" if is_numbered => Class::Label,
        "i" | "f" | "i64x" if is_numbered => Class::Type,
        "v" | "ss" | "gv" | "fn" | "sig" | "ret" | "exn" if is_numbered => Class::Name,
        _ if word.starts_with(|c: char| c.is_ascii_digit()) || stem == "-" && is_numbered => {
            Class::Literal
        }
        _ if word.starts_with(char::is_alphabetic) => Class::Keyword,
        _ => Class::Plain,
    }
}
