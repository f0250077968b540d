//! A view as a logic file writes it. The server has checked its shape.

use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, Seat};
use serde::Deserialize;

use crate::platform::i18n::{Language, language};
use crate::stage::Names;

/// Whatever a script may leave out, it may also set to `null`.
#[derive(Clone, Deserialize)]
pub(super) struct Sight {
    #[serde(default)]
    pub(super) status: Words,
    zones: Option<Vec<Zone>>,
    log: Option<Vec<Words>>,
    turn: Option<Vec<Seat>>,
    notes: Option<Vec<Words>>,
    legal: Option<Vec<Choice>>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Zone {
    #[serde(default)]
    pub(super) label: Words,
    pub(super) seat: Option<Seat>,
    /// `None` is a card face down.
    pub(super) cards: Vec<Option<Card>>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Card {
    pub(super) id: Json,
    #[serde(default)]
    pub(super) text: Words,
    pub(super) color: Option<String>,
}

#[derive(Clone, Deserialize)]
pub(super) struct Choice {
    action_type: String,
    action_data: Json,
    pub(super) label: Option<Words>,
}

/// A string, a number or `{zh, en}`.
#[derive(Clone, Default, PartialEq, Deserialize)]
pub(super) struct Words(Json);

impl Sight {
    pub(super) fn zones(&self) -> &[Zone] {
        self.zones.as_deref().unwrap_or_default()
    }

    /// A seat's zones, or with `None` those in the middle.
    pub(super) fn zones_of(&self, seat: Option<Seat>) -> impl Iterator<Item = &Zone> {
        self.zones().iter().filter(move |zone| zone.seat == seat)
    }

    pub(super) fn legal(&self) -> &[Choice] {
        self.legal.as_deref().unwrap_or_default()
    }

    pub(super) fn awaits(&self, seat: Seat) -> bool {
        self.turn.iter().flatten().any(|awaited| *awaited == seat)
    }

    pub(super) fn note(&self, seat: Seat) -> Option<&Words> {
        self.notes.as_ref()?.get(seat.index())
    }

    fn log(&self) -> &[Words] {
        self.log.as_deref().unwrap_or_default()
    }

    /// The end of the log: as much as the table has room for.
    pub(super) fn latest(&self) -> &[Words] {
        self.log().rchunks(2).next().unwrap_or_default()
    }

    /// The log without the lines that the earlier one ended with.
    pub(super) fn news_since(&self, earlier: &Self) -> &[Words] {
        let mut splits = (0..=self.log().len())
            .rev()
            .map(|old| self.log().split_at(old));
        let split = splits.find(|(old, _)| earlier.log().ends_with(old));
        split.map_or(&[], |(_, news)| news)
    }
}

impl Zone {
    pub(super) fn faces(&self) -> impl Iterator<Item = &Card> {
        self.cards.iter().flatten()
    }
}

impl Card {
    pub(super) fn number(&self) -> u32 {
        number_of(&self.id)
    }
}

/// Stands for a card's id in selections and among sprites. It is even: odd numbers are the table's own.
fn number_of(id: &Json) -> u32 {
    let fnv = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    id.as_str().trim_matches('"').bytes().fold(0x811c_9dc5, fnv) << 1
}

impl Choice {
    pub(super) fn action(&self) -> Action {
        Action {
            action_type: self.action_type.clone(),
            action_data: self.action_data.clone(),
        }
    }
}

/// The numbers of the cards that an action lists.
pub(super) fn cards_in(action: &Action) -> Vec<u32> {
    #[derive(Deserialize)]
    struct Data {
        cards: Vec<Json>,
    }
    let data = action.action_data.parse().ok();
    data.map_or_else(Vec::new, |Data { cards }| {
        cards.iter().map(number_of).collect()
    })
}

impl Words {
    /// In the language on screen, with each `{seat:N}` as a name.
    pub(super) fn show(&self, names: &Names) -> String {
        Self::named(&self.written(), names)
    }

    /// For a line that begins with a seat: that seat, and what it did.
    pub(super) fn deed(&self, names: &Names) -> Option<(Seat, String)> {
        let written = self.written();
        let (seat, rest) = written.strip_prefix("{seat:")?.split_once('}')?;
        let rest = Self::named(rest.trim_matches([' ', ':', '：', '.', '。']), names);
        Some((Seat(seat.parse().ok()?), rest)).filter(|it| !it.1.is_empty())
    }

    fn named(written: &str, names: &Names) -> String {
        let mut parts = written.split("{seat:");
        let mut shown = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let named = part
                .split_once('}')
                .and_then(|(seat, rest)| Some((seat.parse().ok()?, rest)));
            let (name, rest) = named.map_or(("{seat:".to_owned(), part), |(seat, rest)| {
                (names.of(Seat(seat)), rest)
            });
            shown.extend([&name, rest]);
        }
        // Without the selector after it, a phone shows a suit as an emoji.
        SUITS.iter().fold(shown, |shown, suit| {
            shown.replace(*suit, &format!("{suit}\u{fe0e}"))
        })
    }

    /// In the language on screen, and otherwise as the script wrote it.
    pub(super) fn written(&self) -> String {
        #[derive(Deserialize)]
        struct Both {
            zh: Option<String>,
            en: Option<String>,
        }
        match self.0.parse::<Both>() {
            Ok(Both { zh, en }) if language() == Language::Zh => zh.or(en).unwrap_or_default(),
            Ok(Both { zh, en }) => en.or(zh).unwrap_or_default(),
            Err(_) if self.0.is_null() => String::new(),
            Err(_) => self
                .0
                .parse()
                .unwrap_or_else(|_| self.0.as_str().to_owned()),
        }
    }
}

pub(super) const SUITS: [char; 4] = ['♠', '♥', '♦', '♣'];

pub(super) fn sentences(lines: &[Words], names: &Names) -> String {
    let lines: Vec<_> = lines.iter().map(|line| line.show(names)).collect();
    lines.join("\u{2002}")
}

/// About how wide a line is, in units of its height.
pub(super) fn length(line: &str) -> f64 {
    let width = |letter: char| match letter {
        '\u{fe0e}' => 0.0,
        _ if letter.is_ascii() => 0.58,
        _ => 1.0,
    };
    line.chars().map(width).sum()
}
