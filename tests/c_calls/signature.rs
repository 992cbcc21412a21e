//! Writes the functions that try one signature, in both languages.
//!
//! Rust calls C by name, through a pointer, and with all but the first few arguments passed as to
//! `printf`. Then C calls Rust. Each side checks every value that it receives.

use fastrand::Rng;

use crate::types::{Both, Maker, Site, Value, both};

const CALLS: usize = 4;

pub struct Signature {
    seed: u64,
    declarations: Both,
    arguments: Vec<Value>,
    result: Value,
    /// How many of the arguments the variadic function declares.
    declared: usize,
}

impl Signature {
    pub fn new(seed: u64, arch: base::Arch) -> Signature {
        let mut maker =
            Maker { random: Rng::with_seed(seed), seed, arch, declarations: Vec::new() };
        let site = Site { depth: 0, is_packed: false, is_in_array: false, only_scalar: None };

        // With as many as this, the registers often run out.
        let count = maker.random.usize(1..=12);
        let arguments: Vec<Value> = (0..count).map(|_| maker.value(site)).collect();
        let result = maker.value(site);
        let declared = arguments.iter().rposition(|it| it.is_narrow).unwrap_or(0) + 1;
        let declarations = Both::join(maker.declarations, "\n");
        Signature { seed, declarations, arguments, result, declared }
    }

    /// How often `check` is called, if all goes well.
    pub fn checks(&self) -> usize {
        CALLS * (self.arguments.len() + 1)
    }

    pub fn in_rust(&self) -> String {
        let seed = self.seed;
        let declarations = &self.declarations.rust;
        let parameters = self.parameters(self.arguments.len()).rust;
        let declared = self.parameters(self.declared).rust;
        let (output, result) = (&self.result.ty.rust, &self.result.literal.rust);
        let arguments = self.each_argument(", ", |_, value| value.literal.clone()).rust;
        let check_arguments = self.check_arguments().rust;
        let check_result = self.check(&self.result, "result").rust;
        format!(
            "{declarations}
            type F{seed} = unsafe extern \"C\" fn({parameters}) -> {output};
            unsafe extern \"C\" {{
                fn in_c{seed}({parameters}) -> {output};
                fn variadic{seed}({declared}, ...) -> {output};
                fn call_back{seed}(function: F{seed});
            }}
            unsafe extern \"C\" fn in_rust{seed}({parameters}) -> {output} {{
                {check_arguments} {result}
            }}
            #[inline(never)]
            unsafe fn run{seed}() {{
                let result = in_c{seed}({arguments}); {check_result}
                let result = std::hint::black_box(in_c{seed} as F{seed})({arguments}); {check_result}
                let result = variadic{seed}({arguments}); {check_result}
                call_back{seed}(in_rust{seed});
            }}\n"
        )
    }

    pub fn in_c(&self) -> String {
        let seed = self.seed;
        let declarations = &self.declarations.c;
        let parameters = self.parameters(self.arguments.len()).c;
        let declared = self.parameters(self.declared).c;
        let (output, result) = (&self.result.ty.c, &self.result.literal.c);
        let check_result = self.check(&self.result, "result").c;
        let body =
            format!("{} {output} result = {result}; return result;", self.check_arguments().c);

        let mut fetch = format!("va_list rest; va_start(rest, a{});", self.declared - 1);
        let mut make = String::new();
        for (number, Value { ty, literal, .. }) in self.arguments.iter().enumerate() {
            make += &format!("{} a{number} = {};", ty.c, literal.c);
            if number >= self.declared {
                fetch += &format!("{0} a{number} = va_arg(rest, {0});", ty.c);
            }
        }
        let names = self.each_argument(", ", |name, _| both(name, name)).c;
        format!(
            "{declarations}
            {output} in_c{seed}({parameters}) {{ {body} }}
            {output} variadic{seed}({declared}, ...) {{ {fetch} va_end(rest); {body} }}
            void call_back{seed}({output} (*function)({parameters})) {{
                {make} {output} result = function({names}); {check_result}
            }}\n"
        )
    }

    fn parameters(&self, count: usize) -> Both {
        let parameter = |(number, Value { ty, .. }): (usize, &Value)| {
            both(format!("a{number}: {}", ty.rust), format!("{} a{number}", ty.c))
        };
        Both::join(self.arguments[..count].iter().enumerate().map(parameter), ", ")
    }

    fn check_arguments(&self) -> Both {
        self.each_argument("\n", |name, value| self.check(value, name))
    }

    fn each_argument(&self, separator: &str, write: impl Fn(&str, &Value) -> Both) -> Both {
        let numbered = self.arguments.iter().enumerate();
        Both::join(numbered.map(|(number, value)| write(&format!("a{number}"), value)), separator)
    }

    fn check(&self, value: &Value, name: &str) -> Both {
        let Both { rust, c } = Both::join(value.conditions.iter().cloned(), " && ").about(name);
        let seed = self.seed;
        both(format!("check({seed}, ({rust}) as i32);"), format!("check({seed}, {c});"))
    }
}
