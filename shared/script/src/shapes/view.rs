//! What is shown: the results of `view` and `rulesPage`.

use paizhuo_engine::script::patch::REPLACE;
use paizhuo_engine::script::{FACTS, LAST_LEGAL, LEGAL};
use paizhuo_engine::{Json, MAX_SEATS};
use serde_json::Value;

use super::Checked;
use super::field::Field;
use super::zones::zone;

pub(crate) fn view(view: Value, seats: u8) -> Checked<Value> {
    Field::named("result", &view).must(view.is_object(), "{ status, zones }")?;
    for key in [LEGAL, LAST_LEGAL, FACTS, REPLACE] {
        Field::of(&view, key).must(view.get(key).is_none(), "left to the server, which adds it")?;
    }
    let field = |key| Field::of(&view, key);
    field("status").text()?;
    for line in field("log").items_if_any()? {
        if line.text().is_err() && line.get("text").is_given() {
            line.get("seat").seat_if_any(seats)?;
            (["text", "call", "shout"].iter()).try_for_each(|key| line.get(key).text())?;
        } else {
            line.text()?;
        }
    }
    (field("notes").items_if_any()?).try_for_each(|note| note.text())?;
    (field("turn").items_if_any()?).try_for_each(|seat| seat.seat(seats).map(drop))?;
    (field("zones").items_if_any()?).try_for_each(|it| zone(&it, seats))?;
    Ok(view)
}

/// A file with no rules page has no chapters.
pub(crate) fn chapters(returned: &Value) -> Checked<Json> {
    let result = Field::named("result", returned);
    for chapter in result.items_if_any()? {
        chapter.get("title").words()?;
        (chapter.get("body").items()?).try_for_each(|it| passage(&it))?;
    }
    Ok(Json::of(returned.as_array().map_or(&[][..], Vec::as_slice)))
}

fn passage(passage: &Field<'_>) -> Checked {
    let kinds = ["list", "steps", "facts", "examples"];
    let Some(kind) = kinds.into_iter().find(|kind| passage.get(kind).is_given()) else {
        let wanted = "a text, { list }, { steps }, { facts } or { examples }";
        return passage.must(passage.words().is_ok(), wanted);
    };
    for item in passage.get(kind).items()? {
        match kind {
            "facts" => {
                item.must(item.items()?.len() == 2, "a name and a value")?;
                item.items()?.try_for_each(|it| it.text())?;
            }
            "examples" => {
                item.get("name").text()?;
                item.get("note").text()?;
                zone(&item.get("zone"), MAX_SEATS)?;
            }
            _ => item.text()?,
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_view_of_the_wrong_shape_is_refused_by_its_field() {
        let zoned = |zone| json!({"zones": [zone]});
        let grid =
            |piece| zoned(json!({"layout": "grid", "columns": 3, "rows": 3, "pieces": [piece]}));
        let twice = json!([{"id": "a", "x": 0, "y": 0}, {"id": "a", "x": 1, "y": 0}]);
        for (returned, start) in [
            (json!(7), "result must be"),
            (
                grid(json!({"at": "a1", "colour": "red"})),
                "zones[0].pieces[0].colour must be spelt",
            ),
            (
                grid(json!({"at": "a1", "color": "dark"})),
                "zones[0].pieces[0].color must be black,",
            ),
            (json!({"status": []}), "status must be"),
            (json!({"log": "won"}), "log must be an array"),
            (json!({"log": [{"text": "a", "shout": []}]}), "log[0].shout"),
            (zoned(json!({"seat": 2, "cards": []})), "zones[0].seat"),
            (
                zoned(json!({"cards": [null, "A"]})),
                "zones[0].cards[1] must",
            ),
            (
                zoned(json!({"cards": [{"text": "A"}]})),
                "zones[0].cards[0].id",
            ),
            (
                zoned(json!({"layout": "hex", "pieces": []})),
                "zones[0].layout must be one of",
            ),
            (
                zoned(json!({"layout": "spots", "spots": twice, "pieces": []})),
                "zones[0].spots[1].id",
            ),
            (
                grid(json!({"at": "d1"})),
                "zones[0].pieces[0].at must be a spot from a1 to c3",
            ),
            (grid(json!({"at": "a01"})), "zones[0].pieces[0].at"),
            (
                grid(json!({"at": "a1", "kind": "die", "value": 7})),
                "zones[0].pieces[0].value",
            ),
        ] {
            let message = view(returned, 2).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
        assert!(view(grid(json!({"at": "c3", "kind": "stone"})), 2).is_ok());
    }
}
