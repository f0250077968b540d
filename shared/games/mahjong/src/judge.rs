//! `paizhuo judge`: what a hand is worth, and what it waits on.

use paizhuo_engine::{Json, brief, without_position};
use serde::{Deserialize, Serialize};

use crate::{Config, How, Meld, MeldKind, Position, Suit, Tile, best_wait};

#[derive(Deserialize)]
struct Asked {
    hand: String,
    melds: Option<Vec<String>>,
    void: Option<Suit>,
    tile: Option<Tile>,
    how: Option<Vec<Way>>,
}

#[derive(PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Way {
    SelfDraw,
    AfterKong,
    Robbing,
    LastTile,
}

#[derive(Serialize)]
struct Verdict {
    fan: Option<u8>,
    pay: Option<u32>,
    waits: Vec<Tile>,
    best: Option<u8>,
}

pub(crate) fn judge(config: &Config, asked: &Json) -> Result<Json, String> {
    let position = read(asked.parse().map_err(|error| without_position(&error))?)?;
    position.check().map_err(|error| error.to_string())?;
    let (house, hand) = (&config.house_rules, position.holding());
    let fan = position.score(house).map(|score| score.fan);
    Ok(Json::of(&Verdict {
        fan,
        pay: fan.map(|fan| house.pay(fan, position.how.self_draw)),
        waits: hand.waits(),
        best: best_wait(house, hand).map(|(_, score)| score.fan),
    }))
}

fn read(asked: Asked) -> Result<Position, String> {
    let ways = asked.how.unwrap_or_default();
    let melds = asked.melds.iter().flatten().map(|text| {
        let fault = || {
            format!(
                "melds: {:?} is not like \"peng 9m\" or \"kong 2p\"",
                brief(text)
            )
        };
        meld(text).ok_or_else(fault)
    });
    Ok(Position {
        hand: Tile::list(&asked.hand).map_err(|error| format!("hand: {error}"))?,
        melds: melds.collect::<Result<_, _>>()?,
        void: asked.void,
        tile: asked.tile,
        how: How {
            self_draw: ways.contains(&Way::SelfDraw),
            after_kong: ways.contains(&Way::AfterKong),
            robbing: ways.contains(&Way::Robbing),
            last_tile: ways.contains(&Way::LastTile),
            first_turn: false,
        },
    })
}

fn meld(text: &str) -> Option<Meld> {
    let (kind, card) = match text.split_once(' ')? {
        ("peng", card) => (MeldKind::Peng, card),
        ("kong", card) => (MeldKind::ClaimedKong, card),
        _ => return None,
    };
    let card = card.parse().ok()?;
    Some(Meld { kind, card })
}
