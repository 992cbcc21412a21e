/// A spreadsheet on the engine. Each line of a case is `NAME = FORMULA` or `print NAME`.
mod sheet {
    use std::cell::RefCell;
    use std::rc::Rc;

    use base::{HashMap, Symbol};

    use crate::{Cx, Providers};

    crate::queries! {
        pub trait Sheet;

        fn formula(cell: Symbol) -> String;
        fn value(cell: Symbol) -> i64, on_cycle = 0;
    }

    fn evaluate(cx: &Cx, cell: Symbol) -> i64 {
        let term = |word: &str| word.parse().unwrap_or_else(|_| cx.value(Symbol::new(word)));
        match cx.formula(cell).split_whitespace().collect::<Vec<_>>()[..] {
            [only] => term(only),
            [left, "+", right] => term(left).wrapping_add(term(right)),
            [left, "%", right] => term(left).checked_rem(term(right)).unwrap_or(0),
            ["if", test, then, otherwise] => term(if term(test) != 0 { then } else { otherwise }),
            _ => 0,
        }
    }

    pub fn run_case(script: &str) {
        let formulas = Rc::new(RefCell::new(HashMap::<Symbol, String>::default()));
        let computed = Rc::new(RefCell::new(Vec::new()));
        let (written, log, mut providers) =
            (formulas.clone(), computed.clone(), Providers::default());
        providers.set::<formula>(move |_, cell| {
            written.borrow().get(&cell).cloned().unwrap_or_default()
        });
        providers.set::<value>(move |cx, cell| {
            log.borrow_mut().push(cell.as_str());
            evaluate(cx, cell)
        });
        let mut cx = Cx::new(providers);
        for line in script.lines() {
            if let Some((cell, text)) = line.split_once('=') {
                formulas.borrow_mut().insert(Symbol::new(cell.trim()), text.trim().to_owned());
                cx.invalidate::<formula>(Symbol::new(cell.trim()));
            } else if let Some(cell) = line.strip_prefix("print ") {
                let (result, mut computed) = (cx.value(Symbol::new(cell.trim())), computed.take());
                computed.sort();
                let cycle = if cx.diagnostics().is_empty() { "" } else { ", cycle" };
                println!("{cell} = {result}, computed [{}]{cycle}", computed.join(" "));
            }
        }
    }
}

use sheet::run_case;
