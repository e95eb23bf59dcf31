name: javascript
game: crossword
run: node bot.js
