//! A share of wins, with its standard error, for the examples that measure a game's balance.

#[derive(Clone, Copy, Default)]
pub struct Share {
    wins: u32,
    games: u32,
}

impl Share {
    pub fn add(&mut self, won: bool) {
        self.wins += u32::from(won);
        self.games += 1;
    }

    pub fn print(self, label: &str) {
        let games = f64::from(self.games);
        let share = f64::from(self.wins) / games;
        let error = (share * (1.0 - share) / games).sqrt();
        println!(
            "{label}: {:.1}% ± {:.1} of {games}",
            share * 100.0,
            error * 100.0
        );
    }
}
