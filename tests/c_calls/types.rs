//! Makes up a type that Rust and C can both declare, together with one value of it.

use base::Arch;
use fastrand::Rng;

/// The same thing, said in both languages.
#[derive(Clone, Default)]
pub struct Both {
    pub rust: String,
    pub c: String,
}

pub struct Value {
    pub ty: Both,
    /// An expression in Rust, and an initialiser in C.
    pub literal: Both,
    /// A condition for each scalar inside, in which `@` stands for the whole.
    pub conditions: Vec<Both>,
    /// C would widen it, if it were one of the extra arguments of a variadic function.
    pub is_narrow: bool,
}

/// Floats come up often, since a single integer decides an eightbyte.
#[rustfmt::skip]
const SCALARS: [(&str, &str); 19] = [
    ("u8", "uint8_t"), ("i8", "int8_t"), ("u16", "uint16_t"), ("i16", "int16_t"), ("bool", "_Bool"),
    ("u32", "uint32_t"), ("i32", "int32_t"), ("u64", "uint64_t"), ("i128", "__int128"),
    ("*const u8", "void *"), ("Long", "Long"), ("Short", "Short"), ("f32", "float"), ("f32", "float"),
    ("f32", "float"), ("f32", "float"), ("f64", "double"), ("f64", "double"), ("f64", "double"),
];

/// Where the vectors and the floats start.
const FIRST_FLOAT: usize = 10;

/// Where a type is to be used.
#[derive(Clone, Copy)]
pub struct Site {
    pub depth: usize,
    /// Rust lets nothing with `repr(align)` into a packed struct.
    pub is_packed: bool,
    /// GCC looks only at the first element of an array, and so misses a later one's misalignment.
    pub is_in_array: bool,
    /// Arm has a rule for a struct with only one kind of float in it, which is rare by chance.
    pub only_scalar: Option<usize>,
}

pub struct Maker {
    pub random: Rng,
    pub seed: u64,
    pub arch: Arch,
    pub declarations: Vec<Both>,
}

pub fn both(rust: impl Into<String>, c: impl Into<String>) -> Both {
    Both { rust: rust.into(), c: c.into() }
}

impl Both {
    pub fn join(parts: impl IntoIterator<Item = Both>, separator: &str) -> Both {
        let (rust, c): (Vec<_>, Vec<_>) = parts.into_iter().map(|it| (it.rust, it.c)).unzip();
        both(rust.join(separator), c.join(separator))
    }

    /// Puts `place` for each `@`.
    pub fn about(&self, place: &str) -> Both {
        both(self.rust.replace('@', place), self.c.replace('@', place))
    }
}

impl Maker {
    pub fn value(&mut self, site: Site) -> Value {
        let mut inner = Site { depth: site.depth + 1, ..site };
        if site.depth == 0 && self.random.u8(..3) == 0 {
            inner.only_scalar = Some(self.random.usize(FIRST_FLOAT..SCALARS.len()));
        }
        match (site.depth, self.random.u8(..10)) {
            (0, 0..=5) | (1, 0 | 1) => self.record("struct", inner),
            (0, 6) | (1, 2) => self.record("union", inner),
            // C passes no array by value, unless it is in a struct.
            (1 | 2, 3) => self.array(Site { is_in_array: true, ..inner }),
            _ => self.scalar(site),
        }
    }

    fn scalar(&mut self, site: Site) -> Value {
        let (rust, c) = SCALARS[site.only_scalar.unwrap_or(self.random.usize(..SCALARS.len()))];
        let bits = self.random.u64(..);
        // Rust has no vector of 8 bytes for x86-64.
        let is_lacking = rust == "Short" && self.arch == Arch::X86_64;
        let literal = match rust {
            "Long" | "Short" if site.is_packed || is_lacking => {
                return self.scalar(Site { only_scalar: None, ..site });
            }
            "Long" => return vector(rust, 4, bits as u16),
            "Short" => return vector(rust, 2, bits as u16),
            "bool" => both((bits % 2 == 1).to_string(), (bits % 2).to_string()),
            "f32" | "f64" => both(format!("{}.5", bits as i16), format!("{}.5", bits as i16)),
            "i128" => both(
                format!("({}_i128 << 60 | 7)", bits >> 1),
                format!("((__int128){}u << 60 | 7)", bits >> 1),
            ),
            _ => both(format!("({bits}_u64 as {rust})"), format!("({c}){bits}u")),
        };
        let condition =
            both(format!("({{ @ }}) == {}", literal.rust), format!("@ == {}", literal.c));
        let is_narrow = matches!(rust, "u8" | "i8" | "u16" | "i16" | "bool" | "f32");
        Value { ty: both(rust, c), literal, conditions: vec![condition], is_narrow }
    }

