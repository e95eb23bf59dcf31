name: java
game: crossword
build: javac -encoding UTF-8 Bot.java
run: java -XX:+UseSerialGC -cp . Bot
