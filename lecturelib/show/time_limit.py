"""Stop a student's code that runs too long. Windows has no alarm signal, so a thread watches."""

import ctypes
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

SECONDS = 10.0


class TooLong(BaseException):
    """Raised in code that has used up its time. A student's `except Exception` lets it pass."""


class Alarm:
    """Calls `action` from another thread, once this process has computed for so many seconds.

    Time spent waiting does not count, so a busy shared server does not set it off.
    """

    def __init__(self, seconds: float, action: Callable[[], object]) -> None:
        self._cancelled = threading.Event()
        self._thread = threading.Thread(target=self._wait, args=(seconds, action), daemon=True)
        self._thread.start()

    def _wait(self, seconds: float, action: Callable[[], object]) -> None:
        deadline = time.process_time() + seconds
        pause = seconds
        while not self._cancelled.wait(pause):
            pause = deadline - time.process_time()
            if pause <= 0:
                action()
                return

    def cancel(self) -> None:
        self._cancelled.set()
        self._thread.join()


@contextmanager
def time_limit() -> Iterator[None]:
    """Raise TooLong inside the `with` block, at whichever line is running after SECONDS."""
    thread = ctypes.c_ulong(threading.get_ident())
    raise_in = ctypes.pythonapi.PyThreadState_SetAsyncExc
    alarm = Alarm(SECONDS, lambda: raise_in(thread, ctypes.py_object(TooLong)))
    try:
        yield
    finally:
        alarm.cancel()
