//! A logic file's rules page, from the chapters that its `rulesPage` returned.

use paizhuo_shared::Json;
use paizhuo_shared::engine::Localised;
use serde::Deserialize;

use super::figure::figure;
use crate::games::guide::{Chapter, Example};
use crate::platform::i18n::localised;

#[derive(Deserialize)]
struct Page {
    chapters: Vec<Written>,
}

#[derive(Deserialize)]
struct Written {
    title: Json,
    body: Vec<Json>,
}

/// An item of a chapter's body that is not a paragraph.
#[derive(Default, Deserialize)]
struct Block {
    list: Option<Vec<Json>>,
    steps: Option<Vec<Json>>,
    facts: Option<Vec<(Json, Json)>>,
    examples: Option<Vec<Position>>,
}

#[derive(Deserialize)]
struct Position {
    name: Json,
    note: Option<Json>,
    zone: Json,
}

pub(super) fn chapters(page: &Json) -> Option<Vec<Chapter>> {
    let chapter = |Written { title, body }| body.iter().fold(Chapter::titled(both(&title)), add);
    let Page { chapters } = page.parse().ok()?;
    Some(chapters.into_iter().map(chapter).collect())
}

fn add(chapter: Chapter, item: &Json) -> Chapter {
    let block: Block = item.parse().unwrap_or_default();
    if let Some(list) = block.list {
        chapter.list(list.iter().map(words))
    } else if let Some(steps) = block.steps {
        chapter.steps(steps.iter().map(words))
    } else if let Some(facts) = block.facts {
        chapter.facts(facts.iter().map(|fact| (words(&fact.0), words(&fact.1))))
    } else if let Some(examples) = block.examples {
        match examples.iter().any(|it| is_large(&it.zone)) {
            true => chapter.boards(examples.iter().map(example)),
            false => chapter.examples(examples.iter().map(example)),
        }
    } else {
        chapter.say(words(item))
    }
}

/// Whether it is a board whose pieces could not be told apart at half a phone's width.
fn is_large(zone: &Json) -> bool {
    const MOST_SMALL_COLUMNS: u32 = 7;
    #[derive(Deserialize)]
    struct Extent {
        columns: Option<u32>,
        spots: Option<Json>,
    }
    let large = |it: Extent| it.spots.is_some() || it.columns > Some(MOST_SMALL_COLUMNS);
    zone.parse().is_ok_and(large)
}

fn example(position: &Position) -> Example {
    Example {
        picture: figure(&position.zone),
        name: words(&position.name),
        note: position.note.as_ref().map(words).unwrap_or_default(),
    }
}

/// A string or a number is the same in both languages.
fn both(text: &Json) -> Localised {
    text.parse().unwrap_or_else(|_| {
        let plain: String = text.parse().unwrap_or_else(|_| text.as_str().to_owned());
        Localised::new(&plain, &plain)
    })
}

fn words(text: &Json) -> String {
    localised(&both(text)).to_owned()
}
