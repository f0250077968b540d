//! A card as it looks in a hand, on the field and in the pages, composed from its data.

use leptos::prelude::AnyView;
use paizhuo_shared::games::generals::{
    Art, Beard, Card, Config, Faction, Headgear, Kind, Status, Statuses, Unit,
};

use super::art::{self, ATTACK, DARK, GAIN, GOLD, HARM, STEEL, STONE, WARD, WHITE};
use super::looks::Look;
use super::words;
use crate::stage::{Ink, Pen, Pose, Rect, Token, drawing};

/// A number on a shape.
#[derive(Clone, Copy)]
pub(super) struct Badge {
    number: i16,
    shape: &'static str,
    fill: Token,
    ink: Token,
}

impl Badge {
    fn new(number: impl Into<i16>, shape: &'static str, (fill, ink): (Token, Token)) -> Self {
        Self {
            number: number.into(),
            shape,
            fill,
            ink,
        }
    }

    pub(super) fn provisions(number: u8) -> Self {
        Self::new(number, art::PROVISION, (GOLD, DARK))
    }

    pub(super) fn attack(now: i16, printed: u8) -> Self {
        let fill = if now > printed.into() { GAIN } else { ATTACK };
        Self::new(now, art::BLADE, (fill, WHITE))
    }

    /// The colours swap once some are lost.
    pub(super) fn troops(now: i16, is_wounded: bool) -> Self {
        let colours = if is_wounded {
            (WHITE, HARM)
        } else {
            (HARM, WHITE)
        };
        Self::new(now.max(0), art::BUCKLER, colours)
    }

    pub(super) fn morale(config: &Config, morale: u8) -> Self {
        let colours = match morale {
            _ if morale >= config.numbers.high_morale => (GAIN, WHITE),
            0 | 1 => (DARK, "--flash-core"),
            _ => (WHITE, DARK),
        };
        Self::new(morale, art::PENNANT, colours)
    }

    pub(super) fn paint(self, pen: &dyn Pen, rect: Rect) {
        pen.draw(&[Ink::solid(self.fill, self.shape)], Pose::icon(rect));
        let line = rect
            .centred(rect.w * 0.72, rect.h * 0.7)
            .moved(0.0, -rect.h * 0.02);
        write(pen, &self.number.to_string(), line, self.ink);
    }
}

/// About how many times as wide as high a line is.
pub(super) fn length(words: &str) -> f64 {
    let width = |letter: char| match letter {
        ' ' | 'i' | 'l' | 'I' => 0.34,
        _ if letter < '\u{2e80}' => 0.66,
        _ => 1.0,
    };
    words.chars().map(width).sum()
}

/// As large as fits, on two lines if that is larger.
fn write(pen: &dyn Pen, words: &str, rect: Rect, colour: Token) {
    let size = |line: &str, most: f64| most.min(rect.w / length(line));
    let breaks = words.match_indices(' ').map(|(at, _)| at);
    let halves = breaks
        .min_by_key(|at| at.abs_diff(words.len() / 2))
        .map(|at| words.split_at(at));
    let whole = size(words, rect.h);
    if let Some((upper, lower)) = halves {
        let split = size(upper, rect.h / 2.05).min(size(lower.trim(), rect.h));
        if split > whole * 1.1 {
            for (line, shift) in [(upper, -0.52), (lower.trim(), 0.52)] {
                pen.text(
                    line,
                    rect.centred(rect.w, split).moved(0.0, split * shift),
                    colour,
                );
            }
            return;
        }
    }
    pen.text(words, rect.centred(rect.w, whole), colour);
}

#[derive(Clone)]
pub(super) struct CardFace {
    name: String,
    kind: Kind,
    art: Art,
    look: Look,
    /// At the top left: the cost, or on the field the morale or the turns left.
    corner: Option<Badge>,
    /// A general's attack and troops.
    stats: Option<[Badge; 2]>,
    statuses: Statuses,
    /// It is an exclusive skill, or has one.
    starred: bool,
}

impl CardFace {
    pub(super) fn of(card: &Card) -> Self {
        let stats = [
            Badge::attack(card.attack.into(), card.attack),
            Badge::troops(card.troops.into(), false),
        ];
        Self {
            name: words::title(card).to_owned(),
            kind: card.kind,
            art: card.art(),
            look: Look::of(card.id.as_str()),
            corner: (card.kind != Kind::Tombstone).then(|| Badge::provisions(card.cost)),
            stats: (card.kind == Kind::General).then_some(stats),
            statuses: card.statuses,
            starred: card.kind == Kind::Skill || card.skill.is_some(),
        }
    }

    pub(super) fn on_field(config: &Config, card: &Card, unit: &Unit) -> Self {
        let stats = [
            Badge::attack(unit.attack(config), card.attack),
            Badge::troops(unit.troops(), unit.wounds > 0),
        ];
        let counter = unit
            .turns_left
            .map(|turns| Badge::new(turns, art::PROVISION, (DARK, WHITE)));
        Self {
            corner: counter.or(Some(Badge::morale(config, unit.morale))),
            stats: unit.is_general().then_some(stats),
            statuses: unit.statuses,
            ..Self::of(card)
        }
    }

