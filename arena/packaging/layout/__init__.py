"""Works out how to build and run a folder that has no bot.yml, from how its files are laid out."""
