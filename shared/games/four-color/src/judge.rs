//! The lines that `paizhuo judge` reads and prints.

use std::collections::BTreeMap;

use paizhuo_engine::typed::plain;
use paizhuo_engine::{Json, Seat, read_config};
use serde::{Deserialize, Serialize};

use super::{Card, Config, Face, Group, GroupKind, Position, ScoredGroup};

#[derive(Deserialize)]
#[serde(expecting = "a position, which is an object")]
struct Question {
    hand: Option<Vec<String>>,
    melds: Option<Vec<String>>,
    card: Option<String>,
    /// Required even when null, so that a line which forgets it is not taken for a draw.
    #[serde(deserialize_with = "Option::deserialize")]
    seat: Option<Seat>,
    others: Option<BTreeMap<String, Vec<String>>>,
}

#[derive(Default, Serialize)]
struct Verdict {
    points: Option<i64>,
    big: Option<bool>,
    nets: Option<[i64; 4]>,
    groups: Vec<JudgedGroup>,
}

#[derive(Serialize)]
struct JudgedGroup {
    kind: GroupKind,
    /// Every gold bar is `G`.
    cards: Vec<String>,
    points: i64,
}

pub(super) fn judge(config: &Config, line: &Json) -> Result<Json, String> {
    let question: Question =
        read_config(line).map_err(|error| match error.path.split_once('.') {
            Some((_, field)) => format!("{field}: {}", error.cause),
            None => error.cause,
        })?;
    let position = read_position(config, question)?;
    let mut verdict = Verdict::default();
    if let Some(settlement) = position.settle(config).map_err(|error| error.to_string())? {
        verdict.nets = Some(settlement.nets);
        if let Some(win) = settlement.win {
            verdict.points = Some(win.score.points);
            verdict.big = Some(win.score.big);
            verdict.groups = win.score.groups.iter().map(write_group).collect();
        }
    }
    Ok(Json::of(&verdict))
}

fn read_position(config: &Config, question: Question) -> Result<Position, String> {
    let groups =
        |field: &str, texts: &[String]| read_each(field, texts, |text| read_group(config, text));
    let mut others: [Vec<Group>; 4] = Default::default();
    for (key, texts) in &question.others.unwrap_or_default() {
        let seat = plain(key).parse::<usize>().ok();
        let held = seat.and_then(|seat| others.get_mut(seat));
        held.ok_or_else(|| format!("others: {key:?} is not a seat from 0 to 3"))?
            .extend(groups(&format!("others.{key}"), texts)?);
    }
    let card = question.card.as_deref().map(read_card).transpose();
    Ok(Position {
        hand: read_each("hand", &question.hand.unwrap_or_default(), read_card)?,
        melds: groups("melds", &question.melds.unwrap_or_default())?,
        card: card.map_err(|cause| format!("card: {cause}"))?,
        seat: question.seat,
        others,
    })
}

fn read_each<T>(
    field: &str,
    texts: &[String],
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let read = |(place, text): (usize, &String)| {
        read(text).map_err(|cause| format!("{field}[{place}]: {cause}"))
    };
    texts.iter().enumerate().map(read).collect()
}

fn read_card(code: &str) -> Result<Card, String> {
    code.parse()
        .map(Face::card)
        .map_err(|error| error.to_string())
}

/// Reads a group such as `chi rR rH rC`.
fn read_group(config: &Config, text: &str) -> Result<Group, String> {
    let mut words = (text.split_whitespace().map(plain)).filter(|word| !word.is_empty());
    let word = words.next().unwrap_or_default().to_ascii_lowercase();
    let kind = match word.as_str() {
        "chi" => None,
        "peng" => Some(GroupKind::Peng),
        "kan" => Some(GroupKind::Kan),
        "kai" => Some(GroupKind::Kai),
        "yu" => Some(GroupKind::Yu),
        _ => return Err("a group starts with chi, peng, kan, kai or yu".to_owned()),
    };
    let cards = words.map(|code| read_card(&code));
    let cards = cards.collect::<Result<Vec<_>, _>>()?;
    let group = kind.map_or_else(
        || config.chi_group(&cards),
        |kind| config.alike_group(kind, &cards),
    );
    group.ok_or_else(|| format!("these cards are not a {word} under this rule"))
}

fn write_group(ScoredGroup { group, points }: &ScoredGroup) -> JudgedGroup {
    let faces = group.cards.iter().map(|card| card.face().to_string());
    JudgedGroup {
        kind: group.kind,
        cards: faces.collect(),
        points: *points,
    }
}
