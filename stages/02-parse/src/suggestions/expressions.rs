//! The [`shapes`](super::shapes) of slips in an expression or a statement.

use super::{Change, Scene};

/// `text.parse<u8>()`
pub(super) fn arguments_without_colons(scene: &Scene) -> Option<Vec<Change>> {
    let is_angle = |&at: &usize| scene.text(at) == "<" && scene.is_name(at - 1);
    let is_in_type =
        |&at: &usize| scene.is_name(at) || matches!(scene.text(at), "<" | "," | "&" | "_" | "::");
    let first = (1..scene.at).rev().take_while(is_in_type).filter(is_angle).last()?;
    Some(vec![Change::insert(first, "::")])
}

/// `text.parse::u8()`
pub(super) fn arguments_without_angles(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at - 1) != "::" {
        return None;
    }
    let call = scene.find(scene.at, &["("])?;
    Some(vec![Change::insert(scene.at, "<"), Change::insert(call, ">")])
}

/// `if n as usize < limit {}`
pub(super) fn cast_before_less_than(scene: &Scene) -> Option<Vec<Change>> {
    let keyword = scene.find_back(scene.at, &["as", ";", "{"])?;
    if scene.text(keyword) != "as" || scene.text(keyword + 2) != "<" {
        return None;
    }
    let before = scene
        .find_back(keyword, &["if", "while", "=", "&&", "||", "(", "{", ";", ",", "return"])?;
    Some(vec![Change::insert(before + 1, "("), Change::insert(keyword + 2, ")")])
}

/// `(f64) count`
pub(super) fn cast_as_in_c(scene: &Scene) -> Option<Vec<Change>> {
    let open = scene.at.checked_sub(3)?;
    let is_cast = scene.text(open) == "(" && scene.is_name(open + 1) && scene.text(open + 2) == ")";
    if !is_cast || !scene.is_name(scene.at) || scene.is_name(open - 1) {
        return None;
    }
    let cast = format!("{} as {}", scene.text(scene.at), scene.text(open + 1));
    Some(vec![Change::replace(open..scene.at + 1, cast)])
}

/// `0 < n < 10`
pub(super) fn chained_comparison(scene: &Scene) -> Option<Vec<Change>> {
    const COMPARISONS: [&str; 5] = ["<", "<=", ">", "==", "!="];
    if !COMPARISONS.contains(&scene.text(scene.at)) {
        return None;
    }
    // A `>=` is two terminals.
    let earlier = scene.find_back(scene.at, &COMPARISONS)?;
    let middle = earlier + 1 + usize::from(scene.text(earlier + 1) == "=");
    Some(vec![Change::insert(scene.at, format!(" && {}", scene.text_of_all(middle..scene.at)))])
}

/// `++count;`
pub(super) fn increment_before(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    if scene.text(at) != "+" || scene.text(at + 1) != "+" || !scene.is_name(at + 2) {
        return None;
    }
    let end = scene.find(at, &[";", "}"])?;
    Some(vec![Change::replace(at..at + 2, ""), Change::insert(end, " += 1")])
}

/// `for (let i = 0; i < 10; i++) {}`
pub(super) fn counting_loop(scene: &Scene) -> Option<Vec<Change>> {
    let keyword = (1..scene.at).rev().take(4).find(|&at| scene.text(at) == "for")?;
    let body = scene.find(keyword, &["{"])?;
    let equals = (keyword..body).find(|&at| scene.text(at) == "=")?;
    let test = scene.find(equals, &[";"])? + 1;
    let step = scene.find(test, &[";"])? + 1;

    let name = scene.text(test);
    let dots = match scene.text(test + 1) {
        "<" => "..",
        "<=" => "..=",
        _ => return None,
    };
    let step_text = scene.text_of_all(step..body).replace([' ', ')'], "");
    if !matches!(step_text.replace(name, "").as_str(), "++" | "+=1" | "=+1") {
        return None;
    }
    let first = scene.text_of_all(equals + 1..test - 1);
    let last = scene.text_of_all(test + 2..step - 1);
    Some(vec![Change::replace(keyword + 1..body, format!(" {name} in {first}{dots}{last}"))])
}

/// `for (n in list) {}`
pub(super) fn loop_in_parentheses(scene: &Scene) -> Option<Vec<Change>> {
    let open = scene.find_back(scene.at, &["("])?;
    if scene.text(open - 1) != "for" {
        return None;
    }
    let close = scene.find(scene.at, &[")"])?;
    Some(vec![Change::replace(open..open + 1, " "), Change::replace(close..close + 1, "")])
}

