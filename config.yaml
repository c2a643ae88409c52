# tiji's settings, shown at their defaults. Tokens go in the environment, never here.
# Ids look like telegram:123 or discord:456, and /whoami shows them.

# The users who may use /train, /models, /rollback and /status.
operators: []

# Whether a group's admins may train its own model, and how long a job trains.
training:
  group_admins: false
  minutes: 7.0

# At most this many requests in any window of this many seconds.
limits:
  user:
    requests: 20
    seconds: 60
  chat:
    requests: 60
    seconds: 60

# If not empty, the only users, chats and servers that are served.
allow: []

# Users, chats and servers that are never served.
block: []

# Refused in requests, and never written.
blocked_words: []

# For users whose own is not one of en, zh-hans, zh-hant and ko.
language: en

# How long a request is remembered, for /again and the buttons.
memory_days: 30

# Poems written at once; null for one a core.
workers: null

# Requests that may wait. Past that, the bot says that it is busy.
queue: 256

# debug, info, warning or error. None logs what users write.
log_level: info
