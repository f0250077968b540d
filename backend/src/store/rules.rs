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
    /// The name and the text of its JavaScript file. Both are `None` for a built-in game.
    pub(crate) logic_file: Option<String>,
    pub(crate) source: Option<String>,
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

    /// Returns the new revision's number.
    pub(crate) async fn add_revision(&self, rule: &StoredRule) -> Stored<u32> {
        let rows = sqlx::query(
            "INSERT INTO game_rules (id, revision, name_zh, name_en, description_zh, description_en, game, config_json, built_in, created_at, logic_file, source) \
             VALUES ($1, (SELECT COALESCE(MAX(revision), 0) + 1 FROM game_rules WHERE id = $1), $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) RETURNING revision",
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
        .bind(&rule.logic_file)
        .bind(&rule.source)
        // To the end, since only then has the statement committed.
        .fetch_all(&mut *self.writer.lock().await)
        .await?;
        number(
            rows.first()
                .ok_or(sqlx::Error::RowNotFound)?
                .try_get("revision")?,
        )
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
        logic_file: row.try_get("logic_file")?,
        source: row.try_get("source")?,
        built_in: row.try_get("built_in")?,
    })
}