/// `let list = {1, 2};`
pub(super) fn array_in_braces(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at) != "," {
        return None;
    }
    let open = scene.find_back(scene.at, &["{"])?;
    let close = scene.find(scene.at, &["}"])?;
    Some(vec![Change::replace(open..open + 1, "["), Change::replace(close..close + 1, "]")])
}

/// `if done return;`
pub(super) fn statement_without_braces(scene: &Scene) -> Option<Vec<Change>> {
    let keyword = scene.find_back(scene.at, &["if", "else", "while", "for", "loop", ";", "{"])?;
    let end = scene.find(scene.at, &[";", "{"])?;
    let starts_with_word = scene.text(scene.at).starts_with(char::is_alphabetic);
    if matches!(scene.text(keyword), ";" | "{") || scene.text(end) == "{" || !starts_with_word {
        return None;
    }
    // The `else` of a `let` is followed by that statement's `;`.
    let is_of_let = scene.text(keyword) == "else" && scene.text(keyword - 1) != "}";
    Some(vec![Change::insert(scene.at, "{ "), Change::insert(end + usize::from(!is_of_let), " }")])
}

/// `|n| -> u8 n + 1`
pub(super) fn closure_without_braces(scene: &Scene) -> Option<Vec<Change>> {
    let arrow = scene.find_back(scene.at, &["->"])?;
    if !matches!(scene.text(arrow - 1), "|" | "||") {
        return None;
    }
    let end = scene.find(scene.at, &[";", ",", ")", "}"])?;
    Some(vec![Change::insert(scene.at, "{ "), Change::insert(end, " }")])
}

/// `.5`
pub(super) fn fraction_without_zero(scene: &Scene) -> Option<Vec<Change>> {
    let has_digits = scene.text(scene.at + 1).starts_with(|first: char| first.is_ascii_digit());
    (scene.text(scene.at) == "." && has_digits).then(|| vec![Change::insert(scene.at, "0")])
}

/// `{ let n = 1 }`, with nothing else on the line to blame.
pub(super) fn statement_without_semicolon(scene: &Scene) -> Option<Vec<Change>> {
    let is_at_end = matches!(scene.text(scene.at), "" | "}" | "let" | "return" | "fn");
    (is_at_end && scene.text(scene.at - 1) != "mut").then(|| vec![Change::insert(scene.at, ";")])
}

/// `0 => stop(); wait();`
pub(super) fn arm_without_braces(scene: &Scene) -> Option<Vec<Change>> {
    let arrow = scene.find_back(scene.at, &["=>"])?;
    let next_arm = scene.find(scene.at, &["=>", "}"])?;
    let last = scene.find_back(next_arm, &[";"])?;
    (last > scene.at).then(|| vec![Change::insert(arrow + 1, "{ "), Change::insert(last + 1, " }")])
}

/// `1, 2 => {}`
pub(super) fn alternatives_with_commas(scene: &Scene) -> Option<Vec<Change>> {
    let arrow = scene.find(scene.at, &["=>", ";"]).filter(|&at| scene.text(at) == "=>")?;
    let commas = std::iter::successors(Some(scene.at), |&comma| scene.find(comma + 1, &[","]));
    let bars = commas.take_while(|&at| at < arrow).map(|at| Change::replace(at..at + 1, " |"));
    (scene.text(scene.at) == "," && scene.text(scene.at - 1) != "=>").then(|| bars.collect())
}

/// `list.map(n => n + 1)`
pub(super) fn arrow_function(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at) != "=>" {
        return None;
    }
    let last = scene.at - 1;
    let first = if scene.text(last) == ")" { scene.find_back(last, &["("])? } else { last };
    let parameters = scene.text_of_all(first..scene.at).trim_matches(['(', ')']);
    let is_value = matches!(scene.text(first - 1), "(" | "," | "=");
    is_value.then(|| vec![Change::replace(first..scene.at + 1, format!("|{parameters}|"))])
}

/// `new String()`
pub(super) fn new_before_type(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    let is_it = scene.text(at - 1) == "new" && scene.is_name(at);
    is_it.then(|| vec![Change::replace(at - 1..at + 1, format!("{}::new", scene.text(at)))])
}

