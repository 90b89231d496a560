"""The unit that is stored, embedded and searched."""

from pydantic import BaseModel


class Passage(BaseModel):
    source: str
    position: int  # its order within the document, from 0
    locator: str
    text: str

    @property
    def search_text(self) -> str:
        """What is embedded."""
        return f"{self.locator}: {self.text}"
