//! Composes the picture of a view: its zones round the seats, what can be picked, and the words.

use paizhuo_shared::engine::Seat;

use super::art::{Look, listing};
use super::layout::{Held, Layout, Wants};
use super::moves::Way;
use super::offer::Offer;
use super::picked::Picked;
use super::scene::Scripted;
use super::seating::{Laid, Seating};
use super::sight::Sight;
use super::sprites::Canvas;
use super::targets::{Finder, drop_at};
use super::tray::{self, Tray};
use super::words::{length, shortened};
use super::zone::Zone;
use super::{buttons, landing, order};
use crate::platform::i18n::{t, tf};
use crate::stage::{Picture, Plate, Rect, Setting, Sprite, Turning};

/// A press that wanders no more units than this is a tap.
const SLACK: f64 = 12.0;

struct Table<'a> {
    scene: &'a Scripted,
    sight: &'a Sight,
    setting: &'a Setting<'a>,
}

pub(super) fn compose(scene: &Scripted, setting: &Setting<'_>) -> Picture {
    let (sight, before) = (scene.now(), scene.before());
    let table = Table {
        scene,
        sight: &sight,
        setting,
    };
    let is_bound = !sight.habits.examples && sight.moves.iter().any(|it| it.way != Way::Button);
    let holder = (scene.seat).filter(|_| setting.picking && scene.judges && !is_bound);
    let offer_with = |picked| Offer::new(&sight, setting.interactive, holder, picked);
    let mut offer = offer_with(Picked::read(setting.selection));

    let (status, touch) = (table.status(), setting.space.touch());
    let knobs = (offer.picker.as_ref()).map_or(&sight.habits.knobs, |picker| &picker.knobs);
    let rows = |width| tray::rows(knobs, width, touch);
    let wants = table.wants(&status, &rows);
    let layout = Layout::new(&wants);
    let mut picture = Picture::default();
    picture.overlay.prompt = shortened(&status, wants.room_for_status(layout.places.prompt));
    if picture.overlay.prompt != status {
        picture.overlay.description.push(status);
    }
    let zones = table.lay(&layout);

    let find = |offer: &Offer<'_>| Finder { offer, setting }.all(&zones);
    let mut targets = find(&offer);
    let dragged = setting.drag.and_then(|drag| {
        let target = targets.iter().find(|it| it.twin.key == drag.key)?;
        let lifted = offer.picks.lifted(target.pick?.1)?;
        Some((drag, lifted, target.twin.clone()))
    });
    if let Some((drag, lifted, twin)) = dragged {
        offer = offer_with(lifted);
        targets = find(&offer);
        let point = Rect::new(drag.at.0, drag.at.1, 0.0, 0.0);
        let is_tap = drag.by.0.hypot(drag.by.1) < SLACK;
        let tap = twin.intent.filter(|_| is_tap);
        picture.overlay.drop = tap.or_else(|| Some(drop_at(point, &offer, &targets, &zones)));
    }
    let held = setting.drag.filter(|_| picture.overlay.drop.is_some());
    let held = held.and_then(|drag| targets.iter().find(|it| it.twin.key == drag.key));

    if scene.seats > 2 && sight.main_board().is_none() {
        let turning = [Turning::Clockwise, Turning::Anticlockwise][usize::from(sight.reversed)];
        let ring = ring(layout.middle, &zones).map(|ring| turning.ring(ring));
        picture.sprites.extend(ring);
    }
    let canvas = Canvas {
        setting,
        offer: &offer,
        before: &before,
        landed: &scene.landed(),
        changes: scene.changes,
        zones: &zones,
        targets: &targets,
        held,
        source: source(&zones, &before)
            .unwrap_or(layout.middle)
            .centred(26.0, 36.0),
    };
    table.tell_news(&mut picture, &layout);
    canvas.paint(&mut picture);
    table.seat_players(&mut picture, &layout);
    zones
        .iter()
        .for_each(|laid| table.describe(&mut picture, laid));

    let overlay = &mut picture.overlay;
    overlay.is_board = targets.iter().any(|target| target.spot.is_some());
    overlay.twins_label = match overlay.is_board {
        true => t("棋盘", "Board").get(),
        false => t("牌", "Cards").get(),
    };
    overlay.twins = targets.into_iter().map(|target| target.twin).collect();
    (overlay.places, overlay.wait) = (layout.places, layout.wait);
    overlay.out_of_turn = sight.window.is_some_and(|lead| lead != scene.seat);
    if offer.picks.aimed().is_some() && setting.drag.is_none() {
        overlay.prompt = tf!("请确定，或另选一步", "Confirm, or choose another move");
    }
    buttons::compose(overlay, &offer, setting);
    if let Some(picker) = &offer.picker {
        let tray = Tray {
            picker,
            picked: offer.picked.clone(),
            names: setting.names,
        };
        tray.lay(&mut picture, layout.tray, touch);
    }
    picture
}

