name: cpp
game: crossword
build: c++ -std=c++17 -O2 -Wall -o bot bot.cpp
run: ./bot
