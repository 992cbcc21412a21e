//! The [`shapes`](super::shapes) of slips in declaring a name or writing a type.

use base::Edition;
use syntax::token::is_keyword;

use super::{Change, Scene};
use crate::terminal::Terminal;

/// `String:new()`
pub(super) fn single_colon(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    let is_tight = scene.text(at) == ":" && scene.touches_previous(at + 1) && scene.is_name(at + 1);
    is_tight.then(|| vec![Change::replace(at..at + 1, "::")])
}

/// `outer: loop {}`
pub(super) fn label_without_quote(scene: &Scene) -> Option<Vec<Change>> {
    let name = scene.at - 1;
    let is_label = scene.is_name(name) && scene.text(scene.at) == ":";
    is_label.then(|| vec![Change::replace(name..scene.at, format!("'{}", scene.text(name)))])
}

/// `count: u8 = 1;` or `count := 1;`
pub(super) fn declaration_without_let(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    if !scene.is_name(at - 1) || scene.text(at) != ":" {
        return None;
    }
    let mut changes = vec![Change::insert(at - 1, "let ")];
    if scene.text(at + 1) == "=" {
        changes.push(Change::replace(at..at + 2, " ="));
    }
    Some(changes)
}

/// `i32 twice(n: i32) {}`
pub(super) fn type_before_function(scene: &Scene) -> Option<Vec<Change>> {
    let ty = type_just_before(scene)?;
    if scene.text(scene.at + 1) != "(" {
        return None;
    }
    // The parameters are likely to be the wrong way round too.
    let mut changes = vec![Change::replace(scene.at - 1..scene.at, "fn")];
    let close = scene.find(scene.at + 2, &[")"])?;
    let reversed = (scene.at + 3..close).filter(|&at| scene.is_name(at - 1) && scene.is_name(at));
    changes.extend(reversed.map(|name| name_first(scene, name)));
    changes.push(Change::insert(close + 1, format!(" -> {ty}")));
    Some(changes)
}

/// `i32 count = 1;`
pub(super) fn type_before_variable(scene: &Scene) -> Option<Vec<Change>> {
    type_just_before(scene)?;
    Some(vec![Change::insert(scene.at - 1, "let "), name_first(scene, scene.at)])
}

/// `fn twice(i32 n) {}`
pub(super) fn type_before_name(scene: &Scene) -> Option<Vec<Change>> {
    type_just_before(scene)?;
    Some(vec![name_first(scene, scene.at)])
}

/// The word before a rejected name, if it looks like a type of Rust or of C.
fn type_just_before<'s>(scene: &'s Scene) -> Option<&'s str> {
    const TYPES: [&str; 10] =
        ["int", "long", "float", "double", "char", "bool", "boolean", "string", "usize", "isize"];
    let word = scene.text(scene.at - 1);
    let is_number =
        word.strip_prefix(['i', 'u', 'f']).is_some_and(|bits| bits.parse::<u8>().is_ok());
    let is_type = is_number || TYPES.contains(&word) || word.starts_with(char::is_uppercase);
    let is_variable =
        scene.is_name(scene.at) && scene.text(scene.at).starts_with(char::is_lowercase);
    (is_type && is_variable && scene.is_name(scene.at - 1)).then_some(word)
}

fn name_first(scene: &Scene, name: usize) -> Change {
    Change::replace(name - 1..name + 1, format!("{}: {}", scene.text(name), scene.text(name - 1)))
}

/// `const LIMIT = 10;`
pub(super) fn constant_without_type(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at) != "="
        || !matches!(scene.text(scene.at.checked_sub(2)?), "const" | "static" | "mut")
    {
        return None;
    }
    let first = scene.at + 1 + usize::from(scene.text(scene.at + 1) == "-");
    let ty = match scene.terminals.get(first)?.terminal {
        Terminal::Integer(_) => "i32",
        Terminal::Str(_) => "&str",
        Terminal::OtherLiteral(_) if scene.text(first).starts_with('\'') => "char",
        Terminal::OtherLiteral(_) => "f64",
        Terminal::Fixed("true" | "false") => "bool",
        _ => "Type",
    };
    Some(vec![Change::insert(scene.at, format!(": {ty}"))])
}

/// `for i, n in pairs {}` or `let a, b = pair;`
pub(super) fn tuple_without_parentheses(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at) != "," {
        return None;
    }
    let keyword = scene.find_back(scene.at, &["let", "for"])?;
    let end = scene.find(scene.at, &["=", "in"])?;
    Some(vec![Change::insert(keyword + 1, "("), Change::insert(end, ")")])
}

/// `let type = 1;`
pub(super) fn keyword_as_name(scene: &Scene) -> Option<Vec<Change>> {
    let word = scene.text(scene.at);
    let can_be_raw =
        !matches!(word, "_" | "self" | "Self" | "super" | "crate" | "let" | "mut" | "fn" | "else");
    let is_reserved = is_keyword(word, Edition::E2024) && can_be_raw;
    is_reserved.then(|| vec![Change::replace(scene.at..scene.at + 1, format!("r#{word}"))])
}

