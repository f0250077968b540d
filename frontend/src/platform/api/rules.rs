//! The rules on offer. The last list is kept, so that the page can offer them with no network.

use paizhuo_shared::Json;
use paizhuo_shared::protocol::{ApiError, List, Rule, RuleId};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::http::{Call, is_down, read};
use crate::platform::address::segment;
use crate::platform::{storage, worker};

const KEY: &str = "rules";
const LIST: &str = "collections/rules/records?perPage=100";

#[wasm_bindgen]
extern "C" {
    /// The text of the list that boot.js asked for while the wasm was on its way, once, or else `null`.
    #[wasm_bindgen(js_namespace = paizhuo, js_name = takeRules)]
    fn take_early_rules() -> js_sys::Promise;
}

pub(crate) async fn rules() -> Result<Vec<Rule>, ApiError> {
    match fetch_rules().await {
        Ok(list) => {
            storage::set(KEY, &list.items);
            Ok(list.items)
        }
        Err(error) if is_down(&error) => offline_rules().await.ok_or(error),
        Err(error) => Err(error),
    }
}

async fn fetch_rules() -> Result<List<Rule>, ApiError> {
    let early = JsFuture::from(take_early_rules()).await.ok();
    match early.and_then(|text| read(&text.as_string()?).ok()) {
        Some(list) => Ok(list),
        None => Call::get(LIST).by_anyone().await,
    }
}

pub(crate) async fn rule(id: &RuleId) -> Result<Rule, ApiError> {
    let path = format!("collections/rules/records/{}", segment(id.as_str()));
    match Call::get(&path).by_anyone().await {
        Err(error) if is_down(&error) => {
            let mut rules = offline_rules().await.into_iter().flatten();
            rules.find(|rule| rule.id == *id).ok_or(error)
        }
        answer => answer,
    }
}

/// A logic file's rules page. If the server is down, it is the last one that was fetched for the rule.
pub(crate) async fn rules_page(id: &str, house_rules: Option<&Json>) -> Result<Json, ApiError> {
    let mut path = format!("collections/rules/records/{}/page", segment(id));
    if let Some(chosen) = house_rules {
        path += &format!("?house_rules={}", segment(chosen.as_str()));
    }
    let key = format!("rules_page.{id}");
    match Call::get(&path).by_anyone().await {
        Ok(page) => {
            // It is only a copy, so a full storage is no cause for the banner.
            if !storage::set(&key, &page) {
                storage::remove(&key);
            }
            Ok(page)
        }
        Err(error) if is_down(&error) => storage::get(&key).ok_or(error),
        Err(error) => Err(error),
    }
}

async fn offline_rules() -> Option<Vec<Rule>> {
    match kept_rules() {
        None => worker::built_in_rules().await.ok(),
        kept => kept,
    }
}

/// The list as it was last fetched, at once.
pub(crate) fn kept_rules() -> Option<Vec<Rule>> {
    storage::get(KEY)
}

pub(crate) fn kept_rule(id: &RuleId) -> Option<Rule> {
    kept_rules()?.into_iter().find(|rule| rule.id == *id)
}
