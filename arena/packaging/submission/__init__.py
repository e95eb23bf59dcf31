"""From a folder, an archive or a git URL to a bot's files in a scratch folder."""
