//! Redeem codes and grants.

use std::sync::Arc;
use std::time::Duration;

use paizhuo_shared::engine::ConfigError;
use paizhuo_shared::progression::{Change, Denial, Reward, Terms};
use paizhuo_shared::protocol::{ApiError, Code, ErrorCode, Grant, Granted, NewCode, UserId};
use serde_json::json;

use super::Growth;
use super::sync::check_id;
use crate::base::errors::{Answer, bad_request, not_found};
use crate::base::{input, random, wall_clock};
use crate::store::Actor;

const CODE_CHARS: std::ops::RangeInclusive<usize> = 4..=32;
/// 60 random bits.
const MADE_UP_CHARS: usize = 12;
const NOTE_CHARS: usize = 200;

impl Growth {
    pub(crate) async fn redeem(&self, user: &UserId, typed: &str) -> Answer<Change> {
        self.terms_in_force()?;
        let change = self
            .store
            .redeem(user, &plain(typed), &self.tariff())
            .await??;
        self.announce(std::slice::from_ref(user), None);
        Ok(change)
    }

    pub(crate) async fn add_code(&self, admin: &Actor, new: NewCode) -> Answer<Code> {
        check_gift(
            &new.reward,
            self.current().terms.check_reward("reward", &new.reward),
        )?;
        if new.most_uses == 0 {
            return Err(bad_request("most_uses", "must be 1 or more"));
        }
        let expires_at = match (new.expires_at, new.days) {
            (Some(time), None) if time > wall_clock::now() => time,
            (Some(_), None) => return Err(bad_request("expires_at", "it has passed")),
            (None, Some(0)) => return Err(bad_request("days", "must be 1 or more")),
            (None, Some(days)) => wall_clock::after(Duration::from_secs(86_400) * days),
            _ => return Err(bad_request("expires_at", "give either this or `days`")),
        };
        let chosen = new.code.as_deref().map(plain).filter(|it| !it.is_empty());
        let text = chosen.unwrap_or_else(|| plain(&random::id()[..MADE_UP_CHARS]));
        if !CODE_CHARS.contains(&text.chars().count()) || !text.chars().all(char::is_alphanumeric) {
            let cause = "needs 4 to 32 letters or digits, in any script";
            return Err(bad_request("code", cause).because("code_invalid"));
        }
        let code = Code {
            id: random::id(),
            code: text,
            reward: new.reward,
            uses: 0,
            most_uses: new.most_uses,
            expires_at,
            expired: false,
        };
        let detail = json!({"reward": code.reward, "most_uses": code.most_uses, "expires_at": code.expires_at});
        let deed = admin.deed("code.create", &code.id).with(&detail);
        if !self.store.add_code(&code, &deed).await? {
            let taken = ApiError::new(
                ErrorCode::NameTaken,
                "code: there is one that reads the same",
            );
            return Err(taken.because("code_taken"));
        }
        Ok(code)
    }

    pub(crate) async fn grant(&self, admin: &Actor, grant: Grant) -> Answer<Granted> {
        let reward = &grant.reward;
        check_gift(reward, self.terms_in_force()?.check_grant("reward", reward))?;
        let id = grant.id.unwrap_or_else(random::id);
        check_id(&id)?;
        let note = input::line("note", &grant.note, NOTE_CHARS)?;
        if note.is_empty() {
            return Err(bad_request("note", "say why").because("note_empty"));
        }
        let recipient = self.store.recipient(&input::folded(&grant.user)).await?;
        let (user_id, nickname) = recipient.ok_or_else(|| not_found("user"))?;
        let detail = json!({"nickname": nickname, "reward": reward, "note": note});
        let deed = admin.deed("profile.grant", &user_id).with(&detail);
        let tariff = self.tariff();
        let change = self
            .store
            .grant(&user_id, &id, reward, &tariff, &deed)
            .await??;
        self.announce(std::slice::from_ref(&user_id), None);
        Ok(Granted {
            user_id,
            nickname,
            change,
        })
    }

    fn terms_in_force(&self) -> Answer<Arc<Terms>> {
        Ok(self.tariff().terms.ok_or(Denial::ProgressionOff)?)
    }
}

fn check_gift(reward: &Reward, checked: Result<(), ConfigError>) -> Answer<()> {
    if *reward == Reward::default() {
        return Err(bad_request("reward", "it gives nothing").because("reward_empty"));
    }
    checked.map_err(|error| bad_request(&error.path, error.cause))
}

/// A code as it is stored, however it was typed.
fn plain(typed: &str) -> String {
    let mut code = input::typed(typed).to_uppercase();
    code.retain(|c| !c.is_whitespace() && !matches!(c, '-' | '\u{2010}'..='\u{2015}'));
    code
}
