//! A game's own page: its variants, and every way to play or to learn it.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Rule, RuleId};

use super::start::{Starter, plays_on_device};
use super::{FRIENDS, Opening, new_table};
use crate::games;
use crate::pages::frame::{framed, name_tab};
use crate::pages::loadout::loadout_line;
use crate::pages::variants;
use crate::pages::{badge, catalogue, learn, my_tables};
use crate::platform::i18n::{Text, localised, t, tf};
use crate::platform::route::{Route, Topic};
use crate::platform::{back, random};
use crate::widgets::{
    Icon, choice, dynamic, emblem, group, icon, icon_button, keyed, link, nothing, text, words,
};

const TITLE: Text = t("游戏", "Game");

pub(crate) fn page(id: RuleId) -> AnyView {
    let id = RwSignal::new(id);
    let is_known = move || catalogue::rule(&id.read()).is_some();
    keyed(is_known, move |known| match known {
        true => known_game(id),
        false => dynamic(|| learn::missing(TITLE)),
    })
}

fn known_game(id: RwSignal<RuleId>) -> AnyView {
    let (opening, starter) = (Opening::new(None), Starter::new(my_tables::fetch()));
    // Gear may be changed on another device.
    crate::session::stay_connected();
    let rule = Memo::new(move |_| catalogue::rule(&id.read()));
    let about = vec![
        dynamic(move || rule.read().as_ref().map_or_else(nothing, lid)),
        variant_choice(id),
        text(
            "p",
            "soft",
            words(move || {
                let rule = rule.read();
                String::from_iter(rule.iter().map(|rule| localised(&rule.descriptions)))
            }),
        ),
    ];
    let ways = keyed(
        move || rule.get(),
        move |rule| rule.map_or_else(nothing, |rule| ways(rule, starter, opening)),
    );
    let columns = vec![group("div", "stack", about), ways];
    let page = framed(
        TITLE,
        vec![group("div", "columns game", columns), new_table(opening)],
    );
    name_tab(words(move || catalogue::rule_name(&id.read())));
    page
}

fn lid(rule: &Rule) -> AnyView {
    let seats = match (rule.seats.min, rule.seats.max) {
        (least, most) if least == most => most.to_string(),
        (least, most) => format!("{least}–{most}"),
    };
    let about = vec![
        text("h1", "", localised(&rule.names).to_owned()),
        text("p", "", tf!("{seats} 人", "{seats} players")),
    ];
    let picture = group("div", "game-emblem", vec![emblem(rule)]);
    group(
        "div",
        "game-lid",
        vec![group("div", "grow", about), picture],
    )
}

fn variant_choice(id: RwSignal<RuleId>) -> AnyView {
    let all = move || {
        let rules = catalogue::rule(&id.read()).map(|rule| variants::of(&rule));
        Vec::from_iter(rules.into_iter().flatten().map(|rule| rule.id))
    };
    keyed(all, move |all| {
        if all.len() < 2 {
            return nothing();
        }
        let option = |id: RuleId| (id.clone(), words(move || catalogue::rule_name(&id)));
        let options = all.iter().cloned().map(option).collect();
        let choose = move |chosen: RuleId| {
            variants::choose(&chosen, &all);
            _ = back::record(&Route::Game(chosen.clone()).href(), true);
            id.set(chosen);
        };
        choice(t("玩法", "Variant"), options, move || id.get(), choose)
    })
}

fn ways(rule: Rule, starter: Starter, opening: Opening) -> AnyView {
    let way = |picture, label: Text, route: Route| {
        link(
            "button",
            route.href(),
            vec![icon(picture), text("span", "", label)],
        )
    };
    let (id, mut others) = (rule.id.clone(), Vec::new());
    if rule.seats.max > 1 {
        let private = Some((id.clone(), true));
        let open = move || opening.set(private.clone());
        others.push(icon_button("button", Icon::INVITE, FRIENDS, open));
        let route = Route::QuickMatch(id.clone(), String::new());
        others.push(way(Icon::PERSON, t("找对手", "Match"), route));
    }
    if rule.in_pairs {
        let route = Route::QuickMatch(id.clone(), random::hex::<6>());
        others.push(way(Icon::INVITE, t("组队找对手", "Match as a pair"), route));
    }
    if plays_on_device(&rule) {
        others.push(way(
            Icon::BOT,
            t("单机玩", "Offline"),
            Route::Local(id.clone()),
        ));
    }
    for topic in [Topic::Rules].into_iter().chain(learn::extras(&rule)) {
        let route = Route::Learn(id.clone(), topic);
        others.push(way(learn::picture(topic), learn::title(topic), route));
    }
    let parts = vec![
        starter.button("button primary big", rule.clone(), Vec::new()),
        loadout_line(rule.clone(), false, || true),
        group("div", "game-ways", others),
        games::loadouts(&rule.game).map_or_else(nothing, |_| badge::badge()),
    ];
    group("div", "stack", parts)
}
