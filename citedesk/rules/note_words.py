"""The English that the note reader knows. A fact beside any other word is not read."""

from enum import Enum, auto


class Cue(Enum):
    NEGATION = auto()
    FAMILY = auto()  # the family as a whole: "family history of"
    BOTH = auto()  # "personal or family history of"
    RELATIVE = auto()
    STRANGER = auto()  # somebody else, or nobody can tell who
    PAST = auto()
    DOUBT = auto()
    GOAL = auto()
    VAGUE = auto()  # it may hang on earlier words: "asked about A, B"


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("+", " ") for word in text.split())


_CUE_WORDS = {
    Cue.NEGATION: """no not never none nil non without w/o denies denied deny negative neg absent false neither nor
        isn't doesn't don't hasn't haven't aren't""",
    Cue.FAMILY: "family familial fh fhx fam fmh fmhx",
    Cue.BOTH: "personal+or+family personal+/+family family+or+personal personal+nor+family",
    Cue.RELATIVE: """mother father mom mum dad parent parents sister sisters brother brothers sibling siblings son sons
        daughter daughters aunt uncle cousin niece nephew grandmother grandfather grandma grandpa grandparent
        grandparents side maternal paternal relative relatives twin aunts uncles cousins auntie granny gran nana grandad
        granddad grandson granddaughter grandmothers grandfathers""",
    Cue.STRANGER: """wife husband spouse partner friend colleague coworker neighbour neighbor roommate boyfriend
        girlfriend child children kid kids baby infant carer caregiver donor someone somebody stepmother stepfather
        in+law mgm mgf pgm pgf stepdad stepmom stepmum stepson stepdaughter fiance fiancee""",
    Cue.PAST: """was were had previously previous prior formerly former ex past ago earlier once used resolved resolving
        remission cured recovered reversed gone inactive stopped quit discontinued ended longer until before baseline
        initial initially originally peak childhood last back then s/p down+from up+from old outdated settled""",
    Cue.DOUBT: """? ~ possible possibly probable probably likely unlikely maybe perhaps may might could would should
        will suspect suspected suspicion query questionable unclear uncertain unknown unsure sure unconfirmed
        unverified presumed borderline pending awaiting await ordered r/o rule ruled ruled+out rule+out excluded
        exclude risk screen screening screened test testing workup evaluate evaluation consider considering concern
        differential ddx vs versus if unless whether when suppose assume assuming hypothetically pretend example think
        thinks believes guess about approx approximately around roughly estimated nearly almost over under above below
        more less least most down up planning plans planned trying wants future error erroneous wrong incorrect typo
        mistake misdiagnosed refuted correction which except apart besides free n/a tbd requires required needs must
        prevent prevention not+confirmed not+diagnosed other+than january february march april june july august
        september october november december jan feb mar apr jun jul aug sep sept oct nov dec disputes
        disputed disagrees dropped+out withdrew abandoned tbc provisional allegedly reportedly only later wait
        to+be+confirmed not+verified not+started not+without""",
    Cue.GOAL: "goal target aim aiming ideal",
}
CUES = {word: cue for cue, words in _CUE_WORDS.items() for word in _words(words)}

NOW = _words("now current currently today latest most+recent recent presently still active repeat actually")
SELF = _words("patient pt personal applicant employee member i i'm i've me herself himself")
HAS = _words("has have is am i'm i've")
HISTORY = _words("history hx h/o pmh pmhx past+medical+history medical+history")
PREPOSITIONS = _words("for about of on regarding re against to from in")
# A sentence that opens with one of these is set in some other time or place: "as a student, ...".
SETTINGS = _words("as at during while after in on by per according")
REFERS_BACK = _words("which except apart besides other+than correction however although though this that it wait")
AWAITED = _words("awaiting await pending only later")
PRONOUNS = _words("he she they his her their who")
SEXES = {"f": "female", "m": "male", "woman": "female", "man": "male", "female": "female", "male": "male"}
HARMLESS = (
    _words(
        """: = a an the my any also are been do does of for in on at yes true present positive known confirmed diagnosed
        documented diagnosis dx measured calculated value level result results note notes case adult takes taking
        presents presenting reports vitals labs exam assessment summary problem+list significant ever please
        female male woman man diagnosed+with suffers+from"""
    )
    | NOW
    | SELF
    | HAS
    | HISTORY
    | PRONOUNS
)
# These narrow a thing down, so they can affirm it but not rule it out: "no severe X" leaves mild X open.
QUALIFIERS = _words("mild moderate severe chronic stable controlled uncontrolled well poorly primary essential")
GRADES = _words("type stage grade class")
# What follows one of these says how a thing is handled, not whether it is there.
REMARKS = _words("on treated controlled managed taking since")
JOINERS = _words(", ( ) and & or / but with w/")
NUMBER_WORDS = {
    word: number
    for number, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
    )
}
KNOWN = HARMLESS | CUES.keys() | JOINERS | REMARKS | PREPOSITIONS
