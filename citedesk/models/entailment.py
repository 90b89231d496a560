"""Whether one text follows from another, by the search's judge."""

from citedesk.models import scorers

_FOLLOWS = 2.2  # the judge's log odds, between those of the faithful and the wrong drafts of the development sets


def entails(premise: str, hypothesis: str) -> bool:
    prompt = f'{premise}\n\nBased on the paragraph above, can we conclude that "{hypothesis}"?\nyes or no?'
    return scorers.log_odds_of_yes(prompt) > _FOLLOWS
