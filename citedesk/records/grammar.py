"""The English that questions about a table are built from. Phrases are separated by commas."""

from enum import StrEnum


class Role(StrEnum):
    """What a stretch of a question is. Each has one letter, so that a regular expression can match a sequence."""

    ID = "I"
    NOUN = "N"  # what the table calls a row
    SOMEONE = "n"  # what any table could call a row
    COLUMN = "C"
    VALUE = "V"
    NUMBER = "9"
    PERIOD = "D"
    COMPARE = "O"
    ONWARD = "t"  # follows its number: "or more"
    BETWEEN = "b"
    NOT = "x"
    AND = "a"
    OR = "o"
    YES = "y"
    EMPTY = "e"
    COUNT = "K"
    SHARE = "P"
    FUNCTION = "F"
    EXTREME = "M"
    GROUP = "G"
    WHICH = "L"
    MINE = "m"
    THAT = "r"
    THOSE = "R"
    CURRENCY = "c"
    POLICY = "p"
    SOFT = "s"  # means nothing before a condition, and something without one: "still", "need"
    FILLER = "f"
    UNKNOWN = "U"


def phrases(text: str) -> frozenset[str]:
    return frozenset(phrase.strip() for phrase in text.split(","))


# role, meaning, phrases
PHRASES: tuple[tuple[Role, str, str], ...] = (
    (Role.SOMEONE, "person", "person, staff, staff members, worker, workers, folks, anyone, anybody, everyone"),
    (Role.SOMEONE, "row", "record, records, row, rows, entry, entries"),
    (Role.COMPARE, ">", ">, over, above, more than, greater than, higher than, larger than, bigger than, longer than"),
    (Role.COMPARE, ">", "older than, exceeding, exceed, exceeds, in excess of, after, later than"),
    (Role.COMPARE, ">=", ">=, ≥, at least, no less than, no fewer than, greater than or equal to, since"),
    (Role.COMPARE, "<", "<, under, below, less than, fewer than, lower than, smaller than, shorter than"),
    (Role.COMPARE, "<", "younger than, newer than, before, earlier than"),
    (Role.COMPARE, "<=", "<=, ≤, at most, no more than, up to, less than or equal to, until, within"),
    (Role.COMPARE, "=", "=, equal to, equals, exactly"),
    (Role.ONWARD, ">=", "+, or more, or above, or over, or higher, or older, or greater, or longer, or later"),
    (Role.ONWARD, ">=", "and above, and over, and older, and up, onwards"),
    (Role.ONWARD, "<=", "or less, or fewer, or below, or under, or lower, or younger, or earlier"),
    (Role.ONWARD, "<=", "and below, and under, and younger"),
    (Role.BETWEEN, "", "between"),
    (Role.NOT, "", "not, no, non, without, neither, never, !=, <>, ≠"),
    (Role.NOT, "", "except, excluding, other than, apart from, outside"),
    (Role.AND, "", "and, but, as well as"),
    (Role.OR, "", "or, nor"),
    (Role.YES, "true", "yes, true"),
    (Role.YES, "false", "false"),
    (Role.EMPTY, "", "empty, blank, missing"),
    (Role.COUNT, "", "how many, number of, count, headcount, head count"),
    (Role.SHARE, "", "percentage of, percent of, % of, share of, proportion of, fraction of"),
    (Role.FUNCTION, "sum", "sum, total, in total, add up, combined, altogether"),
    (Role.FUNCTION, "avg", "average, mean, on average"),
    (Role.FUNCTION, "median", "median"),
    (Role.EXTREME, "max", "highest, largest, biggest, greatest, longest, most, top, maximum, max, oldest"),
    (Role.EXTREME, "max", "latest, most recent, newest"),
    (Role.EXTREME, "min", "lowest, smallest, shortest, least, fewest, bottom, minimum, min, youngest, earliest"),
    (Role.GROUP, "", "by, per, each, every, grouped by, broken down by, split by, breakdown of, breakdown by"),
    (Role.WHICH, "", "which, who, list"),
    (Role.MINE, "", "my, mine, do i have, have i had, did i have"),
    (Role.THAT, "", "it, its, he, she, him, his, her, their, that one, this one"),
    (Role.THOSE, "", "those, these, them, they, ones"),
    (Role.CURRENCY, "inr", "₹, inr, rs, rupee, rupees"),
    (Role.CURRENCY, "usd", "$, usd, dollar, dollars"),
    (Role.CURRENCY, "eur", "€, eur, euro, euros"),
    (Role.CURRENCY, "gbp", "£, gbp, pounds"),
    (Role.POLICY, "", "can, cannot, could, may, might, must, should, shall, will, would, if, why, i, allowed, allow"),
    (Role.POLICY, "", "permitted, entitled, eligible, qualify, policy, policies, rule, rules, limit, procedure"),
    (Role.POLICY, "", "get, gets, have to, has to, need to, needs to, we need, supposed to, how do, how does, how to"),
    (Role.POLICY, "", "per day, per week, at a time, at once, typically, usually, normally, covered, mandatory"),
    (Role.SOFT, "", "still, need, needs, needing, require, requires, requiring, marked, got, only, just, up, due for"),
    (Role.FILLER, "", "a, an, the, of, in, on, at, for, with, to, from, as, is, are, was, were, be, been, being"),
    (Role.FILLER, "", "have, has, had, having, do, does, did, doing, there, here, we, our, us, me, you, that, this"),
    (
        Role.FILLER,
        "",
        "what, whats, whose, where, when, how, how much, 's, 're, 've, 'd, all, any, both, either, among",
    ),
    (Role.FILLER, "", "please, pls, tell, show, give, find, display, calculate, compute, know, about, what about, #"),
    (Role.FILLER, "", "can you, could you, would you, can i see, can i get, can i have, can i know, may i know"),
    (Role.FILLER, "", "could i see, can i check, i want, i need, i would like, i 'd like, get me, let me, see, check"),
    (Role.FILLER, "", "hi, hello, hey, thanks, thank, ok, okay, so, also, then, now, right now, currently, so far"),
    (Role.FILLER, "", "at the moment, overall, across, whole, entire, table, data, dataset, database, system, file"),
    (Role.FILLER, "", "company, organisation, organization, work, works, working, exist, belong, belongs, value"),
    (Role.FILLER, "", "different, distinct, unique, look up, pull up, again, team, based, located, compare"),
)

