//! Building one deck, card by card. An unfinished deck is kept too, and a finished one is brought.

use leptos::prelude::*;
use paizhuo_shared::games::generals::{CardId, Config, Faction};
use paizhuo_shared::protocol::RuleId;

use super::decks::{self, Deck, Pick, Shelf};
use super::face::CardFace;
use super::words;
use crate::platform::effect::effect;
use crate::platform::i18n::{t, tf};
use crate::widgets::{
    Field, Icon, button, choice, dynamic, group, icon, icon_button, keyed, nothing, several, text,
    words as live,
};

const MINUS: Icon = Icon("M5 12h14");
/// The last bar of the chart of costs counts the dearer cards too.
const DEAREST_BAR: u8 = 7;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Filter {
    All,
    InDeck,
    Of(Faction),
}

/// What the list and the builder share.
#[derive(Clone, Copy)]
pub(super) struct Desk {
    pub(super) rule: StoredValue<RuleId>,
    pub(super) config: StoredValue<Config>,
    pub(super) shelf: Memo<Shelf>,
    /// The player's own deck that is being built.
    pub(super) open: RwSignal<Option<usize>>,
}

impl Desk {
    /// Each change is kept at once.
    pub(super) fn change(self, change: &dyn Fn(&mut Shelf, &Config)) {
        let mut shelf = self.shelf.get_untracked();
        change(&mut shelf, &self.config.read_value());
        shelf.keep(&self.rule.read_value());
    }
}

#[derive(Clone, Copy)]
struct Builder {
    desk: Desk,
    index: usize,
    deck: Memo<Deck>,
}

pub(super) fn builder(desk: Desk, index: usize) -> Vec<AnyView> {
    let deck = Memo::new(move |_| {
        desk.shelf
            .read()
            .decks
            .get(index)
            .cloned()
            .unwrap_or_default()
    });
    let builder = Builder { desk, index, deck };
    let name = RwSignal::new(deck.read_untracked().name.clone());
    effect(move |before: Option<()>| {
        let name = name.get();
        before.inspect(|()| builder.edit(&|deck, _| deck.rename(&name)));
    });
    let back = icon_button(
        "button quiet wordless",
        Icon::BACK,
        t("所有牌组", "All decks"),
        move || desk.open.set(None),
    );
    let standing = dynamic(move || standing(&desk.config.read_value(), &deck.read()));
    let standing = view! { <div class="row grow" role="status">{standing}</div> }.into_any();
    let filter = RwSignal::new(Filter::All);
    let filters = choice(
        t("卡牌", "Cards"),
        filters(&desk.config.read_value()),
        move || filter.get(),
        move |it| filter.set(it),
    );
    vec![
        group("div", "deck-standing", vec![back, standing]),
        Field::optional(t("牌组名称", "Name of the deck"), "off", name),
        builder.tools(),
        group("div", "small", vec![filters]),
        // A card that is taken out stays in the list, so that nothing moves under the finger.
        keyed(move || filter.get(), move |filter| builder.cards(filter)),
    ]
}

fn filters(config: &Config) -> Vec<(Filter, Signal<String>)> {
    let factions = [
        Faction::Han,
        Faction::Wei,
        Faction::Shu,
        Faction::Wu,
        Faction::Neutral,
    ];
    let has = |faction: &Faction| {
        let mut cards = config.cards().iter();
        cards.any(|card| card.is_collectible() && card.art().faction == *faction)
    };
    let general = [
        (Filter::All, t("全部", "All")),
        (Filter::InDeck, t("已选", "In deck")),
    ];
    let factions = factions
        .into_iter()
        .filter(has)
        .map(|it| (Filter::Of(it), words::faction(it)));
    general
        .into_iter()
        .chain(factions)
        .map(|(filter, name)| (filter, name.into()))
        .collect()
}

/// How many cards there are, whether they will do, and how their costs are spread.
fn standing(config: &Config, deck: &Deck) -> AnyView {
    let (count, size) = (deck.cards.len(), config.numbers.deck_size);
    let verdict = match deck.fault(config) {
        Some(fault) => text("p", "small problem", fault),
        None => text(
            "p",
            "small gain",
            t("已保存，可以上场", "Saved, and ready to play"),
        ),
    };
    let bar = |cost: u8| {
        let cards = deck.cards.iter().filter_map(|id| config.card(*id));
        let count = cards
            .filter(|card| card.cost.clamp(1, DEAREST_BAR) == cost)
            .count();
        view! { <span prop:style=format!("--cards:{}", count.min(8))>{cost.to_string()}</span> }
    };
    let bars: Vec<_> = (1..=DEAREST_BAR).map(bar).collect();
    several(vec![
        group(
            "div",
            "grow",
            vec![
                text(
                    "b",
                    "",
                    tf!("{count} / {size} 张", "{count} of {size} cards"),
                ),
                verdict,
            ],
        ),
        view! { <div class="deck-costs" aria-hidden="true">{bars}</div> }.into_any(),
    ])
}

