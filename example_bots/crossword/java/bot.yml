name: java
game: crossword
build: javac -encoding UTF-8 Bot.java
# The clock counts the compiler's threads too, and the optimising one would take much of an early turn.
run: java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp . Bot
