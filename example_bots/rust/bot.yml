name: rust
build: rustc --edition 2021 -O -o bot bot.rs
run: ./bot
