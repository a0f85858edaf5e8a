"""Runs one thread at a time, and moves a virtual clock when none can go on.

Events, semaphores, queues, futures and pools are the real ones. They all wait on the lock that is replaced here.
"""
import _thread
import math
import queue
import threading
import time

# An endless retry of work that hangs would never end.
MAX_TURNS = 1000


class RunIsOver(BaseException):
    pass


def closed_gate():
    gate = _thread.allocate_lock()
    gate.acquire()
    return gate


class Fiber:
    def __init__(self, body=None, gate=None):
        self.body, self.gate, self.deadline, self.is_ready = body, gate, now, lambda: False


now, turns, is_over, current = 0, 0, False, None
waiting, idle_gates = [], []
driver = Fiber(gate=closed_gate())


def run_to_end(main):
    """Returns when `main` has, or when nothing can go on."""
    global now, turns, is_over

    def body():
        global is_over
        try:
            main()
        finally:
            is_over = True

    now, turns, is_over = 0, 0, False
    waiting.append(Fiber(body))
    hand_over(pick())
    driver.gate.acquire()


def until(is_ready, limit=math.inf):
    """False if the time ran out first."""
    if is_ready():
        return True
    if not is_over:
        fiber = current
        fiber.is_ready, fiber.deadline = is_ready, now + limit
        waiting.append(fiber)
        if pick() is not fiber:
            hand_over(current)
            fiber.gate.acquire()
    if is_over:
        raise RunIsOver
    return is_ready()


def sleep(seconds):
    until(lambda: False, seconds)


def read_clock():
    """Each reading is later than the last, since `as_completed` spins until its deadline is past."""
    global now
    now += 1e-6
    return now


def pick():
    global now, turns, is_over, current
    turns += 1
    current = next((fiber for fiber in waiting if fiber.deadline <= now or fiber.is_ready()), None)
    if not current and waiting:
        current = min(waiting, key=lambda fiber: fiber.deadline)
        if current.deadline < math.inf:
            now = current.deadline
        else:
            is_over = True
    if is_over or not current or turns > MAX_TURNS:
        # The threads that have started unwind one by one.
        is_over = True
        waiting[:] = [fiber for fiber in waiting if fiber.gate] or [driver]
        current = waiting[0]
    waiting.remove(current)
    return current


def hand_over(fiber):
    if not fiber.gate and not idle_gates:
        idle_gates.append(closed_gate())
        _thread.start_new_thread(carry, (idle_gates[0],))
    fiber.gate = fiber.gate or idle_gates.pop()
    fiber.gate.release()


def carry(gate):
    while gate.acquire():
        while current.gate in (None, gate):
            current.gate = gate
            try:
                current.body()
            except BaseException:
                pass  # An uncaught exception ends only its thread.
            pick()
        idle_gates.append(gate)
        current.gate.release()


class Lock:
    is_held = False

    def acquire(self, blocking=True, timeout=-1):
        if self.is_held and not (blocking and until(lambda: not self.is_held, math.inf if timeout < 0 else timeout)):
            return False
        self.is_held = True
        return True

    def release(self):
        self.is_held = False


class Thread:
    def __init__(self, target, args=(), **_):
        self.target, self.args, self.has_ended = target, args, False

    def start(self):
        waiting.append(Fiber(self.run))

    def run(self):
        try:
            self.target(*self.args)
        finally:
            self.has_ended = True

    def join(self, timeout=math.inf):
        until(lambda: self.has_ended, timeout)

    def is_alive(self):
        return not self.has_ended


class SimpleQueue(list):
    """A pool's queue. It takes no lock, because the garbage collector can call `put` at any moment."""

    put = list.append

    def get(self, block):
        until(lambda: len(self) > 0, math.inf if block else 0)
        return self.get_nowait()

    def get_nowait(self):
        if not self:
            raise queue.Empty
        return self.pop(0)


def install():
    threading._allocate_lock = Lock
    threading.Thread = Thread
    threading._time = time.monotonic = read_clock
    queue.SimpleQueue = SimpleQueue
    time.sleep = sleep
