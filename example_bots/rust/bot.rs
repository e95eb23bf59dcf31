//! A Seven Letter Word bot. Its strategy is `bid` and `word`; the rest speaks the protocol.
//! Print your own notes with `eprintln!`: they go to the bot's log.

use std::collections::HashMap;
use std::error::Error;
use std::{fs, io};

#[derive(Default)]
struct Bot {
    words: Vec<String>,
    values: HashMap<String, u32>,
    bonus: u32,
}

impl Bot {
    /// Pay for the letters that sevens are made of, but not for a second copy.
    fn bid(&self, letter: &str, rack: &str, points: u32) -> u32 {
        if rack.contains(letter) {
            return 0;
        }
        points.min(if "AEILNRST".contains(letter) { 6 } else { 2 })
    }

    /// The word that scores most, or "-" for none.
    fn word(&self, rack: &str) -> &str {
        let playable = self.words.iter().filter(|word| can_spell(word, rack));
        playable
            .max_by_key(|word| self.score(word))
            .map_or("-", String::as_str)
    }

    fn score(&self, word: &str) -> u32 {
        let sum: u32 = tiles(word).map(|tile| self.values[tile]).sum();
        let count = tiles(word).count();
        sum + if count == 7 { self.bonus } else { 0 }
    }
}

/// In some sets a tile is several letters, such as `[CH]`.
fn tiles(text: &str) -> impl Iterator<Item = &str> {
    let mut in_brackets = false;
    text.split_inclusive(move |sign| {
        in_brackets = (in_brackets || sign == '[') && sign != ']';
        !in_brackets
    })
}

fn can_spell(word: &str, rack: &str) -> bool {
    let copies = |text: &str, tile| tiles(text).filter(|&other| other == tile).count();
    word.chars().all(|sign| rack.contains(sign)) // most words fail this quicker test
        && tiles(word).all(|tile| copies(word, tile) <= copies(rack, tile))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut bot = Bot::default();
    // Rust flushes stdout at the end of each line, so println! is enough for a reply.
    for line in io::stdin().lines() {
        let line = line?;
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["words", ..] => {
                let text = fs::read_to_string(&line["words ".len()..])?;
                bot.words = text.lines().map(String::from).collect();
            }
            ["tile", letter, _count, value, ..] => {
                bot.values.insert(letter.into(), value.parse()?);
            }
            ["game", _seat, _players, _hidden, _rounds, _points, bonus, ..] => {
                bot.bonus = bonus.parse()?;
            }
            ["ready", id, ..] => println!("ready {id}"),
            ["bid", id, _ms, letter, points, rack, _auctions_left, ..] => {
                let amount = bot.bid(letter, rack.trim_matches('-'), points.parse()?);
                println!("bid {id} {amount}");
            }
            ["word", id, _ms, rack, ..] => println!("word {id} {}", bot.word(rack)),
            ["quit", ..] => break,
            _ => {}
        }
    }
    Ok(())
}
