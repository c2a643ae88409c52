# tiji's settings, shown at their defaults. Tokens go in the environment, never here.

limits: # at most this many requests in any window of this many seconds
  user: {requests: 20, seconds: 60}
  chat: {requests: 60, seconds: 60}

memory_days: 30 # how long a request is remembered, for /again

workers: null # poems written at once; null for one a core
queue: 256 # requests that may wait; past that the bot says that it is busy

log_level: info # debug, info, warning or error
