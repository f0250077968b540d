//! One round of the check. Its seed decides its seats, its house rules, its deal and its moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use paizhuo_script::Failure;
use paizhuo_shared::Json;
use paizhuo_shared::engine::script::{Dial, REFUSED};
use paizhuo_shared::engine::{
    ActError, Actor, Level, Opening, Record, Rng, Round, RuleRevision, Rules, Setup, Witness,
};
use serde_json::Value;

use super::leaks::{Deals, Leak, Lookout};
use super::progress::Progress;
use crate::services::scripts::Scripts;

/// One round in this many has house rules drawn at random.
const VARIED: u32 = 3;
/// One move in this many is a bot's.
const THOUGHTFUL: u32 = 3;
/// A search is slow. A round has a few, and those after its first come this much more seldom.
const MOST_SEARCHES: usize = 3;
const SEARCH_SPACING: u32 = 8;
const SAMPLED_DEALS: u64 = 6;

pub(super) struct Trials<'a> {
    scripts: &'a Arc<Scripts>,
    file: &'a str,
    rule: RuleRevision,
    rules: Arc<dyn Rules>,
    /// By the number of seats and the config.
    deals: BTreeMap<(u8, String), Deals>,
}

pub(super) struct Trial {
    /// How many it took, or the fault.
    pub(super) actions: Result<usize, String>,
    pub(super) house_rules: Option<Json>,
    pub(super) leaks: Vec<Leak>,
}

impl<'a> Trials<'a> {
    pub(super) fn of(
        scripts: &'a Arc<Scripts>,
        file: &'a str,
        bytes: &[u8],
    ) -> Result<Self, Failure> {
        let (rule, rules) = scripts.load_file(file, bytes)?;
        Ok(Self {
            scripts,
            file,
            rule,
            rules,
            deals: BTreeMap::new(),
        })
    }

    pub(super) fn name(&self) -> &str {
        &self.rule.name
    }

    pub(super) fn play(&mut self, seed: u32, progress: &mut Progress) -> Trial {
        let declared = self
            .rules
            .house_rules()
            .filter(|_| seed.is_multiple_of(VARIED));
        let house_rules = declared.map(|declared| drawn(&declared, seed));
        let mut leaks = Vec::new();
        Trial {
            actions: self.play_out(seed, house_rules.as_ref(), &mut leaks, progress),
            house_rules,
            leaks,
        }
    }

    /// Plays random moves and bots' mixed, and then verifies the record.
    fn play_out(
        &mut self,
        seed: u32,
        house_rules: Option<&Json>,
        leaks: &mut Vec<Leak>,
        progress: &mut Progress,
    ) -> Result<usize, String> {
        let (scripts, file) = (self.scripts, self.file);
        let rule = self
            .rule
            .clone()
            .with_house_rules(house_rules)
            .map_err(words)?;
        let rules = scripts.load_source(file, rule.source.as_deref(), &rule.config_json, None);
        let rules = &*rules.map_err(words)?;
        rules.chapters().map_err(words)?;
        let range = rules.seats();
        let seats = range.min + (seed % u32::from(range.max - range.min + 1)) as u8;
        let open = |rng: &mut Rng| Opening::drawn(rule.clone(), rules, Setup::first(seats), rng);
        let key = (seats, rule.config_json.as_str().to_owned());
        let deals = self.deals.entry(key).or_insert_with(|| {
            // What these print and throw is no part of this round.
            let deal = |nth| Round::start(rules, &open(&mut Rng::from_number(u64::MAX - nth))).ok();
            let deals = Deals::of((0..SAMPLED_DEALS).map_while(deal).map(|(round, _)| round));
            scripts.notes.printed.take(file);
            scripts.notes.errors.take(file);
            deals
        });
        let mut rng = Rng::from_number(seed.into());
        let opening = open(&mut rng);
        let (mut round, deal) = Round::start(rules, &opening).map_err(words)?;
        let (mut entries, mut lookout, mut thoughts) = (vec![deal], Lookout::new(deals), 0);
        while round.outcome().is_none() {
            progress.at_action(entries.len());
            lookout.watch(&round, leaks);
            let owing: Vec<_> = round.owing().collect();
            let entry = match rng.pick(&owing) {
                None => round.close(),
                Some(&seat) => {
                    let has_own_bot = scripts.largest().contains_key("bot");
                    let level = level(rules.levels(), seed, thoughts, has_own_bot, &mut rng);
                    let level = level.filter(|_| round.legal(Some(seat)).len() > 1);
                    thoughts += usize::from(level.is_some());
                    let viewer = round.viewer(Some(seat));
                    let action = (viewer.bot(level.unwrap_or(Level::Random), &mut rng))
                        .ok_or_else(|| format!("every action of seat {seat} is refused"))?;
                    round.act(seat, &action, Actor::Bot, None)
                }
            };
            match entry {
                Ok(entry) => entries.push(entry),
                Err(ActError::Illegal(refusal)) if refusal.reason == REFUSED => {}
                Err(error) => return Err(error.to_string()),
            }
        }
        let actions = entries.len() - 1;
        let record = Record::new(opening, entries, Vec::new()).ok_or("the round has no outcome")?;
        let replayed = record.verify(rules, &Witness::default());
        replayed.map_err(|fault| format!("it is not deterministic: played again, {fault}"))?;
        Ok(actions)
    }
}

fn words(error: impl ToString) -> String {
    error.to_string()
}

/// The bot that makes the next move, or `None` for chance. A round's first bot shows whether the file has its own.
fn level(
    levels: &[Level],
    seed: u32,
    thoughts: usize,
    has_own_bot: bool,
    rng: &mut Rng,
) -> Option<Level> {
    if rng.below(THOUGHTFUL) != 0 {
        return None;
    }
    match thoughts {
        0 if seed % 10 == 1 => Some(Level::Hard),
        0 if seed % 5 == 2 => Some(Level::Normal),
        0 => Some(Level::Easy),
        _ if has_own_bot => rng.pick(levels.get(1..)?).copied(),
        _ => (thoughts < MOST_SEARCHES && rng.below(SEARCH_SPACING) == 0).then_some(Level::Easy),
    }
}

/// A value for each house rule that a file declares.
fn drawn(declared: &Json, seed: u32) -> Json {
    let mut rng = Rng::from_number(!u64::from(seed));
    let declared: Vec<Value> = declared.parse().unwrap_or_default();
    // A house rule has the fields of a picker's dial, unless it is a switch.
    let chosen = declared.iter().map(Dial).map(|rule| {
        let draw = u64::from(rng.next_u32());
        let value = draw.checked_rem(rule.count()).map(|nth| rule.nth(nth));
        (
            rule.key(),
            value.unwrap_or(Value::Bool(draw.is_multiple_of(2))),
        )
    });
    Json::of(&BTreeMap::from_iter(chosen))
}