/// The place of the ring on the cloth, unless it would cross what lies in the middle.
fn ring(middle: Rect, zones: &[Laid]) -> Option<Rect> {
    let ring = middle.centred(middle.w.min(middle.h * 2.6), middle.h.min(middle.w));
    let mut piles = zones.iter().filter(|laid| laid.zone.seat.is_none());
    let radius = ring.w.min(ring.h) / 2.0;
    // How far a pile's furthest corner is from the line along the middle of the ring.
    let reach = |pile: Rect| {
        let (from, to) = (pile.centre(), ring.centre());
        let x = (from.0 - to.0).abs() + (pile.w - ring.w) / 2.0 + radius;
        // The arrows are where the ring bends.
        x.max(0.0).hypot((from.1 - to.1).abs() + pile.h / 2.0) + x.clamp(0.0, 10.0)
    };
    let is_clear = piles.all(|it| reach(it.rect) < radius);
    (is_clear && ring.h > 70.0).then_some(ring)
}

/// The box of the zone that a card which the viewer has not seen before most likely comes from: one
/// that has lost a card that was face down, or else the most cards.
fn source(zones: &[Laid], before: &Sight) -> Option<Rect> {
    let backs = |zone: &Zone| zone.pieces.len() - zone.faces().count();
    let loss = |laid: &&Laid| {
        let earlier = before.zones.get(laid.index).unwrap_or(&laid.zone);
        let lost = earlier.pieces.len().saturating_sub(laid.zone.pieces.len());
        (backs(earlier) > backs(&laid.zone), lost)
    };
    let likeliest = zones.iter().max_by_key(loss);
    likeliest
        .filter(|laid| loss(laid) > (false, 0))
        .map(|laid| laid.rect)
}

