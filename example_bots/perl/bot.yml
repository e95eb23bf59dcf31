name: perl
run: perl bot.pl
