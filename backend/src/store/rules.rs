//! `game_rules`, which holds every revision of every rule, and `retired_rules`.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Localised;
use paizhuo_shared::protocol::{List, Revision, RuleId};

use super::{Deed, Page, Row, Store, Stored, number, signed, sql};
use crate::base::wall_clock;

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

/// A revision with its place in the rule's history.
#[derive(Clone)]
pub(crate) struct NumberedRule {
    pub(crate) rule: StoredRule,
    pub(crate) revision: u32,
    pub(crate) created: u64,
}

impl NumberedRule {
    /// All of it but a logic file's text.
    pub(crate) fn public(self) -> Revision {
        Revision {
            id: self.rule.id,
            revision: self.revision,
            names: self.rule.names,
            descriptions: self.rule.descriptions,
            game: self.rule.game,
            logic_file: self.rule.logic_file,
            config_json: self.rule.config_json,
            built_in: self.rule.built_in,
            created: self.created,
        }
    }
}

impl Store {
    /// The newest revision of each rule, and whether the rule is retired.
    pub(crate) async fn newest_rules(&self) -> Stored<Vec<(NumberedRule, bool)>> {
        let rows = sql::query(
            "SELECT *, id IN (SELECT id FROM retired_rules) AS retired FROM game_rules r \
             WHERE revision = (SELECT MAX(revision) FROM game_rules WHERE id = r.id) ORDER BY id",
        )
        .fetch_all(&self.readers)
        .await?;
        rows.iter()
            .map(|row| Ok((numbered(row)?, row.try_get("retired")?)))
            .collect()
    }

    /// Newest first.
    pub(crate) async fn revisions(&self, id: &RuleId, page: Page) -> Stored<List<Revision>> {
        let all = sql::query("SELECT * FROM game_rules WHERE id = $1").bind(id.as_str());
        let public = |row: &Row| Ok(numbered(row)?.public());
        self.list(all, "revision DESC", page, public).await
    }

    /// One revision of a rule, or else its newest.
    pub(crate) async fn revision(
        &self,
        id: &RuleId,
        revision: Option<u32>,
    ) -> Stored<Option<NumberedRule>> {
        sql::query("SELECT * FROM game_rules WHERE id = $1 AND revision = COALESCE($2, revision) ORDER BY revision DESC LIMIT 1")
            .bind(id.as_str())
            .bind(revision.map(i64::from)).fetch_as(&self.readers, numbered).await
    }

    pub(crate) async fn has_had_source(&self, id: &RuleId, source: &str) -> Stored<bool> {
        let any = sql::query("SELECT 1 FROM game_rules WHERE id = $1 AND source = $2 LIMIT 1");
        any.bind(id.as_str())
            .bind(source)
            .exists(&self.readers)
            .await
    }

    /// Notes the source that an admin goes back from. An earlier one stands, since its file is still that.
    pub(crate) async fn set_source_aside(&self, id: &RuleId, source: &str) -> Stored<()> {
        let insert = sql::query(
            "INSERT INTO set_aside_sources (rule_id, hash) VALUES ($1, $2) ON CONFLICT DO NOTHING",
        );
        let insert = insert.bind(id.as_str()).bind(source_hash(source));
        insert
            .execute(&self.writers)
            .await
            .map(drop)
            .map_err(Into::into)
    }

    /// Whether this source is the one that was set aside. Any other ends that.
    pub(crate) async fn is_set_aside(&self, id: &RuleId, source: &str) -> Stored<bool> {
        let with = |text| sql::query(text).bind(id.as_str()).bind(source_hash(source));
        let other = with("DELETE FROM set_aside_sources WHERE rule_id = $1 AND hash <> $2");
        other.execute(&self.writers).await?;
        let same = with("SELECT 1 FROM set_aside_sources WHERE rule_id = $1 AND hash = $2");
        same.exists(&self.readers).await
    }

    /// The last revision of a rule that a build brought, whatever has been made of it since.
    pub(crate) async fn built_in_rule(&self, id: &RuleId) -> Stored<Option<StoredRule>> {
        let last = sql::query(
            "SELECT * FROM game_rules WHERE id = $1 AND built_in ORDER BY revision DESC LIMIT 1",
        );
        last.bind(id.as_str()).fetch_as(&self.readers, rule).await
    }

    /// Returns the new revision's number. With `follows`, it is stored only if that is still the
    /// newest revision, where 0 stands for none.
    pub(crate) async fn add_revision(
        &self,
        rule: &StoredRule,
        follows: Option<u32>,
        deed: Option<&Deed>,
    ) -> Stored<Option<u32>> {
        let mut transaction = self.writers.begin().await?;
        transaction.guard(&format!("rule {}", rule.id)).await?;
        let last =
            sql::query("SELECT * FROM game_rules WHERE id = $1 ORDER BY revision DESC LIMIT 1")
                .bind(rule.id.as_str());
        let last = last.fetch_as(&mut transaction, numbered).await?;
        let newest = last.as_ref().map_or(0, |last| last.revision);
        match follows {
            Some(follows) if follows != newest => return Ok(None),
            // Another node has just stored the same file, or the same built-in rule.
            None if last.is_some_and(|last| last.rule == *rule) => return Ok(Some(newest)),
            _ => {}
        }
        let newest = i64::from(newest);
        sql::query(
            "INSERT INTO game_rules (id, revision, name_zh, name_en, description_zh, description_en, game, config_json, built_in, created_at, logic_file, source) \
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)",
        )
        .bind(rule.id.as_str())
        .bind(newest + 1)
        .bind(&rule.names.zh)
        .bind(&rule.names.en)
        .bind(&rule.descriptions.zh)
        .bind(&rule.descriptions.en)
        .bind(&rule.game)
        .bind(rule.config_json.as_str())
        .bind(rule.built_in)
        .bind(signed(wall_clock::now()))
        .bind(rule.logic_file.as_ref())
        .bind(rule.source.as_ref())
        .execute(&mut transaction)
        .await?;
        if let Some(deed) = deed {
            deed.record(&mut transaction).await?;
        }
        transaction.commit().await?;
        number(newest + 1).map(Some)
    }

    /// Nothing is logged if it was so already.
    pub(crate) async fn set_retired(&self, id: &RuleId, retired: bool, deed: &Deed) -> Stored<()> {
        let sql = if retired {
            "INSERT INTO retired_rules (id) VALUES ($1) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM retired_rules WHERE id = $1"
        };
        let change = sql::query(sql).bind(id.as_str());
        self.audited(change, deed).await.map(drop)
    }
}

fn numbered(row: &Row) -> Stored<NumberedRule> {
    Ok(NumberedRule {
        rule: rule(row)?,
        revision: number(row.try_get("revision")?)?,
        created: number(row.try_get("created_at")?)?,
    })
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

fn source_hash(source: &str) -> String {
    paizhuo_shared::engine::Digest::of(&[source.as_bytes()]).to_string()
}
