"""Rate limits for users and chats, shared by every process on one Redis."""

import math
import time
from collections import deque
from contextlib import suppress

from bot.config import Limits
from bot.messages import Caller
from bot.state.link import Link
from bot.state.recent import Recent
from bot.state.sessions import StorageError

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
    def __init__(self, link: Link, limits: Limits) -> None:
        self._link, self._admit = link, link.redis.register_script(ADMIT)
        self._rates = (limits.user, limits.chat)
        self._local = Recent[deque[float]]()

    async def wait(self, caller: Caller) -> int:
        """0 if the request is admitted, and counted; else the seconds until one would be."""
        keys = [f"tiji:rate:user:{caller.user}", f"tiji:rate:chat:{caller.chat}"]
        rates = [number for rate in self._rates for number in (rate.requests, rate.seconds * 1000)]
        with suppress(StorageError), self._link.attempt():
            return math.ceil(int(await self._admit(keys, rates)) / 1000)
        return self._wait_locally(keys)

    def _wait_locally(self, keys: list[str]) -> int:
        """The same rule for this process alone, while Redis is down. A list holds expiries."""
        now, rates = time.monotonic(), dict(zip(keys, self._rates, strict=True))
        lists = {key: self._local.get(key) or deque(maxlen=rates[key].requests) for key in keys}
        wait = max(
            (ends[0] - now for ends in lists.values() if len(ends) == ends.maxlen), default=0
        )
        if wait > 0:
            return math.ceil(wait)
        for key, ends in lists.items():
            ends.append(now + rates[key].seconds)
            self._local[key] = ends
        return 0
