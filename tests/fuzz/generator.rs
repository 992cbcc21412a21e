//! Writes a random program from a seed: its functions and their statements.
//!
//! Every program compiles and ends. A borrow lasts only for one statement, while its variable is
//! hidden from the generator. A loop counts to a small number, and a function calls only earlier
//! ones. A value with a destructor is moved at most once, and never from inside a loop.

/// The types that a program uses. `prelude.rs` defines those that are not Rust's own.
#[derive(Clone, Copy, PartialEq)]
pub enum Ty {
    Int(&'static str),
    Bool,
    Float,
    Pair,
    Array,
    Option,
    Shape,
    Loud,
    Result,
}

pub const I32: Ty = Ty::Int("i32");
pub const INTS: [Ty; 5] = [I32, Ty::Int("u8"), Ty::Int("i64"), Ty::Int("u32"), Ty::Int("i8")];
const OTHERS: [Ty; 9] =
    [I32, Ty::Bool, Ty::Float, Ty::Pair, Ty::Array, Ty::Option, Ty::Shape, Ty::Loud, Ty::Result];

impl Ty {
    pub fn name(self) -> &'static str {
        match self {
            Ty::Int(name) => name,
            Ty::Bool => "bool",
            Ty::Float => "f64",
            Ty::Pair => "Pair",
            Ty::Array => "[i32; 4]",
            Ty::Option => "Option<i32>",
            Ty::Shape => "Shape",
            Ty::Loud => "Loud",
            Ty::Result => "Result<i32, Loud>",
        }
    }

    pub fn is_copy(self) -> bool {
        !matches!(self, Ty::Loud | Ty::Result)
    }
}

pub struct Variable {
    pub name: String,
    pub ty: Ty,
    /// False once it has been moved, and while it is borrowed.
    pub is_usable: bool,
}

#[derive(Clone)]
pub struct Function {
    pub name: String,
    pub inputs: Vec<Ty>,
    pub output: Ty,
    pub is_async: bool,
}

pub struct Generator {
    state: u64,
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    /// The variables before this position were declared outside the present loop or closure.
    pub movable_from: usize,
    /// Whether the present body is `async`.
    pub may_await: bool,
    names_made: u32,
    /// What a `return` must give.
    pub output: Ty,
}

/// A module `seedN`, whose `pub fn start` runs it.
pub fn program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let mut text = format!("mod seed{seed} {{\nuse super::*;\n");
    for statements in [0, 2, 5] {
        text += &generator.function(statements);
    }
    // Each call is caught by itself, so that one panic does not hide the rest.
    text += "pub fn start() {\n";
    for position in [0, 1, 2, 2] {
        let function = generator.functions[position].clone();
        let call = format!("let v = {}({});", function.name, generator.opaque_arguments(&function));
        let seen = observation("v", function.output);
        text += &format!("see(panic::catch_unwind(|| {{ {call} {seen} }}).is_ok() as u64);\n");
    }
    text + "}\n}\n"
}

/// A statement that makes the whole value of a variable visible, without borrowing it.
pub fn observation(name: &str, ty: Ty) -> String {
    let number = match ty {
        Ty::Int(_) | Ty::Bool => name.to_owned(),
        // The bits of a NaN may differ from build to build.
        Ty::Float => format!("if {name} != {name} {{ 1 }} else {{ {name}.to_bits() }}"),
        Ty::Pair => format!("{name}.low as i64 ^ {name}.high << 8"),
        Ty::Array => format!("{name}[0] ^ {name}[1] << 1 ^ {name}[2] << 2 ^ {name}[3] << 3"),
        Ty::Option => format!("match {name} {{ Some(n) => n, None => 77 }}"),
        Ty::Shape => format!(
            "match {name} {{ Shape::Dot => 77, Shape::Line(n) => n, Shape::Rect(a, b) => a ^ b << 4 }}"
        ),
        Ty::Loud => format!("{name}.0"),
        Ty::Result => format!("match {name} {{ Ok(n) => n, Err(Loud(n)) => !n }}"),
    };
    format!("see(({number}) as u64);")
}

