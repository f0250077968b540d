//! Choosing a master and pieces. Each choice that the rule allows is kept at once.

use leptos::prelude::*;
use paizhuo_shared::Json;
use paizhuo_shared::engine::Game;
use paizhuo_shared::games::backpack::{Backpack, Config, Id, Loadout, Pick, Refusal};
use paizhuo_shared::protocol::{Rule, RuleId};

use super::gear::picture;
use super::{art, kit, words};
use crate::games::loadout::{Kit, Loadouts};
use crate::platform::growth;
use crate::platform::i18n::{t, tf};
use crate::platform::part::Part;
use crate::stage::{Pose, drawing};
use crate::widgets::{Icon, dynamic, group, icon, link, nothing, text, words as live};

pub(super) const LOADOUTS: Loadouts = Loadouts {
    title: t("配装", "Loadout"),
    offered: |rule| kit::has_choice(&rule.config_json),
    current: Part::new("backpack", current),
    kit: Part::new("backpack-kit", &KIT),
    editor: Part::new("backpack-editor", editor),
};

const KIT: Kit = Kit {
    summary,
    portrait,
    about,
};

fn config_of(rule: &Rule) -> Option<Config> {
    Backpack::config(&rule.config_json).ok()
}

fn current(rule: &Rule, rated: bool) -> Option<Json> {
    let config = config_of(rule).filter(|_| kit::has_choice(&rule.config_json))?;
    Some(Json::of(&kit::loadout(&rule.id, &config, rated)))
}

fn portrait(rule: &Rule, item: &str) -> Option<AnyView> {
    Some(picture(&config_of(rule)?, &item.into(), "", (100, 100)))
}

fn about(rule: &Rule, item: &str, level: u8) -> Option<AnyView> {
    let (config, id) = (config_of(rule).filter(|it| it.use_levels)?, item.into());
    let does = match config.master(&id) {
        Some(master) => words::passive(master.passive),
        None => words::effect(config.skill(&id)?.effect),
    };
    let mut lines = vec![text("small", "", does)];
    for level in level..=level.saturating_add(1) {
        let edge = words::edge(&config, &id, level);
        lines.extend(edge.map(|edge| {
            text(
                "small",
                "soft",
                tf!("{level} 级：{edge}", "Level {level}: {edge}"),
            )
        }));
    }
    Some(group("span", "gear-about", lines))
}

fn summary(rule: &Rule, rated: bool) -> Option<AnyView> {
    let config = config_of(rule)?;
    Some(strip(&config, &kit::loadout(&rule.id, &config, rated)))
}

fn strip(config: &Config, loadout: &Loadout) -> AnyView {
    let mut parts: Vec<_> = loadout
        .picks()
        .map(|pick| picture(config, &pick.id, "", (100, 100)))
        .collect();
    let names = words::list(loadout.picks().map(|pick| words::item(config, &pick.id)));
    parts.push(text("span", "visually-hidden", names));
    group("span", "gear-strip", parts)
}

#[derive(Clone, Copy)]
struct Editor {
    rule: StoredValue<RuleId>,
    config: StoredValue<Config>,
    /// The rule may not allow it yet.
    draft: RwSignal<Loadout>,
}

fn editor(rule: &Rule) -> AnyView {
    let Some(config) = config_of(rule) else {
        return nothing();
    };
    let editor = Editor {
        draft: RwSignal::new(kit::loadout(&rule.id, &config, true)),
        rule: StoredValue::new(rule.id.clone()),
        config: StoredValue::new(config.clone()),
    };
    let section = |title, ids: Vec<&Id>| {
        if ids.is_empty() {
            return nothing();
        }
        let options = ids.into_iter().map(|id| editor.option(id)).collect();
        group(
            "section",
            "stack",
            vec![text("h3", "", title), group("div", "gear-options", options)],
        )
    };
    let upgrades = growth::upgrade_href().filter(|_| config.use_levels);
    let upgrades = upgrades.map(|href| {
        link(
            "button",
            href,
            vec![text("span", "", t("解锁和升级", "Unlock and upgrade"))],
        )
    });
    let standing = dynamic(move || editor.standing());
    let parts = vec![
        view! { <div class="gear-standing" role="status">{standing}</div> }.into_any(),
        section(
            t("主人", "Master"),
            config.masters.iter().map(|master| &master.id).collect(),
        ),
        section(
            t("装备", "Pieces"),
            config.pieces.iter().map(|piece| &piece.id).collect(),
        ),
        upgrades.unwrap_or_else(nothing),
    ];
    group("div", "stack", parts)
}

