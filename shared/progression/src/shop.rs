//! The day's selection. It follows from the date alone, so every player and device sees the same.

use paizhuo_engine::Rng;

use super::{Day, Reward, Terms};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// In gold.
    pub price: u32,
    /// All its shards are of named gear.
    pub goods: Reward,
}

impl Terms {
    pub fn offers(&self, day: Day) -> Vec<Offer> {
        let shop = &self.economy.shop;
        let mut rng = Rng::from_number(day.0.into());
        let mut offers: Vec<Offer> = Vec::new();
        for ware in &shop.wares {
            let mut goods = Reward {
                master_shards: 0,
                piece_shards: 0,
                ..ware.goods.clone()
            };
            (goods.shards).retain(|key, _| self.collectible(key).is_some());
            for (kind, count) in ware.goods.drawn_shards() {
                let drawn = self.draw(kind, &mut rng, &|it| {
                    !offers
                        .iter()
                        .any(|offer| offer.goods.shards.contains_key(&it.key))
                });
                if let Some(drawn) = drawn.filter(|_| count > 0) {
                    let shards = goods.shards.entry(drawn.key.clone()).or_default();
                    *shards = shards.saturating_add(count);
                }
            }
            if goods != Reward::default() {
                let price = ware.price;
                offers.push(Offer { price, goods });
            }
        }
        while offers.len() > shop.offers as usize {
            offers.remove(rng.below(offers.len() as u32) as usize);
        }
        offers
    }
}
