//! The heroes that a player brings.

use serde::{Deserialize, Serialize};

use crate::{Config, Id, Refusal, SQUAD};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Squad {
    /// The ids of three different heroes, who start from their player's left to right.
    ///
    /// 中文：三位不同英雄的 id，开局时从玩家的左手边排到右手边。
    pub heroes: Vec<Id>,
}

impl Squad {
    pub fn check(&self, config: &Config) -> Result<(), Refusal> {
        if self.heroes.len() != SQUAD {
            return Err(Refusal::SquadSize);
        }
        for (place, hero) in self.heroes.iter().enumerate() {
            config.hero(*hero).ok_or(Refusal::UnknownHero)?;
            if self.heroes[..place].contains(hero) {
                return Err(Refusal::HeroRepeated);
            }
        }
        Ok(())
    }
}
