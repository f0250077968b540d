//! Unlocking and raising masters and pieces.

use leptos::prelude::*;
use paizhuo_shared::engine::GearKind;
use paizhuo_shared::progression::{Collectible, Operation};

use super::{meter, offer_button};
use crate::games;
use crate::pages::badge::red_dot;
use crate::pages::{catalogue, goods};
use crate::platform::growth::Standing;
use crate::platform::i18n::{Text, localised, t, tf};
use crate::widgets::{Icon, group, icon, nothing, several, text};

pub(super) fn gear(standing: &Standing) -> AnyView {
    let all = &standing.terms.collectibles;
    let mut games: Vec<&str> = Vec::new();
    for it in all {
        if !games.contains(&&*it.game) {
            games.push(&it.game);
        }
    }
    let rules = catalogue::rules();
    let section = |game: &str| {
        let rule = rules.iter().find(|rule| rule.game == game);
        let name = rule.map_or(game, |rule| localised(&rule.names)).to_owned();
        let note = t(
            "每升一级，对局里就多得一些能量。排位赛里所有装备都能用，一律 0 级。",
            "Each level gives you more energy in a duel. In rated play everything is unlocked, at level 0.",
        );
        let mut parts = vec![text("h2", "", name), text("p", "soft small", note)];
        for (kind, title) in [
            (GearKind::Master, t("主人", "Masters")),
            (GearKind::Piece, t("装备", "Pieces")),
        ] {
            let of_kind = all
                .iter()
                .filter(|it| it.game == game && it.gear.kind == kind);
            let cards: Vec<_> = of_kind.map(|it| card(standing, it)).collect();
            if !cards.is_empty() {
                parts.extend([text("h3", "", title), group("ul", "wares", cards)]);
            }
        }
        group("section", "stack", parts)
    };
    several(games.into_iter().map(section).collect())
}

fn card(Standing { terms, profile, .. }: &Standing, it: &Collectible) -> AnyView {
    let (level, held) = (profile.level(terms, &it.key), profile.shards_of(&it.key));
    let ready = profile.can_raise(terms, it);
    let rank = match level {
        None => vec![icon(Icon::LOCK), text("span", "", t("未解锁", "Locked"))],
        Some(level) => {
            let pip = |step| {
                group(
                    "span",
                    if step < level { "pip lit" } else { "pip" },
                    Vec::new(),
                )
            };
            let pips = group(
                "span",
                "pips",
                (0..terms.top_level(&it.gear)).map(pip).collect(),
            );
            vec![text("span", "", tf!("{level} 级", "Level {level}")), pips]
        }
    };
    let next = terms.next_level(&it.gear, level);
    let needed = next.map_or(0, |(_, price)| price.shards);
    let (shards, face) = match next {
        Some((next, price)) => {
            let verb = if next == 0 {
                t("解锁", "Unlock")
            } else {
                t("升级", "Upgrade")
            };
            (
                tf!("碎片 {held}/{needed}", "{held}/{needed} shards"),
                price_tag(verb, price.gold),
            )
        }
        None => (
            String::new(),
            vec![
                icon(goods::TICK),
                text("span", "", t("已满级", "Top level")),
            ],
        ),
    };
    let raise = Operation::Raise {
        gear: it.key.clone(),
        level: next.map_or(0, |(next, _)| next),
    };
    group(
        "li",
        if level.is_some() {
            "ware gear"
        } else {
            "ware gear locked"
        },
        vec![
            goods::portrait(it),
            text("b", "", localised(&it.gear.name).to_owned()),
            group("span", "gear-level", rank),
            about(it, level.unwrap_or(0)),
            meter(next.map_or(1, |_| held), needed),
            text("span", "soft small", shards),
            offer_button(
                if ready { "button primary" } else { "button" },
                ready,
                face,
                raise,
            ),
            red_dot(ready),
        ],
    )
}

/// In its game's words, by the first rule that has it.
fn about(it: &Collectible, level: u8) -> AnyView {
    let Some(game) = games::loadouts(&it.game) else {
        return nothing();
    };
    let (id, mut rules) = (it.gear.id.clone(), catalogue::rules());
    rules.retain(|rule| rule.game == it.game);
    game.kit.show_or(nothing, move |kit| {
        let found = rules.iter().find_map(|rule| (kit.about)(rule, &id, level));
        found.unwrap_or_else(nothing)
    })
}

/// The face of a button that costs gold.
pub(super) fn price_tag(verb: Text, price: u32) -> Vec<AnyView> {
    vec![
        text("span", "", verb),
        group(
            "span",
            "price",
            vec![goods::coin(), text("span", "", price.to_string())],
        ),
        text("span", "visually-hidden", t("金币", "gold")),
    ]
}
