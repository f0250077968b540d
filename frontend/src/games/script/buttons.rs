//! The row of buttons under the table, and the list that takes those for which it has no room.

use paizhuo_shared::engine::Action;

use super::art::Look;
use super::index::Index;
use super::moves::Move;
use super::offer::{Offer, is_claim};
use super::picked::{Picked, Tag};
use super::sight::Sight;
use super::words::{lasting, length};
use crate::platform::i18n::{Text, t};
use crate::stage::claims::{self, Answer};
use crate::stage::{Control, Intent, Names, Overlay, Places, Setting, Tone};

/// So few moves each have a button, however narrow.
pub(super) const NEVER_FOLDED: usize = 2;
/// More moves of one type than this are a list even where there is room.
const MOST_ALIKE: usize = 6;
const PLAY: Text = t("出牌", "Play");

/// The style sheet knows the buttons of this table by the start of their keys.
fn key(name: &str) -> String {
    format!("choice-{}", name.replace(['"', '\\'], ""))
}

fn button(play: &Move, names: &Names) -> Control {
    let name = [play.kind(), play.action.action_data.as_str()].concat();
    let intent = Some(Intent::Act(play.action.clone()));
    Control {
        tone: match play.is("human") || play.is("fallback") {
            true => Tone::Quiet,
            false => Tone::Plain,
        },
        ..Control::new(key(&name), play.title(names), intent)
    }
}

fn strong(name: &str, label: String, action: Option<Action>, excuse: Option<Text>) -> Control {
    Control {
        tone: Tone::Strong,
        excuse,
        ..Control::new(key(name), label, action.map(Intent::Act))
    }
}

/// By type, in the order in which the types are first listed.
fn by_kind<'a>(moves: impl IntoIterator<Item = &'a Move>) -> Vec<Vec<&'a Move>> {
    let mut kinds: Vec<Vec<&Move>> = Vec::new();
    for play in moves {
        match kinds.iter_mut().find(|it| it[0].kind() == play.kind()) {
            Some(kind) => kind.push(play),
            None => kinds.push(vec![play]),
        }
    }
    kinds
}

/// The label that all of these have.
fn shared_label(moves: &[&Move], names: &Names) -> Option<String> {
    let label = moves.first()?.label.given()?;
    (moves.iter().all(|play| play.label == *label)).then(|| label.show(names))
}

/// The words that all of their labels begin with, as "Bid" of "Bid 3" and "Bid 4".
fn stem(moves: &[&Move], names: &Names) -> Option<String> {
    let mut stem = moves.first()?.label.given()?.show(names);
    for play in moves {
        let label = play.label.show(names);
        while !label.starts_with(&stem) {
            let is_latin = |letter: char| letter.is_ascii_alphanumeric();
            stem.pop();
            stem.truncate(stem.trim_end_matches(is_latin).len());
        }
    }
    let stem = stem.trim_end_matches([' ', ':', '：']);
    (!stem.is_empty()).then(|| stem.to_owned())
}

/// The answers to the claim window that is open, with the ways of one claim side by side.
pub(super) fn answers(sight: &Sight, names: &Names) -> Vec<Answer> {
    let claims = sight.moves.iter().filter(|play| is_claim(sight, play));
    let last_fallback = sight.moves.iter().rfind(|play| play.is("fallback"));
    let mut answers = Vec::new();
    for ways in by_kind(claims) {
        let (shared, stem) = (shared_label(&ways, names), stem(&ways, names));
        for play in ways {
            let tone = match button(play, names).tone {
                // Only the last fallback declines. An earlier one is a claim that time must not cost.
                Tone::Quiet
                    if last_fallback.is_some_and(|it| !std::ptr::eq(it, play))
                        && play.is("fallback") =>
                {
                    Tone::Strong
                }
                tone => tone,
            };
            let pieces = play.cards().iter().filter_map(|id| sight.piece(id));
            let faces: Vec<_> = pieces.map(|it| Look::of(it.1, names).face).collect();
            // The cards tell the ways apart, and the button that opens them has the first's word.
            let common = shared.as_ref().or(stem.as_ref());
            let common = common.filter(|_| !faces.is_empty()).cloned();
            let word = lasting(&common.unwrap_or_else(|| play.title(names)));
            answers.push(Answer {
                action: play.action.clone(),
                word: t(word, word),
                tone,
                faces,
            });
        }
    }
    answers
}

