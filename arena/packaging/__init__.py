"""A bot as files: its bot.yml, its language, its archive, its snapshot and its build."""
