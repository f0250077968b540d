//! The score calculator, for a round that was played with real cards.

mod pad;
mod verdict;

use std::sync::Arc;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Game, Seat};
use paizhuo_shared::games::four_color::{Card, Config, FourColor, Group, Position, SEATS};

use super::breakdown::names_from_winner;
use super::faces::{cards, group_name};
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t};
use crate::platform::storage;
use crate::widgets::{
    Icon, button, choice, dynamic, group, icon_button, keyed, nothing, several, text, when, words,
};

/// Seats are counted from the winner, since where they sit makes no difference to a score.
const WINNER: Seat = Seat(0);
/// Where the browser keeps what has been entered.
const KEPT: &str = "calculator";

/// Where cards are entered.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Hand,
    Melds,
    WinningCard,
    /// The kan, kai and yu of a seat that did not win.
    Sets(Seat),
}

#[derive(Clone, Copy)]
struct Calculator {
    config: StoredValue<Arc<Config>>,
    /// All that was entered, with the parts that a win or a draw leaves out.
    entered: RwSignal<Position>,
    won: RwSignal<bool>,
    /// The place that the pad is open for.
    filling: RwSignal<Option<Place>>,
}

pub(super) fn calculator(config: &Json) -> Option<AnyView> {
    let (won, hand, melds, card, others) = storage::get(KEPT).unwrap_or_else(|| {
        let blank = Position::default();
        (true, blank.hand, blank.melds, blank.card, blank.others)
    });
    let this = Calculator {
        config: StoredValue::new(Arc::new(FourColor::config(config).ok()?)),
        entered: RwSignal::new(Position {
            hand,
            melds,
            card,
            others,
            ..Position::default()
        }),
        won: RwSignal::new(won),
        filling: RwSignal::new(None),
    };
    effect(move || {
        let it = this.entered.get();
        storage::set(
            KEPT,
            &(this.won.get(), it.hand, it.melds, it.card, it.others),
        );
    });
    let ending = choice(
        t("这一局", "This round"),
        vec![
            (true, t("有人胡了", "Somebody won").into()),
            (false, t("流局", "A draw").into()),
        ],
        move || this.won.get(),
        move |won| this.won.set(won),
    );
    let winner = when(
        move || this.won.get(),
        move || {
            let places = [Place::Hand, Place::Melds, Place::WinningCard];
            this.panel(t("赢家的牌", "The winner’s cards"), &places)
        },
    );
    let sets = keyed(
        move || this.won.get(),
        move |won| {
            let seats = Seat::all(SEATS).filter(|seat| !won || *seat != WINNER);
            let title = if won {
                t("其他人的坎、开、鱼", "The others’ kan, kai and yu")
            } else {
                t("各家的坎、开、鱼", "Everyone’s kan, kai and yu")
            };
            this.panel(title, &seats.map(Place::Sets).collect::<Vec<_>>())
        },
    );
    let result = vec![
        verdict::verdict(this),
        button(
            "button",
            t("清空，算下一局", "Clear for the next round"),
            move || {
                this.entered.set(Position::default());
                window().scroll_to_with_x_and_y(0.0, 0.0);
            },
        ),
    ];
    let pad = keyed(
        move || this.filling.get(),
        move |place| place.map_or_else(nothing, |place| pad::pad(this, place)),
    );
    let columns = vec![
        group("div", "stack", vec![ending, winner, sets]),
        group("div", "stack", result),
    ];
    Some(several(vec![group("div", "calculator", columns), pad]))
}

impl Calculator {
    /// What counts of the cards entered. Reactive.
    fn position(self) -> Position {
        let mut entered = self.entered.get();
        if self.won.get() {
            entered.seat = Some(WINNER);
            entered.others[WINNER.index()].clear();
            entered
        } else {
            Position {
                others: entered.others,
                ..Position::default()
            }
        }
    }

    /// How many more cards like this one the deck has. Reactive.
    fn spare(self, card: Card) -> usize {
        let position = self.position();
        let groups = position.others.iter().flatten();
        let all = winner_s_cards(&position).chain(groups.flat_map(|group| &group.cards));
        let used = all.filter(|used| used.face() == card.face()).count();
        usize::from(self.config.read_value().copies(card.face())).saturating_sub(used)
    }

