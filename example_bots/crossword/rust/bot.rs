//! A crossword bot. Its strategy is `worth` and `best_move`; the rest finds the plays and speaks the protocol.
//! Print your own notes with `eprintln!`: they go to the bot's log.

use std::collections::HashMap;
use std::error::Error;
use std::{fs, io};

struct Play {
    notation: String,
    score: i32,
    leave: String,
}

#[derive(Default)]
struct Bot {
    root: Node,
    values: HashMap<char, i32>,
    /// Here every tile is one character. One of several letters, such as [CH], borrows a Glagolitic letter.
    borrowed: Vec<(String, String)>,
    premiums: Vec<Vec<char>>,
    bonus: i32,
}

/// What the tiles that a play keeps are worth, in points. A second copy of a letter gets in the way.
fn worth(leave: &str) -> i32 {
    let keep = [('?', 20), ('S', 7), ('E', 2), ('R', 1), ('U', -4), ('V', -5), ('W', -3), ('Q', -12)];
    let points: i32 = keep.iter().map(|&(tile, each)| each * leave.matches(tile).count() as i32).sum();
    let copies = leave.char_indices().filter(|&(place, tile)| tile != '?' && leave[..place].contains(tile));
    points - 5 * copies.count() as i32
}

impl Bot {
    /// The best of score and leave together. With an empty bag, only the score counts.
    fn best_move(&self, rows: &[Vec<char>], rack: &str, bag: u32) -> String {
        let equity = |play: &Play| play.score + if bag > 0 { worth(&play.leave) } else { 0 };
        // A second blank waits a turn: with both, the search takes ten times as long.
        match self.plays(rows, &rack[rack.rfind('?').unwrap_or(0)..]).into_iter().max_by_key(equity) {
            Some(play) => play.notation,
            None if bag >= 7 => format!("exchange {rack}"),
            None => "pass".into(),
        }
    }

    /// The legal plays. A blank stands only for a letter that the rack has run out of.
    fn plays(&self, rows: &[Vec<char>], rack: &str) -> Vec<Play> {
        let columns: Vec<Vec<char>> = (0..rows.len()).map(|at| rows.iter().map(|row| row[at]).collect()).collect();
        let mut found = Vec::new();
        for (across, lines, cross_lines) in [(true, rows, &columns[..]), (false, &columns[..], rows)] {
            for (number, squares) in lines.iter().enumerate() {
                let crossings = cross_lines.iter().map(|cross| beside(cross, number)).collect();
                let squares = squares.iter().copied().chain(['.']).collect();
                Line { bot: self, squares, crossings, number, across, rack, start: 0, first_touch: 99 }
                    .search(&mut found);
            }
        }
        found
    }

    fn value(&self, letters: &str) -> i32 {
        letters.chars().filter_map(|letter| self.values.get(&letter)).sum()
    }

    fn add_tile(&mut self, form: &str, points: i32) {
        let spare = char::from_u32(0x2C00 + self.borrowed.len() as u32 / 2).unwrap();
        if form.starts_with('[') {
            self.borrowed.push((form.into(), spare.into()));
            self.borrowed.push((form.to_lowercase(), spare.to_lowercase().collect()));
        }
        self.values.insert(form.parse().unwrap_or(spare), points);
    }

    fn decode(&self, text: &str) -> String {
        self.borrowed.iter().fold(text.into(), |done, (form, letter)| done.replace(form, letter))
    }

    fn encode(&self, text: &str) -> String {
        self.borrowed.iter().fold(text.into(), |done, (form, letter)| done.replace(letter, form))
    }
}

/// The runs of tiles just before and just after a square.
fn beside(line: &[char], at: usize) -> (String, String) {
    let is_empty = |square: &char| *square == '.';
    let (before, after) = (line[..at].rsplit(is_empty).next(), line[at + 1..].split(is_empty).next());
    (before.unwrap().iter().collect(), after.unwrap().iter().collect())
}

/// One row with the columns that cross it, or the reverse.
struct Line<'a> {
    bot: &'a Bot,
    squares: Vec<char>, // with an empty one past the end
    crossings: Vec<(String, String)>,
    number: usize,
    across: bool,
    rack: &'a str,
    start: usize,
    first_touch: usize,
}