impl Generator {
    pub fn new(seed: u64) -> Generator {
        Generator {
            state: seed,
            functions: Vec::new(),
            variables: Vec::new(),
            movable_from: 0,
            may_await: false,
            names_made: 0,
            output: I32,
        }
    }

    /// SplitMix64.
    pub fn below(&mut self, bound: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % bound as u64) as usize
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Half the time the type of a variable, so that variables meet each other.
    pub fn any_type(&mut self) -> Ty {
        match (self.below(4), self.variable(|_| true)) {
            (0 | 1, Some(position)) => self.variables[position].ty,
            (2, _) => self.one_of(&INTS),
            _ => self.one_of(&OTHERS),
        }
    }

    /// The position of some usable variable whose type `fits`.
    pub fn variable(&mut self, fits: impl Fn(Ty) -> bool) -> Option<usize> {
        let is_candidate =
            |&at: &usize| self.variables[at].is_usable && fits(self.variables[at].ty);
        let candidates: Vec<usize> = (0..self.variables.len()).filter(is_candidate).collect();
        (!candidates.is_empty()).then(|| self.one_of(&candidates))
    }

    pub fn declare(&mut self, ty: Ty) -> String {
        self.names_made += 1;
        let name = format!("v{}", self.names_made);
        self.variables.push(Variable { name: name.clone(), ty, is_usable: true });
        name
    }

    /// The variables that `write` declares are gone afterwards.
    pub fn scoped(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let (count, movable_from) = (self.variables.len(), self.movable_from);
        let text = write(self);
        self.variables.truncate(count);
        self.movable_from = movable_from;
        text
    }

    /// Constants that no pass can see through.
    pub fn opaque_arguments(&mut self, function: &Function) -> String {
        let argument = |&ty| format!("black_box({})", self.expression(ty, 0));
        function.inputs.iter().map(argument).collect::<Vec<_>>().join(", ")
    }

    pub fn function(&mut self, statements: usize) -> String {
        let (name, output) = (format!("f{}", self.functions.len()), self.one_of(&OTHERS));
        let mut inputs = vec![output];
        inputs.extend((0..self.below(3)).map(|_| self.any_type()).collect::<Vec<_>>());
        self.output = output;
        let text = self.scoped(|this| {
            let mut declare = |&ty: &Ty| format!("mut {}: {}", this.declare(ty), ty.name());
            let parameters = inputs.iter().map(&mut declare).collect::<Vec<_>>().join(", ");
            let attribute = this.one_of(&[
                "",
                "",
                "#[inline(always)] ",
                "#[inline(never)] ",
                "#[track_caller] ",
            ]);
            let keyword = if this.may_await { "async fn" } else { "fn" };
            let body = this.statements(statements, 2);
            let result = this.result();
            format!(
                "{attribute}{keyword} {name}({parameters}) -> {} {{\n{body}{result}\n}}\n",
                output.name()
            )
        });
        self.functions.push(Function { name, inputs, output, is_async: self.may_await });
        text
    }

    /// Sometimes a variable that has been borrowed, perhaps by a guard that outlasts its last use.
    fn result(&mut self) -> String {
        let depth = self.below(3);
        let value = self.expression(self.output, depth);
        if self.below(4) > 0 {
            return value;
        }
        let name = self.declare(self.output);
        let change = if self.output == I32 && self.below(2) == 0 {
            format!("let guard = Guard(&raw mut {name});")
        } else {
            self.borrow(self.variables.len() - 1)
        };
        format!("let mut {name} = {value};\n{change}\n{name}")
    }

    /// Ends by looking at most of the variables that it declared.
    pub fn statements(&mut self, count: usize, depth: usize) -> String {
        let first = self.variables.len();
        let mut text: String = (0..count).map(|_| self.statement(depth) + "\n").collect();
        for position in first..self.variables.len() {
            if self.below(4) > 0 && self.variables[position].is_usable {
                let Variable { name, ty, .. } = &self.variables[position];
                text += &(observation(name, *ty) + "\n");
            }
        }
        text
    }

