//! A Lisp with closures and tail calls.
use std::{cell::RefCell, collections::HashMap, fmt, iter::Peekable, rc::Rc};
type Outcome<T = Value> = Result<T, String>;
#[derive(Clone)]
enum Value {
    Int(i64),
    Symbol(Rc<str>),
    List(Rc<[Value]>),
    Native(Rc<dyn Fn(&[Value]) -> Outcome>),
    Lambda { parameters: Rc<[Value]>, body: Rc<Value>, scope: Rc<Scope> },
}
use Value::*;
#[derive(Default)]
struct Scope {
    names: RefCell<HashMap<String, Value>>,
    parent: Option<Rc<Scope>>,
}
impl Scope {
    fn get(&self, name: &str) -> Option<Value> {
        std::iter::successors(Some(self), |s| s.parent.as_deref())
            .find_map(|s| s.names.borrow().get(name).cloned())
    }
    fn set(&self, name: impl ToString, value: Value) {
        self.names.borrow_mut().insert(name.to_string(), value);
    }
}
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Int(n) => write!(f, "{n}"),
            Symbol(s) => f.write_str(s),
            Native(_) | Lambda { .. } => f.write_str("<function>"),
            List(items) => {
                write!(f, "({})", items.iter().map(Value::to_string).collect::<Vec<_>>().join(" "))
            }
        }
    }
}
fn read<'a>(tokens: &mut Peekable<impl Iterator<Item = &'a str>>) -> Outcome {
    Ok(match tokens.next().ok_or("unexpected end")? {
        "(" => {
            let mut items = vec![];
            while tokens.next_if_eq(&")").is_none() {
                items.push(read(tokens)?);
            }
            List(items.into())
        }
        atom => atom.parse().map_or_else(|_| Symbol(atom.into()), Int),
    })
}
fn eval(mut value: Value, mut scope: Rc<Scope>) -> Outcome {
    loop {
        let items = match value {
            Symbol(ref name) => return scope.get(name).ok_or_else(|| format!("unbound {name}")),
            List(items) => items,
            other => return Ok(other),
        };
        value = match &*items {
            [] => return Ok(List(items)),
            [Symbol(s), quoted] if &**s == "quote" => return Ok(quoted.clone()),
            [Symbol(s), test, yes, no] if s.as_ref() == "if" => {
                if let Int(0) = eval(test.clone(), scope.clone())? { no } else { yes }.clone()
            }
            [Symbol(s), name, body] if **s == *"define" => {
                scope.set(name, eval(body.clone(), Rc::clone(&scope))?);
                return Ok(name.clone());
            }
            [Symbol(s), List(parameters), body] if &s[..] == "fn" => {
                return Ok(Lambda {
                    parameters: parameters.clone(),
                    body: body.clone().into(),
                    scope,
                });
            }
            all => {
                let values = all
                    .iter()
                    .map(|v| eval(v.clone(), scope.clone()))
                    .collect::<Outcome<Vec<_>>>()?;
                match values.split_first().expect("not empty") {
                    (Native(f), arguments) => return f(arguments),
                    (Lambda { parameters, body, scope: home }, arguments) => {
                        scope = Rc::new(Scope { parent: Some(home.clone()), ..Default::default() });
                        std::iter::zip(parameters.iter(), arguments)
                            .for_each(|(p, a)| scope.set(p, a.clone()));
                        Value::clone(body)
                    }
                    (other, _) => Err(format!("cannot call {other}"))?,
                }
            }
        };
    }
}
fn run(source: &str) -> Vec<String> {
    let scope = Rc::<Scope>::default();
    let operators: [(_, fn(i64, i64) -> Option<i64>); 4] = [
        ("+", i64::checked_add),
        ("-", i64::checked_sub),
        ("*", i64::checked_mul),
        ("<", |a, b| Some((a < b).into())),
    ];
    for (name, operator) in operators {
        scope.set(
            name,
            Native(Rc::new(move |arguments| match *arguments {
                [Int(a), Int(b)] => operator(a, b).map(Int).ok_or("overflow".into()),
                _ => Err(format!("{name} takes two numbers")),
            })),
        );
    }
    let spaced = source.replace('(', " ( ").replace(')', " ) ");
    let mut tokens = spaced.split_whitespace().peekable();
    let mut out = Vec::new();
    while tokens.peek().is_some() {
        out.push(
            read(&mut tokens)
                .and_then(|v| eval(v, scope.clone()))
                .map_or_else(|e| "error: ".to_owned() + &e, |v| v.to_string()),
        );
    }
    scope.names.take();
    out
}
fn main() {
    let lines = run("(define fact (fn (n a) (if (< n 1) a (fact (- n 1) (* n a))))) (fact 20 1) (fact 21 1)
        (define adder (fn (a) (fn (b) (+ a b)))) ((adder 3) 4) (quote (a (b 1))) (1 2) (+ 1) nope (");
    println!("{}", lines.join("\n"));
}
#[cfg(test)]
mod tests {
    #[test]
    fn closures_capture() {
        assert_eq!(super::run("(((fn (a) (fn () a)) 7))"), ["7"]);
    }
}
