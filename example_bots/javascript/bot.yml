name: javascript
run: node bot.js
