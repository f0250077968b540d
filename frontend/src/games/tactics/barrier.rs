//! Before the battle: the work of preparing both squads, and each player's progress with it.

use paizhuo_shared::engine::Seat;
use paizhuo_shared::games::tactics::{Hero, Slot, opponent};
use paizhuo_shared::protocol::Progress;

use super::effects::Effect;
use super::ground::Ground;
use super::layout::thirds;
use super::token::{paint_figure, side_colour};
use super::{Sight, art, words};
use crate::platform::i18n::tf;
use crate::platform::signals;
use crate::stage::{Chore, Picture, Plate, Rect, Setting, Sprite};

/// Where a rehearsal is drawn, unseen.
const WINGS: Rect = Rect::new(0.0, 0.0, 70.0, 70.0);

/// One for the ground and the sound, and one for each hero that either side has brought.
pub(super) fn chores(view: &Sight) -> Vec<Chore> {
    let Some(map) = view
        .config
        .map(view.public.map)
        .filter(|_| !view.public.units.is_empty())
    else {
        return Vec::new();
    };
    let (walls, pits) = (map.terrain.walls, map.terrain.pits);
    let mut chores: Vec<Chore> = vec![Box::new(move |painter| {
        signals::warm_up();
        Ground::new(WINGS, Seat(0)).paint(painter, walls, pits);
    })];
    let is_brought = |hero: &&Hero| view.public.units.iter().any(|unit| unit.hero == hero.id);
    chores.extend(view.config.heroes.iter().filter(is_brought).map(rehearsal));
    chores
}

fn rehearsal(hero: &Hero) -> Chore {
    let effects = Slot::ALL.map(|slot| Effect {
        figure: hero.figure,
        slot,
        name: words::name(&hero.ability(slot).name).to_owned(),
        colour: side_colour(true),
        board: WINGS,
        from: WINGS,
        to: WINGS,
        area: vec![WINGS],
    });
    Box::new(move |painter| {
        for effect in &effects {
            (1..8).for_each(|eighth| effect.paint(painter, f64::from(eighth) / 8.0));
        }
    })
}

pub(super) fn compose(view: &Sight, setting: &Setting<'_>, near: Seat) -> Picture {
    let mut picture = Picture::default();
    let bounds = setting.space.bounds().inset(12.0);
    let (mut room, halves);
    if setting.space.is_landscape() {
        room = bounds.centred(bounds.w.min(820.0), 270.0);
        picture.overlay.places.prompt = room.cut_bottom(40.0, 6.0);
        let width = room.w / 2.0 - 28.0;
        halves = [room.cut_left(width, 0.0), room.cut_right(width, 0.0)];
    } else {
        room = bounds.centred(bounds.w.min(420.0), 550.0);
        picture.overlay.places.prompt = room.cut_bottom(40.0, 6.0);
        halves = [room.cut_bottom(224.0, 0.0), room.cut_top(224.0, 0.0)];
    }
    for (seat, half) in [near, opponent(near)].into_iter().zip(halves) {
        side(&mut picture, view, setting, (seat, seat == near), half);
    }
    let versus = tf!("对", "vs");
    picture.sprites.push(Sprite::scenery(
        room.centred(48.0, 28.0),
        move |painter, rect| painter.text(&versus, rect, art::GLOW),
    ));
    let map = view
        .config
        .map(view.public.map)
        .map_or("", |map| words::name(&map.name));
    picture.overlay.prompt = match view.public.sides.iter().all(|side| side.loaded) {
        true => tf!("{map}：开战！", "{map}: to battle!"),
        false if setting.ended => tf!("战斗结束", "The battle is over"),
        false => tf!(
            "{map}：双方都加载完就开战",
            "{map}: the battle begins when both have loaded"
        ),
    };
    picture
}

fn side(
    picture: &mut Picture,
    view: &Sight,
    setting: &Setting<'_>,
    (seat, is_near): (Seat, bool),
    card: Rect,
) {
    let loaded = view.public.side(seat).loaded;
    let reported = setting.progress.iter().find(|(at, _)| *at == seat);
    let percent = if loaded {
        Progress::DONE
    } else {
        reported.map_or(0, |(_, percent)| *percent)
    };
    let mut room = card.inset(14.0);
    picture.overlay.plates.push(Plate {
        seat,
        rect: room.cut_top(36.0, 8.0),
        call: card,
        mark: None,
        detail: if loaded {
            tf!("准备好了", "Ready")
        } else {
            tf!("正在加载 {percent}%", "Loading {percent}%")
        },
        due: !loaded,
    });
    let bar = room.cut_bottom(10.0, 12.0);
    let heroes = view
        .public
        .squad(seat)
        .filter_map(|unit| view.config.hero(unit.hero));
    let heroes: Vec<_> = heroes
        .map(|hero| (hero.figure, words::name(&hero.name).to_owned()))
        .collect();
    let names = words::list(heroes.iter().map(|(_, name)| name.clone()));
    picture.overlay.description.push(tf!(
        "{}带了{names}。",
        "{} brought {names}.",
        setting.names.of(seat)
    ));
    picture
        .sprites
        .push(Sprite::scenery(card, move |painter, card| {
            painter.fill(card, 16.0, "--mat");
            for ((figure, name), place) in heroes.iter().zip(thirds(room, 6.0)) {
                let mut place = place.centred(place.w, place.h.min(place.w + 24.0));
                painter.text(name, place.cut_bottom(16.0, 8.0), "--on-table");
                paint_figure(painter, place, *figure, is_near);
            }
            painter.fill(bar, 5.0, "--mat-tray");
            let w = bar.w * f64::from(percent.min(Progress::DONE)) / f64::from(Progress::DONE);
            painter.fill(
                Rect { w, ..bar },
                5.0,
                if loaded {
                    "--tactics-health"
                } else {
                    art::GLOW
                },
            );
        }));
}
