//! The score calculator, for a hand that was played with real tiles.

use std::sync::Arc;

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::mahjong::{
    COPIES, Config, HAND, How, Mahjong, Meld, MeldKind, Pattern, Position, Suit, Tile, best_wait,
};

use super::art::tiles;
use super::words::{fan_sum, meld_name, tile_name};
use crate::platform::effect::effect;
use crate::platform::i18n::{Text, t, tf};
use crate::platform::storage;
use crate::widgets::{button, choice, dynamic, group, nothing, switch, text};

/// Where the browser keeps what has been entered.
const KEPT: &str = "calculator-mahjong";

#[derive(Clone, Copy)]
struct Calculator {
    config: StoredValue<Arc<Config>>,
    entered: RwSignal<Position>,
    /// What the next key adds: a meld, or else one tile.
    adding: RwSignal<Option<MeldKind>>,
}

pub(super) fn calculator(config: &Json) -> Option<AnyView> {
    let this = Calculator {
        config: StoredValue::new(Arc::new(Mahjong::config(config).ok()?)),
        entered: RwSignal::new(storage::get(KEPT).unwrap_or_default()),
        adding: RwSignal::new(None),
    };
    effect(move || {
        storage::set(KEPT, &this.entered.get());
    });
    let kinds = vec![
        (None, t("一张", "Tile").into()),
        (Some(MeldKind::Peng), t("碰", "Peng").into()),
        (Some(MeldKind::ClaimedKong), t("明杠", "Kong").into()),
        (
            Some(MeldKind::ConcealedKong),
            meld_name(MeldKind::ConcealedKong).into(),
        ),
    ];
    let advice = t(
        "先点碰、杠和手里的牌，最后点胡的那张。点错了，点一下那张牌就拿掉。",
        "Enter the melds and the hand, and the winning tile last. Tap an entered tile to take it out.",
    );
    let entry = vec![
        text("p", "", advice),
        this.contents(),
        choice(
            t("添加", "Add"),
            kinds,
            move || this.adding.get(),
            move |it| this.adding.set(it),
        ),
        this.keys(),
    ];
    let verdict = dynamic(move || group("div", "stack", this.verdict()));
    let clear = move || {
        this.entered.set(Position::default());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    };
    let result = vec![
        view! { <section class="panel calculator-result" role="status">{verdict}</section> }
            .into_any(),
        group("section", "panel stack", this.circumstances()),
        button(
            "button",
            t("清空，算下一手", "Clear for the next hand"),
            clear,
        ),
    ];
    let columns = vec![
        group("section", "panel stack", entry),
        group("div", "stack", result),
    ];
    Some(group("div", "calculator", columns))
}

/// The position with one more tile or meld, if it has room and the set has the tiles.
fn added(mut position: Position, card: Tile, kind: Option<MeldKind>) -> Option<Position> {
    let size = position.holding().size();
    match kind {
        Some(kind) if size + 3 <= HAND => position.melds.push(Meld { kind, card }),
        Some(_) => return None,
        None if size < HAND => {
            let place = position.hand.partition_point(|held| *held <= card);
            position.hand.insert(place, card);
        }
        None => position.tile = Some(card),
    }
    (position.all()[card] <= COPIES).then_some(position)
}

impl Calculator {
    fn keys(self) -> AnyView {
        let key = |tile| {
            let next = move || added(self.entered.get(), tile, self.adding.get());
            let press = move || {
                if let Some(position) = untrack(next) {
                    self.entered.set(position);
                    self.adding.set(None);
                }
            };
            tile_button(
                &[tile],
                None,
                Signal::derive(move || next().is_some()),
                Box::new(press),
            )
        };
        let suits = self.config.read_value().suits().iter();
        let rows = suits.map(|suit| group("div", "", suit.tiles().map(key).collect()));
        group("div", "mahjong-pad repeats", rows.collect())
    }

    fn contents(self) -> AnyView {
        let item = move |shown: &[Tile], take: Box<dyn Fn(&mut Position)>| {
            let press = Box::new(move || self.entered.update(|position| take(position)));
            tile_button(shown, Some(t("拿掉", "Remove")), true.into(), press)
        };
        dynamic(move || {
            let (position, mut items) = (self.entered.get(), Vec::new());
            for meld in position.melds {
                let take = move |it: &mut Position| it.melds.retain(|other| *other != meld);
                items.push(item(&Vec::from_iter(meld.tiles()), Box::new(take)));
            }
            for tile in position.hand {
                let take = move |it: &mut Position| {
                    if let Some(place) = it.hand.iter().position(|held| *held == tile) {
                        it.hand.remove(place);
                    }
                };
                items.push(item(&[tile], Box::new(take)));
            }
            let won = position
                .tile
                .map(|tile| item(&[tile], Box::new(|it| it.tile = None)));
            items.extend(won.map(|won| group("span", "mahjong-won", vec![won])));
            group("div", "card-buttons mahjong-entered", items)
        })
    }