impl Editor {
    fn toggle(self, id: &Id) {
        let (config, mut draft) = (self.config.read_value(), self.draft.get());
        let pick = Pick::from(id.as_str());
        if config.master(id).is_some() {
            draft.master = Some(pick);
        } else if draft.piece(id).is_some() {
            draft.pieces.retain(|pick| pick.id != *id);
        } else {
            draft.pieces.push(pick);
        }
        if draft.check(&config).is_ok() {
            kit::keep_loadout(&self.rule.read_value(), &config, &draft);
        }
        self.draft.set(draft);
    }

    /// What is chosen, and whether it will do.
    fn standing(self) -> AnyView {
        let (config, draft) = (self.config.read_value(), self.draft.get());
        let (limits, count, size) = (config.loadout, draft.pieces.len(), draft.size(&config));
        let (wanted, least, most) = (
            usize::from(limits.pieces),
            limits.min_cells,
            limits.max_cells,
        );
        let figures = tf!(
            "{count} / {wanted} 件 · {size} 格（要 {least}–{most} 格）",
            "{count} of {wanted} pieces · {size} cells ({least}–{most})"
        );
        let unsaved = |cause: String| {
            (
                "small problem",
                tf!("{cause}。还没保存。", "{cause}. Not saved yet."),
            )
        };
        let (class, verdict) = match draft.check(&config) {
            Err(Refusal::PieceCount) if count < wanted => {
                unsaved(tf!("再选 {} 件", "Choose {} more", wanted - count))
            }
            Err(Refusal::PieceCount) => unsaved(tf!("去掉 {} 件", "Take out {}", count - wanted)),
            Err(refusal) => unsaved(words::refusal(refusal).get().to_owned()),
            Ok(()) if kit::is_owned(&config, &draft) => ("small gain", tf!("已保存", "Saved")),
            Ok(()) => (
                "small problem",
                tf!(
                    "里面有没解锁的，只用于排位赛。其他对局沿用之前的配装。",
                    "With something locked, this is for rated play only. Other games keep your earlier loadout."
                ),
            ),
        };
        group(
            "div",
            "",
            vec![
                strip(&config, &draft),
                text("p", "small", figures),
                text("p", class, verdict),
            ],
        )
    }

    fn option(self, id: &Id) -> AnyView {
        let (key, id) = (id.as_str().to_owned(), StoredValue::new(id.clone()));
        let chosen = move || {
            self.draft
                .read()
                .picks()
                .any(|pick| pick.id == *id.read_value())
                .to_string()
        };
        let name = live(move || words::item(&self.config.read_value(), &id.read_value()));
        let face = picture(&self.config.read_value(), &id.read_value(), "", (150, 70));
        let facts = dynamic(move || facts(&self.config.read_value(), &id.read_value()));
        view! {
            <button
                type="button"
                class="gear-option"
                data-gear=key
                aria-pressed=chosen
                on:click=move |_| untrack(|| self.toggle(&id.get_value()))
            >
                {vec![face, text("b", "", name), facts]}
            </button>
        }
        .into_any()
    }
}

/// What a piece or a master does and costs, and how far the player has brought it.
fn facts(config: &Config, id: &Id) -> AnyView {
    let level = kit::level(config, id);
    let (mut tags, mut lines) = (Vec::new(), Vec::new());
    if let Some(master) = config.master(id) {
        lines.push(words::passive(master.passive));
    }
    if let Some(piece) = config.piece(id) {
        tags.push(text(
            "span",
            "tag",
            tf!("{} 格", "{} cells", piece.shape.cells().count()),
        ));
    }
    if let Some(skill) = config.skill(id) {
        let bolt = drawing("", (100, 100), &|pen, rect| {
            pen.draw(art::BOLT, Pose::icon(rect))
        });
        let unit = text("span", "visually-hidden", t("点能量", "energy"));
        tags.push(group(
            "span",
            "tag",
            vec![bolt, text("span", "", skill.cost.to_string()), unit],
        ));
        lines.push(words::effect(skill.effect));
    }
    lines.extend(level.and_then(|level| words::edge(config, id, level)));
    match level {
        None => tags.push(group(
            "span",
            "tag",
            vec![icon(Icon::LOCK), text("span", "", t("未解锁", "Locked"))],
        )),
        Some(0) => {}
        Some(level) => tags.push(text("span", "tag good", tf!("{level} 级", "Lv {level}"))),
    }
    if config.use_levels && growth::can_upgrade(Backpack::ID, id.as_str()) {
        let hint = text("span", "visually-hidden", t("可以升级", "Can be upgraded"));
        tags.push(group("span", "red-dot", vec![hint]));
    }
    let lines = lines.into_iter().map(|line| text("small", "", line));
    group(
        "span",
        "gear-facts",
        std::iter::once(group("span", "gear-tags", tags))
            .chain(lines)
            .collect(),
    )
}
