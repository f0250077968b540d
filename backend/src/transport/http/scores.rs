//! Routes for a room's score sheet.

use axum::Json;
use axum::http::header;
use axum::response::IntoResponse;
use paizhuo_shared::protocol::{
    EnteredRound, List, RoomId, RoomRound, RoundId, ScoreLine, ScoreSheet, Switch,
};
use serde::Deserialize;
use utoipa::IntoParams;

use super::extract::{Auth, Body, Client, Ids, Paging, Params};
use super::rooms::InRoom;
use super::routes::routes;
use super::{Failure, Reply, Routes, Use};
use crate::base::errors::{Answer, busy};
use crate::base::evenings::Span;
use crate::base::input;
use crate::base::rates::Rates;
use crate::services::rooms::{Rooms, spreadsheet};
use crate::store::{Page, RoundFilter};

pub(super) fn routes() -> Routes {
    routes![
        scores,
        scores_file,
        score_sheet,
        room_rounds,
        enter_round,
        strike_round
    ]
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Wanted {
    /// The first evening, as 2026-01-31.
    from: Option<String>,
    /// The last.
    to: Option<String>,
    /// A rule's id, or `-` for entered rounds that have none.
    rule: Option<String>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Whose {
    /// A `user_id` of the sheet.
    user: Option<String>,
}

impl Wanted {
    fn filter(self) -> Answer<RoundFilter> {
        let rule = self.rule.as_deref().map(input::folded);
        Ok(RoundFilter {
            span: Span::read(self.from.as_deref(), self.to.as_deref())?,
            rule: rule.map(|rule| if rule == "-" { String::new() } else { rule }),
            user: None,
        })
    }
}

/// Lists the figures of each person who has played, the most points first.
#[utoipa::path(get, path = "/api/rooms/{id}/scores", tag = "rooms", params(("id" = String, Path), Wanted, Paging), responses((status = OK, body = List<ScoreLine>)))]
async fn scores(at: InRoom, Params(wanted): Params<Wanted>, page: Page) -> Reply<List<ScoreLine>> {
    Ok(Json(
        page.of(at
            .rooms
            .scores(&at.id, &at.user.id, &wanted.filter()?)
            .await?),
    ))
}

/// Gives the same as a file for a spreadsheet. It needs a token or a `key`.
#[utoipa::path(get, path = "/api/rooms/{id}/scores.csv", tag = "rooms", params(("id" = String, Path), Wanted, ("key" = Option<String>, Query)), responses((status = OK, description = "The file", body = String, content_type = "text/csv")))]
async fn scores_file(
    at: InRoom,
    Params(wanted): Params<Wanted>,
) -> Result<impl IntoResponse, Failure> {
    let lines = at
        .rooms
        .scores(&at.id, &at.user.id, &wanted.filter()?)
        .await?;
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8"),
        (
            header::CONTENT_DISPOSITION,
            "attachment; filename=\"scores.csv\"",
        ),
    ];
    Ok((headers, spreadsheet(&lines).map_err(|_| busy())?))
}

/// Gives the same with a chart, the payments that settle it, and the keepers' corrections.
#[utoipa::path(get, path = "/api/rooms/{id}/sheet", tag = "rooms", params(("id" = String, Path), Wanted), responses((status = OK, body = ScoreSheet)))]
async fn score_sheet(at: InRoom, Params(wanted): Params<Wanted>) -> Reply<ScoreSheet> {
    Ok(Json(
        at.rooms
            .sheet(&at.id, &at.user.id, &wanted.filter()?)
            .await?,
    ))
}

/// Lists the rounds on a room's sheet, newest first.
#[utoipa::path(get, path = "/api/rooms/{id}/rounds", tag = "rooms", params(("id" = String, Path), Wanted, Whose, Paging), responses((status = OK, body = List<RoomRound>)))]
async fn room_rounds(
    at: InRoom,
    Params(wanted): Params<Wanted>,
    Params(whose): Params<Whose>,
    page: Page,
) -> Reply<List<RoomRound>> {
    let filter = RoundFilter {
        user: whose.user.map(|user| input::folded(&user).into()),
        ..wanted.filter()?
    };
    Ok(Json(
        at.rooms.rounds(&at.id, &at.user.id, &filter, page).await?,
    ))
}

/// Enters a round that was played with real cards. For a keeper.
#[utoipa::path(post, path = "/api/rooms/{id}/rounds", tag = "rooms", params(("id" = String, Path)), request_body = EnteredRound, responses((status = OK, body = RoomRound)))]
async fn enter_round(
    rates: Use<Rates>,
    Client(client): Client,
    at: InRoom,
    Body(round): Body<EnteredRound>,
) -> Reply<RoomRound> {
    rates.new_table(&at.user.id, client)?;
    Ok(Json(at.rooms.enter(&at.id, &at.user.id, round).await?))
}

/// Strikes a round from the sheet, or puts it back. For a keeper.
#[utoipa::path(post, path = "/api/rooms/{id}/rounds/{roundId}/strike", tag = "rooms", params(("id" = String, Path), ("roundId" = String, Path)), request_body = Switch, responses((status = OK, body = RoomRound)))]
async fn strike_round(
    rooms: Use<Rooms>,
    Auth(caller): Auth,
    Ids(id, round): Ids<RoomId, RoundId>,
    Body(switch): Body<Switch>,
) -> Reply<RoomRound> {
    Ok(Json(
        rooms
            .strike(&id, &caller.user.id, &round, switch.on)
            .await?,
    ))
}
