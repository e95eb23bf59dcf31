name: java
build: javac -encoding UTF-8 Bot.java
run: java -XX:+UseSerialGC -cp . Bot
