"""What bots and workers share: the Redis server, and the training jobs that pass between them."""
