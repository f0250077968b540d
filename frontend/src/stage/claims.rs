//! The buttons that answer a claim window: one for each kind of answer, and a picker for a claim
//! that can be made in several ways.

use paizhuo_shared::engine::Action;

use super::{Control, Face, Intent, Overlay, Selection, Tone};
use crate::platform::i18n::{Text, t, tf};

pub(crate) struct Answer {
    /// Those of one type are the ways of making one claim.
    pub(crate) action: Action,
    pub(crate) word: Text,
    pub(crate) tone: Tone,
    /// The group that it would make.
    pub(crate) faces: Vec<Face>,
}

impl Answer {
    fn button(&self, key: String, with_faces: bool) -> Control {
        let intent = Some(Intent::Act(self.action.clone()));
        Control {
            tone: self.tone,
            faces: if with_faces {
                self.faces.clone()
            } else {
                Vec::new()
            },
            ..Control::new(key, self.word.get(), intent)
        }
    }
}

/// Each kind's ways, with the number in a selection that opens its picker.
fn kinds(answers: &[Answer]) -> impl Iterator<Item = (&[Answer], u32)> {
    let kinds = answers.chunk_by(|one, next| one.action.action_type == next.action.action_type);
    kinds.zip((0..=u32::MAX).rev())
}

/// The selection with which the button for `action` is on screen.
pub(crate) fn select(answers: &[Answer], action: &Action) -> Selection {
    let mut several = kinds(answers).filter(|(ways, _)| ways.len() > 1);
    let picker = several.find(|(ways, _)| ways.iter().any(|way| way.action == *action));
    picker.map_or_else(Vec::new, |(_, number)| vec![number])
}

/// `answers` are in the order of their buttons, with the ways of one claim side by side.
pub(crate) fn compose(overlay: &mut Overlay, answers: &[Answer], selection: &[u32]) {
    let count = kinds(answers).count();
    for (ways, number) in kinds(answers) {
        let Some(first) = ways.first() else { continue };
        let (key, word) = (first.action.action_type.clone(), first.word.get());
        if ways.len() == 1 {
            // Three buttons leave no room for cards.
            let mut button = first.button(key, count <= 2);
            if count == 1 {
                button.tone = Tone::Strong;
            }
            overlay.buttons.push(button);
        } else if selection.contains(&number) {
            overlay.prompt = tf!("用哪一组{word}？", "{word} with which group?");
            let choice =
                |(index, way): (usize, &Answer)| way.button(format!("{key}-{index}"), true);
            overlay.picker = ways.iter().enumerate().map(choice).collect();
            overlay.buttons = vec![Control::cancel("back", t("返回", "Back"))];
            return;
        } else {
            let open = Some(Intent::Select(vec![number]));
            overlay.buttons.push(Control {
                tone: if count == 1 { Tone::Strong } else { first.tone },
                ..Control::new(key, format!("{word}…"), open)
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::Json;

    use super::*;

    fn answers(types: &str) -> Vec<Answer> {
        let answer = |(index, name): (usize, &str)| Answer {
            action: Action {
                action_type: name.to_owned(),
                action_data: Json::of(&index),
            },
            word: t("叫", "Call"),
            tone: Tone::Plain,
            faces: vec![Face::joker(true)],
        };
        types.split(' ').enumerate().map(answer).collect()
    }

    fn shown(answers: &[Answer], selection: &[u32]) -> Overlay {
        let mut overlay = Overlay::default();
        compose(&mut overlay, answers, selection);
        overlay
    }

    fn keys(controls: &[Control]) -> Vec<&str> {
        controls.iter().map(|it| it.key.as_str()).collect()
    }

    #[test]
    fn each_claim_with_several_ways_has_one_button_and_its_own_picker() {
        let answers = answers("hu kong kong chi chi chi pass");
        let closed = shown(&answers, &[]);
        assert_eq!(keys(&closed.buttons), ["hu", "kong", "chi", "pass"]);
        assert!(closed.picker.is_empty() && select(&answers, &answers[0].action).is_empty());

        let chi = select(&answers, &answers[4].action);
        assert_eq!(closed.buttons[2].intent, Some(Intent::Select(chi.clone())));
        let open = shown(&answers, &chi);
        assert_eq!(keys(&open.picker), ["chi-0", "chi-1", "chi-2"]);
        assert_eq!(
            open.picker[1].intent,
            Some(Intent::Act(answers[4].action.clone()))
        );
        assert_eq!(keys(&open.buttons), ["back"]);
        let kong = select(&answers, &answers[1].action);
        assert_eq!(keys(&shown(&answers, &kong).picker), ["kong-0", "kong-1"]);
    }

    #[test]
    fn cards_show_while_there_is_room_and_an_only_answer_stands_out() {
        let first = |types| shown(&answers(types), &[]).buttons.remove(0);
        let all = ["peng", "peng pass", "peng chi pass"].map(first);
        let looks = all.map(|button| (button.faces.len(), button.tone));
        assert_eq!(
            looks,
            [(1, Tone::Strong), (1, Tone::Plain), (0, Tone::Plain)]
        );
    }
}
