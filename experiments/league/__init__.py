"""The league of bots that trains the champion and measures it, all in compiled code."""