    pub(super) fn paint(&self, pen: &dyn Pen, card: Rect) {
        let (w, radius) = (card.w, card.w * 0.11);
        let (colour, tint) = art::colours(self.art.faction);
        let frame = if self.kind == Kind::Tombstone {
            ATTACK
        } else {
            colour
        };
        pen.fill(card.moved(0.0, w * 0.03), radius, "--card-shadow");
        pen.fill(card, radius, frame);
        pen.outline(card, radius, w * 0.016, "--card-rim");
        let mut scene = card.inset(w * 0.055);
        let mut foot = scene.cut_bottom(w * 0.46, 0.0);
        pen.fill(scene, radius * 0.6, tint);
        self.paint_scene(pen, scene, colour);
        let name = match self.stats {
            Some(_) => foot.cut_top(w * 0.23, 0.0).centred(foot.w, w * 0.19),
            None if self.name.contains(' ') => foot.centred(foot.w, w * 0.36).moved(0.0, w * 0.02),
            None => foot.centred(foot.w, w * 0.22).moved(0.0, w * 0.02),
        };
        write(pen, &self.name, name, WHITE);
        for (status, rim) in [(Status::Shield, WARD), (Status::Guard, STEEL)] {
            if self.statuses.has(status) {
                pen.outline(card, radius, w * 0.05, rim);
            }
        }
        let side = w * 0.33;
        let mut mark = Rect::new(card.x - w * 0.01, card.y - w * 0.02, side, side);
        if let Some(corner) = self.corner {
            corner.paint(pen, mark);
        }
        mark = mark.inset(w * 0.045).moved(0.0, w * 0.05);
        let statuses = self.statuses.iter().map(art::status);
        let marks: Vec<_> = statuses.chain(self.starred.then_some(art::STAR)).collect();
        let pitch = mark.h.min(scene.h * 0.66 / marks.len().max(1) as f64);
        for (inks, place) in marks.into_iter().zip(0..) {
            let down = mark.h + pitch * f64::from(place);
            pen.draw(inks, Pose::icon(mark.moved(0.0, down)));
        }
        for (stat, x) in self
            .stats
            .into_iter()
            .flatten()
            .zip([card.x, card.right() - side])
        {
            stat.paint(pen, Rect::new(x, card.bottom() - side * 0.88, side, side));
        }
    }

    fn paint_scene(&self, pen: &dyn Pen, scene: Rect, colour: Token) {
        let Art {
            emblem,
            glyph,
            headgear,
            beard,
            ..
        } = self.art;
        let (w, side) = (scene.w, scene.w.min(scene.h));
        let standing = |size: f64, shift: f64| {
            Rect::new(
                scene.x + (w - size) / 2.0 + shift,
                scene.bottom() - size,
                size,
                size,
            )
        };
        let mut letter = Rect::new(
            scene.right() - w * 0.3,
            scene.y + w * 0.03,
            w * 0.27,
            w * 0.27,
        );
        match self.kind {
            Kind::General => {
                let held = standing(side * 0.6, w * 0.27).moved(0.0, -side * 0.02);
                pen.draw(
                    art::emblem(emblem),
                    Pose::turned_icon(held.inset(side * 0.03), 0.08),
                );
                let bust = art::bust(self.look, headgear, beard);
                pen.draw(&bust, Pose::icon(standing(side * 0.88, -w * 0.04)));
            }
            Kind::Tombstone => {
                let stone = standing(side * 0.95, 0.0);
                pen.draw(art::emblem(emblem), Pose::icon(stone));
                letter = stone.centred(side * 0.36, side * 0.36);
                pen.fill(letter, side * 0.05, STONE);
            }
            Kind::Tactic | Kind::Skill => {
                let place = standing(side * 0.72, 0.0).moved(0.0, -side * 0.04);
                pen.draw(art::emblem(emblem), Pose::icon(place));
            }
        }
        pen.text(glyph.encode_utf8(&mut [0; 4]), letter, colour);
    }

    /// For the pages.
    pub(super) fn view(&self) -> AnyView {
        drawing("general-card", (106, 148), &|pen, rect| {
            self.paint(pen, rect.centred(100.0, 140.0));
        })
    }
}

/// The near lord wears Han's colours, and the far one Wei's.
pub(super) fn paint_lord(pen: &dyn Pen, rect: Rect, is_near: bool, troops: Badge) {
    let (faction, beard) = match is_near {
        true => (Faction::Han, Beard::Short),
        false => (Faction::Wei, Beard::Long),
    };
    let (radius, (robe, tint)) = (rect.w * 0.2, art::colours(faction));
    pen.fill(rect.moved(0.0, 2.0), radius, "--card-shadow");
    pen.fill(rect, radius, tint);
    let bust = art::bust(Look::of_lord(robe), Headgear::Crown, beard);
    pen.draw(&bust, Pose::icon(rect.inset(rect.w * 0.05)));
    pen.outline(rect, radius, rect.w * 0.05, GOLD);
    let side = (rect.w * 0.52).max(30.0);
    troops.paint(
        pen,
        Rect::new(
            rect.right() - side * 0.7,
            rect.bottom() - side * 0.88,
            side,
            side,
        ),
    );
}