/// `let a = 1, b = 2;`
pub(super) fn two_variables_in_one_let(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    scene.find_back(at, &["let", ";"]).filter(|&keyword| scene.text(keyword) == "let")?;
    let is_another = scene.text(at) == "," && scene.is_name(at + 1) && scene.text(at + 2) == "=";
    is_another.then(|| vec![Change::replace(at..at + 1, "; let")])
}

/// `fn main {}`
pub(super) fn function_without_parentheses(scene: &Scene) -> Option<Vec<Change>> {
    (scene.text(scene.at.checked_sub(2)?) == "fn").then(|| vec![Change::insert(scene.at, "()")])
}

/// `struct Point { let mut x: u8 }`
pub(super) fn keyword_before_field(scene: &Scene) -> Option<Vec<Change>> {
    let name = (scene.at..).find(|&at| !matches!(scene.text(at), "let" | "mut"))?;
    let is_field = name > scene.at && scene.text(name + 1) == ":";
    is_field.then(|| vec![Change::replace(scene.at..name, "")])
}

/// `let list: i32[];` or `let list: i32[3];`
pub(super) fn brackets_after_type(scene: &Scene) -> Option<Vec<Change>> {
    let at = scene.at;
    if scene.text(at) != "[" || !scene.is_name(at - 1) {
        return None;
    }
    let close = scene.find(at + 1, &["]"])?;
    let ty = match (scene.text(at - 1), scene.text_of_all(at + 1..close)) {
        (element, "") => format!("Vec<{element}>"),
        (element, length) => format!("[{element}; {length}]"),
    };
    Some(vec![Change::replace(at - 1..close + 1, ty)])
}

/// `'a &str` or `&mut 'a str`
pub(super) fn misplaced_lifetime(scene: &Scene) -> Option<Vec<Change>> {
    let is_lifetime = |at: usize| {
        matches!(scene.terminals.get(at).map(|it| it.terminal), Some(Terminal::Lifetime(_)))
    };
    let lifetime = [scene.at - 1, scene.at].into_iter().find(|&at| is_lifetime(at))?;
    let name = scene.text(lifetime);
    if scene.text(lifetime - 1) == "mut" {
        return Some(vec![Change::replace(lifetime - 1..lifetime + 1, format!("{name} mut"))]);
    }
    (scene.text(lifetime + 1) == "&")
        .then(|| vec![Change::replace(lifetime..lifetime + 2, format!("&{name} "))])
}

/// `let n 1;`, `let n: 1;`, `let n == 1;` or `let n := 1;`
pub(super) fn value_without_equals(scene: &Scene) -> Option<Vec<Change>> {
    let keyword = scene.find_back(scene.at, &["let", "const", "static", "=", ";", "{"])?;
    if matches!(scene.text(keyword), "=" | ";" | "{") {
        return None;
    }
    let at = scene.at;
    let old = match (scene.text(at - 1), scene.text(at)) {
        (_, "==") => at..at + 1,
        (":", "=") => at - 1..at + 1,
        (":", _) => at - 1..at,
        // `let n u8 = 1;` lacks a `:`.
        _ if scene.text(at + 1) == "=" => return None,
        _ => at..at,
    };
    Some(vec![Change::replace(old, " =")])
}

/// `grow(mut list)` or `fn grow(list: mut Vec<u8>)`
pub(super) fn mut_without_ampersand(scene: &Scene) -> Option<Vec<Change>> {
    let is_it =
        scene.text(scene.at) == "mut" && matches!(scene.text(scene.at - 1), "(" | "," | ":" | "=");
    is_it.then(|| vec![Change::insert(scene.at, "&")])
}

/// `for n: u8 in list {}`
pub(super) fn typed_loop_variable(scene: &Scene) -> Option<Vec<Change>> {
    let keyword = scene.find(scene.at, &["in", "{"]).filter(|&at| scene.text(at) == "in")?;
    (scene.text(scene.at) == ":").then(|| vec![Change::replace(scene.at..keyword, "")])
}

/// `fn<T> first() {}`
pub(super) fn generics_before_name(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at - 1) != "fn" || scene.text(scene.at) != "<" {
        return None;
    }
    let name = (scene.at..scene.terminals.len())
        .find(|&at| scene.text(at - 1) == ">" && scene.is_name(at))?;
    let header = format!(" {}{}", scene.text(name), scene.text_of_all(scene.at..name));
    Some(vec![Change::replace(scene.at..name + 1, header)])
}

/// `let list: Vec<u8 = vec![];`. In angle brackets, the `=` could still give an associated type.
pub(super) fn angle_left_open(scene: &Scene) -> Option<Vec<Change>> {
    let open = scene.find_back(scene.at, &["<", ";"]).filter(|&at| scene.text(at) == "<")?;
    let equals = (open..scene.at).find(|&at| scene.text(at) == "=");
    Some(vec![Change::insert(equals.unwrap_or(scene.at), ">")])
}

/// `let mut (a, b) = pair;`
pub(super) fn mut_before_tuple(scene: &Scene) -> Option<Vec<Change>> {
    if scene.text(scene.at - 1) != "mut" || scene.text(scene.at) != "(" {
        return None;
    }
    let names = (scene.at..scene.find(scene.at + 1, &[")"])?).filter(|&at| scene.is_name(at));
    let removal = Change::replace(scene.at - 1..scene.at, "");
    Some([removal].into_iter().chain(names.map(|at| Change::insert(at, "mut "))).collect())
}
