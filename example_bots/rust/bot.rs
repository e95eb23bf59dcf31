//! A Seven Letter Word bot. Its strategy is `bid` and `word`; the rest speaks the protocol.
//! Print your own notes with `eprintln!`: they go to the bot's log.

use std::collections::HashMap;
use std::error::Error;
use std::{fs, io};

#[derive(Default)]
struct Bot {
    words: Vec<String>,
    values: HashMap<char, u32>,
    bonus: u32,
}

impl Bot {
    /// Pay for the letters that sevens are made of, but not for a second copy.
    fn bid(&self, letter: char, rack: &str, points: u32) -> u32 {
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
        let letters: u32 = word.chars().map(|letter| self.values[&letter]).sum();
        letters + if word.len() == 7 { self.bonus } else { 0 }
    }
}

fn can_spell(word: &str, rack: &str) -> bool {
    let copies = |text: &str, letter| text.bytes().filter(|&other| other == letter).count();
    word.bytes()
        .all(|letter| copies(word, letter) <= copies(rack, letter))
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
                bot.values.insert(letter.parse()?, value.parse()?);
            }
            ["game", _seat, _players, _hidden, _rounds, _points, bonus, ..] => {
                bot.bonus = bonus.parse()?;
            }
            ["ready", id, ..] => println!("ready {id}"),
            ["bid", id, _ms, letter, points, rack, _auctions_left, ..] => {
                let amount = bot.bid(letter.parse()?, rack.trim_matches('-'), points.parse()?);
                println!("bid {id} {amount}");
            }
            ["word", id, _ms, rack, ..] => println!("word {id} {}", bot.word(rack)),
            ["quit", ..] => break,
            _ => {}
        }
    }
    Ok(())
}
