//! What a table's screen may ask of a worker. No first hand needs it, so it is a part.

use futures_util::future::LocalBoxFuture;
use leptos::prelude::untrack;
use paizhuo_shared::Json;
use paizhuo_shared::engine::review::Advice;
use paizhuo_shared::engine::{Action, Localised, RuleRevision, Seat};
use paizhuo_shared::protocol::ApiError;
use paizhuo_worker::Ask;

use crate::platform::i18n::localised;
use crate::platform::part::Part;
use crate::platform::{api, worker};

type Errand<T> = LocalBoxFuture<'static, Result<T, ApiError>>;
/// A move, and perhaps a reason for it in the language on screen.
pub(crate) type Advised = Option<(Action, Option<String>)>;
type Hint = fn(RuleRevision, Seat, Json, Option<Action>) -> Errand<Advised>;

pub(super) static HINT: Part<Hint> = Part::new(worker::PART, hint);
/// Of a saved table's newest round.
pub(super) static MOVES: Part<fn(Json) -> Errand<Json>> = Part::new(worker::PART, moves);

fn hint(rule: RuleRevision, seat: Seat, view: Json, own: Option<Action>) -> Errand<Advised> {
    Box::pin(async move {
        let rule = api::with_source(rule).await?;
        let game = rule.game.clone();
        let advice = match own {
            None => worker::ask_for(&game, &Ask::Hint { rule, seat, view }).await?,
            Some(action) => {
                let why = Ask::Why {
                    rule,
                    seat,
                    view,
                    action: action.clone(),
                };
                let reason = worker::ask_for(&game, &why).await?;
                Some(Advice { action, reason })
            }
        };
        let worded = |reason: Localised| untrack(|| localised(&reason).to_owned());
        Ok(advice.map(|advice: Advice| (advice.action, advice.reason.map(worded))))
    })
}

fn moves(saved: Json) -> Errand<Json> {
    Box::pin(async move { worker::ask(&Ask::Moves { saved }).await })
}