    fn panel(self, title: Text, places: &[Place]) -> AnyView {
        let mut parts = vec![text("h2", "", title)];
        parts.extend(places.iter().map(|place| self.row(*place)));
        group("section", "panel stack", parts)
    }

    fn row(self, place: Place) -> AnyView {
        let name = words(move || match place {
            Place::Sets(seat) => names_from_winner(self.won.get()).of(seat),
            _ => place.title().get().to_owned(),
        });
        let add = icon_button("button", Icon::PLUS, t("添加", "Add"), move || {
            self.filling.set(Some(place));
        });
        let head = group("div", "row", vec![text("h3", "grow", name), add]);
        view! { <div class="calculator-row" role="group" aria-label=name>{head} {self.contents(place)}</div> }
            .into_any()
    }

    /// What is in a place. A tap takes a card or a group out again.
    fn contents(self, place: Place) -> AnyView {
        dynamic(move || {
            let entered = self.entered.read();
            let singly = |cards: &[Card]| cards.iter().map(|card| (vec![*card], None)).collect();
            let whole = |groups: &[Group]| {
                let item = |group: &Group| (group.cards.clone(), Some(group_name(group.kind)));
                groups.iter().map(item).collect()
            };
            let items: Vec<(Vec<Card>, Option<Text>)> = match place {
                Place::Hand => singly(&entered.hand),
                Place::WinningCard => singly(entered.card.as_slice()),
                Place::Melds => whole(&entered.melds),
                Place::Sets(seat) => whole(&entered.others[seat.index()]),
            };
            let item = |(index, (shown, caption)): (usize, (Vec<Card>, _))| {
                let verb = Some(t("拿掉", "Remove"));
                let remove = move || self.entered.update(|entered| place.remove(entered, index));
                card_button(&shown, caption, verb, true, Box::new(remove))
            };
            let items = items.into_iter().enumerate().map(item);
            group("div", "card-buttons", items.collect())
        })
    }
}

impl Place {
    fn title(self) -> Text {
        match self {
            Self::Hand => t("手里的牌", "In the hand"),
            Self::Melds => t("亮在桌上的牌组", "Groups on the table"),
            Self::WinningCard => t("胡的那张牌", "The winning card"),
            Self::Sets(_) => t("坎、开、鱼", "Kan, kai and yu"),
        }
    }

    fn remove(self, entered: &mut Position, index: usize) {
        // A double tap may name an item that has gone.
        fn take<T>(items: &mut Vec<T>, index: usize) {
            if index < items.len() {
                items.remove(index);
            }
        }
        match self {
            Self::Hand => take(&mut entered.hand, index),
            Self::Melds => take(&mut entered.melds, index),
            Self::WinningCard => entered.card = None,
            Self::Sets(seat) => take(&mut entered.others[seat.index()], index),
        }
    }
}

fn winner_s_cards(position: &Position) -> impl Iterator<Item = &Card> {
    let laid = position.melds.iter().flat_map(|group| &group.cards);
    laid.chain(&position.hand).chain(&position.card)
}

/// Cards to tap, with a `verb` for screen readers. One that cannot be used is not `disabled`, so that it keeps the focus.
fn card_button(
    shown: &[Card],
    caption: Option<Text>,
    verb: Option<Text>,
    usable: impl Into<Signal<bool>>,
    press: Box<dyn Fn()>,
) -> AnyView {
    let usable: Signal<bool> = usable.into();
    let verb = verb.map_or_else(nothing, |verb| text("span", "visually-hidden", verb));
    let caption = caption.map_or_else(nothing, |caption| text("span", "small", caption));
    view! {
        <button
            type="button"
            class="card-button"
            aria-disabled=move || (!usable.get()).then_some("true")
            on:click=move |_| if usable.get_untracked() { press() }
        >
            {verb} {cards(shown)} {caption}
        </button>
    }
    .into_any()
}
