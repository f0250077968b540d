//! What can be tapped or dragged on the table, and what that does.

use super::art::Look;
use super::index::Index;
use super::moves::Move;
use super::offer::Offer;
use super::picked::Tag;
use super::picks::Role;
use super::seating::{Laid, Place};
use crate::platform::i18n::{t, tf};
use crate::stage::{Control, Intent, Rect, Setting};

/// In CSS pixels. On a spot that is narrower, the first tap only aims.
const FINGER: f64 = 30.0;

/// A spot or a piece, with its twin.
pub(super) struct Target {
    pub(super) twin: Control,
    /// The index of its zone among those that are laid.
    pub(super) laid: usize,
    pub(super) spot: Option<usize>,
    /// The piece that it is, or that stands on it.
    pub(super) place: Option<Place>,
    /// What it goes by in the move that is being made.
    pub(super) pick: Option<(Role, Tag)>,
}

pub(super) struct Finder<'a> {
    pub(super) offer: &'a Offer<'a>,
    pub(super) setting: &'a Setting<'a>,
}

impl Finder<'_> {
    /// Boards come first, in reading order, and the hand last.
    pub(super) fn all(&self, zones: &[Laid]) -> Vec<Target> {
        let (mut targets, mut keys) = (Vec::new(), Index::default());
        for (index, laid) in zones.iter().enumerate().filter(|it| !it.1.is_hand) {
            targets.extend(self.of_zone(index, laid));
        }
        for (index, laid) in zones.iter().enumerate().filter(|it| it.1.is_hand) {
            targets.extend(self.of_zone(index, laid));
        }
        // A script may give two pieces one id, and the stage needs a key for each.
        for (nth, Target { twin, .. }) in targets.iter_mut().enumerate() {
            if !keys.add(twin.key.clone()) {
                twin.key = format!("{}-{nth}", twin.key);
            }
        }
        targets
    }

    fn of_zone(&self, index: usize, laid: &Laid) -> Vec<Target> {
        if laid.frame.is_some() {
            return self.of_board(index, laid);
        }
        let of_piece = |place: &Place| {
            let id = laid.piece(place).id.as_ref();
            id.filter(|id| laid.piece(place).pending || self.offer.sight.exposes(id))?;
            let target = self.of_piece(index, laid, *place, true);
            (target.twin.intent.is_some() || laid.is_hand).then_some(target)
        };
        laid.places.iter().filter_map(of_piece).collect()
    }

    /// A spot's name comes before a piece's id that is the same.
    fn pick_of(&self, laid: &Laid, place: &Place) -> Option<(Role, Tag)> {
        let id = laid.piece(place).id.as_ref()?;
        let role = self.offer.picks.role(Tag::of(id))?;
        (self.offer.sight.spot(id).is_none()).then(|| (role, Tag::of(id)))
    }

    fn tap(&self, twin: &mut Control, pick: Option<(Role, Tag)>, is_large: bool) {
        if let Some((role, name)) = pick {
            // A mouse and a keyboard do not miss.
            let is_sure = is_large || self.setting.pointed == Some(&twin.key);
            twin.intent = self.offer.picks.tap(name, is_sure);
            twin.selected = matches!(role, Role::Picked | Role::Aimed);
        }
    }

    fn of_piece(&self, index: usize, laid: &Laid, place: Place, is_large: bool) -> Target {
        let (offer, piece) = (self.offer, laid.piece(&place));
        let id = piece.id.as_deref().unwrap_or_default();
        let (number, pick) = (offer.sight.number(id), self.pick_of(laid, &place));
        let name = Look::of(piece, self.setting.names).face.name;
        let tap = offer.cards.tap(id).filter(|_| !piece.pending);
        let mut twin = Control {
            rect: place.exposed,
            selected: number.is_some_and(|it| offer.cards.selected().contains(&it)),
            pending: piece.pending,
            excuse: (offer.is_open && laid.zone.has_cards())
                .then_some(t("这张牌现在不能出", "That card cannot be played now")),
            draggable: pick.is_some_and(|(_, name)| offer.picks.lifted(name).is_some()),
            ..Control::new(format!("card-{id}"), name, tap)
        };
        self.tap(&mut twin, pick, is_large);
        Target {
            twin,
            laid: index,
            spot: piece.at,
            place: Some(place),
            pick,
        }
    }

    /// Every spot of the main grid has a twin, so that it can be read. Elsewhere, only what can be picked.
    fn of_board(&self, index: usize, laid: &Laid) -> Vec<Target> {
        let (Some(board), Some(frame)) = (&laid.zone.board, laid.frame) else {
            return Vec::new();
        };
        let is_whole = board.grid.is_some() && self.offer.sight.main_board() == Some(laid.index);
        let is_large = frame.pitch * self.setting.space.scale >= FINGER;
        let mut standing = vec![Vec::new(); board.spots.len()];
        for place in &laid.places {
            standing[laid.piece(place).at.unwrap_or(0)].push(*place);
        }
        let mut targets: Vec<Target> = Vec::new();
        for (spot, places) in standing.iter().enumerate() {
            for target in self.of_spot(index, laid, spot, places, is_large) {
                if is_whole || target.twin.intent.is_some() {
                    let order = |it: &Target| (it.twin.rect.y as i32, it.twin.rect.x as i32);
                    let place = targets.partition_point(|it| order(it) <= order(&target));
                    targets.insert(place, target);
                }
            }
        }
        if !is_whole {
            self.widen(&mut targets);
        } else if !self.offer.picked.picks.is_empty() || self.offer.picks.aimed().is_some() {
            for Target { twin, .. } in &mut targets {
                twin.intent.get_or_insert(Intent::Select(Vec::new()));
            }
        }
        targets
    }

    /// One target for the spot, or one for each piece if there is a choice among them.
    fn of_spot(
        &self,
        index: usize,
        laid: &Laid,
        spot: usize,
        places: &[Place],
        is_large: bool,
    ) -> Vec<Target> {
        let (offer, names) = (self.offer, self.setting.names);
        let Some((board, rect)) = laid.zone.board.as_ref().zip(laid.spot(spot)) else {
            return Vec::new();
        };
        let (id, name) = (&board.spots[spot].id, &board.spots[spot].name);
        let name = name.given().map_or(id.clone(), |name| name.show(names));
        let role = offer.picks.role(Tag::of(id));
        let role = role.filter(|_| offer.sight.spot(id) == Some((laid.index, spot)));
        let pieces = places
            .iter()
            .map(|it| self.of_piece(index, laid, *it, is_large));
        let pieces: Vec<_> = pieces.collect();
        let standing: Vec<_> = pieces.iter().map(|it| it.twin.label.as_str()).collect();
        let standing = match standing.join(t("、", ", ").get()) {
            none if none.is_empty() => tf!("空", "empty"),
            some => some,
        };
        let outranks = |it: &Target| role.is_none() || it.pick.map(|it| it.0) > role;
        let is_live = |it: &Target| it.twin.intent.is_some() && outranks(it);
        let mut live: Vec<_> = pieces.into_iter().filter(is_live).collect();
        if live.len() > 1 {
            for Target { twin, .. } in &mut live {
                twin.label = tf!("{name}，{}", "{name}, {}", twin.label);
            }
            return live;
        }
        let mut target = live.pop().unwrap_or_else(|| Target {
            twin: Control::default(),
            laid: index,
            spot: Some(spot),
            place: places.last().copied(),
            pick: role.map(|role| (role, Tag::of(id))),
        });
        let (twin, pick) = (&mut target.twin, target.pick);
        // Off a grid a piece keeps its own key, so that the focus can follow it.
        if board.grid.is_some() || twin.key.is_empty() {
            twin.key = format!("spot-{id}");
        }
        self.tap(twin, pick, is_large);
        twin.rect = rect;
        twin.pending = places.iter().any(|place| laid.piece(place).pending);
        twin.draggable =
            !places.is_empty() && pick.is_some_and(|(_, name)| offer.picks.lifted(name).is_some());
        let remark = match pick {
            Some((Role::Next, _)) if !offer.picked.picks.is_empty() => {
                t("，可以走到这里", ", a possible move").get()
            }
            _ if board.last.contains(&spot) => t("，上一步", ", last move").get(),
            _ => "",
        };
        twin.label = tf!("{name}，{standing}{remark}", "{name}, {standing}{remark}");
        vec![target]
    }

    /// Makes each as large as a fingertip, or as its neighbours allow.
    fn widen(&self, targets: &mut [Target]) {
        let rects: Vec<_> = targets.iter().map(|it| it.twin.rect).collect();
        for (nth, Target { twin, .. }) in targets.iter_mut().enumerate() {
            let (x, y) = twin.rect.centre();
            let others = rects.iter().enumerate().filter(|it| it.0 != nth);
            let gaps =
                others.map(|(_, it)| (it.centre().0 - x).abs().max((it.centre().1 - y).abs()));
            let side = gaps
                .fold(self.setting.space.touch(), f64::min)
                .max(twin.rect.w);
            twin.rect = twin.rect.centred(side, side);
        }
    }
}