    fn block(&mut self, depth: usize) -> String {
        let count = 1 + self.below(3);
        self.scoped(|this| format!("{{\n{}}}", this.statements(count, depth - 1)))
    }

    fn statement(&mut self, depth: usize) -> String {
        if self.may_await && self.below(4) == 0 {
            return self.statement_with_a_future(depth);
        }
        let target = self.variable(|_| true);
        match (self.below(if depth == 0 { 9 } else { 14 }), target) {
            (0..=2, _) | (_, None) => {
                let (ty, depth) = (self.any_type(), self.below(3));
                let value = self.expression(ty, depth);
                format!("let mut {}: {} = {value};", self.declare(ty), ty.name())
            }
            (3..=5, Some(target)) => self.assignment(target),
            (6, Some(target)) => {
                observation(&self.variables[target].name, self.variables[target].ty)
            }
            (7 | 8, Some(target)) => self.borrow(target),
            (9 | 10, _) => {
                let condition = self.expression(Ty::Bool, 1);
                format!("if {condition} {} else {}", self.block(depth), self.block(depth))
            }
            (11 | 12, _) => self.repetition(depth),
            _ => {
                let condition = self.expression(Ty::Bool, 1);
                format!("if {condition} {{ return {}; }}", self.expression(self.output, 1))
            }
        }
    }

    fn assignment(&mut self, target: usize) -> String {
        let (name, ty) = (self.variables[target].name.clone(), self.variables[target].ty);
        let (place, ty) = match (ty, self.below(2)) {
            (Ty::Pair, 0) => (format!("{name}.high"), Ty::Int("i64")),
            (Ty::Array, 0) => (format!("{name}[{}]", self.index(0)), I32),
            _ => (name, ty),
        };
        let is_compound = matches!(ty, Ty::Int(_)) && self.below(3) == 0;
        let operator = if is_compound { self.one_of(&["+=", "^=", "|=", "-="]) } else { "=" };
        let depth = self.below(3);
        format!("{place} {operator} {};", self.expression(ty, depth))
    }

    /// Changes a variable behind the passes' back: by a reference, a pointer or a destructor.
    fn borrow(&mut self, target: usize) -> String {
        let (name, ty) = (self.variables[target].name.clone(), self.variables[target].ty);
        self.variables[target].is_usable = false;
        let value = self.expression(ty, 1);
        self.variables[target].is_usable = true;
        match self.below(5) {
            0 if ty == I32 => {
                format!("{{ let guard = Guard(&raw mut {name}); {name} = {value}; }}")
            }
            1 if ty.is_copy() => format!(
                "{{ let p = &raw mut {name}; let old = {name}; unsafe {{ p.write({value}) }}; {} }}",
                observation("old", ty)
            ),
            2 => format!(
                "{{ let old = std::mem::replace(&mut {name}, {value}); {} }}",
                observation("old", ty)
            ),
            3 if ty.is_copy() => format!(
                "{{ let p = &raw mut {name}; {name} = {value}; {name} = unsafe {{ p.read() }}; }}"
            ),
            _ => format!("{{ let r = &mut {name}; *r = {value}; }}"),
        }
    }

    fn repetition(&mut self, depth: usize) -> String {
        self.scoped(|this| {
            this.movable_from = this.variables.len();
            let turns = 2 + this.below(2);
            let exit = this.one_of(&["break", "continue"]);
            let body = this.block(depth);
            let rest =
                format!("if {} {{ {exit}; }} {}", this.expression(Ty::Bool, 1), this.statement(0));
            match this.below(3) {
                0 => format!("for turn in 0..{turns} {{ see(turn); {body} {rest} }}"),
                _ => format!(
                    "{{ let mut turn = 0; while turn != {turns} {{ turn += 1; {body} {rest} }} }}"
                ),
            }
        })
    }
}
