//! Gold, stamina and shards, in pictures and in words.

use leptos::prelude::*;
use paizhuo_shared::engine::GearKind;
use paizhuo_shared::progression::{Change, Collectible, Reward, Terms};

use crate::games;
use crate::games::loadout::Kit;
use crate::pages::catalogue;
use crate::platform::growth;
use crate::platform::i18n::{localised, t, tf};
use crate::platform::toast::toast;
use crate::widgets::{Icon, group, icon, text};

pub(super) const COIN: Icon = Icon("M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5v5h5v-5z");
const BOLT: Icon = Icon("M13.5 2L5 13.5h6L10.5 22 19 10.5h-6z");
const SHARD: Icon = Icon("M7 4h10l4 6-9 11-9-11zM3 10h18M9 10l3 11 3-11");
pub(super) const TICK: Icon = Icon("M5 13l5 5 9-11");

/// One part of a reward.
pub(super) struct Good<'a> {
    kind: Kind<'a>,
    pub(super) words: String,
}

enum Kind<'a> {
    Gold,
    Stamina,
    ShardsOf(&'a Collectible),
    ShardsOfAny(GearKind),
}

impl Good<'_> {
    pub(super) fn picture(&self) -> AnyView {
        match self.kind {
            Kind::Gold => coin(),
            Kind::Stamina => bolt(),
            Kind::ShardsOf(it) => portrait(it),
            Kind::ShardsOfAny(kind) => shard(kind),
        }
    }
}

pub(super) fn coin() -> AnyView {
    group("span", "good-art gold", vec![icon(COIN)])
}

pub(super) fn bolt() -> AnyView {
    group("span", "good-art stamina", vec![icon(BOLT)])
}

fn shard(kind: GearKind) -> AnyView {
    let class = match kind {
        GearKind::Master => "good-art master-shard",
        GearKind::Piece => "good-art piece-shard",
    };
    group("span", class, vec![icon(SHARD)])
}

/// As its game draws it, under the first rule that has it.
pub(super) fn portrait(it: &Collectible) -> AnyView {
    let (kind, id) = (it.gear.kind, it.gear.id.clone());
    let Some(game) = games::loadouts(&it.game) else {
        return shard(kind);
    };
    let mut rules = catalogue::rules();
    rules.retain(|rule| rule.game == it.game);
    let draw = move |kit: &Kit| match rules.iter().find_map(|rule| (kit.portrait)(rule, &id)) {
        Some(drawn) => group("span", "good-art portrait", vec![drawn]),
        None => shard(kind),
    };
    game.kit.show_or(move || shard(kind), draw)
}

pub(super) fn of_reward<'a>(terms: &'a Terms, reward: &Reward) -> Vec<Good<'a>> {
    let named = reward.shards.iter();
    let mut goods = of_change(
        terms,
        &Change {
            gold: reward.gold.into(),
            stamina: reward.stamina.into(),
            shards: named
                .map(|(key, count)| (key.clone(), (*count).into()))
                .collect(),
            points: 0,
        },
    );
    for (kind, count) in reward.drawn_shards() {
        if count > 0 && terms.collectibles.iter().any(|it| it.gear.kind == kind) {
            let name = match kind {
                GearKind::Master => t("主人", "master"),
                GearKind::Piece => t("装备", "piece"),
            };
            let (kind, words) = (Kind::ShardsOfAny(kind), shards(name.get(), count.into()));
            goods.push(Good { kind, words });
        }
    }
    goods
}

/// What it gave, without what it took.
pub(super) fn of_change<'a>(terms: &'a Terms, change: &Change) -> Vec<Good<'a>> {
    let mut goods = Vec::new();
    let mut add = |kind, words| goods.push(Good { kind, words });
    let Change { gold, stamina, .. } = *change;
    if gold > 0 {
        add(Kind::Gold, tf!("{gold} 金币", "{gold} gold"));
    }
    for (key, count) in &change.shards {
        if let Some(it) = terms.collectible(key).filter(|_| *count > 0) {
            add(Kind::ShardsOf(it), shards(localised(&it.gear.name), *count));
        }
    }
    if stamina > 0 {
        add(Kind::Stamina, tf!("{stamina} 体力", "{stamina} stamina"));
    }
    goods
}

fn shards(name: &str, count: i64) -> String {
    match count {
        1 => tf!("1 {name}碎片", "1 {name} shard"),
        _ => tf!("{count} 个{name}碎片", "{count} {name} shards"),
    }
}

/// The pictures side by side, above the words.
pub(super) fn display(goods: Vec<Good<'_>>) -> AnyView {
    let (mut pictures, mut lines) = (Vec::new(), Vec::new());
    for good in goods {
        pictures.push(good.picture());
        lines.push(text("span", "", good.words));
    }
    let parts = vec![
        group("span", "goods-art", pictures),
        group("span", "goods-words", lines),
    ];
    group("span", "goods", parts)
}

fn listed(goods: Vec<Good<'_>>) -> String {
    let words: Vec<_> = goods.into_iter().map(|good| good.words).collect();
    words.join(t("、", ", ").get())
}

pub(crate) fn reward_words(terms: &Terms, reward: &Reward) -> String {
    listed(of_reward(terms, reward))
}

pub(super) fn announce(change: &Change) {
    let words = growth::standing().map(|it| listed(of_change(&it.terms, change)));
    if let Some(words) = words.filter(|words| !words.is_empty()) {
        toast(tf!("获得 {words}", "You got {words}"));
    }
}
