name: bash
run: bash bot.sh
