import threading
from concurrent.futures import ThreadPoolExecutor


def at_once(work, inputs):
    start = threading.Barrier(len(inputs))

    def run(given):
        start.wait()
        return work(given)

    with ThreadPoolExecutor(len(inputs)) as workers:
        return list(workers.map(run, inputs))
