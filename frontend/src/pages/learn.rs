//! The pages that teach a rule: its illustrated rules, a guided first round and a score calculator.

use leptos::prelude::*;
use paizhuo_shared::protocol::{Rule, RuleId};

use super::chapters::chapters;
use super::table::lesson_screen;
use super::{catalogue, framed, not_found};
use crate::games;
use crate::games::guide::{Guide, Lesson};
use crate::platform::api;
use crate::platform::i18n::{Text, localised, t};
use crate::platform::route::{Route, Topic};
use crate::session::{LocalGame, Session};
use crate::widgets::{Icon, button, dynamic, group, icon, keyed, link, text, words};

pub(super) fn page(id: RuleId, topic: Topic) -> AnyView {
    // A lesson is played by a built-in rule, so news of this one must not start it again.
    let rule = Memo::new(move |last: Option<&Option<Rule>>| match last {
        Some(Some(rule)) if topic == Topic::FirstRound => Some(rule.clone()),
        _ => catalogue::rule(&id),
    });
    keyed(
        move || rule.get(),
        move |rule| match rule {
            Some(rule) => topic_page(rule, topic).unwrap_or_else(not_found),
            None => dynamic(move || missing(title(topic))),
        },
    )
}

pub(super) fn picture(topic: Topic) -> Icon {
    match topic {
        Topic::FirstRound => Icon::PLAY,
        Topic::Rules => Icon::BOOK,
        Topic::Calculator => Icon::PLUS,
    }
}

pub(super) fn title(topic: Topic) -> Text {
    match topic {
        Topic::Rules => t("看规则", "Rules"),
        Topic::FirstRound => t("教我打一局", "Teach me a round"),
        Topic::Calculator => t("算分器", "Score calculator"),
    }
}

/// The list of rules is on its way, could not be had, or lacks this one.
pub(super) fn missing(title: Text) -> AnyView {
    let content = match catalogue::failure() {
        None if !catalogue::rules().is_empty() => return not_found(),
        None => vec![text(
            "p",
            "notice soft patient",
            t("正在加载……", "Loading…"),
        )],
        Some(error) => vec![
            text("p", "problem", api::explain(&error)),
            button("button", t("再试一次", "Try again"), catalogue::refresh),
        ],
    };
    framed(title, content)
}

/// `None` if the rule's game has no such page.
fn topic_page(rule: Rule, topic: Topic) -> Option<AnyView> {
    let guide = games::guide(&rule.game);
    Some(match topic {
        Topic::Rules => rules(rule),
        Topic::FirstRound => {
            (guide?.lesson.as_ref()?).show(move |lesson| first_round(rule.id.clone(), *lesson))
        }
        Topic::Calculator => (guide?.calculator.as_ref()?).show(move |open| {
            open(&rule.config_json).map_or_else(not_found, |pad| calculator(&rule, pad))
        }),
    })
}

fn calculator(rule: &Rule, pad: AnyView) -> AnyView {
    let about = t(
        "算分器：用真牌打完一局，在这里算谁付给谁多少。",
        "A score calculator for real cards: see who pays whom.",
    );
    let head = head(rule, about.into(), &[Topic::Rules]);
    framed(title(Topic::Calculator), vec![head, pad])
}

fn rules(rule: Rule) -> AnyView {
    let descriptions = rule.descriptions.clone();
    let about = words(move || localised(&descriptions).to_owned());
    let head = head(&rule, about, &extras(&rule));
    let content = vec![head, chapters(rule.pinned())];
    framed(title(Topic::Rules), content)
}

fn first_round(rule: RuleId, lesson: Lesson) -> AnyView {
    let game = LocalGame {
        deal: Some((lesson.deal)()),
        ..LocalGame::new(lesson.rule.into())
    };
    let session = Session::local(game, games::current_loadout);
    lesson_screen(session, lesson, Route::Local(rule))
}

fn head(rule: &Rule, about: Signal<String>, topics: &[Topic]) -> AnyView {
    let names = rule.names.clone();
    let name = text("h1", "", words(move || localised(&names).to_owned()));
    let links = topics.iter().map(|topic| {
        let class = match topic {
            Topic::FirstRound => "button primary",
            _ => "button",
        };
        let href = Route::Learn(rule.id.clone(), *topic).href();
        link(
            class,
            href,
            vec![icon(picture(*topic)), text("span", "", title(*topic))],
        )
    });
    let parts = vec![
        name,
        text("p", "soft", about),
        group("div", "row", links.collect()),
    ];
    group("div", "stack guide-head", parts)
}

/// What a rule's game has besides its rules.
pub(super) fn extras(rule: &Rule) -> Vec<Topic> {
    let offered = |guide: &Guide| {
        let lesson = guide.lesson.as_ref().map(|_| Topic::FirstRound);
        [lesson, guide.calculator.as_ref().map(|_| Topic::Calculator)]
    };
    let guide = games::guide(&rule.game);
    guide.into_iter().flat_map(offered).flatten().collect()
}
