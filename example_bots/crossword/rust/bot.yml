name: rust
game: crossword
build: rustc --edition 2021 -O -o bot bot.rs
run: ./bot
