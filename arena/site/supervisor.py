"""Runs the site's processes, and starts again any that ends.

None of them needs to clean up: each change is one transaction. So each simply ends when the pipe from its
parent closes, however that came about.
"""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from django.db import connections

from arena.interrupts import STOP_SIGNALS

RESTART_AFTER = 1
STOP_TIME = 5

_log = logging.getLogger(__name__)


def supervise(
    web: Mapping[str, Callable[[], None]], workers: Mapping[str, Callable[[], None]], listener: socket.socket
) -> None:
    tasks = {**web, **workers}
    running: dict[str, BaseProcess] = {}
    lifeline, held_end = os.pipe()

    def begin(name: str) -> None:
        os.close(held_end)
        if name not in web:
            listener.close()
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            tasks[name]()

    def start(name: str) -> None:
        # Until the new process has its own handlers, and this one has noted it, a signal must wait.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        try:
            process = multiprocessing.get_context("fork").Process(target=begin, args=(name,))
            process.start()
            running[name] = process
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    connections.close_all()
    gc.freeze()  # so that the processes go on sharing what is loaded
    try:
        for name in tasks:
            start(name)
        while True:
            wait([process.sentinel for process in running.values()], RESTART_AFTER)
            for name, process in running.items():
                if not process.is_alive():
                    time.sleep(RESTART_AFTER)
                    _log.error("%s ended with status %s, and starts again", name, process.exitcode)
                    start(name)
    finally:
        os.close(held_end)
        for process in running.values():
            process.join(STOP_TIME)
            process.kill()


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    os.kill(os.getpid(), signal.SIGINT)
