//! `game_rules`: every revision of every rule.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{Localised, RuleId};
use sqlx::Row as _;

use super::{Row, Store, Stored, number, signed};
use crate::wall_clock;

/// What a revision says.
#[derive(Clone, PartialEq)]
pub(crate) struct StoredRule {
    pub(crate) id: RuleId,
    pub(crate) names: Localised,
    pub(crate) descriptions: Localised,
    pub(crate) game: String,
    pub(crate) config_json: Json,
    /// Whether it came with a build.
    pub(crate) built_in: bool,
}

impl Store {
    /// The newest revision of each rule, with its number.
    pub(crate) async fn newest_rules(&self) -> Stored<Vec<(StoredRule, u32)>> {
        let rows = sqlx::query("SELECT * FROM game_rules r WHERE revision = (SELECT MAX(revision) FROM game_rules WHERE id = r.id) ORDER BY id")
            .fetch_all(&self.readers)
            .await?;
        rows.iter()
            .map(|row| Ok((rule(row)?, number(row.try_get("revision")?)?)))
            .collect()
    }

    /// The last revision of a rule that a build brought, whatever has been made of it since.
    pub(crate) async fn built_in_rule(&self, id: &RuleId) -> Stored<Option<StoredRule>> {
        let row = sqlx::query(
            "SELECT * FROM game_rules WHERE id = $1 AND built_in ORDER BY revision DESC LIMIT 1",
        )
        .bind(id.as_str())
        .fetch_optional(&self.readers)
        .await?;
        row.as_ref().map(rule).transpose()
    }

    pub(crate) async fn add_revision(&self, rule: &StoredRule) -> Stored<()> {
        sqlx::query(
            "INSERT INTO game_rules (id, revision, name_zh, name_en, description_zh, description_en, game, config_json, built_in, created_at) \
             VALUES ($1, (SELECT COALESCE(MAX(revision), 0) + 1 FROM game_rules WHERE id = $1), $2, $3, $4, $5, $6, $7, $8, $9)",
        )
        .bind(rule.id.as_str())
        .bind(&rule.names.zh)
        .bind(&rule.names.en)
        .bind(&rule.descriptions.zh)
        .bind(&rule.descriptions.en)
        .bind(&rule.game)
        .bind(rule.config_json.as_str())
        .bind(rule.built_in)
        .bind(signed(wall_clock::now()))
        .execute(&mut *self.writer.lock().await)
        .await?;
        Ok(())
    }
}

fn rule(row: &Row) -> Stored<StoredRule> {
    Ok(StoredRule {
        id: row.try_get::<&str, _>("id")?.into(),
        names: Localised::new(row.try_get("name_zh")?, row.try_get("name_en")?),
        descriptions: Localised::new(
            row.try_get("description_zh")?,
            row.try_get("description_en")?,
        ),
        game: row.try_get("game")?,
        config_json: Json::from_text(row.try_get("config_json")?)?,
        built_in: row.try_get("built_in")?,
    })
}