impl Builder {
    fn edit(self, edit: &dyn Fn(&mut Deck, &Config)) {
        untrack(|| {
            self.desk.change(&|shelf, config| {
                if let Some(deck) = shelf.decks.get_mut(self.index) {
                    let before = deck.cards.clone();
                    edit(deck, config);
                    if deck.cards != before && deck.fault(config).is_none() {
                        shelf.pick = Pick::Own(self.index);
                    }
                }
            });
        });
    }

    fn tools(self) -> AnyView {
        let doomed = RwSignal::new(false);
        let label = live(move || match doomed.get() {
            true => tf!("确定删除？", "Really delete?"),
            false => tf!("删除", "Delete"),
        });
        let delete = button("button grow accented", label, move || {
            if std::mem::replace(&mut *doomed.write(), true) {
                self.desk.open.set(None);
                self.desk.change(&|shelf, _| shelf.remove(self.index));
            }
        });
        let fill = button(
            "button grow",
            t("自动补满", "Fill the rest"),
            move || self.edit(&Deck::fill),
        );
        group("div", "row", vec![fill, delete])
    }

    fn cards(self, filter: Filter) -> AnyView {
        let (config, deck) = (self.desk.config.read_value(), self.deck.get_untracked());
        let allowed = decks::collectible(&config);
        // Those that the rule has lost come first, to be taken out.
        let held = decks::counted(&config, &deck.cards)
            .into_iter()
            .map(|(id, _)| id);
        let ids = held
            .filter(|id| !allowed.contains(id))
            .chain(allowed.iter().copied());
        let rows: Vec<_> = ids
            .filter(|id| match filter {
                Filter::All => true,
                Filter::InDeck => deck.copies(*id) > 0,
                Filter::Of(faction) => config
                    .card(*id)
                    .is_some_and(|it| it.art().faction == faction),
            })
            .map(|id| self.row(id))
            .collect();
        if rows.is_empty() {
            return text("p", "soft", t("还没有选牌。", "No cards yet."));
        }
        group("ul", "deck-cards repeats", rows)
    }

    fn row(self, id: CardId) -> AnyView {
        let config = self.desk.config;
        let copies = Memo::new(move |_| self.deck.read().copies(id));
        let about = dynamic(move || {
            let config = config.read_value();
            let name = text("b", "", words::card(&config, id));
            let Some(card) = config.card(id) else {
                return group("div", "grow", vec![name]);
            };
            let mut lines = vec![name, text("span", "visually-hidden", words::figures(card))];
            lines.push(text("p", "", words::prose(&config, card)));
            lines.extend(
                words::glosses(&config, card, None)
                    .into_iter()
                    .map(|it| text("p", "soft", it)),
            );
            several(vec![CardFace::of(card).view(), group("div", "grow", lines)])
        });
        // Not `disabled`, so that one which has done all it can keeps the focus.
        let stepper = move |adds: bool| {
            let label = move || match (adds, words::card(&config.read_value(), id)) {
                (true, name) => tf!("加一张{name}", "Add {name}"),
                (false, name) => tf!("去掉一张{name}", "Take out {name}"),
            };
            let is_idle = move || match adds {
                true => !self.deck.read().has_room_for(&config.read_value(), id),
                false => copies.get() == 0,
            };
            let step = move |_| {
                self.edit(&|deck, config| {
                    if adds {
                        deck.add(config, id)
                    } else {
                        deck.take(id)
                    }
                })
            };
            view! {
                <button type="button" class="button wordless" aria-label=label aria-disabled=move || is_idle().then_some("true") on:click=step>
                    {icon(if adds { Icon::PLUS } else { MINUS })}
                </button>
            }
            .into_any()
        };
        let count = dynamic(move || match copies.get() {
            0 => nothing(),
            copies => text("b", "deck-copies", format!("×{copies}")),
        });
        let steppers = group("div", "deck-steppers", vec![stepper(true), stepper(false)]);
        group("li", "", vec![about, count, steppers])
    }
}