    fn circumstances(self) -> Vec<AnyView> {
        let flag = move |label: Text, field: fn(&mut How) -> &mut bool| {
            let is_on = move || *field(&mut self.entered.get().how);
            let set = move |on| {
                self.entered.update(|position| {
                    let how = &mut position.how;
                    *field(how) = on;
                    // A robbed tile is never self-drawn, so the later choice stands alone.
                    if how.robbing && how.self_draw {
                        (how.robbing, how.self_draw) = (false, false);
                        *field(how) = on;
                    }
                });
            };
            switch(label, None, is_on, set)
        };
        let mut flags = vec![
            flag(t("自摸", "Self-draw"), |how| &mut how.self_draw),
            flag(t("杠上花或杠上炮", "After a kong"), |how| {
                &mut how.after_kong
            }),
            flag(t("抢杠", "Robbing a kong"), |how| &mut how.robbing),
            flag(t("海底", "Last tile"), |how| &mut how.last_tile),
        ];
        if self
            .config
            .read_value()
            .house_rules
            .patterns
            .contains(&Pattern::Heavenly)
        {
            flags.push(flag(t("第一手", "On the first turn"), |how| {
                &mut how.first_turn
            }));
        }
        flags
    }

    fn verdict(self) -> Vec<AnyView> {
        let (mut position, config) = (self.entered.get(), self.config.get_value());
        let (house, all) = (&config.house_rules, position.all());
        let say = |words: String| text("p", "", words);
        if position.check().is_err() {
            return vec![say(match HAND.saturating_sub(position.holding().size()) {
                0 => tf!(
                    "这些牌不对，请清空重来。",
                    "These tiles make no hand. Clear them and start again."
                ),
                lacking => tf!("还差 {lacking} 张。", "Tiles still to enter: {lacking}."),
            })];
        }
        position.void = Suit::ALL.into_iter().find(|suit| all.total_of(*suit) == 0);
        if position.void.is_none() {
            return vec![say(tf!(
                "三门牌都有（花猪），不能胡，也不算听牌。",
                "With all three suits, a hand can neither win nor be ready."
            ))];
        }
        if let Some(score) = position.score(house) {
            let pay = house.pay(score.fan, position.how.self_draw);
            let title = match position.how.self_draw {
                true => tf!("在打的每家付 {pay} 分", "Each player still in pays {pay}"),
                false => tf!("点炮的人付 {pay} 分", "The tile’s player pays {pay}"),
            };
            let kongs = t(
                "杠的分另算，杠的时候就付。",
                "Kongs are paid apart, as they are made.",
            );
            return vec![
                text("h2", "", title),
                say(fan_sum(house, &score, position.how.self_draw)),
                text("p", "soft", kongs),
            ];
        }
        let failed = position
            .tile
            .map(|tile| tf!("{}不能胡。", "The {} does not win.", tile_name(tile)));
        let mut parts = Vec::from_iter(failed.map(say));
        match best_wait(house, position.holding()) {
            None => parts.push(text("h2", "", t("没听牌", "Not ready"))),
            Some((tile, score)) => {
                let (tile, sum, pay) = (
                    tile_name(tile),
                    fan_sum(house, &score, false),
                    house.pay(score.fan, false),
                );
                parts.extend([
                    text("h2", "", t("听牌，能胡这些：", "Ready. These win:")),
                    tiles(&position.holding().waits()),
                    say(tf!(
                        "最大是{tile}：{sum}。",
                        "The best is the {tile}. {sum}."
                    )),
                    say(tf!(
                        "牌摸完时，没听牌的每家赔 {pay} 分。",
                        "At the empty wall, each player who is not ready pays {pay}."
                    )),
                ]);
            }
        }
        parts
    }
}

/// `verb` is for screen readers. One that cannot be used is not `disabled`, so that it keeps the focus.
fn tile_button(
    shown: &[Tile],
    verb: Option<Text>,
    usable: Signal<bool>,
    press: Box<dyn Fn()>,
) -> AnyView {
    let verb = verb.map_or_else(nothing, |verb| text("span", "visually-hidden", verb));
    view! {
        <button
            type="button"
            class="card-button"
            aria-disabled=move || (!usable.get()).then_some("true")
            on:click=move |_| press()
        >
            {verb} {tiles(shown)}
        </button>
    }
    .into_any()
}
