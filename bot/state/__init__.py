"""What the bot keeps between messages, in Redis."""
