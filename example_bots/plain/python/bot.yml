name: python
run: python3 bot.py
