//! Large programs, made from a template.

use std::fmt::Write;

/// Each `@` becomes the number of the copy, so that no two are the same code.
const MODULE: &str = r#"mod part@ {
    use std::fmt;

    #[derive(Clone, Debug, PartialEq)]
    pub enum Command { Push(i64), Add, Scale { by: i64 }, Name(String) }

    #[derive(Default)]
    pub struct Machine { stack: Vec<i64>, names: Vec<String> }

    pub trait Weigh { fn weight(&self) -> i64; }

    impl Weigh for Command {
        fn weight(&self) -> i64 {
            match self {
                Command::Push(n) if *n > @ => n % 7,
                Command::Push(_) | Command::Add => 1,
                Command::Scale { by } => by + @,
                Command::Name(name) => name.len() as i64,
            }
        }
    }

    impl fmt::Display for Machine {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "{} values, {} names", self.stack.len(), self.names.len())
        }
    }

    impl Machine {
        fn pop(&mut self) -> Result<i64, String> {
            self.stack.pop().ok_or_else(|| format!("part {} is empty", @))
        }

        pub fn run(&mut self, command: &Command) -> Result<(), String> {
            let value = match command {
                Command::Push(n) => *n,
                Command::Add => self.pop()? + self.pop()?,
                Command::Scale { by } => self.pop()? * by,
                Command::Name(name) => {
                    self.names.push(name.clone());
                    return Ok(());
                }
            };
            self.stack.push(value);
            Ok(())
        }
    }

    fn heaviest<T: Weigh>(items: &[T]) -> Option<&T> {
        let mut best: Option<&T> = None;
        for item in items {
            if best.is_none_or(|best| best.weight() < item.weight()) {
                best = Some(item);
            }
        }
        best
    }

    fn mix(mut state: u64, rounds: u32) -> u64 {
        let mut table = [@_u64; 8];
        let mut round = 0;
        while round < rounds {
            let at = (state % 8) as usize;
            table[at] ^= state.rotate_left(round);
            state = state.wrapping_mul(@ * 2 + 1) ^ table[7 - at];
            round += 1;
        }
        state
    }

    pub fn total() -> i64 {
        let program = [
            Command::Push(@),
            Command::Push(2),
            Command::Add,
            Command::Scale { by: 3 },
            Command::Name("n@".to_owned()),
        ];
        let mut machine = Machine::default();
        let failures = program.iter().filter(|it| machine.run(it).is_err()).count();
        let weight = heaviest(&program).map_or(0, Weigh::weight);
        let text = machine.to_string();
        weight + (failures + text.len()) as i64 + (mix(@, 9) % 5) as i64
    }
}
"#;

/// Enums, traits, generics, closures, loops and formatting, in about this many lines.
pub fn varied(lines: usize) -> String {
    let copies = 0..lines / (MODULE.lines().count() + 1);
    let modules: String = copies.clone().map(|n| MODULE.replace('@', &n.to_string())).collect();
    let totals: String = copies.map(|n| format!("    part{n}::total,\n")).collect();
    let main = r#"fn main() { println!("{}", PARTS.iter().map(|it| it()).sum::<i64>()); }"#;
    format!("{modules}const PARTS: &[fn() -> i64] = &[\n{totals}];\n{main}\n")
}

/// One function, of this many statements that borrow.
pub fn long_function(statements: usize) -> String {
    let mut text = "fn main() {\n    let mut all = vec![0_usize];\n".to_owned();
    for n in 0..statements / 5 {
        let _ = writeln!(
            text,
            "    let mut name{n} = String::from(\"{n}\");
    let edit = &mut name{n};
    edit.push('!');
    let (view, last) = (name{n}.as_str(), &all[all.len() - 1]);
    all.push(if *last > {n} {{ view.len() }} else {{ last + 1 }});"
        );
    }
    text + "    println!(\"{}\", all.len());\n}\n"
}

/// One `match` with this many arms.
pub fn long_match(arms: usize) -> String {
    let arms: String =
        (0..arms).map(|n| format!("        {} => n.wrapping_mul({n}),\n", 3 * n)).collect();
    let main = "fn main() { println!(\"{}\", (0..99).map(pick).sum::<u32>()); }";
    format!(
        "fn pick(n: u32) -> u32 {{\n    match n {{\n{arms}        _ => 0,\n    }}\n}}\n{main}\n"
    )
}
