name: python
game: crossword
run: python3 bot.py
