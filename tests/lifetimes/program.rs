//! Puts a program together from [`parts`](crate::parts).
//!
//! A borrowed value goes through a chain of steps, each of which hands it on by way of some feature.
//! At the end it is kept for too long. If the compiler loses the thread at any step, it sees nothing
//! wrong. In some attempts one step has a declaration that lies, and that alone is what is wrong.

use fastrand::Rng;

use crate::parts::*;

pub struct Pair {
    pub seed: u64,
    pub attempt: String,
    pub twin: String,
}

impl Pair {
    pub fn from_seed(seed: u64) -> Pair {
        let mut rng = Rng::with_seed(seed);
        let length = rng.usize(1..=4);
        let liar = rng.usize(0..2 * length);

        let mut items = [pick(&mut rng, VALUES), pick(&mut rng, WITNESSES), SHARED].join("\n");
        let mut value = "value".to_owned();
        for number in 0..length {
            let step = random_step(&mut rng, number == liar);
            let numbered = |text: &str| text.replace('#', &number.to_string());
            items += &format!("\n{}\n", numbered(&step.items));
            value = numbered(&step.expression).replace("$value", &value);
        }

        let template = items + &pick(&mut rng, ENDINGS).replace("$value", &value) + "\n";
        Pair {
            seed,
            attempt: variant(&template, Side::Attempt),
            twin: variant(&template, Side::Twin),
        }
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// Some declarations, and an expression that uses them to hand `$value` on.
struct Step {
    items: String,
    expression: String,
}

fn random_step(rng: &mut Rng, may_lie: bool) -> Step {
    let (items, expression) = match rng.u8(0..3) {
        _ if may_lie => called(rng, LIARS),
        0 => {
            let (items, expression) = pick(rng, DETOURS);
            (items, expression.to_owned())
        }
        1 => called(rng, FUNCTIONS),
        _ => {
            let functions = if rng.bool() { LIARS } else { FUNCTIONS };
            called(rng, functions)
        }
    };
    let items = if may_lie { items.to_owned() } else { variant(items, Side::Twin) };
    Step { items, expression }
}

/// One of these functions, and one way of calling it.
fn called(rng: &mut Rng, functions: &[Part]) -> (&'static str, String) {
    let (items, function) = pick(rng, functions);
    let call = pick(rng, CALLS);

    // rustc accepts this use of freed memory, and so cannot be its judge.
    if items == FORGETFUL_RESULT && call.contains("&dyn Fn") {
        return called(rng, functions);
    }
    (items, call.replace("$function", function))
}

#[derive(Clone, Copy)]
enum Side {
    Twin,
    Attempt,
}

/// Replaces each `«twin¦attempt»` by one of its sides.
fn variant(template: &str, side: Side) -> String {
    let mut text = String::new();
    let mut rest = template;
    while let Some((before, choice)) = rest.split_once('«') {
        let (choice, after) = choice.split_once('»').expect("a choice ends");
        let (twin, attempt) = choice.split_once('¦').expect("a choice has two sides");
        text += before;
        text += match side {
            Side::Twin => twin,
            Side::Attempt => attempt,
        };
        rest = after;
    }
    text + rest
}