impl Target {
    /// The move that a press of it would make or confirm.
    pub(super) fn settles<'a>(&self, offer: &Offer<'a>) -> Option<&'a Move> {
        offer.picks.ends_with(self.pick?.1)
    }
}

/// What letting go at a point does, once `offer` has what is dragged as its last pick or its aim.
/// Anywhere else, that stays picked.
pub(super) fn drop_at(
    point: Rect,
    offer: &Offer<'_>,
    targets: &[Target],
    zones: &[Laid],
) -> Intent {
    let is_under = |rect: Rect| rect.contains(point.x, point.y);
    let aimed = offer.picks.aimed().filter(|play| {
        let to = play.to.as_deref().unwrap_or_default();
        zones.iter().any(|laid| match &laid.zone.board {
            Some(board) => (board.find(to).and_then(|spot| laid.spot(spot)))
                .is_some_and(|spot| is_under(spot.inset(-spot.w * 0.4))),
            None => laid.zone.id.as_deref() == Some(to) && is_under(laid.rect.inset(-12.0)),
        })
    });
    let under = targets.iter().rfind(|target| is_under(target.twin.rect));
    let next = under.and_then(|it| it.pick.filter(|it| it.0 == Role::Next));
    let next = next.filter(|_| offer.picks.aimed().is_none());
    (aimed.map(|play| Intent::Act(play.action.clone())))
        .or_else(|| offer.picks.tap(next?.1, true))
        .unwrap_or_else(|| offer.picked.intent())
}
