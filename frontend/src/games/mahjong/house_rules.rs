//! What a table's owner may set.

use crate::games::presentation::HouseRule;
use crate::platform::i18n::t;

pub(in crate::games) const HOUSE_RULES: &[HouseRule] = &[
    HouseRule {
        key: "seats",
        label: t("人数", "Players"),
        default: "4",
        options: &[("4", t("4", "4")), ("3", t("3", "3")), ("2", t("2", "2"))],
    },
    HouseRule::switch("exchange", t("换三张", "Exchange three tiles"), false),
    HouseRule::switch("river", t("血流成河", "Winners stay in"), false),
    HouseRule {
        key: "cap",
        label: t("封顶番数", "Most fan"),
        default: "3",
        options: &[
            ("2", t("2", "2")),
            ("3", t("3", "3")),
            ("4", t("4", "4")),
            ("5", t("5", "5")),
            ("6", t("6", "6")),
        ],
    },
    HouseRule {
        key: "self_draw",
        label: t("自摸", "A self-draw adds"),
        default: r#""base""#,
        options: &[
            (r#""base""#, t("加底", "A point")),
            (r#""fan""#, t("加番", "A fan")),
            (r#""none""#, t("不加", "Nothing")),
        ],
    },
    HouseRule {
        key: "patterns",
        label: t("另算的番", "More fans"),
        default: "[]",
        options: &[
            ("[]", t("无", "None")),
            (
                r#"["terminals","jiang"]"#,
                t("幺九将对", "Terminals, jiang"),
            ),
            (
                r#"["concealed","simples"]"#,
                t("门清中张", "Concealed, simples"),
            ),
            (r#"["heavenly"]"#, t("天地胡", "Heavenly")),
            (
                r#"["terminals","jiang","concealed","simples","heavenly"]"#,
                t("全部", "All"),
            ),
        ],
    },
    HouseRule {
        key: "suits",
        label: t("几门牌", "Suits"),
        default: "null",
        options: &[
            ("null", t("按人数", "By players")),
            ("3", t("3", "3")),
            ("2", t("2", "2")),
        ],
    },
    HouseRule::switch("passed_peng", t("过手碰", "A passed peng is barred"), false),
    HouseRule::switch(
        "call_transfer",
        t("呼叫转移", "A lost kong pays the winner"),
        false,
    ),
    HouseRule::switch(
        "pig_pays",
        t("查花猪", "Void tiles left pay the cap"),
        false,
    ),
];
