//! What a seat may do: the results of `legal` and `claimWindow`.

use paizhuo_engine::Action;
use paizhuo_engine::script::{Choice, Dial, Window};
use serde_json::{Value, json};

use super::field::Field;
use super::{Checked, zones};

/// Whole numbers up to this size are exact in JavaScript.
pub(super) const EXACT: i64 = 1 << 53;
const MOST_DIALS: usize = 4;
/// For all the choices of a seat together, counting a sample of each that has very many.
const MOST_ACTIONS: usize = 10_000;
const WINDOW_SECONDS: i64 = 10;

pub(super) fn is_plain(value: &Value) -> bool {
    value.is_string() || value.is_number() || value.is_boolean()
}

/// A seat's choices, each with an `action_data`. `judged` says that the file has `judgeSelection`.
pub(crate) fn legal(returned: Value, in_window: bool, judged: bool) -> Checked<Vec<Value>> {
    let result = Field::named("result", &returned);
    result.items()?.try_for_each(|it| choice(&it, judged))?;
    let Value::Array(mut choices) = returned else {
        return Ok(Vec::new());
    };
    let mut actions = 0;
    for choice in &mut choices {
        if choice["action_data"].is_null() {
            choice["action_data"] = json!({});
        }
        actions += Choice(choice).data().size_hint().0;
    }
    if actions > MOST_ACTIONS {
        return Err(format!(
            "its choices stand for more than {MOST_ACTIONS} actions"
        ));
    }
    if in_window && !choices.is_empty() && !choices.iter().any(|it| Choice(it).is("fallback")) {
        return Err(
            "a seat that is asked in a claim window needs a pass with `fallback: true`".into(),
        );
    }
    Ok(choices)
}

fn choice(choice: &Field<'_>, judged: bool) -> Checked {
    let (kind, data) = (choice.get("action_type"), choice.get("action_data"));
    let name = kind.value.as_str().unwrap_or_default();
    let usable = !name.is_empty() && name != Action::SURRENDER;
    kind.must(usable, "a string other than \"surrender\"")?;
    choice.get("label").text()?;
    choice
        .get("to")
        .may(Value::is_string, "a spot's name or a zone's id")?;
    choice.flags(&["example", "fallback", "human"])?;
    if choice.value["example"] == true {
        (choice.get("example")).must(judged, "left out, unless the file exports judgeSelection")?;
        data.get("cards").items().map(drop)?;
    }
    for key in choice.get("pick").items_if_any()? {
        let picked = key.value.as_str().map(|key| &data.value[key]);
        key.must(
            picked.is_some_and(|it| it.is_string() || it.is_number()),
            "the name of a field of action_data that holds a piece's id or a spot's name",
        )?;
    }
    let choose = choice.get("choose");
    let mut dials = choose.items_if_any()?;
    choose.must(
        dials.len() <= MOST_DIALS,
        format_args!("at most {MOST_DIALS} long"),
    )?;
    if dials.len() > 0 {
        data.may(Value::is_object, "an object")?;
    }
    dials.try_for_each(|it| dial(&it))
}

fn dial(dial: &Field<'_>) -> Checked {
    dial.get("key")
        .must(!Dial(dial.value).key().is_empty(), "the name of a field")?;
    dial.get("label").text()?;
    let options = dial.get("options");
    if !options.is_given() {
        let min = dial.get("min").whole(-EXACT..=EXACT)?;
        return dial.get("max").whole(min..=EXACT).map(drop);
    }
    options.must(options.items()?.len() > 0, "a list of one or more")?;
    for option in options.items()?.filter(|option| !is_plain(option.value)) {
        let (value, piece) = (option.get("value"), option.get("piece"));
        value.must(is_plain(value.value), "a string, a number, true or false")?;
        option.get("label").text()?;
        if piece.is_given() {
            zones::piece(&piece)?;
        }
    }
    Ok(())
}

pub(crate) fn window(returned: &Value, seats: u8) -> Checked<Option<Window>> {
    if returned.is_null() || returned == false {
        return Ok(None);
    }
    Field::named("result", returned).must(returned.is_object(), "null or { seconds?, lead? }")?;
    Ok(Some(Window {
        seconds: Field::of(returned, "seconds").whole_or(1..=600, WINDOW_SECONDS)? as u32,
        lead: Field::of(returned, "lead").seat_if_any(seats)?,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_choice_of_the_wrong_shape_is_refused_by_its_field() {
        let backwards = json!([{"key": "n", "min": 3, "max": 2}]);
        for (choice, start) in [
            (json!({"action_type": "surrender"}), "result[0].action_type"),
            (
                json!({"action_type": "a", "pick": ["to"]}),
                "result[0].pick[0]",
            ),
            (
                json!({"action_type": "a", "choose": backwards}),
                "result[0].choose[0].max",
            ),
            (
                json!({"action_type": "a", "example": true}),
                "result[0].example",
            ),
            (
                json!({"action_type": "a"}),
                "a seat that is asked in a claim window",
            ),
        ] {
            let message = legal(json!([choice]), true, false).unwrap_err();
            assert!(message.starts_with(start), "{message}");
        }
    }
}
