//! Every colour. Whatever a colour says, a sign in the margin or an attribute says too.

use base::listing::Change;
use base::{Class, Outcome};
use ratatui::style::{Color, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Dark,
    Light,
    HighContrast,
    /// No colour at all, as `NO_COLOR` asks.
    Plain,
}

/// What a piece of the screen is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Screen,
    Text(Class),
    Border,
    /// Keys, and the border of the pane that has the focus.
    Accent,
    /// The chosen stage, step or row of a list.
    Chosen,
    Cursor,
    Selected,
    Match,
    Changed(Change),
    ChangedLine(Change),
    ChangedWord(Change),
    Outcome(Outcome),
    Error,
}

impl Theme {
    pub const ALL: [Theme; 4] = [Theme::Dark, Theme::Light, Theme::HighContrast, Theme::Plain];

    pub fn name(self) -> &'static str {
        match self {
            Theme::Dark => "dark",
            Theme::Light => "light",
            Theme::HighContrast => "high-contrast",
            Theme::Plain => "plain",
        }
    }

    pub(crate) fn next(self) -> Theme {
        Theme::ALL[(self as usize + 1) % Theme::ALL.len()]
    }

    /// Each colour is one of xterm's 256, given for the dark, light and high-contrast themes.
    pub(crate) fn style(self, role: Role) -> Style {
        let color = |choices: [u8; 3]| choices.get(self as usize).copied().map(Color::Indexed);
        let ink = |choices| Style { fg: color(choices), ..Style::new() };
        let paper = |choices| Style { bg: color(choices), ..Style::new() };
        let is_plain = self == Theme::Plain;
        match role {
            Role::Screen => ink([252, 235, 231]).patch(paper([234, 231, 16])),
            Role::Text(Class::Plain | Class::Name) => Style::new(),
            Role::Text(Class::Heading) => ink([231, 16, 231]).bold(),
            Role::Text(Class::Keyword) => ink([176, 90, 219]),
            Role::Text(Class::Type) => ink([116, 24, 123]),
            Role::Text(Class::Literal) => ink([180, 130, 228]),
            Role::Text(Class::Label) => ink([111, 26, 153]),
            Role::Text(Class::Comment) => ink([246, 242, 252]),
            Role::Border => ink([240, 248, 250]),
            Role::Accent => ink([75, 26, 226]).bold(),
            Role::Chosen if is_plain => Style::new().reversed().bold(),
            Role::Chosen => ink([16, 231, 16]).patch(paper([75, 26, 226])).bold(),
            Role::Cursor => paper([236, 255, 235]),
            Role::Selected if is_plain => Style::new().bold().underlined(),
            Role::Selected => paper([24, 153, 19]),
            Role::Match if is_plain => Style::new().reversed(),
            Role::Match => ink([16, 16, 16]).patch(paper([221, 221, 51])).underlined(),
            Role::Changed(Change::Added) | Role::Outcome(Outcome::Applied) => {
                ink([114, 28, 120]).bold()
            }
            Role::Changed(Change::Removed) | Role::Error => ink([210, 124, 217]).bold(),
            Role::ChangedLine(Change::Added) => ink([151, 22, 157]),
            Role::ChangedLine(Change::Removed) => ink([181, 88, 217]),
            Role::ChangedWord(_) if is_plain => Style::new().reversed(),
            Role::ChangedWord(Change::Added) => paper([22, 157, 22]).bold(),
            Role::ChangedWord(Change::Removed) => paper([52, 224, 52]).bold(),
            Role::Outcome(Outcome::Declined) => ink([221, 130, 228]).bold(),
        }
    }
}

/// A style in CSS, for the exports. `ink` is the property that colours text.
pub(crate) fn css(style: Style, ink: &str) -> String {
    use ratatui::style::Modifier;
    let has = |modifier| style.add_modifier.contains(modifier);
    let color = style.fg.and_then(hexadecimal).map(|color| format!("{ink}:{color};"));
    let bold = if has(Modifier::BOLD) { "font-weight:bold;" } else { "" };
    let line = if has(Modifier::UNDERLINED) { "text-decoration:underline;" } else { "" };
    format!("{}{bold}{line}", color.unwrap_or_default())
}

/// After its first 16 colours, xterm has a cube of six levels a side, and then a ramp of greys.
pub(crate) fn hexadecimal(color: Color) -> Option<String> {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match color {
        Color::Indexed(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Indexed(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => return None,
    };
    Some(format!("#{red:02x}{green:02x}{blue:02x}"))
}
