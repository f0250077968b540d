//! What a game gives the pages that teach it: illustrated rules, and perhaps a calculator and a lesson.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Localised, Seat};

use crate::platform::i18n::Text;
use crate::platform::part::Part;
use crate::session::FixedDeal;
use crate::widgets::{group, text};

/// It is called again when the language changes.
pub(crate) type Chapters = fn(&Json) -> Option<Vec<Chapter>>;
/// Scores a round that was played with real pieces. It is called once, and keeps what is entered.
type Calculator = fn(&Json) -> Option<AnyView>;

/// Each function takes a rule's `config_json`, and gives `None` if it cannot read that. The chapters
/// of a logic file take the page that the server has made from the config.
pub(crate) struct Guide {
    pub(crate) chapters: Part<Chapters>,
    pub(crate) calculator: Option<Part<Calculator>>,
    pub(crate) lesson: Option<Part<&'static Lesson>>,
}

impl Guide {
    /// A guide that has only the rules.
    pub(crate) const fn of(chapters: Part<Chapters>) -> Self {
        Self {
            chapters,
            calculator: None,
            lesson: None,
        }
    }
}

/// A first round against bots, in which a coach explains each hint.
#[derive(Clone, Copy)]
pub(crate) struct Lesson {
    /// The built-in rule for which the deal was chosen.
    pub(crate) rule: &'static str,
    pub(crate) deal: fn() -> FixedDeal,
    /// The little that a player must know before the first move.
    pub(crate) opening: fn(&Json) -> Option<Chapter>,
    /// A sentence or two on any position, since the player need not follow the advice.
    pub(crate) coach: fn(&Situation<'_>) -> Option<String>,
}

/// What a coach remarks on.
pub(crate) struct Situation<'a> {
    pub(crate) config: &'a Json,
    pub(crate) seat: Seat,
    pub(crate) view: &'a Json,
    /// The hint, while the player has a decision to make.
    pub(crate) advice: Option<&'a Action>,
}

/// A picture over its caption.
pub(crate) struct Example {
    pub(crate) picture: AnyView,
    pub(crate) name: String,
    /// It may be empty.
    pub(crate) note: String,
}

/// One topic of the rules, built by chaining.
pub(crate) struct Chapter {
    pub(crate) title: Localised,
    pub(crate) body: Vec<AnyView>,
}

impl Chapter {
    pub(crate) fn new(title: Text) -> Self {
        Self::titled(title.both())
    }

    pub(crate) fn titled(title: Localised) -> Self {
        let body = Vec::new();
        Self { title, body }
    }

    pub(crate) fn show(mut self, part: AnyView) -> Self {
        self.body.push(part);
        self
    }

    /// A paragraph.
    pub(crate) fn say(self, words: impl Into<String>) -> Self {
        self.show(line("p", words.into()))
    }

    pub(crate) fn list(self, items: impl IntoIterator<Item = String>) -> Self {
        self.show(lines("ul", items.into_iter().collect()))
    }

    /// A numbered list.
    pub(crate) fn steps(self, items: impl IntoIterator<Item = String>) -> Self {
        self.show(lines("ol", items.into_iter().collect()))
    }

    pub(crate) fn examples(self, examples: impl IntoIterator<Item = Example>) -> Self {
        let items = examples.into_iter().map(example).collect();
        self.show(group("ul", "guide-examples", items))
    }

    /// Examples that need a phone's whole width.
    pub(crate) fn boards(self, examples: impl IntoIterator<Item = Example>) -> Self {
        let items = examples.into_iter().map(example).collect();
        self.show(group("ul", "guide-examples guide-boards", items))
    }

    /// A table of names and their values.
    pub(crate) fn facts(self, facts: impl IntoIterator<Item = (String, String)>) -> Self {
        let rows = group("tbody", "", facts.into_iter().map(fact).collect());
        self.show(group("table", "guide-facts", vec![rows]))
    }
}

fn line(tag: &'static str, words: String) -> AnyView {
    text(tag, "", words)
}

fn lines(tag: &'static str, items: Vec<String>) -> AnyView {
    let items = items.into_iter().map(|item| line("li", item));
    group(tag, "guide-list", items.collect())
}

fn example(example: Example) -> AnyView {
    let parts = vec![
        group("div", "guide-picture", vec![example.picture]),
        line("b", example.name),
        text("span", "soft", example.note),
    ];
    group("li", "", parts)
}

fn fact((name, value): (String, String)) -> AnyView {
    group("tr", "", vec![line("th", name), line("td", value)])
}