impl Line<'_> {
    fn crosses(&self, at: usize) -> bool {
        !self.crossings[at].0.is_empty() || !self.crossings[at].1.is_empty()
    }

    fn search(mut self, found: &mut Vec<Play>) {
        let (side, tiles) = (self.crossings.len(), self.rack.chars().count());
        for start in (0..side).rev() {
            self.start = start;
            if self.crosses(start) || self.squares[start] != '.' || (self.number, start) == (side / 2, side / 2) {
                self.first_touch = start;
            }
            if self.first_touch <= start + tiles && (start == 0 || self.squares[start - 1] == '.') {
                self.extend(&self.bot.root, "", self.rack, (0, 1, 0), found);
            }
        }
    }

    fn extend(&self, node: &Node, word: &str, left: &str, so_far: (i32, i32, i32), found: &mut Vec<Play>) {
        let (bot, (points, factor, cross_points)) = (self.bot, so_far);
        let (at, placed) = (self.start + word.chars().count(), self.rack.chars().count() - left.chars().count());
        if self.squares[at] != '.' {
            let old = self.squares[at].to_string();
            if let Some(next) = node.follow(&old) {
                let so_far = (points + bot.value(&old), factor, cross_points);
                self.extend(next, &format!("{word}{old}"), left, so_far, found);
            }
            return;
        }
        if node.is_word && placed > 0 && self.first_touch < at {
            let column = |index| (b'A' + index as u8) as char;
            let notation = match self.across {
                true => format!("{}{} {word}", self.number + 1, column(self.start)),
                false => format!("{}{} {word}", column(self.number), self.start + 1),
            };
            let score = points * factor + cross_points + if placed == 7 { bot.bonus } else { 0 };
            found.push(Play { notation, score, leave: left.into() });
        }
        let Some((before, after)) = self.crossings.get(at) else { return };
        let (row, column) = if self.across { (self.number, at) } else { (at, self.number) };
        let (of_letter, of_word) = match bot.premiums[row][column] {
            'd' => (2, 1),
            't' => (3, 1),
            'q' => (4, 1),
            'D' => (1, 2),
            'T' => (1, 3),
            'Q' => (1, 4),
            _ => (1, 1),
        };
        let crosses = self.crosses(at);
        for next in &node.children {
            let tile = if left.contains(next.letter) { next.letter } else { '?' };
            if !left.contains(tile) || (crosses && !bot.root.has(&format!("{before}{}{after}", next.letter))) {
                continue;
            }
            let letter = if tile == '?' { next.letter.to_lowercase().next().unwrap() } else { tile };
            let gain = bot.values[&tile] * of_letter;
            let cross = if crosses { (bot.value(before) + gain + bot.value(after)) * of_word } else { 0 };
            let so_far = (points + gain, factor * of_word, cross_points + cross);
            self.extend(next, &format!("{word}{letter}"), &left.replacen(tile, "", 1), so_far, found);
        }
    }
}

/// The word list is a tree of letters.
#[derive(Default)]
struct Node {
    letter: char,
    is_word: bool,
    children: Vec<Node>,
}

impl Node {
    /// The list is sorted, so a word can share only the newest branch.
    fn add(&mut self, word: &str) {
        let mut node = self;
        for letter in word.chars() {
            if node.children.last().map(|child| child.letter) != Some(letter) {
                node.children.push(Node { letter, ..Node::default() });
            }
            node = node.children.last_mut().unwrap();
        }
        node.is_word = true;
    }

    fn follow(&self, letters: &str) -> Option<&Node> {
        letters.chars().try_fold(self, |node, letter| {
            let capital = letter.to_uppercase().next()?;
            node.children.iter().find(|child| child.letter == capital)
        })
    }

    fn has(&self, word: &str) -> bool {
        self.follow(word).map_or(false, |node| node.is_word)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut bot = Bot::default();
    let mut words = String::new();
    let split = |rows: &str| rows.split('/').map(|row| row.chars().collect()).collect::<Vec<Vec<char>>>();
    // Rust flushes stdout at the end of each line, so println! is enough for a reply.
    for line in io::stdin().lines() {
        let line = line?;
        match bot.decode(&line).split(' ').collect::<Vec<_>>()[..] {
            ["words", ..] => words = fs::read_to_string(&line["words ".len()..])?,
            ["tile", letter, _count, value, ..] => bot.add_tile(letter, value.parse()?),
            ["board", rows, ..] => {
                bot.premiums = split(rows);
                bot.decode(&words).lines().for_each(|word| bot.root.add(word)); // all tiles are known by now
            }
            ["game", _seat, bonus, ..] => bot.bonus = bonus.parse()?,
            ["ready", id, ..] => println!("ready {id}"),
            ["move", id, _ms, rows, rack, _total, _rival_total, bag, ..] => {
                println!("move {id} {}", bot.encode(&bot.best_move(&split(rows), rack, bag.parse()?)));
            }
            ["quit", ..] => break,
            _ => {}
        }
    }
    Ok(())
}
