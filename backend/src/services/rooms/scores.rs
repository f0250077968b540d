//! A room's score sheet: its figures, its chart and its payments, and a keeper's corrections.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use paizhuo_shared::protocol::{
    Chart, EnteredRound, GameScore, List, Payment, RoomId, RoomRound, RoundId, ScoreLine,
    ScoreSheet, UserId, fewest_payments,
};
use paizhuo_shared::table::Tally;

use super::Rooms;
use crate::base::errors::{Answer, bad_request, not_found};
use crate::base::evenings::{self, Grain, Period};
use crate::base::{random, wall_clock};
use crate::store::{Entry, Page, RoundFilter, Total};

const CORRECTIONS_SHOWN: i64 = 20;
const ROUNDS_CHARTED: i64 = 200;

/// What a span's totals come to.
#[derive(Default)]
struct Sums {
    /// The most points first.
    lines: Vec<ScoreLine>,
    bots: i64,
    /// What each person gained in each step of a chart.
    steps: BTreeMap<Period, HashMap<UserId, i64>>,
}

impl Rooms {
    pub(crate) async fn scores(
        &self,
        id: &RoomId,
        user: &UserId,
        filter: &RoundFilter,
    ) -> Answer<Vec<ScoreLine>> {
        self.check_member(id, user).await?;
        Ok(self.sums(id, filter, Grain::Year).await?.lines)
    }

    pub(crate) async fn sheet(
        &self,
        id: &RoomId,
        user: &UserId,
        filter: &RoundFilter,
    ) -> Answer<ScoreSheet> {
        self.check_member(id, user).await?;
        let (first, last) = self
            .store
            .evenings_played(id, filter)
            .await?
            .unwrap_or_default();
        let Sums { lines, bots, steps } =
            self.sums(id, filter, Grain::for_chart(first, last)).await?;
        let steps = match first == last {
            true => by_round(self.store.last_rounds(id, filter, ROUNDS_CHARTED).await?),
            false => Vec::from_iter(
                steps
                    .into_iter()
                    .map(|(period, gains)| (evenings::written(period), gains)),
            ),
        };
        Ok(ScoreSheet {
            chart: chart(&lines, steps),
            payments: payments(&lines, bots),
            corrections: self
                .store
                .corrections(id, filter, CORRECTIONS_SHOWN)
                .await?,
            lines,
            bots,
        })
    }

    pub(crate) async fn rounds(
        &self,
        id: &RoomId,
        user: &UserId,
        filter: &RoundFilter,
        page: Page,
    ) -> Answer<List<RoomRound>> {
        self.check_member(id, user).await?;
        Ok(self.store.room_rounds(id, filter, page).await?)
    }

    pub(crate) async fn enter(
        &self,
        id: &RoomId,
        keeper: &UserId,
        round: EnteredRound,
    ) -> Answer<RoomRound> {
        self.check_keeper(id, keeper).await?;
        let room = self.look(id, keeper).await?;
        let players = BTreeSet::from_iter(round.scores.iter().map(|it| &it.user_id));
        if players.len() < round.scores.len().max(2) {
            let cause = "expected two or more members, each once";
            return Err(bad_request("scores", cause).because("scores_invalid"));
        }
        if players.iter().any(|user| room.member(user).is_none()) {
            return Err(not_found("member"));
        }
        let evening = round
            .date
            .map(|date| evenings::read("date", &date))
            .transpose()?;
        if evening > Some(evenings::evening_at(wall_clock::now(), &room.time_zone)) {
            let cause = format!("it is after tonight, which is {}", room.tonight);
            return Err(bad_request("date", cause).because("date_ahead"));
        }
        let rule = match round.rule_id.filter(|rule| !rule.as_str().is_empty()) {
            Some(rule) => self.tables.offered(&rule).await?.id,
            None => "".into(),
        };
        let tallies = Vec::from_iter(round.scores.into_iter().map(|it| Tally {
            user: Some(it.user_id),
            points: it.points.into(),
            won: it.points > 0,
        }));
        let entry = Entry {
            id: &random::sorted_id().into(),
            rule: rule.as_str(),
            tallies: &tallies,
            evening,
            by: Some(keeper),
        };
        self.store.enter_round(id, &entry).await?;
        self.corrected(id, entry.id).await
    }

