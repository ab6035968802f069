"""
DynamoDB in memory, many times faster than moto's. It sits under boto3, so the product's `Table` runs whole:
conditions, transactions, indexes and pages all count. What it does not know it refuses; ask for `on_moto` then.
"""

import operator
import re
import threading
from collections import defaultdict
from contextlib import contextmanager
from decimal import Decimal
from functools import cache

from botocore.exceptions import ClientError
from moto.dynamodb.parsing.reserved_keywords import ReservedKeywords

from tests.support.aws_calls import answered

_ITEM_BYTES = 400 * 1024
_RESERVED = frozenset(ReservedKeywords.get_reserved_keywords())
_GRAMMAR = {"AND", "OR", "NOT", "IN", "BETWEEN", "SET", "REMOVE", "ADD"}
_COMPARISONS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_TERM = r"[#:]?\w+"
_TESTS = re.compile(
    rf"(?P<function>[a-z_]+)\((?P<arguments>[^()]*)\)"
    rf"|(?P<middle>{_TERM}) BETWEEN (?P<low>{_TERM}) AND (?P<high>{_TERM})"
    rf"|(?P<member>{_TERM}) IN \((?P<members>[^()]*)\)"
    rf"|(?P<left>{_TERM}) *(?P<sign><>|[<>]=?|=) *(?P<right>{_TERM})"
    r"|\b(?P<word>AND|OR|NOT)\b"
)


def _refusal(code, message="", **more):
    return ClientError({"Error": {"Code": code, "Message": message}, **more}, "DynamoDB")


def _plain(value):
    return None if value is None else Decimal(value["N"]) if "N" in value else next(iter(value.values()))


@cache
def _compiled(condition):
    """As Python, in which each test is a call of `test`. The two languages bind NOT, AND and OR alike."""

    def call(found):
        if found["word"]:
            return found["word"].lower()
        if found["middle"]:
            return f"(test{('>=', found['middle'], found['low'])} and test{('<=', found['middle'], found['high'])})"
        if found["member"]:
            return f"test{('IN', found['member'], *re.findall(_TERM, found['members']))}"
        if found["sign"]:
            return f"test{(found['sign'], found['left'], found['right'])}"
        return f"test{(found['function'], *re.findall(_TERM, found['arguments']))}"

    return compile(_TESTS.sub(call, condition), condition, "eval")


class _Request:
    """The expressions of one request, with the names and values that they use."""

    def __init__(self, fields):
        self.fields = fields
        self.names, self.values = (fields.get(f"ExpressionAttribute{kind}", {}) for kind in ("Names", "Values"))
        text = " ".join(value for field, value in fields.items() if field.endswith("Expression"))
        terms = set(re.findall(rf"{_TERM}\b(?!\()", text)) - _GRAMMAR
        if odd := {term for term in terms if term[0] in "#:"} ^ {*self.names, *self.values}:
            raise _refusal("ValidationException", f"unused or undefined: {odd}")
        if reserved := {term for term in terms if term.upper() in _RESERVED}:
            raise _refusal("ValidationException", f"reserved words: {reserved}")

    def value(self, term, item):
        return self.values[term] if term[0] == ":" else item.get(self.names.get(term, term))

    def holds(self, field, item):
        def test(name, *terms):
            first, *others = (_plain(self.value(term, item)) for term in terms)
            if name in _COMPARISONS:
                return first is not None and type(first) is type(others[0]) and _COMPARISONS[name](first, others[0])
            return {
                "<>": lambda: first != others[0],
                "IN": lambda: first is not None and first in others,
                "attribute_exists": lambda: first is not None,
                "attribute_not_exists": lambda: first is None,
                "begins_with": lambda: isinstance(first, str) and first.startswith(others[0]),
            }[name]()

        return field not in self.fields or eval(_compiled(self.fields[field]), {"test": test})

    def updated(self, before):
        item = {**before, **self.fields["Key"]}
        _, *clauses = re.split(r"\b(SET|REMOVE|ADD) ", self.fields["UpdateExpression"])
        for verb, actions in zip(clauses[::2], clauses[1::2], strict=True):
            for action in re.split(r",(?![^(]*\))", actions):
                target, *terms = re.findall(_TERM, action)
                name = self.names.get(target, target)
                if verb == "REMOVE":
                    item.pop(name, None)
                elif verb == "ADD":
                    item[name] = {"N": str((_plain(before.get(name)) or 0) + _plain(self.values[terms[0]]))}
                elif re.fullmatch(rf" *{_TERM} = ({_TERM}|if_not_exists\([^()]*\)) *", action):
                    item[name] = self.value(terms[-2], before) if len(terms) > 1 else None
                    item[name] = item[name] or self.value(terms[-1], before)
                else:
                    raise NotImplementedError(action)
        return item

    def projected(self, item):
        wanted = [self.names.get(term, term) for term in re.findall(_TERM, self.fields.get("ProjectionExpression", ""))]
        return {name: value for name, value in item.items() if not wanted or name in wanted}


