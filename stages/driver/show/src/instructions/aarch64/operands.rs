//! Reads one of Arm's instructions, and puts each operand as a formula would have it.
//!
//! ```text
//! add     x0, x1, x2, lsl #3        `x0`, `x1` and `(x2 << 3)`
//! ldr     w8, [x0], #4              `w8` and `memory[x0]`, and then x0 += 4
//! ```

pub(super) struct Instruction<'a> {
    pub(super) name: &'a str,
    /// The destination first, if there is one.
    pub(super) operands: Vec<String>,
    pub(super) step: Option<Step>,
}

/// A load or a store may also move the register that holds its address, as in `x0 += 4`.
pub(super) enum Step {
    Before(String),
    After(String),
}

impl<'a> Instruction<'a> {
    /// `None` if an operand has a form that is not known here.
    pub(super) fn parse(text: &'a str) -> Option<Instruction<'a>> {
        let text = text.trim();
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (before, address) = match rest.split_once(", [") {
            Some((before, address)) => (before, Some(address)),
            None => (rest, None),
        };

        let mut instruction = Instruction { name, operands: values(before)?, step: None };
        if let Some(address) = address {
            instruction.add_memory(address)?;
        }
        Some(instruction)
    }

    /// `text` is all that follows the `[`.
    fn add_memory(&mut self, text: &str) -> Option<()> {
        let (inside, after) = text.split_once(']')?;
        let terms = values(inside)?;
        let base = terms.first()?;
        let moved_by = |amount: &str| match amount.strip_prefix('-') {
            Some(amount) => format!("{base} -= {amount}"),
            None => format!("{base} += {amount}"),
        };

        let mut address = terms.join(" + ").replace("+ -", "- ");
        if after == "!" {
            self.step = Some(Step::Before(moved_by(terms.get(1)?)));
            address = base.clone();
        } else if let Some(amount) = after.strip_prefix(',') {
            self.step = Some(Step::After(moved_by(&value(amount.trim()))));
        }
        self.operands.push(format!("memory[{address}]"));
        Some(())
    }
}

/// A shift or an extension is written as an operand, but belongs to the one before it.
fn values(list: &str) -> Option<Vec<String>> {
    let mut values: Vec<String> = Vec::new();
    for piece in list.split(',').map(str::trim).filter(|piece| !piece.is_empty()) {
        let (word, distance) = piece.split_once(" #").unwrap_or((piece, ""));
        if is_modifier(word) {
            let plain = values.pop()?;
            values.push(modified(&plain, word, distance)?);
        } else if piece.contains(['{', '}', ' ']) {
            return None;
        } else {
            values.push(value(piece));
        }
    }
    Some(values)
}

fn is_modifier(word: &str) -> bool {
    let is_extension = word.len() == 4 && (word.starts_with("uxt") || word.starts_with("sxt"));
    is_extension || ["lsl", "lsr", "asr", "ror"].contains(&word)
}

fn modified(value: &str, modifier: &str, distance: &str) -> Option<String> {
    let ty = match modifier {
        "lsl" => return Some(format!("({value} << {distance})")),
        "lsr" => return Some(format!("({value} >> {distance})")),
        "asr" => return Some(format!("({value} >> {distance}, signed)")),
        "ror" => return Some(format!("({value} rotated right by {distance})")),
        "uxtb" => "u8",
        "uxth" => "u16",
        "uxtw" => "u32",
        "sxtb" => "i8",
        "sxth" => "i16",
        "sxtw" => "i32",
        _ => return None,
    };
    let extended = format!("({value} as {ty})");
    Some(if distance.is_empty() { extended } else { format!("({extended} << {distance})") })
}

fn value(text: &str) -> String {
    let plain = match text {
        // These registers read as zero, and forget what is written to them.
        "xzr" | "wzr" => "0",
        _ if text.starts_with(":got_lo12:") => "the offset of the symbol's slot in that page",
        _ if text.starts_with(":got:") => "the symbol's slot in the table of addresses",
        _ if text.starts_with(":lo12:") => "the symbol's offset in that page",
        _ if text.contains("_ZN") => "the symbol",
        _ => text.trim_start_matches('#'),
    };
    plain.to_owned()
}
