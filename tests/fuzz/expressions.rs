//! Writes a random expression of a given type, with a taste for the shapes that the passes look for.
//!
//! Parts are generated in the order in which they run, so that nothing is used after its move.

use crate::generator::{Function, Generator, I32, INTS, Ty};

impl Generator {
    pub fn expression(&mut self, ty: Ty, depth: usize) -> String {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        if self.may_await && self.below(3) == 0 {
            return self.awaited(ty, depth);
        }
        match self.below(12) {
            0 => self.fill("(if $bool { $T } else { $T })", ty, depth),
            1 => {
                let template =
                    self.one_of(&["pick($bool, $T, $T)", "first($T, $T)", "black_box($T)"]);
                self.fill(template, ty, depth)
            }
            2 | 3 => self.call(ty, depth),
            4 => self.choice(ty, depth),
            5 => {
                let argument = self.leaf(ty);
                self.scoped(|this| {
                    this.movable_from = this.variables.len();
                    let name = this.declare(ty);
                    let body = this.without_awaits(ty, depth);
                    format!("apply({argument}, |{name}: {}| {body})", ty.name())
                })
            }
            _ => self.operation(ty, depth),
        }
    }

    fn without_awaits(&mut self, ty: Ty, depth: usize) -> String {
        let may_await = std::mem::replace(&mut self.may_await, false);
        let text = self.expression(ty, depth);
        self.may_await = may_await;
        text
    }

