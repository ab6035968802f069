"""The lists that staff work from. Each gives a page, and the cursor for the next."""

from collections.abc import Callable
from dataclasses import dataclass

from xiaoer.aws.conversations import Conversations
from xiaoer.aws.items import Item, loaded
from xiaoer.aws.lists import Lists, found_by
from xiaoer.aws.outbox import UNDELIVERED, Reply
from xiaoer.desk.identifiers import search_term
from xiaoer.desk.listing import RECENT, Row
from xiaoer.service.staff_desk import StaffDesk

Rows = tuple[dict[str, Row], str]  # by conversation
_ADOPTED_AT_ONCE = 100


@dataclass(eq=False, repr=False)
class Inbox:
    lists: Lists
    conversations: Conversations
    desk: Callable[[], StaffDesk]  # it loads the engine, which a list seldom needs

    def queue(self, name: str, after: str, limit: int) -> Rows:
        """Longest wait first."""
        self._adopt_older_handoffs()
        return self._rows(name, after, limit, newest_first=False)

    def recent(self, after: str, limit: int) -> Rows:
        return self._rows(RECENT, after, limit, newest_first=True)

    def search(self, words: str, after: str, limit: int) -> Rows:
        """A conversation that has been quiet since release 1 has no entries, and is found by its exact id."""
        entries, cursor = self._page(found_by(search_term(words)), after, limit, newest_first=True)
        found = dict.fromkeys([*([] if after else [words.strip()]), *map(_conversation_of, entries)])
        rows = {conversation_id: self.conversations.row(conversation_id) for conversation_id in found}
        return {conversation_id: row for conversation_id, row in rows.items() if row}, cursor

    def undelivered(self, after: str, limit: int) -> tuple[list[Reply], str]:
        entries, cursor = self._page(UNDELIVERED, after, limit, newest_first=True)
        return [loaded(Reply, entry) for entry in entries], cursor

    def _rows(self, name: str, after: str, limit: int, *, newest_first: bool) -> Rows:
        entries, cursor = self._page(name, after, limit, newest_first=newest_first)
        return {_conversation_of(entry): loaded(Row, entry) for entry in entries}, cursor

    def _page(self, name: str, after: str, limit: int, *, newest_first: bool) -> tuple[list[Item], str]:
        entries = self.lists.page(name, int(after or 0), limit, newest_first=newest_first)
        return entries, str(entries[-1]["listed_at"]) if entries else after

    def _adopt_older_handoffs(self) -> None:
        if self.lists.has_older_handoffs:
            return
        since = 0.0
        while waiting := self.conversations.waiting_for_staff(since, _ADOPTED_AT_ONCE):
            for conversation_id, _ in waiting:
                state = self.conversations.state(conversation_id)
                if state and not state.request:
                    self.desk().change(conversation_id, None, {})
            since = waiting[-1][1]
        self.lists.note_older_handoffs()


def _conversation_of(entry: Item) -> str:
    return str(entry["pk"].removeprefix("C#"))
