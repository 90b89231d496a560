"""Text that people type into the loop."""

from typing import Annotated

from pydantic import AfterValidator, Field

from citedesk.schemas import storable


def _storable(text: str) -> str:
    text = storable(text).strip()
    if not text:
        raise ValueError("it is empty. Type some text")
    return text


ShortText = Annotated[str, Field(max_length=500), AfterValidator(_storable)]
LongText = Annotated[str, Field(max_length=4000), AfterValidator(_storable)]
