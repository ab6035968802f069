"""
The inbox's lists and its search, all in the index `lists`. An entry is an item `LIST#<list>` of its conversation, so
it is written in the conversation's commit and erased with it. A queue's entry holds the row, so a page is one query.
"""

import json
from dataclasses import dataclass, field
from itertools import islice

from xiaoer.aws.items import stored
from xiaoer.aws.table import Item, Table, conversation_key, listed
from xiaoer.base.ids import digest
from xiaoer.desk.listing import RECENT, Row, queues_of, terms_of
from xiaoer.dialogue.state import DialogueState
from xiaoer.dialogue.turns import Turn

_MARK = 6  # characters of a digest
_REMEMBERED_TERMS = 16
_NOTHING = '["","","",""]'
_OLDER_HANDOFFS = {"pk": "LISTS", "sk": "OLDER_HANDOFFS"}


def found_by(term: str) -> str:
    return f"term:{digest(term, 24)}"


@dataclass
class Relisting:
    """What one commit changes in the lists. For most turns that is nothing."""

    listed: str  # what has been written, which the state item keeps for the next commit to compare
    puts: list[Item] = field(default_factory=list)
    deletes: list[Item] = field(default_factory=list)

    @classmethod
    def of(cls, before: Item, state: DialogueState, turn: Turn | None, now: float, expires: int) -> "Relisting":
        session, shown, terms, words, *were_in = json.loads(before.get("listed", _NOTHING))
        if state.session and state.session.id[:_MARK] != session:  # its entries must last as long as its turns
            session, shown, terms = state.session.id[:_MARK], "", ""
        row, queues = Row.of(state, now, words), queues_of(state)
        # Who they are is forgotten when a session closes, which is no reason to move up the list.
        showing = digest([row.model_dump(exclude={"at", "words", "customer_id"}), queues], _MARK)
        puts = []
        if showing != shown:
            words = row.words
            puts += [{**_entry(state, name, since), **stored(row)} for name, since in queues.items()]
            puts.append({**_entry(state, RECENT, now), **stored(row), "expires": expires})
        for term in terms_of(state, turn):
            if (mark := digest(term, _MARK)) not in terms:
                terms = (terms + mark)[-_REMEMBERED_TERMS * _MARK :]
                puts.append({**_entry(state, found_by(term), now), "expires": expires})
        deletes = [_key(state, name) for name in were_in if name not in queues]
        kept = json.dumps([session, showing, terms, words, *queues], ensure_ascii=False, separators=(",", ":"))
        return cls(kept, puts, deletes)

    @staticmethod
    def words_in(state_item: Item) -> str:
        """Those of its row, which outlast the session."""
        return str(json.loads(state_item.get("listed", _NOTHING))[3])


@dataclass(eq=False, repr=False)
class Lists:
    table: Table

    def page(self, name: str, after: int | None, limit: int, *, newest_first: bool) -> list[Item]:
        """Pass an entry's `listed_at` as `after` for those that follow it."""
        condition, values = "listed_in = :list", dict[str, object](list=name)
        if after:
            condition, values["after"] = f"{condition} AND listed_at {'<' if newest_first else '>'} :after", after
        entries = self.table.query(condition, values, IndexName="lists", Limit=limit, ScanIndexForward=not newest_first)
        return list(islice(entries, limit))

    @property
    def has_older_handoffs(self) -> bool:
        """Whether those that release 1 stored have been given their entries."""
        return self.table.get(_OLDER_HANDOFFS) is not None

    def note_older_handoffs(self) -> None:
        self.table.write(self.table.put(_OLDER_HANDOFFS))


def _key(state: DialogueState, name: str) -> Item:
    return conversation_key(state.sender_id, f"LIST#{name}")


def _entry(state: DialogueState, name: str, at: float) -> Item:
    return {**_key(state, name), **listed(name, at, state.sender_id)}
