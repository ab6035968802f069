from xiaoer.language.en import contacts, dates, numbers, times, words
from xiaoer.language.packs import Pack

PACK = Pack(
    cues=words.CUES,
    words=words.LISTS,
    addresses=contacts.addresses,
    names=contacts.names,
    dates=dates.find,
    times=times.find,
    numbers=numbers.find,
)
