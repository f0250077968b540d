//! What tells one general from another at a glance: the colours of the opera, and one thing that they wear.

use crate::stage::{Ink, Token};

const BARK: Token = "--gear-bark";
const BLACK: Token = "--gear-black";
const BLUE: Token = "--gear-blue";
const DARK: Token = "--art-contour";
const FAIR: Token = "--war-skin";
const FIRE: Token = "--flash-fire";
const GOLD: Token = "--war-gold";
const GREEN: Token = "--gear-green";
const GREY: Token = "--war-iron";
const PINK: Token = "--flash-petal";
const RED: Token = "--gear-red";
const SKY: Token = "--war-ward";
const STEEL: Token = "--war-steel";
const TAN: Token = "--gear-wood";
const VIOLET: Token = "--tactics-violet";
const WHITE: Token = "--gear-white";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Plain,
    Feathers,
    Flags,
    Fur,
    Horns,
    Paint,
    Patch,
    Scar,
    Wings,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Look {
    pub(super) skin: Token,
    pub(super) robe: Token,
    pub(super) hat: Token,
    pub(super) mark: Mark,
}

impl Look {
    pub(super) const fn new(skin: Token, robe: Token, hat: Token, mark: Mark) -> Self {
        Self {
            skin,
            robe,
            hat,
            mark,
        }
    }

    pub(super) fn of_lord(robe: Token) -> Self {
        Self::new(FAIR, robe, GOLD, Mark::Plain)
    }

    /// A card that a host has added gets one by its id.
    #[rustfmt::skip]
    pub(super) fn of(id: &str) -> Self {
        use Mark::{Feathers, Flags, Fur, Horns, Paint, Patch, Plain, Scar, Wings};
        let (skin, robe, hat, mark) = match id {
            "ban_chao" => (TAN, GOLD, RED, Fur),
            "cao_cao" => (WHITE, RED, BLACK, Wings),
            "cao_ren" => (RED, BLUE, GOLD, Paint),
            "chen_tang" => (FAIR, RED, BLACK, Flags),
            "dian_wei" => (GOLD, BLACK, BLUE, Paint),
            "diao_chan" => (FAIR, PINK, GOLD, Plain),
            "ding_feng" => (TAN, SKY, WHITE, Fur),
            "fan_kuai" => (TAN, BARK, RED, Scar),
            "gan_ning" => (FAIR, VIOLET, FIRE, Feathers),
            "guan_yu" => (RED, GREEN, GREEN, Plain),
            "guo_jia" => (WHITE, SKY, VIOLET, Fur),
            "han_xin" => (FAIR, WHITE, GOLD, Flags),
            "hua_tuo" => (FAIR, GREEN, BARK, Plain),
            "huang_gai" => (RED, FIRE, GOLD, Scar),
            "huang_zhong" => (FAIR, GOLD, GOLD, Flags),
            "huo_qubing" => (FAIR, RED, RED, Feathers),
            "li_guang" => (TAN, GREEN, GREY, Scar),
            "liao_hua" => (TAN, GREY, GOLD, Plain),
            "liu_bei" => (FAIR, GOLD, RED, Plain),
            "lu_bu" => (WHITE, PINK, GOLD, Feathers),
            "lu_su" => (FAIR, BLUE, BLACK, Wings),
            "lu_xun" => (FAIR, FIRE, WHITE, Plain),
            "ma_chao" => (WHITE, WHITE, GOLD, Horns),
            "ma_dai" => (TAN, BLACK, BLUE, Fur),
            "peng_yue" => (GREEN, BLACK, FIRE, Plain),
            "sima_yi" => (WHITE, BLACK, VIOLET, Paint),
            "soldier" => (FAIR, BARK, GREY, Plain),
            "su_wu" => (FAIR, BARK, WHITE, Fur),
            "sun_quan" => (FAIR, VIOLET, GOLD, Fur),
            "taishi_ci" => (GREEN, GREEN, RED, Flags),
            "wei_qing" => (TAN, BLUE, STEEL, Flags),
            "wei_yan" => (VIOLET, RED, BLACK, Horns),
            "xiahou_dun" => (SKY, BLUE, BLACK, Patch),
            "xiao_he" => (FAIR, VIOLET, RED, Wings),
            "zhang_fei" => (GREY, BLACK, RED, Paint),
            "zhang_liang" => (FAIR, WHITE, BLUE, Plain),
            "zhang_liao" => (FAIR, VIOLET, BLUE, Horns),
            "zhao_yun" => (FAIR, SKY, WHITE, Flags),
            "zhou_tai" => (TAN, RED, FIRE, Scar),
            "zhou_yafu" => (GOLD, GREY, GREY, Horns),
            "zhou_yu" => (FAIR, RED, STEEL, Feathers),
            "zhuge_liang" => (FAIR, WHITE, BLACK, Plain),
            _ => {
                let mix = |hash: usize, byte: u8| (hash * 31 + usize::from(byte)) % 65_521;
                let hash = id.bytes().fold(0, mix);
                let cloth = [BLACK, BLUE, FIRE, GOLD, RED, VIOLET, WHITE];
                let marks = [Feathers, Flags, Fur, Horns, Plain, Wings];
                ([FAIR, TAN][hash % 2], cloth[hash / 2 % 7], cloth[hash / 14 % 7], marks[hash / 98 % 6])
            }
        };
        Self::new(skin, robe, hat, mark)
    }