class MemoryDynamoDB:
    def __init__(self, declared):
        """`declared` is the table's Properties in the template."""
        self._indexes = {index["IndexName"]: index for index in declared["GlobalSecondaryIndexes"]}
        self._partitions = defaultdict(dict)
        self._lock = threading.Lock()

    @contextmanager
    def in_place(self):
        with answered("dynamodb", self._answer):
            yield self

    def _answer(self, operation, fields):
        with self._lock:
            match operation:
                case "GetItem":
                    item = self._get(fields["Key"])
                    return {"Item": _Request(fields).projected(item)} if item else {}
                case "PutItem" | "UpdateItem" | "DeleteItem":
                    return self._write(operation.removesuffix("Item"), fields)
                case "TransactWriteItems":
                    return self._transact([write for each in fields["TransactItems"] for write in each.items()])
                case "BatchWriteItem":
                    for request in (request for each in fields["RequestItems"].values() for request in each):
                        ((kind, write),) = request.items()
                        self._write(kind.removesuffix("Request"), write)
                    return {"UnprocessedItems": {}}
                case "Query" | "Scan":
                    return self._read(_Request(fields))
        raise NotImplementedError(operation)

    def _get(self, key):
        return self._partitions.get(key["pk"]["S"], {}).get(key["sk"]["S"], {})

    def _outcome(self, kind, fields):
        """The key, the item before, and the item after, which is None if the condition fails."""
        request, key = _Request(fields), fields.get("Key") or fields["Item"]
        before = self._get(key)
        if not request.holds("ConditionExpression", before):
            return key, before, None
        after = request.updated(before) if kind == "Update" else before if kind == "ConditionCheck" else {}
        after = fields.get("Item", after)
        if sum(len(name) + len(str(_plain(value)).encode()) for name, value in after.items()) > _ITEM_BYTES:
            raise _refusal("ValidationException", "Item size has exceeded the maximum allowed size")
        return key, before, after

    def _keep(self, key, item):
        partition = self._partitions[key["pk"]["S"]]
        partition.pop(key["sk"]["S"], None)
        if item:
            partition[key["sk"]["S"]] = item

    def _write(self, kind, fields):
        key, before, after = self._outcome(kind, fields)
        if after is None:
            raise _refusal("ConditionalCheckFailedException")
        self._keep(key, after)
        returned = {"NONE": None, "ALL_NEW": after, "ALL_OLD": before}[fields.get("ReturnValues", "NONE")]
        return {"Attributes": returned} if returned else {}

    def _transact(self, writes):
        outcomes = [self._outcome(kind, fields) for kind, fields in writes]
        if not len(writes) == len({(key["pk"]["S"], key["sk"]["S"]) for key, _, _ in outcomes}) <= 100:
            raise _refusal("ValidationException", "a transaction takes up to 100 items, each once")
        if any(after is None for _, _, after in outcomes):
            reasons = [{"Code": "ConditionalCheckFailed" if after is None else "None"} for _, _, after in outcomes]
            raise _refusal("TransactionCanceledException", CancellationReasons=reasons)
        for key, _, after in outcomes:
            self._keep(key, after)
        return {}

    def _read(self, request):
        fields, keys = request.fields, ["pk", "sk"]
        if "KeyConditionExpression" in fields and "IndexName" not in fields:
            partition = request.values[re.search(r"pk = (:\w+)", fields["KeyConditionExpression"])[1]]["S"]
            items = list(self._partitions.get(partition, {}).values())
        else:
            items = [item for partition in self._partitions.values() for item in partition.values()]
        if index := "IndexName" in fields and self._indexes[fields["IndexName"]]:
            keys = [key["AttributeName"] for key in index["KeySchema"]] + keys
            shown, whole = keys + index["Projection"].get("NonKeyAttributes", []), "ALL" in index["Projection"].values()
            items = [item for item in items if all(key in item for key in keys)]
            items = [{name: value for name, value in item.items() if whole or name in shown} for item in items]

        def place(item):
            return [_plain(item[key]) for key in keys]

        follows = operator.gt if fields.get("ScanIndexForward", True) else operator.lt
        items = sorted(items, key=place, reverse=follows is operator.lt)
        if start := fields.get("ExclusiveStartKey"):
            items = [item for item in items if follows(place(item), place(start))]
        page = [item for item in items if request.holds("KeyConditionExpression", item)][: fields.get("Limit")]
        is_full = len(page) == fields.get("Limit")
        return {
            "Items": [request.projected(item) for item in page if request.holds("FilterExpression", item)],
            **({"LastEvaluatedKey": {key: page[-1][key] for key in keys}} if is_full else {}),
        }
