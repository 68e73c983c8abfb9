"""Work of many parts. It is a module of its own, so that other processes can import it."""

import os
from multiprocessing import parent_process

from pyapp.core.errors import InputError
from pyapp.core.jobs import mapped
from pyapp.core.progress import Progress
from pyapp.words import say

started = []


def square(number):
    """It takes as many steps as the number, and refuses a negative one at the end."""
    started.append(number)
    for _ in range(abs(number)):
        yield 0.5
    if number < 0:
        raise InputError(say("Refused."), str(number))
    return number * number


def process_of(_number):
    yield 0.5
    return os.getpid()


def fatal_to_workers(number):
    if parent_process():
        os._exit(1)
    return square(number)


def many(function, items, keep=False):
    def report(done):
        return Progress(say("Solving"), len(done) / len(items), lambda: {**done})

    return mapped(function, items, report, keep=keep)