impl Table<'_> {
    fn is_due(&self, seat: Seat) -> bool {
        let owes = self.scene.seat == Some(seat) && !self.sight.moves.is_empty();
        !self.setting.ended && (owes || self.sight.turn.contains(&seat))
    }

    fn status(&self) -> String {
        let (sight, names) = (self.sight, self.setting.names);
        // No view tells of a surrender, so the last one may still ask for a move.
        let is_stale = self.setting.ended && !(sight.turn.is_empty() && sight.moves.is_empty());
        if let Some(status) = sight.status.given().filter(|_| !is_stale) {
            return status.show(names);
        }
        let due: Vec<_> = Seat::all(self.scene.seats)
            .filter(|it| self.is_due(*it))
            .collect();
        let who: Vec<_> = due.iter().map(|seat| names.of(*seat)).collect();
        match who.len() {
            _ if self.setting.ended => tf!("本局结束", "The round is over"),
            _ if self.setting.pending.is_some() => String::new(),
            _ if due.iter().any(|seat| names.is_own(*seat)) => tf!("轮到你了", "Your turn"),
            0 => String::new(),
            1 | 2 => tf!("等{}", "Waiting for {}", who.join(t("和", " and ").get())),
            count => tf!("等 {count} 位玩家", "Waiting for {count} players"),
        }
    }

    fn wants<'a>(&self, status: &str, dials: &'a dyn Fn(f64) -> usize) -> Wants<'a> {
        let (sight, scene, setting) = (self.sight, self.scene, self.setting);
        let seats = || Seat::all(scene.seats).map(|seat| sight.zones_of(Some(seat)));
        let hands: Vec<_> = seats()
            .filter_map(|mut zones| Some(zones.next()?.1))
            .collect();
        let board = sight
            .main_board()
            .and_then(|it| sight.zones[it].board.as_ref());
        let size = board.map(|board| board.size(board.turns(scene.bottom())));
        let is_trinkets = |hand: &&Zone| !hand.pieces.is_empty() && hand.board.is_none();
        let plays = scene.seat.is_some();
        Wants {
            space: setting.space,
            large_print: setting.large_print,
            seats: scene.seats,
            zones: seats().map(Iterator::count).max().unwrap_or(0),
            hand: match () {
                () if sight.zones_of(Some(scene.bottom())).next().is_none() => Held::Nothing,
                () if hands.iter().any(|it| it.has_cards() || it.board.is_some()) => Held::Cards,
                // Beside a board, they lie on the viewer's mat as they do on the others'.
                () if board.is_some() => Held::Nothing,
                () if hands.iter().any(is_trinkets) => Held::Trinkets,
                () => Held::Cards,
            },
            board: size.map(|(w, h)| h / w),
            piles: sight.zones_of(None).count() > usize::from(board.is_some()),
            status: length(status),
            dials,
            hint: sight.hints && plays,
            wait: sight.claims && setting.beat && plays,
        }
    }

    /// The zones as the viewer is shown them, with their own move made and their hand in order.
    fn zones(&self) -> Vec<(usize, Zone)> {
        let mut zones = self.sight.zones.clone();
        if let Some(action) = self.setting.pending {
            landing::foresee(&mut zones, &landing::of_action(self.sight, action));
        }
        for (seat, sight) in &self.scene.open {
            let slots = zones.iter_mut().filter(|zone| zone.seat == Some(*seat));
            for (slot, (_, open)) in slots.zip(sight.zones_of(Some(*seat))) {
                *slot = open.clone();
            }
        }
        for seat in Seat::all(self.scene.seats) {
            if let Some(hand) = zones.iter_mut().find(|zone| zone.seat == Some(seat))
                && (self.scene.sorts && seat == self.scene.bottom() || order::is_shuffled(hand))
            {
                order::sort(hand);
            }
        }
        zones.into_iter().enumerate().collect()
    }

    fn lay(&self, layout: &Layout) -> Vec<Laid> {
        let (bottom, seats) = (self.scene.bottom(), self.scene.seats);
        let seating = Seating {
            layout,
            names: self.setting.names,
            bottom,
        };
        let (mut zones, mut laid) = (self.zones(), Vec::new());
        if let Some(main) = self.sight.main_board() {
            laid.push(seating.lay(zones.remove(main), layout.board, 0.0));
        }
        let mut take = |seat| -> Vec<_> { zones.extract_if(.., |it| it.1.seat == seat).collect() };
        let middle = layout
            .middle
            .inset((layout.middle.h * 0.1 - 7.0).clamp(0.0, 7.0));
        laid.extend(seating.arrange(take(None), middle, 84.0));
        for (places, mat) in (0..seats).zip(&layout.mats) {
            let mut own = take(Some(bottom.after(places, seats)));
            let is_held = places == 0 && layout.hand.h > 0.0 && !own.is_empty();
            if is_held {
                let hand = seating.lay(own.remove(0), layout.hand, 0.0);
                laid.push(Laid {
                    is_hand: true,
                    ..hand
                });
            }
            if let Some(front) = layout.fronts.get(usize::from(places)) {
                let played = own.split_off(own.len().min(usize::from(!is_held)));
                laid.extend(seating.arrange(played, *front, 66.0));
            }
            laid.extend(seating.arrange(own, mat.zones, 46.0));
        }
        laid
    }

    fn seat_players(&self, picture: &mut Picture, layout: &Layout) {
        let (bottom, seats) = (self.scene.bottom(), self.scene.seats);
        for (places, mat) in (0..seats).zip(&layout.mats) {
            let seat = bottom.after(places, seats);
            let note = self.sight.note(seat);
            let stage = [layout.board, layout.middle].into_iter();
            picture.overlay.plates.push(Plate {
                seat,
                rect: mat.plate,
                call: (stage.filter(|_| mat.whole.h < 100.0).find(|it| it.h > 40.0))
                    .unwrap_or(mat.whole),
                mark: None,
                detail: (note.map(|note| note.show(self.setting.names))).unwrap_or_default(),
                due: self.is_due(seat),
            });
        }
    }

    /// For screen readers. The twins of the main grid tell what is on it.
    fn describe(&self, picture: &mut Picture, laid: &Laid) {
        let (zone, names) = (&laid.zone, self.setting.names);
        let pieces = match &zone.board {
            Some(board) if board.grid.is_some() && self.sight.main_board() == Some(laid.index) => {
                return;
            }
            Some(board) => {
                let spots = zone.pieces.iter().filter_map(|piece| {
                    let spot = board.spots.get(piece.at?)?;
                    let place = (spot.name.given()).map_or(spot.id.clone(), |it| it.show(names));
                    let piece = Look::of(piece, names).face.name;
                    Some(tf!("{piece}在{place}", "{piece} on {place}"))
                });
                spots.collect::<Vec<_>>().join(t("、", ", ").get())
            }
            None => listing(&zone.pieces, names),
        };
        let owner = zone.seat.map(|seat| names.of(seat)).unwrap_or_default();
        let title = match [owner, zone.label.show(names)].join(" ").trim() {
            "" => tf!("桌上", "Table"),
            title => title.to_owned(),
        };
        (picture.overlay.description).push(tf!("{title}：{pieces}。", "{title}: {pieces}."));
    }

    /// The end of the log, as far as it fits.
    fn tell_news(&self, picture: &mut Picture, layout: &Layout) {
        let (room, size) = (layout.news, 13.0 * layout.print);
        let told = self.sight.latest().iter();
        let told =
            told.map(|line| wrapped(&line.text.show(self.setting.names), room.w * 1.1 / size));
        let fit = ((room.h + size * 0.3) / (size * 1.25)) as usize;
        let mut lines: Vec<String> = Vec::new();
        for mut rows in told.rev() {
            if lines.is_empty() && rows.len() > fit {
                rows = wrapped(
                    &shortened(&rows.join(" "), room.w / size * fit as f64),
                    room.w * 1.2 / size,
                );
                rows.truncate(fit);
            }
            if lines.len() + rows.len() <= fit {
                lines.splice(..0, rows);
            }
        }
        let mut block = room.centred(room.w, size * (1.25 * lines.len() as f64 - 0.25));
        for line in lines {
            let place = block.cut_top(size, size * 0.25);
            picture
                .sprites
                .push(Sprite::scenery(place, move |painter, place| {
                    painter.text(&line, place, "--on-table");
                }));
        }
    }
}

/// In lines of `most` ems, broken at a space where there is one.
fn wrapped(text: &str, most: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for letter in text.chars() {
        let opens = letter.is_alphanumeric();
        if opens && length(&line) + 1.0 > most {
            let space = line.rfind(' ').filter(|_| letter.is_ascii());
            let rest = line.split_off(space.unwrap_or(line.len()));
            lines.push(std::mem::replace(&mut line, rest.trim_start().to_owned()));
        }
        line.push(letter);
    }
    lines.push(line);
    lines
}