# What people say when they want a record as a whole.
WHOLE_RECORD = phrases(
    "status, state, detail, details, info, information, update, updates, news, latest, most recent, current, summary, "
    "everything, stand, stands, standing, happening, happened, going, progress, heard, back, yet, look, lookup, fetch, "
    "profile, track, open, view, same, say, says, full, am, 'm, id, number, no, regarding, re, things, else, plus"
)
WORKERS = phrases("staff, worker, workers")
ID_WORDS = phrases("id, ids, number, numbers, no, #, ref")
# A number before one of these is a quantity, and so is a number after "a NOUN".
UNITS = phrases("second, minute, hour, hrs, day, night, week, month, year, time, percent, %, mile, km, +")
INDEFINITE = phrases("a, an, each, every, per, any, new, one")
LINKS = phrases("a, the, of, in, at, for, from, with, on, per, to, since, their, his, her, its, my, is, has")
# A column is still itself without these: reason_code is the reason.
LIGHT_ENDINGS = phrases(
    "code, name, description, type, class, date, id, number, level, status, flag, required, amount, inr, usd, eur, gbp"
)
NEAR_SYNONYMS = (
    phrases("income, salary, pay, paid, wage, earn, earning, make, making"),
    phrases("cost, costing, price, fee, charge, expensive"),
)
AGE_WORDS = phrases("aged, old, years old, year olds, years of age")
INITIALS = {"M": "male", "F": "female"}  # in a column that holds just these two
VALUE_SYNONYMS = {"male": "man", "female": "woman"}