    fn array(&mut self, site: Site) -> Value {
        let element = self.value(site);
        let length = self.random.usize(1..=4);
        let name = self.declare(|name| {
            let Both { rust, c } = &element.ty;
            both(
                format!("type {name} = [{rust}; {length}];"),
                format!("typedef {c} {name}[{length}];"),
            )
        });

        let all = Both::join(vec![element.literal; length], ", ");
        let mut conditions = Vec::new();
        for index in 0..length {
            conditions.extend(element.conditions.iter().map(|it| it.about(&format!("@[{index}]"))));
        }
        let literal = both(format!("[{}]", all.rust), format!("{{ {} }}", all.c));
        Value { ty: both(&name, &name), literal, conditions, is_narrow: false }
    }

    fn record(&mut self, keyword: &str, site: Site) -> Value {
        let (repr, attribute) = match self.random.u8(..12) {
            0 | 1 if !site.is_in_array => ("C, packed", "__attribute__((packed))"),
            2 if !site.is_packed => ("C, align(16)", "__attribute__((aligned(16)))"),
            _ => ("C", ""),
        };
        let site = Site { is_packed: site.is_packed || repr.contains("packed"), ..site };
        let count = [1, 1, 2, 2, 2, 3, 3, 4][self.random.usize(..8)];
        let fields: Vec<(usize, Value)> = (0..count).map(|it| (it, self.value(site))).collect();

        let declared = fields.iter().map(|(number, Value { ty, .. })| {
            both(format!("f{number}: {},", ty.rust), format!("{} f{number};", ty.c))
        });
        let Both { rust, c } = Both::join(declared, " ");
        let name = self.declare(|name| {
            both(
                format!("#[derive(Clone, Copy)] #[repr({repr})] {keyword} {name} {{ {rust} }}"),
                format!("typedef {keyword} {attribute} {{ {c} }} {name};"),
            )
        });

        let chosen = self.random.usize(..count);
        let filled = if keyword == "union" { &fields[chosen..=chosen] } else { &fields[..] };
        record_with(&name, filled)
    }

    fn declare(&mut self, declaration: impl FnOnce(&str) -> Both) -> String {
        let name = format!("T{}_{}", self.seed, self.declarations.len());
        self.declarations.push(declaration(&name));
        name
    }
}

fn record_with(name: &str, fields: &[(usize, Value)]) -> Value {
    let mut parts = Vec::new();
    let mut conditions = Vec::new();
    for (number, field) in fields {
        let Both { rust, c } = &field.literal;
        parts.push(both(format!("f{number}: {rust}"), format!(".f{number} = {c}")));
        conditions.extend(field.conditions.iter().map(|it| it.about(&format!("@.f{number}"))));
    }
    let Both { rust, c } = Both::join(parts, ", ");
    let literal = both(format!("{name} {{ {rust} }}"), format!("{{ {c} }}"));
    Value { ty: both(name, name), literal, conditions, is_narrow: false }
}

fn vector(name: &str, count: usize, first: u16) -> Value {
    let lanes: Vec<String> = (0..count).map(|lane| format!("{first}.{lane}")).collect();
    let lanes = lanes.join(", ");
    let last = count - 1;
    let condition = both(
        format!("transmute::<{name}, [f32; {count}]>(@) == [{lanes}]"),
        format!("@[0] == {first}.0f && @[{last}] == {first}.{last}f"),
    );
    Value {
        ty: both(name, name),
        literal: both(
            format!("transmute::<[f32; {count}], {name}>([{lanes}])"),
            format!("{{ {lanes} }}"),
        ),
        conditions: vec![condition],
        is_narrow: false,
    }
}
