//! A seat's legal actions as controls: cards to select, buttons, and a picker where those are not enough.

use paizhuo_shared::engine::Action;

use super::sight::{Choice, Sight, cards_in, length};
use crate::platform::i18n::t;
use crate::stage::{Control, Intent, Overlay, Selection, Setting, Tone};

/// In a selection: the picker is open for the actions that have no cards.
const MORE: u32 = 1;

pub(super) struct Offer<'a> {
    /// The actions that are played by selecting cards, with those cards.
    plays: Vec<(&'a Choice, Vec<u32>)>,
    others: Vec<&'a Choice>,
    selected: Selection,
}

fn within(some: &[u32], all: &[u32]) -> bool {
    some.iter().all(|card| all.contains(card))
}

impl<'a> Offer<'a> {
    pub(super) fn new(sight: &'a Sight, setting: &Setting<'_>) -> Self {
        let cards = sight.zones().iter().flat_map(|zone| zone.faces());
        let on_table: Vec<_> = cards.map(|card| card.number()).collect();
        let (mut plays, mut others) = (Vec::new(), Vec::new());
        for choice in sight.legal().iter().filter(|_| setting.interactive) {
            match cards_in(&choice.action()) {
                cards if !cards.is_empty() && within(&cards, &on_table) => {
                    plays.push((choice, cards))
                }
                _ => others.push(choice),
            }
        }
        let mut offer = Self {
            plays,
            others,
            selected: Vec::new(),
        };
        if offer.leads_somewhere(setting.selection) {
            offer.selected = setting.selection.to_vec();
        }
        offer
    }

    /// Whether the seat has a decision to make.
    pub(super) fn is_open(&self) -> bool {
        !self.plays.is_empty() || !self.others.is_empty()
    }

    pub(super) fn is_selected(&self, card: u32) -> bool {
        self.selected.contains(&card)
    }

    fn leads_somewhere(&self, selection: &[u32]) -> bool {
        self.plays.iter().any(|(_, cards)| within(selection, cards))
    }

    /// The actions that take exactly the selected cards.
    fn matches(&self) -> Vec<&'a Choice> {
        let exact = |cards: &[u32]| within(cards, &self.selected) && within(&self.selected, cards);
        let plays = self.plays.iter().filter(|(_, cards)| exact(cards));
        plays.map(|(choice, _)| *choice).collect()
    }

    /// What a tap on a card does. A card that cannot join the selection starts a new one, and a
    /// second tap plays a card that is only ever played alone and in one way.
    pub(super) fn tap(&self, card: u32) -> Option<Intent> {
        let mut uses = self.plays.iter().filter(|(_, cards)| cards.contains(&card));
        let (first, cards) = uses.next()?;
        let mut selection = self.selected.clone();
        if !self.is_selected(card) {
            selection.push(card);
            let joins = self.leads_somewhere(&selection);
            return Some(Intent::Select(if joins { selection } else { vec![card] }));
        }
        if cards.len() == 1 && uses.next().is_none() {
            return Some(Intent::Act(first.action()));
        }
        selection.retain(|other| *other != card);
        Some(Intent::Select(selection))
    }

    pub(super) fn compose(&self, overlay: &mut Overlay, setting: &Setting<'_>) {
        let control = |choice: &&Choice| {
            let action = choice.action();
            let label = choice.label.as_ref().map(|label| label.show(setting.names));
            let label = label.unwrap_or_else(|| plain_label(&action));
            let key = format!("{}{}", action.action_type, action.action_data.as_str());
            Control::new(
                key.replace(['"', '\\'], ""),
                label,
                Some(Intent::Act(action)),
            )
        };
        let matches: Vec<_> = self.matches().iter().map(control).collect();
        let others: Vec<_> = self.others.iter().map(control).collect();
        let mut room = overlay.places.buttons.w;
        if let Some((first, _)) = self.plays.first() {
            let only = matches.first().filter(|_| matches.len() == 1);
            let alike = self
                .plays
                .iter()
                .all(|(choice, _)| choice.label.is_some() && choice.label == first.label);
            let idle = if alike {
                control(first).label
            } else {
                t("出牌", "Play").get().to_owned()
            };
            let (label, intent) = only.map_or((idle, None), |only| {
                (only.label.clone(), only.intent.clone())
            });
            room -= width(&label, setting);
            overlay.buttons.push(Control {
                tone: Tone::Strong,
                excuse: Some(t("请先选好要出的牌", "First select the cards to play")),
                ..Control::new("play", label, intent)
            });
        }
        let mut picker = if matches.len() > 1 {
            matches
        } else {
            Vec::new()
        };
        if others
            .iter()
            .map(|other| width(&other.label, setting))
            .sum::<f64>()
            <= room
        {
            overlay.buttons.extend(others);
        } else {
            let label = t("选择…", "Choose…").get();
            overlay.buttons.push(Control::new(
                "more",
                label,
                Some(Intent::Select(vec![MORE])),
            ));
            if setting.selection == [MORE] {
                picker = others;
            }
        }
        if !picker.is_empty() {
            picker.push(Control::cancel("cancel", t("取消", "Cancel")));
        }
        overlay.picker = picker;
    }
}

/// For an action with no label: its type, and whatever sets it apart besides its cards.
fn plain_label(action: &Action) -> String {
    let fields: std::collections::BTreeMap<String, paizhuo_shared::Json> =
        action.action_data.parse().unwrap_or_default();
    let details = fields
        .iter()
        .filter(|(key, _)| *key != "cards" || cards_in(action).is_empty());
    let details = details.map(|(_, value)| format!(" {}", value.as_str().replace('"', "")));
    action.action_type.replace('_', " ") + &details.collect::<String>()
}

/// About how many units a button needs.
fn width(label: &str, setting: &Setting<'_>) -> f64 {
    let size = if setting.large_print { 23.0 } else { 20.0 };
    (length(label) * size + 10.0).max(setting.space.touch() + 6.0)
}
