//! Runs a command, and makes HTML of it and of what it prints.
//!
//! `cutaway show` is run with `--html`, so that each piece of its listing carries the bytes of the
//! program that it came from. `theme/figures.js` links the two by those. No HTML made here has a
//! line break in it, since an empty line would hand the rest back to Markdown.

use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use html_escape::{decode_html_entities, encode_text};
use regex::Regex;

use crate::directive::Request;
use crate::shell::Shell;

static HTML_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"<div class="(\w*)" data-why="([^"]*)">(.*)\n</div>"#));
static TAG: LazyLock<Regex> = LazyLock::new(|| pattern("<[^>]*>"));
static BYTES: LazyLock<Regex> = LazyLock::new(|| pattern(r#"data-at="(\d+) (\d+)""#));

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is valid")
}

#[derive(Default)]
struct Line {
    class: String,
    html: String,
    /// The compiler's reasons, as an attribute holds them.
    why: String,
}

#[derive(Default)]
struct Output {
    /// Only for `cutaway show`.
    program: Vec<Line>,
    lines: Vec<Line>,
}

/// A program, with the numbers of its lines.
pub fn program(request: &Request, shell: &Shell) -> Result<String> {
    let command = format!("cutaway show tokens {}", request.subject);
    let lines = show(&command, request.status, shell)?.program;
    let chosen = request.choose(&texts(&lines))?;
    let name = encode_text(request.subject);
    let program = numbered(&lines, chosen.into_iter());
    Ok(format!("<figure class=\"program\"><figcaption>{name}</figcaption>{program}</figure>"))
}

/// A command above its output.
pub fn transcript(request: &Request, shell: &Shell) -> Result<String> {
    let panel = panel(request.subject, &output(request, shell)?.lines);
    Ok(format!("<figure class=\"transcript\">{panel}</figure>"))
}

/// A command alone, for the reader to run.
pub fn suggestion(request: &Request, shell: &Shell) -> Result<String> {
    output(request, shell)?;
    Ok(format!("<figure class=\"transcript\">{}</figure>", panel(request.subject, &[])))
}

/// Part of a program, above one tab for each line of `tabs`: `Label: command`.
pub fn live(tabs: &str, shell: &Shell) -> Result<String> {
    let mut program = Vec::new();
    let mut panels = String::new();
    let mut bytes = Vec::new();
    for tab in tabs.lines() {
        let (label, request) = tab.split_once(": ").context("a tab is `Label: command`")?;
        let request = Request::parse(request)?;
        let output = output(&request, shell)?;
        if program.is_empty() {
            program = output.program;
        }
        bytes.extend(output.lines.iter().flat_map(Line::bytes));

        let label = encode_text(label);
        let panel = panel(request.subject, &output.lines);
        panels += &format!("<section><div class=\"label\">{label}</div>{panel}</section>");
    }

    let source = numbered(&program, lines_that_hold(&bytes, &program)?);
    Ok(format!("<figure class=\"live\">{source}{panels}</figure>"))
}

/// The lines of the program from the first of these ranges of bytes to the last.
fn lines_that_hold(bytes: &[Range<u32>], program: &[Line]) -> Result<RangeInclusive<usize>> {
    let start = bytes.iter().map(|range| range.start).min();
    let end = bytes.iter().map(|range| range.end).max();
    let (start, end) = start.zip(end).context("no tab shows the program")?;

    let is_used = |line: &Line| line.bytes().any(|token| start <= token.start && token.end <= end);
    let used = program.iter().position(is_used).zip(program.iter().rposition(is_used));
    let (first, last) = used.context("the tabs are about different programs")?;
    Ok(first..=last)
}

/// Runs the command and keeps the lines that were asked for, with a mark at each gap.
fn output(request: &Request, shell: &Shell) -> Result<Output> {
    let Output { program, lines } = whole_output(request, shell)?;
    let chosen = request.choose(&texts(&lines))?;
    Ok(Output { program, lines: with_gaps(lines, &chosen) })
}

fn whole_output(request: &Request, shell: &Shell) -> Result<Output> {
    let command = request.subject;
    if let Some(arguments) = command.strip_prefix("cutaway view ") {
        // `export` opens the same viewer, and needs no terminal.
        let keys = request.keys.map(|keys| format!("--keys '{keys}'")).unwrap_or_default();
        shell.run(&format!("cutaway export {arguments} {keys} --size 160x60 -o screen.txt"), 0)?;
        Ok(plain(&shell.run("cat screen.txt", 0)?))
    } else if command.starts_with("cutaway show ") && !is_redirected(command) {
        show(command, request.status, shell)
    } else {
        Ok(plain(&shell.run(command, request.status)?))
    }
}

fn plain(text: &str) -> Output {
    let line = |line| Line { html: encode_text(line).into(), ..Line::default() };
    Output { program: Vec::new(), lines: text.lines().map(line).collect() }
}

fn with_gaps(mut all: Vec<Line>, chosen: &[usize]) -> Vec<Line> {
    let gap = || Line { class: "gap".into(), html: "⋯".into(), ..Line::default() };
    let mut kept = Vec::new();
    let mut next = 0;
    for &index in chosen {
        if index > next {
            kept.push(gap());
        }
        kept.push(std::mem::take(&mut all[index]));
        next = index + 1;
    }
    if all[next..].iter().any(|line| !line.is_empty()) {
        kept.push(gap());
    }
    kept
}

fn texts(lines: &[Line]) -> Vec<String> {
    lines.iter().map(Line::text).collect()
}

fn is_redirected(command: &str) -> bool {
    command.contains(['|', '>', '&']) || command.contains("--json")
}

fn show(command: &str, status: i32, shell: &Shell) -> Result<Output> {
    let html = shell.run(&format!("{command} --html"), status)?;
    let (program, listing) = html.split_once("</pre>\n<pre>").context(html.clone())?;

    let mut lines: Vec<Line> = Vec::new();
    for mut line in parse(listing) {
        // Where noise has been left out, one blank line may follow another.
        if line.is_empty() && lines.last().is_none_or(Line::is_empty) {
            continue;
        }
        let reasons = if command.contains("--why") { line.take_reasons() } else { Vec::new() };
        lines.push(line);
        lines.extend(reasons);
    }
    ensure!(!lines.is_empty(), "`{command}` shows nothing");
    Ok(Output { program: parse(program), lines })
}

/// Takes apart what `--html` prints.
fn parse(html: &str) -> Vec<Line> {
    let parts = HTML_LINE.captures_iter(html).map(|line| line.extract().1.map(str::to_owned));
    parts.map(|[class, why, html]| Line { class, html, why }).collect()
}

fn panel(command: &str, lines: &[Line]) -> String {
    let command = format!("<div class=\"command\">{}</div>", encode_text(command));
    if lines.is_empty() {
        return command;
    }
    let lines: String = lines.iter().map(|line| line.render("")).collect();
    format!("{command}<pre class=\"output\" tabindex=\"0\">{lines}</pre>")
}

fn numbered(lines: &[Line], chosen: impl Iterator<Item = usize>) -> String {
    let line = |index: usize| lines[index].render(&format!(" data-number=\"{}\"", index + 1));
    format!("<pre class=\"source\" tabindex=\"0\">{}</pre>", chosen.map(line).collect::<String>())
}

impl Line {
    fn text(&self) -> String {
        decode_html_entities(&TAG.replace_all(&self.html, "")).into_owned()
    }

    fn is_empty(&self) -> bool {
        self.text().trim().is_empty()
    }

    /// The ranges of the program that the line's pieces came from.
    fn bytes(&self) -> impl Iterator<Item = Range<u32>> {
        BYTES
            .captures_iter(&self.html)
            .filter_map(|it| Some(it[1].parse().ok()?..it[2].parse().ok()?))
    }

    /// The reasons as lines of their own, which is how `--why` prints them.
    fn take_reasons(&mut self) -> Vec<Line> {
        let is_margin = |c: &char| matches!(c, ' ' | '+' | '-');
        let indent = self.text().chars().take_while(is_margin).count() + 2;
        let line = |reason| Line {
            class: "why".into(),
            html: format!("<span>{:indent$}</span><span>{reason}</span>", ""),
            why: String::new(),
        };
        std::mem::take(&mut self.why).split_terminator("&#10;").map(line).collect()
    }

    fn render(&self, attributes: &str) -> String {
        let Line { class, html, why } = self;
        format!("<span class=\"line {class}\" data-why=\"{why}\"{attributes}>{html}</span>")
    }
}
