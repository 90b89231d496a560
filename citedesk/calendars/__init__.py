"""Holidays and pay days: the calendars in documents, and what they say of a day or a period."""