    pub(crate) async fn strike(
        &self,
        id: &RoomId,
        keeper: &UserId,
        round: &RoundId,
        on: bool,
    ) -> Answer<RoomRound> {
        self.check_keeper(id, keeper).await?;
        self.store.strike(id, round, on, keeper).await?;
        self.corrected(id, round).await
    }

    async fn corrected(&self, id: &RoomId, round: &RoundId) -> Answer<RoomRound> {
        self.feed.touch(id);
        (self.store.room_round(id, round).await?).ok_or_else(|| not_found("round"))
    }

    async fn sums(&self, id: &RoomId, filter: &RoundFilter, grain: Grain) -> Answer<Sums> {
        let totals = self.store.totals(id, filter, grain).await?;
        let holders = self.store.lines(id).await?;
        let (mut sums, mut people) = (Sums::default(), HashMap::new());
        for total in totals {
            let Some(holder) = holders.holder(&total.line) else {
                sums.bots += total.points;
                continue;
            };
            let step = sums.steps.entry(grain.of(total.period)).or_default();
            *step.entry(holder.user_id.clone()).or_default() += total.points;
            add(
                people
                    .entry(&holder.user_id)
                    .or_insert_with(|| holder.clone()),
                &total,
            );
        }
        sums.lines = people.into_values().collect();
        sums.lines
            .sort_by_key(|it| (Reverse((it.points, it.wins)), it.user_id.clone()));
        Ok(sums)
    }
}

fn add(line: &mut ScoreLine, total: &Total) {
    let found = (line.games).binary_search_by(|it| it.rule_id.as_str().cmp(&total.rule));
    if let Err(place) = found {
        let rule_id = total.rule.as_str().into();
        line.games.insert(
            place,
            GameScore {
                rule_id,
                ..GameScore::default()
            },
        );
    }
    let game = &mut line.games[found.unwrap_or_else(|place| place)];
    for (rounds, wins, points) in [
        (&mut line.rounds, &mut line.wins, &mut line.points),
        (&mut game.rounds, &mut game.wins, &mut game.points),
    ] {
        *rounds += total.rounds;
        *wins += total.wins;
        *points += total.points;
    }
}

type Step = (String, HashMap<UserId, i64>);

fn by_round(newest_first: Vec<RoomRound>) -> Vec<Step> {
    let step = |round: RoomRound| {
        let mut gains = HashMap::new();
        for (user, points) in round
            .scores
            .into_iter()
            .filter_map(|it| Some((it.user_id?, it.points)))
        {
            *gains.entry(user).or_default() += points;
        }
        (round.ended.to_string(), gains)
    };
    newest_first.into_iter().rev().map(step).collect()
}

/// It is counted back from each total, since the steps may be only the last of many.
fn chart(lines: &[ScoreLine], steps: Vec<Step>) -> Chart {
    let running = |line: &ScoreLine| {
        let mut running = vec![line.points; steps.len() + 1];
        for (place, (_, gains)) in steps.iter().enumerate().rev() {
            running[place] = running[place + 1] - gains.get(&line.user_id).unwrap_or(&0);
        }
        running
    };
    Chart {
        running: lines.iter().map(running).collect(),
        steps: steps.into_iter().map(|(name, _)| name).collect(),
    }
}

fn payments(lines: &[ScoreLine], bots: i64) -> Option<Vec<Payment>> {
    let totals = Vec::from_iter(lines.iter().map(|it| it.points).chain([bots]));
    let party = |place: usize| lines.get(place).map(|it| it.user_id.clone());
    let payment = |(from, to, points)| Payment {
        from: party(from),
        to: party(to),
        points,
    };
    Some(fewest_payments(&totals)?.into_iter().map(payment).collect())
}