    /// Replaces each `$T` by an expression of type `ty`, and each `$i32` and the like by one of that.
    pub fn fill(&mut self, template: &str, ty: Ty, depth: usize) -> String {
        let named = [
            ("T", ty),
            ("int", self.one_of(&INTS)),
            ("index", Ty::Int("u8")),
            ("bool", Ty::Bool),
            ("f64", Ty::Float),
            ("pair", Ty::Pair),
            ("array", Ty::Array),
            ("option", Ty::Option),
            ("shape", Ty::Shape),
            ("loud", Ty::Loud),
        ];
        let known = || named.into_iter().chain(INTS.map(|int| (int.name(), int)));
        let mut pieces = template.split('$');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            let (name, ty) = known().find(|(name, _)| piece.starts_with(name)).unwrap();
            // rustc 1.95 can miscompile an `.await` in the index of a place.
            let filling = if name == "index" {
                self.without_awaits(ty, depth)
            } else {
                self.expression(ty, depth)
            };
            text += &(filling + &piece[name.len()..]);
        }
        text.replace("Self", ty.name())
    }

    pub fn leaf(&mut self, ty: Ty) -> String {
        let found = self.variable(|candidate| candidate == ty).filter(|_| self.below(5) > 0);
        if let Some(position) = found.filter(|&at| ty.is_copy() || at >= self.movable_from) {
            self.variables[position].is_usable = ty.is_copy();
            return self.variables[position].name.clone();
        }
        let templates: &[&str] = match ty {
            Ty::Int(_) => &[
                "0Self",
                "1Self",
                "1Self",
                "2Self",
                "3Self",
                "7Self",
                "42Self",
                "Self::MAX",
                "Self::MIN",
            ],
            Ty::Bool => &["true", "false"],
            Ty::Float => &["0.0f64", "(-0.0f64)", "1.5f64", "(-3e10f64)", "f64::NAN"],
            Ty::Pair => &["(Pair { low: $u8, high: $i64 })"],
            Ty::Array => &["[$i32; 4]", "[$i32, $i32, $i32, $i32]"],
            Ty::Option => &["None::<i32>", "Some($i32)", "Some($i32)"],
            Ty::Shape => &["Shape::Dot", "Shape::Line($i32)", "Shape::Rect($i32, $i32)"],
            Ty::Loud => &["Loud($i32)"],
            Ty::Result => &["Ok::<i32, Loud>($i32)", "Err::<i32, Loud>($loud)"],
        };
        let template = self.one_of(templates);
        self.fill(template, ty, 0)
    }

    fn operation(&mut self, ty: Ty, depth: usize) -> String {
        let templates: &[&str] = match ty {
            Ty::Int(_) => &[
                "($T + $T)",
                "($T - $T)",
                "($T * $T)",
                "($T / ($T | 1))",
                "($T % $T)",
                "($T ^ $T)",
                "($T & $T)",
                "($T | 0)",
                "($T << ($u8 & 7))",
                "($T >> ($u32 % 9))",
                "(!$T)",
                "$T.wrapping_add($T)",
                "$T.wrapping_mul($T)",
                "($int as Self)",
                "($f64 as Self)",
                "($bool as Self)",
                "($pair.high as Self)",
                "($array[$index as usize % 5] as Self)",
                "($option.unwrap_or(9) as Self)",
                "(nonzero($i32) as Self)",
                "(line() as Self)",
                "(eat($loud) as Self)",
                "(size_of::<Pair>() as Self)",
            ],
            Ty::Bool => &[
                "($int == $int)",
                "($int != $int)",
                "($int < $int)",
                "($i32 == 1)",
                "($u8 != 0)",
                "($f64 == 0.0)",
                "($f64 <= $f64)",
                "($T && $T)",
                "($T || $T)",
                "($T == false)",
                "(!$T)",
                "(match $int { 1 => true, _ => false })",
                "(if $T { false } else { true })",
                "$option.is_some()",
            ],
            Ty::Float => &["($T + 0.0)", "($T * $T)", "($T - $T)", "(-$T)", "($int as f64)"],
            Ty::Pair => {
                &["(Pair { low: $u8, ..$T })", "(Pair { low: $T.high as u8, high: $T.low as i64 })"]
            }
            Ty::Array => &["[$T[3], $T[2], $i32, $T[0]]", "[$i32; 4]"],
            Ty::Option => &[
                "(match $T { Some(n) => Some(n), None => None })",
                "(match $T { Some(n) => Some(n), None => $T })",
                "$i32.checked_add($i32)",
                "$T.map(|n| n ^ 3)",
            ],
            Ty::Shape => &[
                "(match $T { Shape::Rect(a, b) => Shape::Rect(a, b), Shape::Line(a) => Shape::Line(a), Shape::Dot => Shape::Dot })",
                "(match $T { Shape::Rect(a, b) => Shape::Rect(b, a), Shape::Line(a) => Shape::Rect(a, a), Shape::Dot => $T })",
                "Shape::Rect($i32, $i32)",
            ],
            Ty::Loud => &["Loud($i32)", "($T, $T).1", "Loud($T.0 ^ 1)", "(*Box::new($T))"],
            Ty::Result => &[
                "(match $T { Ok(n) => Ok::<i32, Loud>(n), Err(e) => Err(e) })",
                "(match $T { Ok(n) => Err::<i32, Loud>(Loud(n)), Err(e) => Err(e) })",
                "$option.ok_or($loud)",
            ],
        };
        let template = self.one_of(templates);
        self.fill(template, ty, depth)
    }

    fn choice(&mut self, ty: Ty, depth: usize) -> String {
        let template = self.one_of(&[
            "(match $int { 0 => $T, 1..=3 => $T, _ => $T })",
            "(match $option { Some(n) if n > 1 => $T, Some(_) => $T, None => $T })",
            "(match ($option, $option) { (Some(a), Some(b)) => { see((a ^ b) as u64); $T } _ => $T })",
            "(match ($shape, $shape) { (Shape::Dot, Shape::Dot) => $T, (Shape::Line(_), Shape::Line(_)) => $T, _ => $T })",
            "(match ($shape, $shape) { (Shape::Line(_), Shape::Rect(..)) => $T, (Shape::Dot, Shape::Dot) => $T, _ => $T })",
        ]);
        self.fill(template, ty, depth)
    }

    fn call(&mut self, ty: Ty, depth: usize) -> String {
        let fits = |it: &&Function| it.output == ty && it.is_async == self.may_await;
        let Some(function) = self.functions.iter().rfind(fits).cloned() else {
            return self.operation(ty, depth);
        };
        let arguments: Vec<_> =
            function.inputs.iter().map(|&ty| self.expression(ty, depth)).collect();
        let suffix = if function.is_async { ".await" } else { "" };
        format!("{}({}){suffix}", function.name, arguments.join(", "))
    }

    /// Usually in bounds for an array of four.
    pub fn index(&mut self, depth: usize) -> String {
        let template = self.one_of(&["1", "3", "$T as usize & 3"]);
        self.fill(template, I32, depth)
    }
}
