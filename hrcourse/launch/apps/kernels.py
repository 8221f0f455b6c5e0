"""Caps the number of the apps' kernels, and ends those that nobody uses."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_core.utils import ensure_async
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from tornado.web import HTTPError
from traitlets import Float, Integer

from hrcourse.common import connections, network
from hrcourse.common.errors import InputError

FILES_PER_KERNEL, FILES_SPARE = 20, 100
SOCKETS_PER_KERNEL = 8  # that the server watches, besides its page's connections
CONNECTIONS_SPARE = 100  # for fetching pages and their files
# A reload asks for its new kernel while the old one is still shutting down.
MAX_WAIT_SECONDS = 3.0


class AppKernelSpecs(KernelSpecManager):
    """Whatever kernels the machine has, an app runs on the Python that serves it."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [sys.executable, "-P", "-m", "hrcourse.launch.apps.kernel"]
        options = ["-f", "{connection_file}", "--HistoryManager.enabled=False", "--log-level=ERROR"]
        return KernelSpec(
            argv=launch + options,
            language="python",
            display_name="hrcourse",
            metadata={"supported_encryption": ["curve"]},  # which only a hub asks for
        )


class AppKernels(AsyncMappingKernelManager):
    max_kernels = Integer(30, config=True, help="How many kernels may run at once.")
    grace = Float(30, config=True, help="Seconds for which a kernel outlives its page.")
    loading = Float(120, config=True, help="Seconds that a page may take to connect at first.")

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._admitting = asyncio.Lock()
        self._deadlines: dict[str, float] = {}

    @asynccontextmanager
    async def admission(self) -> AsyncIterator[bool]:
        """Whether there is room. Start the kernel inside, so that a crowd cannot pass the cap."""
        give_up = time.monotonic() + MAX_WAIT_SECONDS
        async with self._admitting:
            while len(self) >= self.max_kernels and time.monotonic() < give_up:
                await asyncio.sleep(0.1)
            yield len(self) < self.max_kernels

    async def is_serving(self, kernel_id: str) -> bool:
        return kernel_id in self and await ensure_async(self.get_kernel(kernel_id).is_alive())

    def is_busy(self, kernel_id: str) -> bool:
        return getattr(self._kernels.get(kernel_id), "execution_state", None) == "busy"

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        self._deadlines[kernel_id] = time.monotonic() + self.grace

    def wait_for_page(self, kernel_id: str) -> None:
        if deadline := self._deadlines.get(kernel_id):
            self._deadlines[kernel_id] = max(deadline, time.monotonic() + self.grace)

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        # Jupyter's check fails with a traceback on a kernel that is still starting.
        if kernel_id in self and self.get_kernel(kernel_id).trait_has_value("last_activity"):
            await super().cull_kernel_if_idle(kernel_id)

    async def sweep(self) -> None:
        """End kernels that have died, or whose page has gone without saying so."""
        now = time.monotonic()
        self._deadlines = {k: self._deadlines.get(k, now + self.loading) for k in self._kernels}
        for kernel_id, deadline in list(self._deadlines.items()):
            kernel = self._kernels.get(kernel_id)
            if kernel is None or not kernel.has_kernel or kernel.shutting_down:
                continue
            abandoned = deadline < now and not self._kernel_connections.get(kernel_id)
            if abandoned or not await self.is_serving(kernel_id):
                with suppress(HTTPError, KeyError):  # its page may have ended it meanwhile
                    await self.shutdown_kernel(kernel_id, now=True)


def watchable(kernels: int) -> int:
    """So many kernels, or as many as Python can watch. Later visitors then get the polite page."""
    possible = (connections.WATCHABLE - CONNECTIONS_SPARE) / (SOCKETS_PER_KERNEL + 1)
    if kernels > possible:
        print(f"On this system {int(possible)} apps can be open at once, not {kernels}.")
    return int(min(kernels, possible))


def make_room_for(kernels: int) -> None:
    """Raise the limit on open files. At macOS's default, the nineteenth student would hang."""
    needed = FILES_SPARE + FILES_PER_KERNEL * kernels
    if (allowed := network.allow_files(needed)) < needed:
        possible = max(0, (allowed - FILES_SPARE) // FILES_PER_KERNEL)
        raise InputError(
            f"this system allows {allowed} open files, enough for {possible} kernels; "
            "lower --max-kernels or raise the limit"
        )
