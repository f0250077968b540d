//! What a table's screen may ask of a worker. No first hand needs it, so it is a part.

use futures_util::future::LocalBoxFuture;
use paizhuo_shared::Json;
use paizhuo_shared::engine::{Action, RuleRevision, Seat};
use paizhuo_shared::protocol::ApiError;
use paizhuo_worker::Ask;

use crate::platform::part::Part;
use crate::platform::{api, worker};

type Errand<T> = LocalBoxFuture<'static, Result<T, ApiError>>;
type Hint = fn(RuleRevision, Seat, Json) -> Errand<Option<Action>>;

pub(super) static HINT: Part<Hint> = Part::new(worker::PART, hint);
/// Of a saved table's newest round.
pub(super) static MOVES: Part<fn(Json) -> Errand<Json>> = Part::new(worker::PART, moves);

fn hint(rule: RuleRevision, seat: Seat, view: Json) -> Errand<Option<Action>> {
    Box::pin(async move {
        let rule = api::with_source(rule).await?;
        let game = rule.game.clone();
        worker::ask_for(&game, &Ask::Hint { rule, seat, view }).await
    })
}

fn moves(saved: Json) -> Errand<Json> {
    Box::pin(async move { worker::ask(&Ask::Moves { saved }).await })
}