struct Row<'a> {
    offer: &'a Offer<'a>,
    setting: &'a Setting<'a>,
    buttons: Vec<Control>,
    list: Vec<Control>,
}

pub(super) fn compose(overlay: &mut Overlay, offer: &Offer<'_>, setting: &Setting<'_>) {
    let mut row = Row {
        offer,
        setting,
        buttons: Vec::new(),
        list: Vec::new(),
    };
    row.confirm_what_is_picked();
    row.confirm_dials();
    row.add_the_rest(overlay.places.buttons.w);
    if !row.list.is_empty() {
        (row.list).push(Control::cancel(&key("cancel"), t("取消", "Cancel")));
    }
    // A script may list one action twice, and the stage needs a key for each.
    for controls in [&mut row.buttons, &mut row.list] {
        let mut keys = Index::default();
        controls.retain(|control| keys.add(control.key.clone()));
    }
    // With room to spare, they stand under the middle of the status although the hint is beside them.
    let Places {
        buttons,
        hint,
        prompt,
        ..
    } = &mut overlay.places;
    let shift = 2.0 * (prompt.centre().0 - buttons.centre().0);
    let needed: f64 = row
        .buttons
        .iter()
        .map(|it| row.width(&it.label) + 20.0)
        .sum();
    if (0.0..hint.w * 1.5).contains(&shift) && needed < buttons.w - shift && offer.claims.is_empty()
    {
        buttons.cut_left(shift, 0.0);
    }
    (overlay.buttons, overlay.picker) = (row.buttons, row.list);
    if !offer.claims.is_empty() {
        let answers = answers(offer.sight, setting.names);
        claims::compose(overlay, &answers, setting.selection);
    }
}

