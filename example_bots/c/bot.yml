name: c
build: cc -O2 -Wall -o bot bot.c
run: ./bot
