//! The dialog in which a player chooses their name and their face.

use leptos::prelude::*;
use paizhuo_shared::protocol::FACES;

use crate::platform::api;
use crate::platform::i18n::{Text, t};
use crate::widgets::{Field, choice_of_pictures, dialog, face, form, group};

pub(super) const TITLE: Text = t("昵称和头像", "Name and face");

/// In the order of `frontend/art/faces.svg`.
const PORTRAITS: [Text; FACES as usize] = [
    t("盘发的奶奶", "Grandmother with a bun"),
    t("长胡子爷爷", "Grandfather with a long beard"),
    t("丸子头女孩", "Girl with two buns"),
    t("刺猬头小伙", "Young man with spiky hair"),
    t("卷发阿姨", "Aunt with curls"),
    t("戴鸭舌帽的叔叔", "Uncle in a flat cap"),
    t("长发姑娘", "Woman with long hair"),
    t("戴球帽的男孩", "Boy in a cap"),
    t("戴眼镜的奶奶", "Grandmother in glasses"),
    t("戴眼镜的先生", "Man in glasses"),
    t("胖娃娃", "Toddler"),
    t("戴草帽的农夫", "Farmer in a straw hat"),
    t("短发姑娘", "Woman with a bob"),
    t("戴瓜皮帽的爷爷", "Grandfather in a silk cap"),
    t("麻花辫女孩", "Girl with plaits"),
    t("络腮胡大哥", "Man with a beard"),
    t("包头巾的奶奶", "Grandmother in a headscarf"),
    t("厨师", "Cook"),
    t("马尾姑娘", "Woman with a ponytail"),
    t("戴耳机的男孩", "Boy with headphones"),
    t("白发爷爷", "Grandfather with white hair"),
    t("戴虎头帽的孩子", "Child in a tiger hat"),
    t("戴毛线帽的姑娘", "Woman in a woolly hat"),
    t("戴墨镜的大叔", "Man in sunglasses"),
];

pub(super) fn choose(title: Text, close: impl Fn() + Copy + 'static) -> AnyView {
    let user = untrack(api::user);
    let chosen = RwSignal::new(user.as_ref().map(|user| user.face));
    let nickname = RwSignal::new(user.map(|user| user.nickname).unwrap_or_default());
    let save = move || async move {
        let nickname = nickname.get_untracked();
        let saved = api::introduce(&nickname, chosen.get_untracked()).await;
        saved.map(|_| close())
    };
    dialog(
        title,
        close,
        vec![form(fields(nickname, chosen), t("保存", "Save"), save)],
    )
}

pub(super) fn fields(nickname: RwSignal<String>, chosen: RwSignal<Option<u8>>) -> Vec<AnyView> {
    let portraits = (0..)
        .zip(PORTRAITS)
        .map(|(number, name)| (face(number), name));
    let faces = choice_of_pictures(
        t("头像", "Face"),
        portraits.collect(),
        move || chosen.get().map(usize::from),
        move |number| chosen.set(Some(number as u8)),
    );
    vec![
        Field::required(t("昵称", "Nickname"), "nickname", nickname),
        group("div", "face-choice", vec![faces]),
    ]
}