impl Row<'_> {
    fn confirm_what_is_picked(&mut self) {
        let (offer, names) = (self.offer, self.setting.names);
        let ready: Vec<_> = offer.ready.iter().filter(|it| !it.has_dials()).collect();
        let only = ready.first().filter(|_| ready.len() == 1).map(|it| **it);
        if ready.len() > 1 {
            self.list = ready.iter().map(|play| button(play, names)).collect();
        }
        if let Some(play) = (offer.picks.aimed()).or(only.filter(|it| !it.picks().is_empty())) {
            let label = play.label.given().map(|label| label.show(names));
            let label = label.unwrap_or_else(|| t("确定", "Confirm").get().to_owned());
            let action = Some(play.action.clone());
            return self.buttons.push(strong("confirm", label, action, None));
        }
        let plays: Vec<_> = offer.cards.plays.iter().map(|(play, _)| *play).collect();
        let is_dialling = (offer.picker.iter()).any(|it| !it.moves[0].cards().is_empty());
        if plays.is_empty() || is_dialling {
            return;
        }
        let excuse = Some(t("请先选好要出的牌", "First select the cards to play"));
        let idle = |plays: &[&Move]| shared_label(plays, names).unwrap_or(PLAY.get().to_owned());
        let examples = by_kind(plays.iter().copied().filter(|play| play.is("example")));
        let listed = only.map(|play| (play.title(names), Some(play.action.clone())));
        let is_example = |it: &Move| examples.iter().any(|kind| kind[0].kind() == it.kind());
        if examples.is_empty() || only.is_some_and(|play| !is_example(play)) {
            let (label, action) = listed.unwrap_or_else(|| (idle(&plays), None));
            return self.buttons.push(strong("play", label, action, excuse));
        }
        for (nth, kind) in examples.iter().take(4).enumerate() {
            let own = listed.clone();
            let own = own.filter(|_| only.is_some_and(|it| it.kind() == kind[0].kind()));
            let (label, action) = own.unwrap_or_else(|| {
                let judged = offer.cards.judged(kind[0]);
                let by_type = (examples.len() > 1).then(|| kind[0].kind().replace('_', " "));
                let label = shared_label(kind, names).or(by_type);
                (label.unwrap_or_else(|| idle(kind)), judged)
            });
            let name = if nth == 0 { "play" } else { kind[0].kind() };
            self.buttons.push(strong(name, label, action, excuse));
        }
    }

    fn confirm_dials(&mut self) {
        let excuse = Some(t("现在不能这样选", "That combination is not allowed now"));
        let ways = self.offer.picker.iter().flat_map(|it| it.confirmations());
        for (nth, (play, action)) in ways.take(4).enumerate() {
            let (name, label) = (format!("dials-{nth}"), play.title(self.setting.names));
            self.buttons.push(strong(&name, label, action, excuse));
        }
    }

    /// About how many units a button needs.
    fn width(&self, label: &str) -> f64 {
        let size = if self.setting.large_print { 23.0 } else { 20.0 };
        (length(label) * size + 10.0)
            .min(170.0)
            .max(self.setting.space.touch() + 6.0)
    }

    /// A button that opens the list or the dials of some moves, or closes the list again.
    fn opener(&mut self, name: &str, label: &str, moves: &[&Move]) -> Control {
        let (offer, first) = (self.offer, moves[0]);
        let is_wanted = |play: &&Move| Some(Tag::of(play.kind())) == offer.picked.open;
        let is_dialled = moves
            .iter()
            .all(|it| it.has_dials() && it.kind() == first.kind());
        let is_open = !is_dialled && moves.iter().any(is_wanted);
        let mut picked = Picked::default();
        if !is_open {
            picked.open = Some(Tag::of(first.kind()));
        }
        if !first.cards().is_empty() || !first.picks().is_empty() {
            (picked.cards, picked.picks) = (offer.picked.cards.clone(), offer.picked.picks.clone());
        }
        if is_open && self.list.is_empty() {
            for kind in by_kind(moves.iter().copied()) {
                let controls = self.unfolded(&kind);
                self.list.extend(controls);
            }
        }
        Control::new(key(name), format!("{label}…"), Some(picked.intent()))
    }

    /// The buttons for the moves of one type.
    fn unfolded(&mut self, kind: &[&Move]) -> Vec<Control> {
        let names = self.setting.names;
        let (dialled, plain): (Vec<&Move>, Vec<&Move>) = kind.iter().partition(|it| it.has_dials());
        let mut controls: Vec<_> = plain.iter().map(|play| button(play, names)).collect();
        if let Some(first) = dialled.first() {
            let name = format!("dials-of-{}", first.kind());
            controls.push(self.opener(&name, &first.title(names), &dialled));
        }
        controls
    }

    fn add_the_rest(&mut self, room: f64) {
        let (offer, names) = (self.offer, self.setting.names);
        let room = room
            - self
                .buttons
                .iter()
                .map(|it| self.width(&it.label))
                .sum::<f64>();
        let dialled = offer.ready.iter().filter(|play| play.has_dials());
        let kinds = by_kind(dialled.chain(&offer.plain).copied());
        let mut groups: Vec<_> = kinds.iter().map(|kind| self.unfolded(kind)).collect();
        let is_tight = |row: &Self, groups: &[Vec<Control>]| {
            let widths = groups.iter().flatten().map(|it| row.width(&it.label));
            offer.plain.len() > NEVER_FOLDED && widths.sum::<f64>() > room
        };
        let several = groups.iter().filter(|group| group.len() > 1).count();
        for _ in 0..several.min(8) {
            let largest = (0..groups.len()).max_by_key(|nth| groups[*nth].len());
            let nth = largest.unwrap_or(0);
            if groups[nth].len() > MOST_ALIKE || is_tight(self, &groups) {
                let kind = kinds[nth][0].kind();
                let label = stem(&kinds[nth], names).unwrap_or_else(|| match several {
                    1 => t("选择", "Choose").get().to_owned(),
                    _ => kind.replace('_', " "),
                });
                groups[nth] = vec![self.opener(&format!("list-{kind}"), &label, &kinds[nth])];
            }
        }
        if groups.len() > 2 && is_tight(self, &groups) {
            let more = t("更多", "More").get();
            let mut left = room - self.width(more) - 20.0;
            let fits = |group: &&Vec<Control>| {
                left -= group.iter().map(|it| self.width(&it.label)).sum::<f64>();
                left >= 0.0
            };
            let kept = groups.iter().take_while(fits).count().min(groups.len() - 2);
            groups.truncate(kept);
            groups.push(vec![self.opener("more", more, &kinds[kept..].concat())]);
        }
        let is_all = self.buttons.is_empty() && !offer.picks.is_open() && offer.claims.is_empty();
        let mut rest = groups.concat();
        if let [only] = &mut rest[..]
            && is_all
        {
            only.tone = Tone::Strong;
        }
        self.buttons.extend(rest);
    }
}
