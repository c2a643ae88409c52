"""What the service needs of a chat platform's adapter."""

from typing import Protocol

from generator import TijiError


class UnreachableError(TijiError):
    """Worth trying again, as a wrong token is not."""


class Platform(Protocol):
    @property
    def connected(self) -> bool: ...

    async def serve(self) -> None:
        """Until cancelled; then finishes the requests in hand."""