/// `area(width: 3)`
pub(super) fn named_argument(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    let is_in_call = scene.text(scene.find_back(at, &["(", "{", "["])?) == "(";
    (is_in_call && scene.text(at) == ":" && scene.is_name(at - 1))
        .then(|| vec![Change::replace(at - 1..at + 1, "")])
}

/// `[u8, 3]`, or a line that ends in `:` or `,`.
pub(super) fn other_mark_for_semicolon(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    let ends_line = || scene.text_of_all(at..scene.terminals.len().min(at + 2)).contains('\n');
    let is_in_array = || scene.text(at) == "," && scene.text(at + 2) == "]";
    let is_it = matches!(scene.text(at), "," | ":") && (ends_line() || is_in_array());
    is_it.then(|| vec![Change::replace(at..at + 1, ";")])
}

/// `else n > 1 {}`
pub(super) fn else_without_if(scene: &Scene) -> Option<Vec<Change>> {
    (scene.text(scene.at - 1) == "else").then(|| vec![Change::insert(scene.at, " if")])
}

/// `if point == Point { x: 1 } {}`
pub(super) fn struct_in_condition(scene: &Scene) -> Option<Vec<Change>> {
    let open = scene.find_back(scene.at, &["{"])?;
    let close = scene.find(scene.at, &["}"])?;
    let is_in_path = |&at: &usize| scene.is_name(at) || scene.text(at) == "::";
    let path = (1..open).rev().take_while(is_in_path).last()?;
    Some(vec![Change::insert(path, "("), Change::insert(close + 1, ")")])
}

/// `return a, b;`
pub(super) fn values_without_parentheses(scene: &Scene) -> Option<Vec<Change>> {
    let before = scene.find_back(scene.at, &["return", "=", ";", "{", "->"])?;
    let end = scene.find(scene.at, &[";", "}", "{"])?;
    (scene.text(scene.at) == ",")
        .then(|| vec![Change::insert(before + 1, "("), Change::insert(end, ")")])
}

/// `list.sum::<u8>;`
pub(super) fn method_without_call(scene: &Scene) -> Option<Vec<Change>> {
    (scene.text(scene.at - 1) == ">").then(|| vec![Change::insert(scene.at, "()")])
}

/// `list[1:3]`
pub(super) fn slice_with_colon(scene: &Scene) -> Option<Vec<Change>> {
    let is_in_index = scene.text(scene.find_back(scene.at, &["[", "(", "{"])?) == "[";
    (is_in_index && scene.text(scene.at) == ":")
        .then(|| vec![Change::replace(scene.at..scene.at + 1, "..")])
}

/// `fn origin() -> Point { x: 0 }`
pub(super) fn fields_without_struct(scene: &Scene) -> Option<Vec<Change>> {
    let arrow = scene.at.checked_sub(4)?;
    let is_it =
        scene.text(arrow) == "->" && scene.text(arrow + 2) == "{" && scene.text(scene.at) == ":";
    let close = scene.find(scene.at, &["}"]).filter(|_| is_it)?;
    let start = format!(" {} {{", scene.text(arrow + 1));
    Some(vec![Change::insert(arrow + 3, start), Change::insert(close, " }")])
}

/// `ready ? 1 : 0`. The parser takes the `?` for Rust's own, and stops somewhere after it.
pub(super) fn conditional_operator(scene: &Scene) -> Option<Vec<Change>> {
    const BEFORE_A_VALUE: [&str; 13] =
        ["=", "+=", "-=", "*=", "/=", "=>", "return", "(", "[", "{", "}", ";", ","];
    let question = scene.find_back(scene.at, &["?", ";"]).filter(|&at| scene.text(at) == "?")?;
    let colon = scene.find(question, &[":", ";"]).filter(|&at| scene.text(at) == ":")?;
    let end = scene.find(colon, &[";", ",", ")", "]", "}"]).unwrap_or(scene.terminals.len());

    // A `>=` is two terminals, and its `=` is a part of the condition.
    let mut before = scene.find_back(question, &BEFORE_A_VALUE).unwrap_or(0);
    while scene.text(before) == "="
        && scene.text(before - 1) == ">"
        && scene.touches_previous(before)
    {
        before = scene.find_back(before, &BEFORE_A_VALUE).unwrap_or(0);
    }
    Some(vec![
        Change::insert(before + 1, "if "),
        Change::replace(question..question + 1, "{"),
        Change::replace(colon..colon + 1, "} else {"),
        Change::insert(end, " }"),
    ])
}
