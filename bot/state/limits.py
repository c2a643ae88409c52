"""Rate limits for users and chats, shared by every process on one Redis."""

import math

from redis.asyncio import Redis

from bot.config import Limits
from bot.messages import Caller

# Each key lists the times of its latest requests. A request is counted against both limits or
# neither, so a refused user cannot use up the chat's share, nor a full chat the user's.
ADMIT = """
local clock = redis.call('TIME')
local now, wait = clock[1] * 1000 + math.floor(clock[2] / 1000), 0
for i, key in ipairs(KEYS) do
    local oldest = redis.call('LINDEX', key, ARGV[2 * i - 1] - 1)
    if oldest then wait = math.max(wait, oldest + ARGV[2 * i] - now) end
end
if wait > 0 then return wait end
for i, key in ipairs(KEYS) do
    redis.call('LPUSH', key, now)
    redis.call('LTRIM', key, 0, ARGV[2 * i - 1] - 1)
    redis.call('PEXPIRE', key, ARGV[2 * i])
end
return 0
"""


class Limiter:
    def __init__(self, redis: Redis, limits: Limits) -> None:
        self._admit = redis.register_script(ADMIT)
        rates = (limits.user, limits.chat)
        self._rates = [number for rate in rates for number in (rate.requests, rate.seconds * 1000)]

    async def wait(self, caller: Caller) -> int:
        """0 if the request is admitted, and counted; else the seconds until one would be."""
        keys = [f"tiji:rate:user:{caller.user}", f"tiji:rate:chat:{caller.chat}"]
        return math.ceil(int(await self._admit(keys, self._rates)) / 1000)