    /// What is drawn behind the bust, and what on its face or shoulders.
    #[rustfmt::skip]
    pub(super) fn inks(self) -> [Vec<Ink>; 2] {
        const FEATHERS: &str = "M44 22C34-8 2 2 6 44M56 22C66-8 98 2 94 44";
        match self.mark {
            Mark::Plain => [vec![], vec![]],
            Mark::Feathers => [vec![Ink::line(DARK, 9, FEATHERS), Ink::line(FIRE, 4, FEATHERS)], vec![]],
            Mark::Flags => [vec![
                Ink::line(DARK, 3, "M34 84L10 22M66 84L90 22"),
                Ink::solid(self.robe, "M10 24L-6 60L22 54zM90 24L106 60L78 54z"),
            ], vec![]],
            Mark::Horns => [vec![Ink::solid(WHITE, "M32 36Q4 34 12 4Q18 22 38 22zM68 36Q96 34 88 4Q82 22 62 22z")], vec![]],
            Mark::Wings => [vec![Ink::solid(self.hat, "M50 26L10 18Q-2 26 10 35zM50 26L90 18Q102 26 90 35z")], vec![]],
            Mark::Fur => [vec![], vec![Ink::solid(WHITE, "M32 68a9 9 0 0 0-14 10a9 9 0 0 0 10 12a11 9 0 0 0 22 2a11 9 0 0 0 22-2a9 9 0 0 0 10-12a9 9 0 0 0-14-10Q50 88 32 68z")]],
            Mark::Paint => [vec![], vec![
                Ink::solid(if self.skin == WHITE { GREY } else { WHITE }, "M50 52L31 44Q30 66 46 62zM50 52L69 44Q70 66 54 62z").flat(),
            ]],
            Mark::Patch => [vec![], vec![Ink::line(DARK, 3, "M30 44L70 60"), Ink::disc(DARK, 59, 55, 6)]],
            Mark::Scar => [vec![], vec![Ink::line(WHITE, 3, "M66 47L58 66M58 58l7 3")]],
        }
    }
}

#[cfg(test)]
mod tests {
    use paizhuo_shared::engine::Game;
    use paizhuo_shared::games::generals::{Card, Generals, Kind, rules};

    use super::*;

    #[test]
    fn any_two_generals_differ_in_three_things_besides_their_names() {
        let config = Generals::config(&rules()[0].config_json).unwrap();
        let generals = Vec::from_iter(config.cards().iter().filter(|it| it.kind == Kind::General));
        assert!(generals.len() > 40);
        let things = |card: &Card| {
            let (look, art) = (Look::of(card.id.as_str()), card.art());
            let (colours, shapes) = ((look.skin, look.robe, look.hat), (art.headgear, art.beard));
            let all = format!("{colours:?}, {:?}, {shapes:?}, {:?}", look.mark, art.emblem);
            Vec::from_iter(all.split(", ").map(str::to_owned))
        };
        for (index, one) in generals.iter().enumerate() {
            for other in &generals[index + 1..] {
                let pairs = things(one).into_iter().zip(things(other));
                let differences = pairs.filter(|(a, b)| a != b).count();
                assert!(differences >= 3, "{:?} and {:?}", one.id, other.id);
            }
        }
    }
}
