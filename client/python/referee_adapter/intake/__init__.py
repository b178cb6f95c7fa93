"""Finds the bot in an entry and plans how to run it. Nothing here runs a bot."""
