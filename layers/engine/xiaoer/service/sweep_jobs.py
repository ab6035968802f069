"""
Spreads a large sweep over many runs of its function, by two queues.

    the schedule ─► a `shard` job for each shard ─► `sort` jobs, which settle writes and wake replies ─► `idle` jobs

Only `idle` jobs take the second queue, so no number of them delays a refund. A job that is lost or left undone costs
a minute: its conversations are still due.
"""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from xiaoer.aws.due import SHARDS, Due, DueIndex
from xiaoer.aws.queues import Queue
from xiaoer.base import clock
from xiaoer.base.ids import new_id
from xiaoer.service.progress import AT_ONCE
from xiaoer.service.sweep import Sweep

FEW = 15  # so many in a shard are attended to on the spot
JOB_SIZE = 50
_PAGE = 10 * JOB_SIZE  # as much as one call to SQS takes
_STALE_AFTER = 120  # by then a later sweep has queued the same conversations again


@dataclass(frozen=True)
class SweepQueues:
    urgent: Queue
    idle: Queue


@dataclass(eq=False, repr=False)
class SweepJobs:
    sweep: Sweep
    index: DueIndex
    queues: SweepQueues | None  # None offline, and in a stack whose template is older than they are

    def run(self, seconds: float) -> dict[str, int]:
        """The schedule's part."""
        last_start, now, here = _last_start(seconds), clock.now(), list[Due]()
        counts = Counter[str]()
        for shard in range(SHARDS):
            due = self.index.in_shard(shard, now, FEW + 1 if self.queues else _PAGE)
            found = list(islice(due, FEW + 1 if self.queues else None))
            if self.queues and len(found) > FEW:
                _queue(self.queues.urgent, [{"shard": shard}])
                counts["shards queued"] += 1
            else:
                here += found
        urgent, idle = self.sweep.sort(list(dict.fromkeys(here)))
        return dict(counts + self.sweep.attend([*urgent, *idle], last_start))

    def work(self, body: str, seconds: float) -> None:
        assert self.queues is not None
        job, last_start = json.loads(body), _last_start(seconds)
        if clock.wall() - job["at"] > _STALE_AFTER:
            return
        if "shard" in job:
            for page in _in_groups(self.index.in_shard(job["shard"], clock.now(), _PAGE), _PAGE):
                _queue(self.queues.urgent, [{"sort": group} for group in _in_groups(page, JOB_SIZE)])
                if clock.wall() > last_start + AT_ONCE.total / 2:
                    break
        elif "sort" in job:
            urgent, idle = self.sweep.sort([(name, channel) for name, channel in job["sort"]])
            _queue(self.queues.idle, [{"idle": idle}] if idle else [])
            self.sweep.attend(urgent, last_start)
        else:
            self.sweep.attend([(name, channel) for name, channel in job["idle"]], last_start)


def _last_start(seconds: float) -> float:
    return clock.wall() + seconds - AT_ONCE.total


def _queue(queue: Queue, jobs: Sequence[dict[str, Any]]) -> None:
    """Each in a group of its own, so that none waits for another."""
    queue.send_all([(json.dumps({**job, "at": clock.wall()}), new_id()) for job in jobs])


def _in_groups(entries: Iterable[Due], size: int) -> Iterator[list[Due]]:
    rest = iter(entries)
    while group := list(islice(rest, size)):
        yield group
